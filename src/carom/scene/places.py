"""Where an object is, and how it moves, turns and scales, read from the roles of its fields."""

from collections.abc import Iterable
from math import degrees, radians
from typing import Any

from carom.math.vector import ZERO, Vec2
from carom.scene.fields import Item, fields_of, fields_with
from carom.scene.kinds.movers import Pursuer

#: Left, bottom, right and top.
Box = tuple[float, float, float, float]


def places_of(item: Item) -> list[Vec2]:
    """The points of the world that an object's fields name, an arrow's tip among them."""
    places: list[Vec2] = []
    arrows: list[Vec2] = []
    for field in fields_of(type(item)):
        if field.role == "place":
            places.append(getattr(item, field.name))
        elif field.role == "places":
            places += getattr(item, field.name)
        elif field.role == "arrow":
            arrows.append(getattr(item, field.name))
    return places + [places[0] + arrow for arrow in arrows]


def bounds(points: Iterable[Vec2]) -> tuple[Vec2, Vec2]:
    """The lower left and upper right corners round some points, of which there must be one."""
    xs, ys = zip(*points, strict=True)
    return Vec2(min(xs), min(ys)), Vec2(max(xs), max(ys))


def corners(region: tuple[Vec2, Vec2]) -> list[Vec2]:
    """All four, counter-clockwise from the lower left."""
    low, high = bounds(region)
    return [low, Vec2(high.x, low.y), high, Vec2(low.x, high.y)]


def box_of(region: tuple[Vec2, Vec2]) -> Box:
    low, high = bounds(region)
    return (*low, *high)


def velocity_of(item: Item) -> Vec2:
    """Zero for a kind that has none."""
    if isinstance(item, Pursuer):
        return Vec2.from_angle(radians(item.heading_deg), item.speed)
    fields = fields_with(type(item), "velocity")
    return getattr(item, fields[0]) if fields else ZERO


def moved(item: Item, by: Vec2) -> dict[str, Any]:
    """The fields that change when `item` slides by a vector."""
    fields: dict[str, Any] = {}
    for field in fields_of(type(item)):
        if field.role == "place":
            fields[field.name] = getattr(item, field.name) + by
        elif field.role == "places":
            fields[field.name] = tuple([place + by for place in getattr(item, field.name)])
    return fields


def transformed(item: Item, about: Vec2, turn: float = 0.0, scale: float = 1.0) -> dict[str, Any]:
    """The fields that change when `item` turns by an angle and grows by a factor about a point."""

    def carry(place: Vec2) -> Vec2:
        return about + (place - about).rotated(turn) * scale

    fields: dict[str, Any] = {}
    for field in fields_of(type(item)):
        value = getattr(item, field.name)
        match field.role:
            case "place":
                fields[field.name] = carry(value)
            case "places" if field.is_region:
                # A region's sides stay along the axes, so only its middle turns.
                half = (value[1] - value[0]) / 2
                middle = carry(value[0] + half)
                fields[field.name] = (middle - half * scale, middle + half * scale)
            case "places":
                fields[field.name] = tuple(map(carry, value))
            case "arrow":
                fields[field.name] = value.rotated(turn) * scale
            case "velocity" if turn:
                fields[field.name] = value.rotated(turn)
            case "heading" if turn:
                fields[field.name] = value + degrees(turn)
            case "length" if scale != 1:
                fields[field.name] = value * scale
    return fields
