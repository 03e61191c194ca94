"""A derived object: its value, and the construction of its outermost operation."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from carom.math.reflection import bounce_parts, projection
from carom.math.vector import ZERO, Vec2
from carom.picture.constructions import guide, right_angle, surface, turn
from carom.picture.context import Context, colour_of
from carom.picture.figure import figure
from carom.picture.numbers import degrees, number, pair
from carom.picture.pen import Pen
from carom.scene.expressions import Radians, Trace, Value
from carom.scene.fields import Colour
from carom.scene.kinds.geometry import Derived

#: Anything larger is only written out: its pixels could overflow.
LARGEST_DRAWN = 1e15
_X_AXIS = Vec2(1.0, 0.0)


def written(value: Value) -> str:
    if isinstance(value, Vec2):
        return pair(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return degrees(value) if isinstance(value, Radians) else number(value)


def is_drawable(value: Value) -> bool:
    return abs(value) < LARGEST_DRAWN


def colour_of_operand(operand: Trace, item_called: Callable[[str], Any]) -> Colour | None:
    """An object's colour, for that object or a part of it."""
    item = item_called(operand.text) if operand.operation == "object" else None
    return colour_of(item) if item else None


class Sketch(Struct):
    """One derived object being drawn."""

    pen: Pen
    context: Context
    trace: Trace
    tail: Vec2
    colour: Colour
    name: str
    #: The operands' values, and the operation's.
    given: list[Any]
    result: Any

    @property
    def home(self) -> Vec2:
        """Where the operands are drawn from. A readout is often put somewhere else."""
        return self.trace.operands[0].tail or ZERO

    def echo(self, index: int, tail: Vec2, sign: int = 1) -> None:
        """A faint copy of an operand, unless the scene has its arrow in that very place."""
        operand, vector = self.trace.operands[index], self.given[index] * sign
        if sign < 0 or operand.tail is None or not operand.tail.isclose(tail):
            colour = colour_of_operand(operand, self.context.item) or "muted"
            self.pen.arrow(tail, tail + vector, colour, width=1.5, dash=5, opacity=0.5)


@figure.register
def _derived(item: Derived, pen: Pen, context: Context) -> None:
    value, problem, tail, trace = context.outcome(item.name)
    colour = colour_of(item)
    if not is_drawable(tail):
        tail, problem = item.tail, "“at” is too far away to draw."
    if problem or value is None or trace is None:
        pen.circle(tail, pen.pixels(10), "red", fill=0.1)
        pen.text(tail, "!", "red", bold=True)
        pen.label(tail, f"{item.name} = {item.expression}\n{problem}", "red", gap=14)
        return
    if context.is_concealed(item.name):
        if not isinstance(value, Vec2):
            _readout(pen, tail, f"{item.name} = ?", colour)
        return

    given = [operand.value for operand in trace.operands]
    sketch = Sketch(pen, context, trace, tail, colour, item.name, given, value)
    text = f"{item.name} = {written(value)}"
    drawable = is_drawable(value)
    shown = drawable and all(map(is_drawable, given)) and not context.ask(_conceals, trace)
    if shown and trace.operation in _CONSTRUCTIONS:
        _CONSTRUCTIONS[trace.operation](sketch)
    if isinstance(value, Vec2) and drawable:
        pen.arrow(tail, tail + value, colour, width=2.25)
        _label_arrow(sketch, text)
    elif isinstance(value, Radians) and shown:
        _angle(sketch, text)
    elif trace.operation == "cross" and shown:
        _parallelogram(sketch, text)
    else:
        _readout(pen, tail, text, colour)


def _conceals(context: Context, trace: Trace) -> bool:
    return bool(context.concealed) and any(
        it.operation == "object" and it.text in context.concealed for it in trace.operands
    )


def _readout(pen: Pen, at: Vec2, text: str, colour: Colour) -> None:
    pen.dot(at, colour, size=3.5)
    pen.label(at, text, colour, away=(1, 0), gap=12, bold=True)


def _label_arrow(sketch: Sketch, text: str) -> None:
    """At the tip, unless another arrow runs on through the tip or ends there."""
    pen, trace, tail, colour = sketch.pen, sketch.trace, sketch.tail, sketch.colour
    vector: Vec2 = sketch.result
    side = -vector.perpendicular()
    if trace.operation == "project":
        across = sketch.given[0] - vector
        pen.label(tail + vector, text, colour, away=-across if across.length else side)
    elif trace.operation in ("unit", "unit_or_zero"):
        pen.label(tail + vector, text, colour, away=side)
    elif trace.operation == "-" and _joins_tips(sketch):
        outwards = side if side.dot(sketch.given[0]) > 0 else -side
        pen.label(tail + vector / 2, text, colour, away=outwards, gap=6)
    else:
        pen.label(tail + vector, text, colour, away=vector)


def _angle(sketch: Sketch, text: str) -> None:
    pen, trace, tail, colour = sketch.pen, sketch.trace, sketch.tail, sketch.colour
    start = 0.0
    if trace.operation == "angle":
        start = sketch.given[0].heading
        sketch.echo(0, tail)
        sketch.echo(1, tail)
    else:
        guide(pen, tail, tail + _X_AXIS * pen.pixels(70), colour)
        if trace.operation == "heading":
            sketch.echo(0, tail)
        else:
            guide(pen, tail, tail + Vec2.from_angle(sketch.result, pen.pixels(70)), colour)
    middle = turn(pen, tail, start, sketch.result, colour)
    pen.label(tail + middle, text, colour, away=middle, gap=6, bold=True)


