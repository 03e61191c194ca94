"""The rules of a scene that the type of a single field cannot state."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from carom.math.vector import Vec2
from carom.scene.document import Scene
from carom.scene.fields import LARGEST, Item, fields_of
from carom.scene.kinds.bodies import MOST_PARTICLES, Swarm

#: The way to a value in a file, such as `("objects", 3, "position")`.
Path = tuple[str | int, ...]


class Fault(NamedTuple):
    """A broken rule. `why` ends a sentence whose subject is the field at `path`."""

    path: Path
    why: str
    #: A name that matched nothing, and those that it might have been meant for.
    unknown: str | None = None
    known: tuple[str, ...] = ()

    def under(self, *path: str | int) -> "Fault":
        return self._replace(path=(*path, *self.path))


def oversized(value: Any) -> Fault | None:
    """The first vector in `value` with a component that is too large or not finite.

    `Vec2` belongs to the library, where it has no limits, so its type cannot carry these.
    """
    parts: Iterator[tuple[str | int, Any]]
    if isinstance(value, Vec2):
        if abs(value.x) <= LARGEST and abs(value.y) <= LARGEST:
            return None
        return Fault(
            (),
            f"must hold numbers from {-LARGEST:,.0f} to {LARGEST:,.0f}, "
            f"not [{value.x:.15g}, {value.y:.15g}]",
        )
    if isinstance(value, Struct):
        parts = ((name, getattr(value, name)) for name in value.__struct_fields__)
    else:
        parts = enumerate(value)
    for key, part in parts:
        if isinstance(part, (Vec2, tuple, Struct)) and (fault := oversized(part)):
            return fault.under(key)
    return None


def contradiction(item: Item) -> Fault | None:
    """What is wrong with `item` whatever scene it is in."""
    if problem := item.problem():
        return Fault((problem[0],), problem[1])
    for field, name in _references(item):
        if name == item.name:
            return Fault((field,), "names the object itself, and must name another")
    return None


def dangling(item: Item, objects: Mapping[str, Item]) -> Fault | None:
    """A reference of `item` that leads nowhere."""
    for field, name in _references(item):
        if name not in objects:
            return missing(name, objects).under(field)
    return None


def missing(name: str, objects: Mapping[str, Item]) -> Fault:
    return Fault((), "names no object of the scene", name, tuple(objects))


def particles(item: Item) -> int:
    return item.count if isinstance(item, Swarm) else 0


def crowded(total: int) -> Fault | None:
    if total <= MOST_PARTICLES:
        return None
    return Fault(
        ("count",), f"brings the scene to {total:,} particles, and the limit is {MOST_PARTICLES:,}"
    )


def first_fault(scene: Scene) -> Fault | None:
    """The first rule that `scene` breaks, its presets aside."""
    if fault := oversized(scene):
        return fault
    objects = scene.by_name()
    seen: dict[str, int] = {}
    total = 0
    for index, item in enumerate(scene.objects):
        first = seen.setdefault(item.name, index)
        if first != index:
            why = f"is a duplicate: objects {first + 1} and {index + 1} need different names"
            return Fault(("objects", index, "name"), why)
        total += particles(item)
        if fault := contradiction(item) or dangling(item, objects) or crowded(total):
            return fault.under("objects", index)
    for field, part in (("challenge", scene.challenge), ("game", scene.game)):
        if part and (problem := part.problem(objects)):
            return Fault((field, problem[0]), problem[1])
    return None


def _references(item: Item) -> Iterator[tuple[str, str]]:
    for field in fields_of(type(item)):
        if field.role == "reference" and (name := getattr(item, field.name)) is not None:
            yield field.name, name
