r"""Sets a formula as MathML, with a slot for each number that will change.

| Write | For |
|---|---|
| `$a`, `$a.x` | the symbol of the term `a`, or of its component |
| `#a`, `#a.x` | its value |
| `@a`, `@a.x` | its value, in brackets when negative |
| `\frac{..}{..}`, `\sqrt{..}`, `\col{..}{..}` | a fraction, a root, a column vector |
| `\cos`, `{..}^2` | a function's name, a square |
| `;` | a new row |
"""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from carom.explain.working import Step, Term

#: A longer name is cut short, or its formula could not fit the panel.
LONGEST_SYMBOL = 16

_TOKEN = re.compile(r"[$#@]\w+(?:\.[xy])?|\\\w+|\^\d|\d+°?|\S")
_LAYOUTS = {
    r"\frac": (2, "<mfrac>{}{}</mfrac>"),
    # The stylesheet draws the radical: that of <msqrt> stretches only in a math font.
    r"\sqrt": (
        1,
        '<mrow class="radical"><mo stretchy="false" lspace="0" rspace="0">√</mo>{}</mrow>',
    ),
    r"\power": (2, "<msup>{}{}</msup>"),
}
_RELATIONS = frozenset("=≈<>≤≥≠⇒")
_BREAKS = _RELATIONS | {"+", "−"}


class Slot(NamedTuple):
    term: int
    #: Which of a vector's components.
    component: int | None
    bracketed: bool


class Typesetter:
    """Sets the steps of one working, and lists their slots in the order of the markup."""

    def __init__(self, terms: list[Term]) -> None:
        self.slots: list[Slot] = []
        self._terms = terms
        self._names: dict[str, int] = {}
        self._reachable: set[int] = set()

    def formula(self, step: Step) -> str:
        self._names = step.names
        return "".join(self._row(row.strip()) for row in step.formula.split(";") if row.strip())

    def _row(self, row: str) -> str:
        """MathML cannot break a line, so a row is a run of formulas that wrap like words."""
        pieces: list[list[str]] = [[]]
        depth = 0
        tokens = _TOKEN.findall(row)
        for before, token in zip(["=", *tokens], tokens, strict=False):
            if not depth and (before == "," or (token in _BREAKS and before not in _BREAKS)):
                pieces.append([])
            depth += (token in "({") - (token in ")}")
            pieces[-1].append(token)
        kind = "line continued" if tokens[0] in _RELATIONS else "line"
        maths = "".join(
            f'<math displaystyle="true">{self._run(iter(piece), infix=bool(index))}</math>'
            for index, piece in enumerate(pieces)
        )
        return f'<div class="{kind}">{maths}</div>'

    def _run(self, tokens: Iterator[str], infix: bool = False) -> str:
        """The elements up to the closing brace."""
        elements: list[str] = []
        before = "" if infix else "("
        for token in tokens:
            if token == "}":
                break
            if token[0] == "^":
                elements[-1] = f"<msup>{elements[-1]}<mn>{token[1]}</mn></msup>"
            elif token in "−±" and (before in _RELATIONS or before in ("(", ",")):
                elements.append(f'<mo form="prefix">{token}</mo>')
            else:
                elements.append(self._element(token, tokens))
            before = token
        return "".join(elements)

    def _element(self, token: str, rest: Iterator[str]) -> str:
        if token == "{":
            return f"<mrow>{self._run(rest)}</mrow>"
        if token == r"\col":
            return _column([self._element(next(rest), rest) for _ in "xy"])
        if token in _LAYOUTS:
            count, layout = _LAYOUTS[token]
            return layout.format(*[self._element(next(rest), rest) for _ in range(count)])
        if token[0] in "$#@":
            return self._term(token)
        if token[0] == "\\":
            return f'<mo lspace=".17em" rspace=".17em">{token[1:]}</mo>'
        if token in "()|":
            return f'<mo stretchy="false" lspace="0" rspace="0">{token}</mo>'
        if token == ",":
            return '<mo lspace="0" rspace=".5em">,</mo>'
        if token[0].isdigit():
            return f"<mn>{token}</mn>"
        if token.isalpha():
            return f'<mi mathvariant="normal">{token}</mi>'
        return f'<mo form="infix">{escape(token)}</mo>'

    def _term(self, token: str) -> str:
        name, _, axis = token[1:].partition(".")
        index = self._names[name]
        term = self._terms[index]
        size = len(term.value) if isinstance(term.value, tuple) and not axis else 0
        if token[0] == "$":
            inside = _symbol(term, axis, vector=bool(size))
        elif size:
            inside = _column([self._slot(index, component) for component in range(size)])
        else:
            inside = self._slot(index, "xy".index(axis) if axis else None, token[0] == "@")
        attributes = f'style="color:var(--{term.colour})"'
        if term.shape:
            attributes += f' data-point="{index}"'
            if index not in self._reachable:
                # One tab stop for each quantity is enough.
                self._reachable.add(index)
                attributes += f' tabindex="0" id="term-{index}"'
        return f"<mrow {attributes}>{inside}</mrow>"

    def _slot(self, term: int, component: int | None, bracketed: bool = False) -> str:
        self.slots.append(Slot(term, component, bracketed))
        return "<mn data-slot>0</mn>"


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_SYMBOL else f"{name[: LONGEST_SYMBOL - 1]}…"


def _column(cells: list[str]) -> str:
    """Its brackets are the stylesheet's: MathML's own stretch only in a math font."""
    rows = "".join(f"<mtr><mtd>{cell}</mtd></mtr>" for cell in cells)
    return f'<mtable class="column">{rows}</mtable>'


def _symbol(term: Term, axis: str, vector: bool) -> str:
    text = escape(shortened(term.symbol))
    if not any(map(str.isalpha, term.symbol)):
        base = f"<mn>{text}</mn>"
    else:
        # Slanted by the stylesheet: MathML's own italics are letters that few fonts have.
        bold = ' class="vector"' if vector else ""
        base = f'<mi mathvariant="normal"{bold}>{text}</mi>'
    below = ",".join(filter(None, (shortened(term.subscript), axis)))
    return f"<msub>{base}<mtext>{escape(below)}</mtext></msub>" if below else base
