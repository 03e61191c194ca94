"""GDScript, in the subset that Godot 3 and Godot 4 share.

That rules out typed arrays, inheritance with arguments, and inner classes that call the script's
functions. Types are spelled out, because Godot 4 refuses to infer one from `min` or `abs`.
Godot 3's `min`, `max` and `clamp` round to 32 bits, so templates never need their results exact.
"""

import ast
from collections.abc import Mapping

from carom.export.languages.expressions import Code, pascal_case
from carom.export.languages.statements import Lines, Statements, Typed


class GDScript(Statements):
    indent = "\t"
    comment = "#"
    end = ""
    spellings: Mapping[str, str] = {"||": "or", "&&": "and", "!": "not ", "elif": "elif"}
    built_in: Mapping[str, str] = {
        **{f: f"{f}({{0}})" for f in ("abs", "sqrt", "sin", "cos", "acos", "floor")},
        **{f: f"{f}({{0}}, {{1}})" for f in ("min", "max", "atan2")},
        "clamp": "clamp({0}, {1}, {2})",
        **{f: f"{{a}}.{f}({{1}})" for f in ("dot", "cross", "distance_to", "append")},
        # Godot's own `reflect` gives the opposite vector.
        "reflect": "{a}.bounce({1})",
        "pi": "PI",
        "inf": "INF",
        "zero": "Vector2.ZERO",
        "Vector2": "Vector2({0}, {1})",
        "length": "{a}.length()",
        "heading_of": "{a}.angle()",
        "len": "{a}.size()",
        "print": "print({0})",
    }

    def module_of(self, nodes: list[ast.stmt]) -> Lines:
        used = self.program.imports(self.module)
        lines = [f'const {pascal_case(module)} = preload("{module}.gd")' for module in used]
        return [*lines, "", *self.definitions(nodes, gap=2)]

    def kind(self, name: str) -> str:
        if name.startswith("list["):
            return "Array"
        return {"None": "void", "str": "String"}.get(name) or self.top_level(name)

    def documentation(self, about: Lines) -> Lines:
        return [f"## {line}".rstrip() for line in about]

    def constant(self, name: str, value: ast.expr) -> Lines:
        return [f"const {name} = {self.text(value)}"]

    def record(self, node: ast.ClassDef, parameters: Typed) -> Lines:
        body = []
        for comments, name, kind, value in self.fields(node):
            # Inside a class, Godot 3 cannot name a type from another script.
            note = " :=" if "." in self.kind(kind) else f": {self.kind(kind)}" + " =" * bool(value)
            body += [*comments, f"var {name}{note} {value}".rstrip()]
        if parameters:
            typed = ", ".join(f"p_{name}: {self.kind(kind)}" for name, kind in parameters)
            copies = [f"{name} = p_{name}" for name, _ in parameters]
            body += ["", *self.suite(f"func _init({typed}) -> void", copies)]
        return self.suite(f"class {node.name}", body)

    def signature(self, name: str, parameters: Typed, result: str) -> str:
        typed = ", ".join(f"{each}: {self.kind(kind)}" for each, kind in parameters)
        return f"static func {name}({typed}) -> {self.kind(result)}"

    def suite(self, head: str, body: Lines) -> Lines:
        return [head + ":", *self.indented(body)]

    def condition(self, test: ast.expr) -> str:
        return self.text(test)

    def declaration(self, name: str, kind: str, *, changes: bool) -> str:
        return f"var {name}: {self.kind(kind)}"

    def counting(self, name: str, start: str, stop: str) -> str:
        bounds = stop if start == "0" else f"{start}, {stop}"
        return f"for {'_i' if name == '_' else name} in range({bounds})"

    def each(self, name: str, items: str) -> str:
        return f"for {name} in {items}"

    def choice(self, test: str, yes: str, no: str) -> str:
        return f"{yes} if {test} else {no}"

    def construct(self, kind: str, arguments: str) -> str:
        return f"{self.top_level(kind)}.new({arguments})"

    def local(self, name: str) -> str:
        return name

    def top_level(self, name: str) -> str:
        home = self.program.homes.get(name, self.module)
        return name if home == self.module else f"{pascal_case(home)}.{name}"

    def message(self, pieces: list[str | Code]) -> str:
        values = ", ".join(piece.text for piece in pieces if isinstance(piece, Code))
        return '"' + "".join(p if isinstance(p, str) else "%s" for p in pieces) + f'" % [{values}]'
