"""The coyote and the roadrunner: silhouettes of a fixed size in pixels, standing on their place."""

from typing import NamedTuple

from carom.math.vector import Vec2
from carom.picture.colours import Paint
from carom.picture.pen import Pen

# In pixels: the feet stay clear of the handle that marks the place.
_LIFT = 7


class _Animal(NamedTuple):
    """Facing right, in pixels from between its feet, with y up. Lines are flat lists of x and y."""

    outline: tuple[int, ...]
    legs: tuple[tuple[int, ...], ...]
    eye: tuple[int, int]


# fmt: off
_ANIMALS = {
    "coyote": _Animal(
        (27, 21, 19, 25, 18, 34, 14, 28, 11, 34, 9, 25, 5, 21, -4, 20, -10, 21, -17, 23, -25, 21,
         -30, 15, -21, 15, -13, 18, -13, 13, -8, 10, -3, 13, 5, 10, 11, 12, 15, 19, 25, 19),
        ((-10, 14, -17, 8, -21, 2), (-8, 13, -8, 6, -3, 1), (7, 12, 6, 1), (9, 14, 16, 8, 21, 4)),
        (17, 23),
    ),
    "roadrunner": _Animal(
        (28, 27, 17, 30, 14, 32, 9, 39, 9, 34, 3, 35, 9, 29, 9, 24, 4, 20, -6, 20, -24, 33,
         -22, 28, -28, 27, -10, 15, -3, 11, 5, 11, 11, 15, 14, 24, 17, 26),
        ((-2, 13, -8, 7, -16, 5, -17, 2), (2, 13, 8, 8, 8, 1, 13, 1)),
        (14, 28),
    ),
}
# fmt: on


def draw_animal(pen: Pen, name: str, place: Vec2, facing: Vec2, colour: Paint) -> None:
    """It stays upright, and looks left or right as `facing` does."""
    animal, pixel = _ANIMALS[name], pen.pixels(1)
    across = -pixel if facing.x < 0 else pixel

    def points(flat: tuple[int, ...]) -> list[tuple[float, float]]:
        pairs = zip(flat[::2], flat[1::2], strict=True)
        return [(place.x + x * across, place.y + (y + _LIFT) * pixel) for x, y in pairs]

    # A solid line through the body is what the pointer picks and what labels keep clear of.
    pen.polyline(points((-7, 16, 7, 16)), colour, width=7)
    pen.polygon(points(animal.outline), colour, fill=1)
    for leg in animal.legs:
        pen.polyline(points(leg), colour, width=2.2)
    pen.dot(points(animal.eye)[0], "paper", size=1.3)
