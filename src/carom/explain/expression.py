"""An expression, worked from the inside out."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from carom.explain.operations import operation_steps
from carom.explain.working import Arrow, Line, Shape, Term, Turn, Working
from carom.math.vector import ZERO, Vec2
from carom.picture.context import Context, colour_of
from carom.picture.figures.derived import colour_of_operand, is_drawable, written
from carom.scene.expressions import Radians, Trace
from carom.scene.kinds.geometry import Derived

#: `ball.velocity` is too wide for a formula: it is set as v, with "ball" below the line.
_INITIALS = {"velocity": "v", "position": "p", "normal": "n", "direction": "d", "heading": "θ"}


def leaves(trace: Trace) -> Iterator[Trace]:
    if not trace.operands:
        yield trace
    for operand in trace.operands:
        yield from leaves(operand)


def expression_working(item: Derived, context: Context) -> Working:
    _, problem, tail, trace = context.outcomes[item.name]
    named = item.name.replace(" ", "") != item.expression.replace(" ", "")
    working = Working(f"{item.name} = {item.expression}" if named else item.name)
    if trace is None:
        working.step("This has no value", note=problem or "")
    elif not _is_modest(trace):
        working.step("The numbers are too large to work through", note=written(trace.value))
    else:
        _Walk(working, context, tail).explain(trace, item, named)
    return working


def _is_modest(trace: Trace) -> bool:
    return is_drawable(trace.value) and all(map(_is_modest, trace.operands))


class _Walk:
    def __init__(self, working: Working, context: Context, tail: Vec2) -> None:
        self._working, self._objects, self._tail = working, context.moment.objects, tail
        self._known: dict[tuple[str, str], int] = {}
        self._counts: Counter[str] = Counter()

    def explain(self, trace: Trace, item: Derived, named: bool) -> None:
        working = self._working
        # The scene's own colours are booked first, so that no step between takes one of them.
        for leaf in leaves(trace):
            if leaf.operation == "object" and (leaf.text, leaf.member) not in self._known:
                self._known[leaf.text, leaf.member] = working.let("", self._object(leaf))
        shape = self._shape(trace, self._tail)
        result = working.let("", Term(item.name, trace.value, colour_of(item), shape))
        if not trace.operands or _literal(trace):
            working.rebind(a=self._visit(trace), r=result)
            working.step("As it stands", "$r = $a = #r")
            return
        self._operate(trace, result)
        for step in working.steps:
            # Otherwise an object called "a + b" would begin "a + b = a + b".
            if not named and step.names.get("r") == result:
                step.formula = step.formula.removeprefix("$r = ")

    def _object(self, leaf: Trace) -> Term:
        colour = colour_of_operand(leaf, self._objects.get) or "ink"
        value, member = leaf.value, leaf.member
        shape: Shape | None = None
        if isinstance(value, Vec2):
            direction = member in ("normal", "direction")
            shape = Arrow(leaf.tail or (self._tail if direction else ZERO), value)
        if member:
            return Term(_INITIALS.get(member, member), value, colour, shape, leaf.text)
        compound = not leaf.text.replace(" ", "").isalnum() and " " in leaf.text
        return Term(f"({leaf.text})" if compound else leaf.text, value, colour, shape)

    def _visit(self, trace: Trace) -> int:
        working = self._working
        if trace.operation == "object":
            return self._known[trace.text, trace.member]
        if text := _literal(trace):
            return working.let("", Term(f"({text})" if text[0] == "−" else text, trace.value))
        letter = (
            "u" if isinstance(trace.value, Vec2) else "θ" if type(trace.value) is Radians else "k"
        )
        shape = self._shape(trace, self._home(trace))
        colour = working.spare() if shape else "ink"
        index = working.let("", Term(letter, trace.value, colour, shape, drawn=letter == "u"))
        self._operate(trace, index)
        self._counts[letter] += 1
        working.terms[index].subscript = str(self._counts[letter])
        return index

    def _operate(self, trace: Trace, result: int) -> None:
        operands = dict(zip("abcd", map(self._visit, trace.operands), strict=False))
        self._working.rebind(**operands, r=result)
        if trace.operation == "vector" and all(map(_literal, trace.operands)):
            self._working.step("Given", "$r = #r")
        else:
            operation_steps(self._working, trace.operation, self._home(trace))

    def _home(self, trace: Trace) -> Vec2:
        """Where a step is drawn: a plain number's readout may lie far from what it measures."""
        if type(trace.value) in (float, bool) and trace.operation != "cross":
            return (
                next((leaf.tail for leaf in leaves(trace) if isinstance(leaf.value, Vec2)), None)
                or ZERO
            )
        return self._tail

    def _shape(self, trace: Trace, tail: Vec2) -> Shape | None:
        value = trace.value
        given: list[Any] = [operand.value for operand in trace.operands]
        if isinstance(value, Vec2):
            return Arrow(tail, value)
        if isinstance(value, Radians):
            return Turn(tail, given[0].heading if trace.operation == "angle" else 0.0, value)
        home = self._home(trace)
        if trace.operation == "length":
            return Line(home, given[0])
        if trace.operation == "distance":
            return Line(home + given[0], given[1] - given[0])
        if trace.operation == "dot" and given[1] != ZERO:
            return Line(home, given[0].project(given[1]))
        return Line(tail, ZERO) if tail is self._tail else None


def _literal(trace: Trace) -> str:
    """The text of a number, a constant, `−3` or `30°`, which need no step of their own."""
    if trace.operation in ("number", "constant"):
        return "π" if trace.text == "pi" else trace.text
    inner = _literal(trace.operands[0]) if trace.operation in ("negate", "°") else ""
    return inner and (f"{inner}°" if trace.operation == "°" else f"−{inner}")
