"""Rewrites expressions. The defaults are those of the C family."""

import ast
from collections.abc import Mapping
from typing import NamedTuple

from carom.export.languages.program import VECTOR, Program, Scope

CHOICE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, ATOM = range(9)

OPERATORS: dict[type[ast.AST], tuple[str, int]] = {
    ast.Or: ("||", OR),
    ast.And: ("&&", AND),
    ast.Eq: ("==", COMPARISON),
    ast.NotEq: ("!=", COMPARISON),
    ast.Is: ("==", COMPARISON),
    ast.IsNot: ("!=", COMPARISON),
    ast.Lt: ("<", COMPARISON),
    ast.LtE: ("<=", COMPARISON),
    ast.Gt: (">", COMPARISON),
    ast.GtE: (">=", COMPARISON),
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", PRODUCT),
    ast.Div: ("/", PRODUCT),
}


class Code(NamedTuple):
    text: str
    #: How tightly it holds together, from CHOICE to ATOM.
    binding: int = ATOM

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel_case(name: str) -> str:
    first, _, rest = name.partition("_")
    return first + pascal_case(rest)


class Expressions:
    #: The language's own form of a function, method or constant. `{0}` is the first argument or
    #: the method's owner, and `{a}` is the same, in brackets if it needs them.
    built_in: Mapping[str, str]
    #: The operators that it spells in its own way.
    spellings: Mapping[str, str] = {}
    #: What comes before a field, inside its own class.
    this = ""

    def __init__(self, program: Program, module: str) -> None:
        self.program = program
        self.module = module
        self.scope: Scope = {}

    def type_of(self, node: ast.expr) -> str:
        return self.program.type_of(node, self.scope)

    def text(self, node: ast.expr) -> str:
        return self.code(node).text

    def value(self, node: ast.expr, kind: str) -> str:
        """`text`, where an empty list needs to be told its type."""
        is_empty = isinstance(node, ast.List) and not node.elts
        return self.empty(kind) if is_empty else self.text(node)

    def listed(self, nodes: list[ast.expr]) -> str:
        return ", ".join(map(self.text, nodes))

    def code(self, node: ast.expr) -> Code:
        match node:
            case ast.Constant(value=None):
                return Code("null")
            case ast.Constant(value=bool(truth)):
                return Code(str(truth).lower())
            case ast.Constant(value=str(words)):
                return Code(f'"{words}"')
            case ast.Constant(value=int(number) | float(number)):
                return Code(self.number(number))
            case ast.Name(id=name):
                return Code(self.local(name) if name in self.scope else self.top_level(name))
            case ast.Attribute(value=ast.Name(id="math"), attr=name):
                return Code(self.built_in[name])
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                return Code(self.this + self.field(name))
            case ast.Attribute(value=owner, attr=name):
                return Code(f"{self.code(owner).within(ATOM)}.{self.field(name)}")
            case ast.Subscript(value=items, slice=index):
                return Code(f"{self.text(items)}[{self.text(index)}]")
            case ast.Call():
                return self.call(node)
            case ast.BinOp(left=left, op=operator, right=right):
                return self.arithmetic(left, operator, right)
            case ast.Compare(left=left, ops=[comparison], comparators=[right]):
                return self.infix(comparison, left, right)
            case ast.BoolOp(op=joint, values=parts):
                return self.infix(joint, *parts)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return Code(self.spellings.get("!", "!") + self.code(operand).within(SIGN), NOT)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return Code("-" + self.code(operand).within(ATOM), SIGN)
            case ast.IfExp(test=test, body=yes, orelse=no):
                return Code(
                    self.choice(*(self.code(n).within(OR) for n in (test, yes, no))), CHOICE
                )
            case ast.List(elts=items):
                return Code(self.list_of(items))
            case ast.JoinedStr(values=parts):
                return Code(self.message([self._piece(part) for part in parts]))
        raise NotImplementedError(ast.unparse(node))

    def _piece(self, part: ast.expr) -> str | Code:
        if isinstance(part, ast.FormattedValue):
            return self.code(part.value)
        return self.text(part)[1:-1]

    def call(self, node: ast.Call) -> Code:
        match node.func:
            case ast.Name(id=name) | ast.Attribute(value=ast.Name(id="math"), attr=name):
                arguments = node.args
            case ast.Attribute(value=owner, attr=name):
                arguments = [owner, *node.args]
        if name == VECTOR and not arguments:
            return Code(self.built_in["zero"])
        if name in self.built_in:
            codes = [self.code(argument) for argument in arguments]
            first = codes[0].within(ATOM)
            return Code(self.built_in[name].format(*(code.text for code in codes), a=first))
        if name[0].isupper():
            return Code(self.construct(name, self.listed(arguments)))
        return Code(f"{self.top_level(name)}({self.listed(arguments)})")

    def infix(self, operator: ast.AST, first: ast.expr, *rest: ast.expr) -> Code:
        symbol, binding = OPERATORS[type(operator)]
        parts = [
            self.code(first).within(binding),
            *(self.code(n).within(binding + 1) for n in rest),
        ]
        return Code(f" {self.spellings.get(symbol, symbol)} ".join(parts), binding)

    def arithmetic(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> Code:
        if isinstance(operator, ast.Div) and self.type_of(left) == self.type_of(right) == "int":
            raise NotImplementedError("C# and GDScript would round this division down")
        return self.infix(operator, left, right)

    def choice(self, test: str, yes: str, no: str) -> str:
        return f"{test} ? {yes} : {no}"

    def construct(self, kind: str, arguments: str) -> str:
        return f"new {kind}({arguments})"

    def list_of(self, items: list[ast.expr]) -> str:
        return f"[{self.listed(items)}]"

    def empty(self, list_type: str) -> str:
        return "[]"

    def number(self, value: float) -> str:
        return repr(value)

    def local(self, name: str) -> str:
        return camel_case(name)

    def field(self, name: str) -> str:
        return self.local(name)

    def top_level(self, name: str) -> str:
        return name if name[0].isupper() else camel_case(name)

    def message(self, pieces: list[str | Code]) -> str:
        """Text with values in it."""
        raise NotImplementedError
