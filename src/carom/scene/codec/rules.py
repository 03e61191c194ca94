"""The rules of a scene that the type of a single field cannot state."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from carom.math.vector import Vec2
from carom.scene.document import Scene
from carom.scene.fields import LARGEST, Item, fields_with
from carom.scene.kinds.bodies import MOST_PARTICLES, Swarm

#: The way to a value in a file, such as `("objects", 3, "position")`.
Path = tuple[str | int, ...]

_PLAIN = frozenset({str, float, int, bool, type(None)})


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
    is_record = isinstance(value, Struct)
    for index, part in enumerate(astuple(value) if is_record else value):
        # Every edit checks the whole scene, so plain values are passed over at the first test.
        if type(part) in _PLAIN:
            continue
        fault = None
        if type(part) is Vec2:
            x, y = part
            if not (abs(x) <= LARGEST and abs(y) <= LARGEST):
                limits = f"{-LARGEST:,.0f} to {LARGEST:,.0f}"
                fault = Fault((), f"must hold numbers from {limits}, not [{x:.15g}, {y:.15g}]")
        elif isinstance(part, (tuple, Struct)):
            fault = oversized(part)
        if fault:
            return fault.under(value.__struct_fields__[index] if is_record else index)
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


def _references(item: Item) -> list[tuple[str, str]]:
    fields = fields_with(type(item), "reference")
    return [(field, name) for field in fields if (name := getattr(item, field))] if fields else []
