"""A plane in a 3D view, and beside it the same plane laid flat."""

from math import remainder

from carom.math.vector import Vec2
from carom.picture.constructions import guide
from carom.picture.context import Context
from carom.picture.figure import figure
from carom.picture.numbers import number, pair
from carom.picture.pen import Pen
from carom.scene.fields import Colour
from carom.scene.kinds.space import Space
from carom.scene.places import corners

POINT: Colour = "orange"
DIRECTION: Colour = "pink"
FIRST_AXIS: Colour = "blue"
SECOND_AXIS: Colour = "green"
HEIGHT: Colour = "purple"

#: The grid runs this many 3D units each way.
_REACH = 3
_VIEW_CARD = Vec2(-4.5, -6.0), Vec2(4.4, 4.4)
_FLAT_CARD = Vec2(-3.4, -4.0), Vec2(3.4, 3.4)
#: A letter with no symmetry, which shows at a glance whether the plane is flipped.
_LETTER = (((-2.5, -2.6), (-2.5, -1.3), (-1.7, -1.3)), ((-2.5, -1.9), (-1.9, -1.9)))
#: The pad that turns the view: its middle, and how far a half turn moves its knob, in 3D units.
_PAD, _HALF_TURN = Vec2(0.0, -4.4), 1.8


def knob(space: Space, yaw_deg: float, pitch_deg: float) -> Vec2:
    """Where the pad's knob is for a view. The near side of the scene moves with it."""
    return space.position + (_PAD - Vec2(yaw_deg, pitch_deg) * (_HALF_TURN / 180)) * space.size


def view_at(space: Space, place: Vec2) -> Vec2:
    """The yaw and pitch that put the knob at a place."""
    return (_PAD - (place - space.position) / space.size) * (180 / _HALF_TURN)


@figure.register
def _space(space: Space, pen: Pen, context: Context) -> None:
    plane, at = space.plane(), space.position
    # The scene's own grid means nothing in either picture, and would be taken for theirs.
    for middle, card in ((at, _VIEW_CARD), (space.flat, _FLAT_CARD)):
        outline = [middle + corner * space.size for corner in corners(card)]
        pen.polygon(outline, "paper", fill=1)
        pen.polyline([*outline, outline[0]], "grid", width=1)
    for name, axis in zip("xyz", ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)), strict=True):
        arm = space.seen(axis) * (_REACH + 0.8)
        pen.arrow(at, at + arm, "muted", width=1)
        pen.text(at + arm + arm.normalized_or_zero() * pen.pixels(10), name, "muted")

    origin = at + space.seen(plane.origin)
    u, v = (space.seen(plane.direction_to_3d(it)) for it in ((space.scale, 0), (0, space.scale)))
    _sheet(pen, origin, u, v)
    _sheet(pen, space.flat, Vec2(space.size, 0.0), Vec2(0.0, space.size))
    _pad(space, pen)

    image, heading = plane.point_to_2d(space.point), plane.direction_to_2d(space.direction)
    point, foot = at + space.seen(space.point), at + space.seen(plane.point_to_3d(image))
    pen.dot(point, POINT, size=5)
    pen.arrow(point, point + space.seen(space.direction), DIRECTION)
    pen.label(
        point,
        f"P ({', '.join(map(number, space.point))})",
        POINT,
        away=(-0.4, 1),
        gap=22,
        bold=True,
    )
    if context.is_concealed(space.name):
        return
    guide(pen, point, foot, HEIGHT)
    shadow = space.seen(plane.direction_to_3d(heading))
    pen.arrow(foot, foot + shadow, DIRECTION, width=1.5, dash=4, opacity=0.7)
    pen.dot(foot, POINT, opacity=0.7)
    flat, arrow = space.flat + space.laid_flat(image), space.laid_flat(heading)
    pen.dot(flat, POINT, size=5)
    pen.arrow(flat, flat + arrow, DIRECTION)
    pen.label(flat, f"p {pair(image)}", POINT, away=-arrow, gap=14, bold=True)
    pen.label(flat + arrow, f"d {pair(heading)}", DIRECTION, away=arrow, gap=14)
    verdict = "Left and right are flipped" if plane.flips else "Left and right are kept"
    pen.text(space.flat - (0, _REACH * space.size), verdict, "ink", size=12, shift=(0, 18))


def _sheet(pen: Pen, origin: Vec2, u: Vec2, v: Vec2) -> None:
    """The plane's grid and axes, given where one unit along each axis leads."""
    wide, tall = u * _REACH, v * _REACH
    outline = [
        origin - wide - tall,
        origin + wide - tall,
        origin + wide + tall,
        origin - wide + tall,
    ]
    pen.polygon(outline, "sky", fill=0.08)
    # Each zigzag also runs along half of two edges, and is one mark instead of seven.
    for step, run in ((u, tall), (v, wide)):
        zigzag: list[Vec2] = []
        for index in range(-_REACH, _REACH + 1):
            middle, side = origin + step * index, run if index % 2 else -run
            zigzag += middle - side, middle + side
        pen.polyline(zigzag, "sky", width=1, opacity=0.25)
    pen.polyline([*outline, outline[0]], "sky", width=1)
    for stroke in _LETTER:
        pen.polyline([origin + u * x + v * y for x, y in stroke], "sky", width=3, opacity=0.8)
    for name, axis, colour in (("u", u, FIRST_AXIS), ("v", v, SECOND_AXIS)):
        pen.arrow(origin, origin + axis, colour)
        beyond = axis + axis.normalized_or_zero() * pen.pixels(9)
        pen.text(origin + beyond, name, colour, bold=True, shift=(4, -7))


def _pad(space: Space, pen: Pen) -> None:
    outline = [knob(space, *view) for view in ((180, 90), (-180, 90), (-180, -90), (180, -90))]
    pen.polygon(outline, "muted", fill=0.07, width=1, opacity=0.5)
    pen.dot(knob(space, remainder(space.yaw_deg, 360), space.pitch_deg), "muted")
    pen.text(knob(space, 0, 90), "turn the view", "muted", size=12, shift=(0, 13))
