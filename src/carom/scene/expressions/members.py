"""What an expression can read from an object: `ball.velocity`, `a.tip`, `bat.normal`."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

from carom import Vec2
from carom.scene.expressions.values import Radians, Value
from carom.scene.fields import Item
from carom.scene.places import velocity_of

Reader = Callable[[Any], Value]


def _angle(field: str) -> Reader:
    return lambda item: Radians(math.radians(getattr(item, field)))


def _facing(field: str) -> Reader:
    return lambda item: Vec2.from_angle(math.radians(getattr(item, field)))


def _span(item: Any) -> Vec2:
    return Vec2._make(item.end - item.start)


_SEGMENT: dict[str, Reader] = {
    "length": lambda item: _span(item).length,
    "heading": lambda item: Radians(_span(item).heading),
    "direction": lambda item: _span(item).normalized(),
    "normal": lambda item: _span(item).normalized().perpendicular(),
    "centre": lambda item: item.start.lerp(item.end, 0.5),
}
_MOVING: dict[str, Reader] = {
    "speed": lambda item: item.velocity.length,
    "heading": lambda item: Radians(item.velocity.heading),
    "direction": lambda item: item.velocity.normalized(),
}
_AIMED: dict[str, Reader] = {"direction": _facing("heading_deg")}
_REGION: dict[str, Reader] = {"centre": lambda item: item.region[0].lerp(item.region[1], 0.5)}

#: What each kind offers besides its own fields. "" is what its name means alone.
_COMPUTED: dict[str, dict[str, Reader]] = {
    "vector": {"": lambda item: item.components, "tip": lambda item: item.tail + item.components},
    "wall": _SEGMENT,
    "ruler": {**_SEGMENT, "": _SEGMENT["length"]},
    "protractor": dict.fromkeys(
        ("", "angle"),
        lambda item: Radians((item.start - item.position).angle_to(item.end - item.position)),
    ),
    "paddle": {
        "direction": _facing("angle_deg"),
        "normal": lambda item: Vec2.from_angle(math.radians(item.angle_deg)).perpendicular(),
        "start": lambda item: item.ends[0],
        "end": lambda item: item.ends[1],
    },
    "ball": _MOVING,
    "target": _MOVING,
    "pursuer": {**_AIMED, "velocity": velocity_of},
    "turret": _AIMED,
    "ray": _AIMED,
    "zone": _REGION,
    "swarm": _REGION,
}


def _field(name: str) -> Reader:
    def read(item: Item) -> Value:
        value = getattr(item, name)
        return value if isinstance(value, Vec2) else float(value)

    return read


@cache
def _readers(kind: type[Item]) -> dict[str, tuple[str, Reader]]:
    """Each member, with the field that must hold a number or a vector for it to exist."""
    readers: dict[str, tuple[str, Reader]] = {}
    for field in kind.__struct_fields__:
        if field.endswith("_deg"):
            readers[field] = readers[field.removesuffix("_deg")] = field, _angle(field)
        else:
            readers[field] = field, _field(field)
    if "position" in readers:
        readers[""] = readers["position"]
    for name, reader in _COMPUTED.get(str(kind.__struct_config__.tag), {}).items():
        readers[name] = "", reader
    return readers


def reader(item: Item, member: str) -> Reader | None:
    """How to read a member of an object, if it has one of that name."""
    field, read = _readers(type(item)).get(member, ("", None))
    return read if not field or type(getattr(item, field)) in (Vec2, float, int) else None


def members(item: Item) -> list[str]:
    """The names that may follow this object's name and a dot."""
    names = _readers(type(item))
    return [name for name in names if name and not name.endswith("_deg") and reader(item, name)]
