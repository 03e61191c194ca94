"""Reads an expression, written as on paper, into a small tree.

Python's parser does the parsing, and nothing is ever executed. It never sees the user's text:
a first pass swaps each name and number for a placeholder and each sign for a Python operator of
the right precedence.
"""

import ast
import re
from functools import lru_cache
from typing import NamedTuple

from carom.scene.expressions.values import CONSTANTS, FUNCTIONS, Mistake
from carom.scene.fields import LONGEST_EXPRESSION

#: Far beyond any real formula, and well inside the stack that the browser gives Python's parser.
DEEPEST = 60

_NAME = r"[^\W\d²³][^\W²³]*['′]*"
_TOKEN = re.compile(
    r"(?P<number>(?:\d+\.\d+|\d+(?:\.(?![^\W\d]))?|\.\d+)(?:[eE][-+−]?\d+)?)"
    rf"|(?P<name>{_NAME})"
    r"""|(?P<quoted>"(?:[^"]|"")+"|“[^”]+”|'[^']+')"""
    r"|(?P<sign>\*\*|[<>=!]=|\S)"
)

# Each sign, and the Python operator that stands in for it. `//` is a product with no sign.
_INFIX = {
    **{sign: sign for sign in ("+", "-", "*", "/", "**", "<", ">", "<=", ">=", "==", "!=")},
    "−": "-",
    "–": "-",
    "÷": "/",
    "^": "**",
    "≤": "<=",
    "≥": ">=",
    "=": "==",
    "≠": "!=",
    "·": "@",
    "⋅": "@",
    "•": "@",
    "@": "@",
    "×": "%",
    "≈": "is",
    "and": "and",
    "or": "or",
}
_PREFIX = {"-": "-", "−": "-", "–": "-", "+": "+", "√": "~", "not": "not"}
_POSTFIX = {"°": ".degrees", "²": ".squared", "³": ".cubed"}
_OPERATIONS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.MatMult: "·",
    ast.Mod: "×",
    ast.Is: "isclose",
    ast.Eq: "=",
    ast.NotEq: "≠",
    ast.Lt: "<",
    ast.Gt: ">",
    ast.LtE: "≤",
    ast.GtE: "≥",
    ast.And: "and",
    ast.Or: "or",
    ast.USub: "negate",
    ast.Invert: "sqrt",
    ast.Not: "not",
}
_RESERVED = {*CONSTANTS, "and", "or", "not"}


class Token(NamedTuple):
    #: `number`, `object`, `constant`, `function`, `member` (a name after a dot) or `sign`.
    kind: str
    text: str
    start: int
    end: int


class Node(NamedTuple):
    """An operation and its operands, or a `number`, `object`, `constant` or `member` by `text`."""

    operation: str
    operands: tuple["Node", ...] = ()
    text: str = ""


def spell(name: str) -> str:
    """A name as an expression must write it.

    >>> spell("ball"), spell("left bat")
    ('ball', '"left bat"')
    """
    plain = re.fullmatch(_NAME, name) and name not in _RESERVED
    return name if plain else '"' + name.replace('"', '""') + '"'


@lru_cache(maxsize=8192)
def tokens(expression: str) -> tuple[Token, ...]:
    """Any text splits into tokens, so names can be found and changed in a mistaken one too."""
    found: list[Token] = []
    for match in _TOKEN.finditer(expression):
        kind, text = str(match.lastgroup), match.group()
        if kind == "quoted":
            kind, text = "object", text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]
        elif kind == "name":
            kind = _role(text, found[-1] if found else None, expression[match.end() :])
        found.append(Token(kind, text, *match.span()))
    return tuple(found)


def references(expression: str) -> set[str]:
    """The names of the objects that an expression reads, even if it has a mistake.

    >>> sorted(references('project(ball.velocity, "left bat".normal) * pi'))
    ['ball', 'left bat']
    """
    return {token.text for token in tokens(expression) if token.kind == "object"}


def _role(name: str, before: Token | None, rest: str) -> str:
    if before and before[:2] == ("sign", "."):
        return "member"
    if name in _RESERVED:
        return "constant" if name in CONSTANTS else "sign"
    return "function" if name in FUNCTIONS and rest.lstrip().startswith("(") else "object"


@lru_cache(maxsize=8192)
def parse(expression: str) -> Node:
    """The tree of an expression. Raises `Mistake`."""
    if len(expression) > LONGEST_EXPRESSION:
        raise Mistake(f"An expression can have at most {LONGEST_EXPRESSION} characters.")
    found = tokens(expression)
    if not found:
        raise Mistake("Type an expression, such as a + 2b.")
    try:
        tree = ast.parse(_as_python(found), mode="eval")
    except SyntaxError:
        raise Mistake("This cannot be read. Add brackets to show what goes with what.") from None
    return _convert(tree.body, found, 0)


