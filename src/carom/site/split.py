"""Divides Carom's own files between the first screen and the tools, by following their imports."""

import ast
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from carom.site import BuildError, Files
from carom.site.interpreter import module_name

ENTRY = "carom.web.main"
TOOLS = "carom.web.tools."
NOT_FOR_BROWSERS = ("carom/cli/", "carom/site/", "carom/__main__.py")

# Parsing only the import statements takes a twentieth of the time of parsing whole files.
IMPORT = re.compile(rb"^[ \t]*((?:from [\w.]+ )?import (?:\([^)]*\)|[^\n]+))", re.MULTILINE)


class Share(NamedTuple):
    """Some of Carom's files, and the names from outside Carom that they import."""

    files: dict[str, bytes]
    imports: set[str]


def _with_parents(name: str) -> list[str]:
    steps = name.split(".")
    return [".".join(steps[: index + 1]) for index in range(len(steps))]


@lru_cache(maxsize=1024)
def imported_names(source: bytes) -> frozenset[str]:
    """Whatever `source` may import, inside functions too.

    >>> sorted(imported_names(b"def f():\\n    from os import path"))
    ['os', 'os.path']
    """
    names: list[str] = []
    for statement in IMPORT.findall(source):
        try:
            node = ast.parse(statement).body[0]
        except SyntaxError:
            continue  # a line of prose that begins with "import"
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return frozenset(step for name in names for step in _with_parents(name))


def _reach(roots: Iterable[str], graph: Mapping[str, Iterable[str]]) -> set[str]:
    found = set()
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name in graph and name not in found:
            found.add(name)
            waiting += [*graph[name], *_with_parents(name)]
    return found


def _owner(path: str, modules: Mapping[str, object]) -> str:
    """The module that a file is or, for data, the nearest package that holds it."""
    return next(name for name in reversed(_with_parents(module_name(path))) if name in modules)


def split(package: Files) -> tuple[Share, Share]:
    """The first screen's share and the tools' share.

    The first screen gets whatever import statements lead to from its entry, short of a tool.
    """
    files = {p: content for p, content in package.items() if not p.startswith(NOT_FOR_BROWSERS)}
    graph = {module_name(p): imported_names(files[p]) for p in files if p.endswith(".py")}
    if ENTRY not in graph:
        raise BuildError(f"the page's entry, {ENTRY}, is missing")
    first = _reach([ENTRY], {name: graph[name] for name in graph if not name.startswith(TOOLS)})

    def share(modules: set[str]) -> Share:
        imports = {name for module in modules for name in graph[module]}
        return Share(
            {path: files[path] for path in files if _owner(path, graph) in modules},
            {name for name in imports if name.partition(".")[0] != "carom"},
        )

    return share(first), share(graph.keys() - first)
