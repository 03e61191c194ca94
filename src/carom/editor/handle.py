"""Handles: the points by which an object is dragged, with a pointer or with keys."""

from collections.abc import Callable
from functools import singledispatch
from math import degrees
from typing import Any

from msgspec import Struct

from carom.math.vector import Vec2
from carom.picture.numbers import number, pair
from carom.picture.signs import Shape
from carom.scene.fields import Item, fields_of
from carom.scene.places import moved, places_of

Fields = dict[str, Any]

#: A handle stays this many pixels from its object's middle, so that both can be grabbed.
CLEARANCE = 30.0


class Handle(Struct, frozen=True):
    #: Its accessible name within its object, such as "tip".
    key: str
    position: Vec2
    #: The fields that put the handle at a point.
    drag: Callable[[Vec2], Fields]
    #: A `turn` handle goes round its anchor, and a `size` handle towards or away from it.
    shape: Shape = "dot"
    #: The point about which its angle snaps.
    anchor: Vec2 | None = None
    #: A quiet handle shows only while its object is selected or under the pointer.
    quiet: bool = False
    #: Its accessible value, if that is not its position.
    reading: Callable[[], str] | None = None

    @property
    def value(self) -> str:
        return self.reading() if self.reading else pair(self.position)


class Zoom(Struct, frozen=True):
    """What handles need to know of the view."""

    #: The world length of one pixel.
    pixel: float
    arrow_seconds: float = 1.0
    #: Dragged values are rounded to this many decimal places.
    places: int = 2


@singledispatch
def handles(item: Item, zoom: Zoom) -> list[Handle]:
    """The handles of `item`. A kind that registers none has one for each place and velocity."""
    return field_handles(item, zoom)


def field_handles(item: Item, zoom: Zoom) -> list[Handle]:
    found = []
    for field in fields_of(type(item)):
        if field.role == "place":
            found.append(place_handle(item, field.name))
        elif field.role == "places":
            found += _corner_handles(item, field.name, field.is_region)
        elif field.role == "velocity":
            found.append(velocity_handle(item, zoom, field.name, quiet=field.advanced))
    return found


def place_handle(
    item: Item, field: str, *, anchor: Vec2 | None = None, quiet: bool = False
) -> Handle:
    return Handle(field, getattr(item, field), lambda to: {field: to}, "dot", anchor, quiet)


def body_handle(item: Item, key: str, position: Vec2, *, quiet: bool = False) -> Handle:
    """One that carries the whole object."""
    return Handle(key, position, lambda to: moved(item, to - position), quiet=quiet)


def velocity_handle(
    item: Item, zoom: Zoom, field: str = "velocity", *, quiet: bool = False
) -> Handle:
    start, velocity, seconds = places_of(item)[0], getattr(item, field), zoom.arrow_seconds
    arrow = velocity * seconds
    if arrow.length < CLEARANCE * zoom.pixel / 2:
        arrow, quiet = Vec2.from_angle(velocity.heading_or(0), CLEARANCE * zoom.pixel), True
    return Handle(
        field,
        start + arrow,
        lambda to: {field: tidy((to - start) / seconds)},
        anchor=start,
        quiet=quiet,
        reading=lambda: pair(velocity),
    )


def heading_handle(
    item: Any, field: str, reach: float, *, key: str = "heading", quiet: bool = False
) -> Handle:
    """One that turns the degrees in `field`, from `reach` along them (behind, if negative)."""
    centre, angle = item.position, getattr(item, field)
    arm = Vec2(reach, 0).rotated(angle / degrees(1))

    def drag(to: Vec2) -> Fields:
        direction = (to - centre) * (1 if reach > 0 else -1)
        return {field: round(degrees(direction.heading), 9) if direction.length else angle}

    return Handle(key, centre + arm, drag, "turn", centre, quiet, lambda: f"{number(angle, 1)}°")


def tidy(vector: Vec2) -> Vec2:
    """Without the noise that subtracting two round numbers leaves in the last digits.

    >>> tidy(Vec2(0.3, 1) - Vec2(0.1, 1))
    Vec2(x=0.2, y=0.0)
    """
    return Vec2(round(vector.x, 11) + 0.0, round(vector.y, 11) + 0.0)


def _corner_handles(item: Item, field: str, is_region: bool) -> list[Handle]:
    points: tuple[Vec2, ...] = getattr(item, field)
    noun = "corner" if is_region else field.removesuffix("s")

    def handle(index: int) -> Handle:
        return Handle(
            f"{noun} {index + 1}",
            points[index],
            lambda to: {field: (*points[:index], to, *points[index + 1 :])},
            quiet=True,
        )

    return [handle(index) for index in range(len(points))]
