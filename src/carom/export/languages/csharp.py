"""C# 6, for the vector types of Unity and of MonoGame."""

import ast
from collections.abc import Mapping

from carom.export.languages.expressions import Code, pascal_case
from carom.export.languages.program import element_of, names_in
from carom.export.languages.statements import Lines, Statements, Typed


def _built_in(maths: str, own: Mapping[str, str]) -> Mapping[str, str]:
    unary = ("abs", "sqrt", "sin", "cos", "acos", "floor")
    return {
        **{f: f"{maths}.{f.title()}({{0}})" for f in unary},
        **{f: f"{maths}.{f.title()}({{0}}, {{1}})" for f in ("min", "max", "atan2")},
        "pi": f"{maths}.PI",
        "inf": "float.PositiveInfinity",
        "dot": "Vector2.Dot({0}, {1})",
        "reflect": "Vector2.Reflect({0}, {1})",
        "distance_to": "Vector2.Distance({0}, {1})",
        "len": "{a}.Count",
        "append": "{a}.Add({1})",
        "print": "Console.WriteLine({0})",
        **own,
    }


class CSharp(Statements):
    namespace: str

    def module_of(self, nodes: list[ast.stmt]) -> Lines:
        records = self.definitions([node for node in nodes if isinstance(node, ast.ClassDef)])
        rest = self.definitions([node for node in nodes if not isinstance(node, ast.ClassDef)])
        holder = self.suite(f"public static class {pascal_case(self.module)}", rest)
        body = self.suite("namespace Carom", [*records, *[""] * bool(records), *holder])
        text = "\n".join(body)
        used = ["System"] * ("Console." in text or "MathF." in text)
        used += ["System.Collections.Generic"] * ("List<" in text)
        used += [self.namespace]
        modules = [*self.program.imports(self.module)]
        modules += [self.module] * ("self" in names_in(self.program.trees[self.module]))
        used += [f"static Carom.{pascal_case(module)}" for module in modules]
        return [*(f"using {name};" for name in used), "", *body]

    def kind(self, name: str) -> str:
        if name.startswith("list["):
            return f"List<{self.kind(element_of(name))}>"
        return {"None": "void", "str": "string"}.get(name, name)

    def documentation(self, about: Lines) -> Lines:
        if len(about) < 2:
            return [f"/// <summary>{line}</summary>" for line in about]
        return [f"/// {line}".rstrip() for line in ("<summary>", *about, "</summary>")]

    def constant(self, name: str, value: ast.expr) -> Lines:
        kind = self.type_of(value)
        sort = "const" if kind in ("float", "int") else "static readonly"
        return [f"public {sort} {self.kind(kind)} {self.top_level(name)} = {self.text(value)};"]

    def record(self, node: ast.ClassDef, parameters: Typed) -> Lines:
        body: Lines = []
        setting: Lines = []
        for comments, name, kind, value in self.fields(node):
            field, given = self.field(name), self.local(name)
            # Only a constructor may set one field from another.
            inline = value and not isinstance(node.body[-1], ast.FunctionDef)
            body += [
                *comments,
                f"public {self.kind(kind)} {field}{f' = {value}' if inline else ''};",
            ]
            if not inline:
                setting.append(
                    f"{'this.' * (not value and field == given)}{field} = {value or given};"
                )
        body += ["", *self.suite(f"public {node.name}({self._typed(parameters)})", setting)]
        return self.suite(f"public class {node.name}", body)

    def signature(self, name: str, parameters: Typed, result: str) -> str:
        return f"public static {self.kind(result)} {pascal_case(name)}({self._typed(parameters)})"

    def _typed(self, parameters: Typed) -> str:
        return ", ".join(f"{self.kind(kind)} {self.local(name)}" for name, kind in parameters)

    def suite(self, head: str, body: Lines) -> Lines:
        return [head, "{", *self.indented(body), "}"]

    def branches(self, node: ast.If, word: str = "if") -> Lines:
        lines = super().branches(node, word)
        # An early way out reads best on one line.
        if word == "if" and len(lines) == 4 and isinstance(node.body[0], ast.Return | ast.Continue):
            return [lines[0], lines[2]]
        return lines

    def declaration(self, name: str, kind: str, *, changes: bool) -> str:
        return f"{self.kind(kind)} {self.local(name)}"

    def counting(self, name: str, start: str, stop: str) -> str:
        return self.counter("int", name, start, stop)

    def each(self, name: str, items: str) -> str:
        return f"foreach (var {name} in {items})"

    def empty(self, list_type: str) -> str:
        return f"new {self.kind(list_type)}()"

    def list_of(self, items: list[ast.expr]) -> str:
        return f"new List<{self.kind(self.type_of(items[0]))}> {{ {self.listed(items)} }}"

    def number(self, value: float) -> str:
        return repr(value).removesuffix(".0") + "f" * isinstance(value, float)

    def field(self, name: str) -> str:
        return pascal_case(name)

    def top_level(self, name: str) -> str:
        return pascal_case(name)

    def message(self, pieces: list[str | Code]) -> str:
        return '$"' + "".join(p if isinstance(p, str) else f"{{{p.text}}}" for p in pieces) + '"'


class UnityCSharp(CSharp):
    namespace = "UnityEngine"
    built_in = _built_in(
        "Mathf",
        {
            "zero": "Vector2.zero",
            "length": "{a}.magnitude",
            "clamp": "Mathf.Clamp({0}, {1}, {2})",
            "radians": "{a} * Mathf.Deg2Rad",
        },
    )

    def field(self, name: str) -> str:
        return self.local(name)


class MonoGameCSharp(CSharp):
    namespace = "Microsoft.Xna.Framework"
    built_in = _built_in(
        "MathF",
        {
            "zero": "Vector2.Zero",
            "length": "{a}.Length()",
            "clamp": "MathHelper.Clamp({0}, {1}, {2})",
        },
    )
