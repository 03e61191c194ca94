"""The small marks of a geometry textbook."""

from carom.math.vector import Vec2
from carom.picture.colours import Paint
from carom.picture.pen import Pen

_RIGHT_ANGLE = 9.0
_HATCH_STEP = 12.0


def guide(pen: Pen, start: Vec2, end: Vec2, colour: Paint = "muted") -> None:
    pen.line(start, end, colour, width=1.2, dash=4, opacity=0.75)


def right_angle(pen: Pen, corner: Vec2, first: Vec2, second: Vec2, colour: Paint) -> None:
    """The square between two arms, if both are long enough to carry it."""
    side = pen.pixels(_RIGHT_ANGLE)
    if min(first.length, second.length) > side:
        one, other = first.normalized() * side, second.normalized() * side
        square = [corner + one, corner + one + other, corner + other]
        pen.polyline(square, colour, width=1.2, opacity=0.75)


def turn(
    pen: Pen, vertex: Vec2, start: float, sweep: float, colour: Paint, size: float = 44
) -> Vec2:
    """A shaded arc of `size` pixels with a head that shows its sign. Returns its middle radius."""
    radius = pen.pixels(size)
    pen.arc(vertex, radius, start, sweep, colour, fill=0.12)
    head = 8 / size if sweep > 0 else -8 / size
    if abs(sweep) > 1.5 * abs(head):
        neck, tip = [vertex + Vec2.from_angle(start + sweep - back, radius) for back in (head, 0)]
        pen.arrow(neck, tip, colour, width=0.8)
    return Vec2.from_angle(start + sweep / 2, radius)


def surface(pen: Pen, point: Vec2, normal: Vec2, reach: float) -> None:
    """A surface through `point`, hatched on the side away from its unit `normal`."""
    along = normal.perpendicular()
    pen.line(point - along * reach, point + along * reach, "muted", width=2, opacity=0.8)
    stroke = (along - normal) * pen.pixels(6)
    for index in range(-3, 4):
        foot = point + along * pen.pixels(_HATCH_STEP * index)
        pen.line(foot, foot + stroke, "muted", width=1, opacity=0.6)