def _as_python(found: tuple[Token, ...]) -> str:
    words: list[str] = []
    unclosed: list[str] = []
    complete = False  # Whether the words so far end with a whole operand.
    for index, token in enumerate(found):
        before = found[index - 1] if index else Token("", "", 0, 0)
        sign = token.text if token.kind == "sign" else ""
        if before[:2] == ("sign", ".") and token.kind != "member":
            raise Mistake("A dot needs a name after it, as in ball.velocity.")
        if token.kind == "member":
            word, complete = f"t{index}", True
        elif sign == "(" and _is_called(before, token):
            unclosed.append(sign)
            word, complete = "(", False
        elif sign == ")" or (sign == "|" and complete and unclosed[-1:] == ["|"]):
            _close(sign, unclosed, before, complete or words[-1:] == ["("])
            word, complete = ")", True
        elif complete and sign in _POSTFIX:
            word = _POSTFIX[sign]
        elif complete and (sign in _INFIX or sign == "." or (sign == "," and unclosed)):
            word, complete = _INFIX.get(sign, sign), False
        elif not sign or sign in ("(", "|", "√") or (sign in _PREFIX and not complete):
            if complete and token.kind == "number":
                raise Mistake(f"A sign such as + or * is missing before {token.text}.")
            word = "// " if complete else ""
            if sign in ("(", "|"):
                unclosed.append(sign)
                word += "group(" if sign == "(" else "bars("
            else:
                word += _PREFIX[sign] if sign else f"t{index}"
            complete = not sign
        else:
            raise Mistake(_out_of_place(sign))
        if len(unclosed) > DEEPEST:
            raise Mistake(f"Brackets can go at most {DEEPEST} deep.")
        words.append(word)
    if not complete:
        raise Mistake(f"Something is missing after “{found[-1].text}”.")
    if unclosed:
        raise Mistake(f"A “{unclosed[-1]}” is never closed.")
    return " ".join(words)


def _is_called(before: Token, bracket: Token) -> bool:
    return before.kind == "function" or (before.kind == "member" and before.end == bracket.start)


def _close(sign: str, unclosed: list[str], before: Token, complete: bool) -> None:
    if not unclosed:
        raise Mistake("A “)” has no “(” before it.")
    if not complete:
        raise Mistake(f"Something is missing after “{before.text}”.")
    if unclosed.pop() == "|" and sign == ")":
        raise Mistake("A “|” is never closed.")


def _out_of_place(sign: str) -> str:
    if sign == ",":
        return "A comma goes between two values in brackets, as in (1, 2). Decimals take a point."
    if sign in ("[", "]", "{", "}"):
        return "Use round brackets, as in (1, 2)."
    if sign in ('"', "“", "'"):
        return 'A quoted name needs a quote at each end, as in "left bat".'
    if sign in _INFIX or sign in _POSTFIX or sign in (".", "not"):
        return f"Something is missing before “{sign}”."
    return f"“{sign if sign.isprintable() else ascii(sign)[1:-1]}” means nothing here."


def _convert(node: ast.expr, found: tuple[Token, ...], depth: int) -> Node:
    if depth > DEEPEST:
        raise Mistake("This has too many steps. Give a part of it a name of its own.")

    def each(*nodes: ast.expr) -> tuple[Node, ...]:
        return tuple(_convert(child, found, depth + 1) for child in nodes)

    def word(placeholder: str) -> str:
        return found[int(placeholder[1:])].text

    match node:
        case ast.Name(name):
            return Node(found[int(name[1:])].kind, text=word(name))
        case ast.Call(ast.Name("group"), [inner]) | ast.UnaryOp(ast.UAdd(), inner):
            return each(inner)[0]
        case ast.Call(ast.Name("group"), inside):
            return Node("vector", each(*inside))
        case ast.Call(ast.Name("bars"), inside):
            return Node("abs", each(*inside))
        case ast.Call(ast.Name(name), inside):
            return Node(FUNCTIONS[word(name)], each(*inside))
        case ast.Call(ast.Attribute(owner, name), inside) if word(name) in FUNCTIONS:
            return Node(FUNCTIONS[word(name)], each(owner, *inside))
        case ast.Call(ast.Attribute(_, name)):
            raise Mistake(f"There is no function called “{word(name)}”.")
        case ast.Attribute(owner, "degrees"):
            return Node("°", each(owner))
        case ast.Attribute(owner, "squared" | "cubed" as power):
            return Node(
                "^", (*each(owner), Node("number", text="2" if power == "squared" else "3"))
            )
        case ast.Attribute(owner, name):
            return Node("member", each(owner), word(name))
        case ast.BinOp(ast.BinOp(left, ast.MatMult() | ast.Mod() as op, mid), ast.FloorDiv(), last):
            # a·2b is a·(2b), though Python would take its signs from left to right.
            return each(ast.BinOp(left, op, ast.BinOp(mid, ast.FloorDiv(), last)))[0]
        case ast.BinOp(left, operator, right):
            return Node(_OPERATIONS[type(operator)], each(left, right))
        case ast.UnaryOp(unary, operand):
            return Node(_OPERATIONS[type(unary)], each(operand))
        case ast.BoolOp(joint, [first, *others]):
            rest = others[0] if len(others) == 1 else ast.BoolOp(joint, others)
            return Node(_OPERATIONS[type(joint)], each(first, rest))
        case ast.Compare(left, [relation], [right]) if type(relation) in _OPERATIONS:
            return Node(_OPERATIONS[type(relation)], each(left, right))
    raise Mistake("Compare two things at a time, and join comparisons with “and”.")
