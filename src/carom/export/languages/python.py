"""Python with pygame's vector: the templates' own language, which needs only its imports."""

from collections.abc import Mapping

from carom.export.languages.lines import fitted
from carom.export.languages.program import Program, names_in

LIBRARIES = {"dataclasses": ("dataclass", "field"), "pygame.math": ("Vector2", "clamp")}


class Python:
    comment = "#"
    built_in: Mapping[str, str] = {"clamp": "clamp({0}, {1}, {2})", "cross": "{a}.cross({1})"}

    def __init__(self, program: Program, module: str) -> None:
        self.program = program
        self.module = module

    def write(self) -> list[str]:
        """The whole module."""
        used = names_in(self.program.trees[self.module])
        standard, pygame = (
            _imports({library: [name for name in names if name in used]})
            for library, names in LIBRARIES.items()
        )
        own = _imports(self.program.imports(self.module))
        groups = [["import math"] * ("math" in used) + standard, pygame, own]
        lines = [line for group in groups if group for line in (*group, "")]
        lines += self.program.sources[self.module].splitlines()
        return [row for line in lines for row in fitted(line, "    ", ",")]


def _imports(taken: Mapping[str, list[str]]) -> list[str]:
    return [_import(module, ", ".join(names)) for module, names in taken.items() if names]


def _import(module: str, names: str) -> str:
    line = f"from {module} import {names}"
    return line if len(line) <= 100 else f"from {module} import ({names})"
