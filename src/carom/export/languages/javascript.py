"""JavaScript modules. The language has no vector, so templates/vector.mjs supplies one."""

import ast
from collections.abc import Mapping

from carom.export.languages.expressions import ATOM, Code
from carom.export.languages.program import VECTOR, names_in
from carom.export.languages.statements import Lines, Statements, Typed

VECTOR_METHODS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "scale", ast.Div: "divide"}


class JavaScript(Statements):
    indent = "  "
    last_comma = ","
    this = "this."
    vector_operators = False
    spellings: Mapping[str, str] = {"==": "===", "!=": "!=="}
    built_in: Mapping[str, str] = {
        **{f: f"Math.{f}({{0}})" for f in ("abs", "sqrt", "sin", "cos", "acos", "floor")},
        **{f: f"Math.{f}({{0}}, {{1}})" for f in ("min", "max", "atan2")},
        **{method: f"{{a}}.{method}({{1}})" for method in ("dot", "cross", "reflect")},
        "pi": "Math.PI",
        "inf": "Infinity",
        "zero": "Vector2.ZERO",
        "length": "{a}.length()",
        "distance_to": "{a}.distanceTo({1})",
        "len": "{a}.length",
        "append": "{a}.push({1})",
        "print": "console.log({0})",
    }

    def module_of(self, nodes: list[ast.stmt]) -> Lines:
        used = names_in(self.program.trees[self.module])
        lines = []
        for module, names in self.program.imports(self.module).items():
            taken = ", ".join(map(self.top_level, names))
            lines.append(f'import {{ {taken} }} from "./{module}.mjs";')
        if VECTOR in used:
            lines.append('import { Vector2 } from "./vector.mjs";')
        return [*lines, "", *self.definitions(nodes)]

    def documentation(self, about: Lines) -> Lines:
        if len(about) < 2:
            return [f"/** {line} */" for line in about]
        return ["/**", *(f" * {line}".rstrip() for line in about), " */"]

    def constant(self, name: str, value: ast.expr) -> Lines:
        return [f"export const {name} = {self.text(value)};"]

    def record(self, node: ast.ClassDef, parameters: Typed) -> Lines:
        body = []
        for comments, name, _, value in self.fields(node):
            body += [*comments, f"this.{self.field(name)} = {value or self.local(name)};"]
        constructor = self.suite(f"constructor({self._names(parameters)})", body)
        return self.suite(f"export class {node.name}", constructor)

    def signature(self, name: str, parameters: Typed, result: str) -> str:
        return f"export function {self.top_level(name)}({self._names(parameters)})"

    def _names(self, parameters: Typed) -> str:
        return ", ".join(self.local(name) for name, _ in parameters)

    def suite(self, head: str, body: Lines) -> Lines:
        return [head + " {", *self.indented(body), "}"]

    def chain(self, branch: Lines, other: Lines) -> Lines:
        return [*branch[:-1], "} " + other[0], *other[1:]]

    def declaration(self, name: str, kind: str, *, changes: bool) -> str:
        return f"{'let' if changes else 'const'} {self.local(name)}"

    def counting(self, name: str, start: str, stop: str) -> str:
        return self.counter("let", name, start, stop)

    def each(self, name: str, items: str) -> str:
        return f"for (const {name} of {items})"

    def arithmetic(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> Code:
        if self.type_of(left) != VECTOR:
            return super().arithmetic(left, operator, right)
        method = VECTOR_METHODS[type(operator)]
        return Code(f"{self.code(left).within(ATOM)}.{method}({self.text(right)})")

    def number(self, value: float) -> str:
        return repr(value).removesuffix(".0")

    def message(self, pieces: list[str | Code]) -> str:
        return "`" + "".join(p if isinstance(p, str) else f"${{{p.text}}}" for p in pieces) + "`"