def _parallelogram(sketch: Sketch, text: str) -> None:
    """Its area is the cross product. A negative one is paler, and its edge is dashed."""
    pen, tail, colour = sketch.pen, sketch.tail, sketch.colour
    (first, second), area = sketch.given, sketch.result
    corners = [tail, tail + first, tail + first + second, tail + second]
    pen.polygon(corners, colour, fill=0.16 if area > 0 else 0.07)
    pen.polyline(corners[1:], colour, width=1.2, dash=0 if area > 0 else 4)
    sketch.echo(0, tail)
    sketch.echo(1, tail)
    if area:
        turn(pen, tail, first.heading, first.angle_to(second), colour, size=26)
    side = "left" if area > 0 else "right" if area < 0 else "in line"
    pen.label(tail + (first + second) / 2, f"{text} ({side})", colour, gap=0, bold=True)


def _joins_tips(sketch: Sketch) -> bool:
    """Whether a difference runs from one arrow's tip to the other's, which explains it best."""
    first, second = [operand.tail for operand in sketch.trace.operands]
    if first is None or second is None:
        return False
    return first.isclose(second) and sketch.tail.isclose(second + sketch.given[1])


def _tip_to_tail(sketch: Sketch) -> None:
    sign = 1 if sketch.trace.operation == "+" else -1
    if isinstance(sketch.result, Vec2) and not (sign < 0 and _joins_tips(sketch)):
        sketch.echo(0, sketch.tail)
        sketch.echo(1, sketch.tail + sketch.given[0], sign)


def _drop(sketch: Sketch, tail: Vec2) -> Vec2:
    """The perpendicular from the first operand's tip to the second's line. Returns its foot."""
    vector, onto = sketch.given
    _, amount, along, across = projection(vector, onto)
    foot = tail + along
    sketch.echo(0, tail)
    sketch.echo(1, tail)
    guide(sketch.pen, foot + across, foot, sketch.colour)
    right_angle(sketch.pen, foot, across, -along if amount else onto, sketch.colour)
    return foot


def _projection(sketch: Sketch) -> None:
    _drop(sketch, sketch.tail)


def _shadow(sketch: Sketch) -> None:
    """A dot product is the length of this shadow, times the length of what it falls on."""
    in_place = sketch.tail == sketch.trace.operands[0].tail
    if sketch.given[1].length and (in_place or sketch.context.is_selected(sketch.name)):
        foot = _drop(sketch, sketch.home)
        sketch.pen.line(sketch.home, foot, sketch.colour, width=11, opacity=0.22)


def _unit_circle(sketch: Sketch) -> None:
    sketch.pen.circle(sketch.tail, 1, sketch.colour, width=1, dash=3, opacity=0.45)


def _bounce(sketch: Sketch) -> None:
    pen, tail = sketch.pen, sketch.tail
    incoming, normal, *more = sketch.given
    moving = next((it for it in more if isinstance(it, Vec2)), ZERO)
    facing = bounce_parts(incoming, normal, surface_velocity=moving).normal
    reach = max(incoming.length, pen.pixels(60))
    surface(pen, tail, facing, reach)
    guide(pen, tail, tail + facing * reach)
    right_angle(pen, tail, facing * reach, facing.perpendicular() * reach, "muted")
    sketch.echo(0, tail - incoming)


def _mirror(sketch: Sketch) -> None:
    pen, tail, (vector, along) = sketch.pen, sketch.tail, sketch.given
    unit, _, shadow, across = projection(vector, along)
    line = unit * max(1.2 * vector.length, pen.pixels(60))
    pen.line(tail - line, tail + line, "muted", opacity=0.7)
    guide(pen, tail + vector, tail + sketch.result, sketch.colour)
    right_angle(pen, tail + shadow, across, line, sketch.colour)
    sketch.echo(0, tail)


def _rotation(sketch: Sketch) -> None:
    vector, angle = sketch.given
    sketch.echo(0, sketch.tail)
    if vector.length:
        start, colour = vector.heading, sketch.colour
        sketch.pen.arc(sketch.tail, vector.length, start, angle, colour, dash=4, opacity=0.6)


def _quarter_turn(sketch: Sketch) -> None:
    sketch.echo(0, sketch.tail)
    right_angle(sketch.pen, sketch.tail, sketch.given[0], sketch.result, sketch.colour)


def _between_tips(sketch: Sketch) -> None:
    base = sketch.tail if isinstance(sketch.result, Vec2) else sketch.home
    guide(sketch.pen, base + sketch.given[0], base + sketch.given[1], sketch.colour)


def _tolerance(sketch: Sketch) -> None:
    """The first vector is close if its tip lies in this disc."""
    if len(sketch.given) == 3 and isinstance(sketch.given[1], Vec2):
        centre, radius = sketch.home + sketch.given[1], sketch.given[2]
        sketch.pen.circle(centre, radius, sketch.colour, fill=0.12, width=1, dash=3)


_CONSTRUCTIONS: dict[str, Callable[[Sketch], None]] = {
    "+": _tip_to_tail,
    "-": _tip_to_tail,
    "project": _projection,
    "dot": _shadow,
    "unit": _unit_circle,
    "unit_or_zero": _unit_circle,
    "bounce": _bounce,
    "mirror": _mirror,
    "rotated": _rotation,
    "perpendicular": _quarter_turn,
    "lerp": _between_tips,
    "move_towards": _between_tips,
    "distance": _between_tips,
    "isclose": _tolerance,
}
