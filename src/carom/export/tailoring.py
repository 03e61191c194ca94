"""Cuts the templates down to what one scene needs in one engine.

In a template, the lines between `#if a b` and `#else` or `#end` stay if any of those features is
present, and `!a` stands for the absence of one. `#: a b` at the end of a line governs that line.
"""

import ast
from collections.abc import Collection, Iterable
from importlib.resources import files
from string import Template

from carom.export.languages.program import name_of, names_in


def template(name: str, features: Collection[str], **values: object) -> str:
    """The template's lines that apply, given these features, with each `$name` filled in."""

    def applies(condition: str) -> bool:
        return any((w.removeprefix("!") in features) != (w[0] == "!") for w in condition.split())

    lines = []
    nest: list[bool] = []
    text = files("carom.export").joinpath("templates", f"{name}.txt").read_text("utf-8")
    for line in text.splitlines():
        word, _, condition = line.strip().partition(" ")
        code, tagged, tag = line.partition("  #: ")
        if word == "#if":
            nest.append(applies(condition))
        elif word == "#else":
            nest[-1] = not nest[-1]
        elif word == "#end":
            nest.pop()
        elif all(nest) and (not tagged or applies(tag)):
            lines.append(code)
    return Template("\n".join(lines) + "\n").safe_substitute(values)


def pruned(source: str, wanted: Iterable[str], supplied: Collection[str]) -> str:
    """The definitions of `source` that the `wanted` names need and the engine has not `supplied`.

    Constants come first, then classes, then functions, each with the comments above it.
    """
    lines = source.splitlines()
    nodes = ast.parse(source).body
    starts = [0, *(node.end_lineno or 0 for node in nodes)]
    definitions = {
        name_of(node): (node, "\n".join(lines[start : node.end_lineno]).strip("\n"))
        for node, start in zip(nodes, starts, strict=False)
        if name_of(node) not in supplied
    }
    needed: set[str] = set()
    fresh = definitions.keys() & set(wanted)
    while fresh:
        needed |= fresh
        read = set().union(*(names_in(definitions[name][0]) for name in fresh))
        fresh = (definitions.keys() & read) - needed

    def of_kind(kind: type[ast.stmt]) -> list[str]:
        kept = (entry for name, entry in definitions.items() if name in needed)
        return [text for node, text in kept if isinstance(node, kind)]

    parts = ["\n".join(of_kind(ast.Assign)), *of_kind(ast.ClassDef), *of_kind(ast.FunctionDef)]
    return "\n\n\n".join(filter(None, parts)) + "\n"
