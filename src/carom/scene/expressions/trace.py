"""Works out one expression, and keeps every value met on the way."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from carom import Vec2
from carom.scene.expressions.members import members, reader
from carom.scene.expressions.spelling import Speller, speller
from carom.scene.expressions.syntax import Node, parse, spell
from carom.scene.expressions.values import (
    CONSTANTS,
    FUNCTIONS,
    Mistake,
    Swaps,
    Value,
    apply,
    finite,
    fit,
    resolve,
)
from carom.scene.fields import ORIGIN, Item
from carom.scene.kinds.geometry import Derived, Vector

#: What may follow any vector and a dot, and the operation that it is.
_VECTOR_MEMBERS = {
    **{name: name for name in ("x", "y", "length", "heading", "unit", "perpendicular")},
    "direction": "unit",
    "normalized": "unit",
    "magnitude": "length",
    "angle": "heading",
}


class Trace(Struct, frozen=True):
    """A value and how it came about. A leaf is a `number`, a `constant` or an `object`."""

    operation: str
    value: Value
    operands: tuple["Trace", ...] = ()
    #: The number or constant as it was typed, or the object's name.
    text: str = ""
    member: str = ""
    #: Where the scene draws this vector from, if it is one of the scene's arrows.
    tail: Vec2 | None = None


class Outcome(NamedTuple):
    """What an expression comes to: a value with its trace, or else a problem in plain words."""

    value: Value | None
    problem: str | None
    tail: Vec2
    trace: Trace | None = None


class Scope:
    """The objects that expressions may name, and the outcomes of the derived ones so far."""

    def __init__(
        self,
        objects: Mapping[str, Item],
        outcomes: Mapping[str, Outcome],
        swaps: Swaps | None = None,
    ) -> None:
        self._swaps = swaps or {}
        self._objects = objects
        self._outcomes = outcomes
        self._speller: Speller | None = None

    def outcome(self, expression: str, at: str = "", tail: Vec2 = ORIGIN) -> Outcome:
        try:
            if at.strip():
                tail = self._place(at)
            trace = self.trace(parse(expression))
        except Mistake as mistake:
            return Outcome(None, str(mistake), tail)
        return Outcome(trace.value, None, tail, trace)

    def _place(self, at: str) -> Vec2:
        try:
            place = self.trace(parse(at)).value
        except Mistake as mistake:
            raise Mistake(f"In “at”: {mistake}") from None
        if not isinstance(place, Vec2):
            raise Mistake("“at” must be a point, such as a.tip or (1, 2).")
        return place

    def trace(self, node: Node) -> Trace:
        """Raises `Mistake`."""
        if node.operation == "number":
            return Trace("number", finite(float(node.text.replace("−", "-"))), text=node.text)
        if node.operation == "constant":
            return Trace("constant", CONSTANTS[node.text], text=node.text)
        if node.operation == "object":
            return self._read(node.text, "")
        if node.operation == "member":
            return self._member(node.operands[0], node.text)
        return self._operate(node.operation, tuple(map(self.trace, node.operands)))

    def _member(self, owner: Node, member: str) -> Trace:
        if owner.operation == "object":
            item = self._find(owner.text)
            if reader(item, member) or (isinstance(item, Derived) and member == "tip"):
                return self._read(owner.text, member)
            if member not in _VECTOR_MEMBERS:
                offered = [*members(item), *(["tip"] if isinstance(item, Derived) else [])]
                offered += ["x", "y", "length"] if isinstance(item, Vector | Derived) else []
                raise Mistake(_no_member(spell(item.name), member, offered))
        inner = self.trace(owner)
        if not isinstance(inner.value, Vec2):
            raise Mistake(f"Only a vector or an object can have “.{member}” after it.")
        if member not in _VECTOR_MEMBERS:
            raise Mistake(_no_member("A vector", member, list(_VECTOR_MEMBERS)))
        return self._operate(_VECTOR_MEMBERS[member], (inner,))

    def _find(self, name: str) -> Item:
        if name in self._objects:
            return self._objects[name]
        if name in FUNCTIONS:
            raise Mistake(f"{name} is a function: put what it works on in brackets after it.")
        if name == "reflect":
            raise Mistake("Engines disagree on reflect. Use bounce(v, normal) or mirror(v, along).")
        self._speller = self._speller or speller((*self._objects, *FUNCTIONS))
        near = self._speller.nearest(name)
        advice = f" Did you mean {spell(near)}?" if near else ""
        raise Mistake(f"Nothing is called “{name}”.{advice}")

    def _read(self, name: str, member: str) -> Trace:
        item = self._find(name)
        if isinstance(item, Derived):
            return self._read_derived(name, member)
        read = reader(item, member)
        if read is None:
            choices = " or ".join(f"{spell(name)}.{it}" for it in members(item)[:2])
            raise Mistake(f"{spell(name)} is a {item.kind}. Say which part, such as {choices}.")
        try:
            value = read(item)
        except ValueError:
            what = f"{spell(name)} has no {member or 'angle'}"
            raise Mistake(f"{what}: a vector of length zero has no direction.") from None
        tail = None
        if isinstance(item, Vector) and member in ("", "components"):
            tail = item.tail
        elif member == "velocity":
            tail = getattr(item, "position", None)
        return Trace("object", value, (), name, member, tail)

    def _read_derived(self, name: str, member: str) -> Trace:
        value, _, tail, _ = self._outcomes[name]
        if value is None:
            raise Mistake(f"This needs {spell(name)}, which has a mistake of its own.")
        if not member:
            return Trace("object", value, (), name, "", tail)
        if member == "tail":
            return Trace("object", tail, (), name, member)
        if not isinstance(value, Vec2):
            raise Mistake(f"{spell(name)} is not a vector, so it has no tip.")
        return Trace("object", finite(tail + value), (), name, member)

    def _operate(self, sign: str, operands: tuple[Trace, ...]) -> Trace:
        values = tuple([operand.value for operand in operands])
        name = resolve(sign, values)
        form = fit(name, values)
        for letter, operand in zip(form, operands, strict=False) if "a" in form else ():
            if letter == "a":
                _refuse_bare_degrees(operand)
        return Trace(name, apply(name, form, values, self._swaps), operands)


def _refuse_bare_degrees(angle: Trace) -> None:
    """Whoever types `rotated(a, 90)` hardly means fourteen and a bit turns."""
    number = angle.operands[0] if angle.operation == "negate" else angle
    if number.operation == "number" and isinstance(number.value, float) and number.value > math.tau:
        text = number.text
        raise Mistake(f"Is {text} in degrees? Write {text}° (or {text} deg), or else {text} rad.")


def _no_member(owner: str, member: str, offered: list[str]) -> str:
    near = speller(tuple(offered)).nearest(member)
    advice = f"Did you mean {near}?" if near else f"It has {', '.join(offered)}."
    return f"{owner} has no “{member}”. {advice}"
