"""Rules, such as a goal or a game's, that cast objects of the scene in parts by name."""

from collections.abc import Mapping
from typing import ClassVar, Self

from msgspec.structs import replace

from carom.scene.fields import Item, Record


class Cast(Record, frozen=True, kw_only=True):
    """A part that is null is unfilled: that is what deleting its object leaves."""

    #: The kinds of object that can play each part, by the field that names it.
    parts: ClassVar[dict[str, tuple[str, ...]]] = {}

    def renamed(self, old: str, new: str | None) -> Self:
        """After the object `old` is renamed, or deleted if `new` is None."""
        return replace(self, **{part: new for part in self.parts if getattr(self, part) == old})

    def problem(self, objects: Mapping[str, Item]) -> tuple[str, str] | None:
        """A field that does not fit these objects and why, or None."""
        for part, kinds in self.parts.items():
            name = getattr(self, part)
            if name is None:
                continue
            if name not in objects:
                return part, missing(name)
            if objects[name].kind not in kinds:
                return part, f'names "{name}", a {objects[name].kind}, not a {" or ".join(kinds)}'
        return None


def missing(name: str) -> str:
    return f'names "{name}", which is not in the scene'
