"""Identifiers for objects, whatever their users have called them."""

import re
import unicodedata
from collections.abc import Iterable

from carom.scene.fields import Item

LONGEST = 24
#: What may follow an object's stem, besides the names of its fields.
ENDINGS = ("was", "velocity", "steady", "threats", "share", "path")


def identifiers(items: Iterable[Item], taken: Iterable[str]) -> dict[str, str]:
    """A lower-case ASCII stem for each object's constants, such as `left_bat` in `LEFT_BAT_SPIN`.

    No two objects' constants clash, with each other or with the `taken` names, even in C#, which
    writes them without underscores.

    >>> from carom.scene.kinds import Point
    >>> points = [Point(name=name, position=(0, 0)) for name in ("Café 2", "cafe-2", "球", "3D")]
    >>> list(identifiers(points, ()).values())
    ['cafe_2', 'cafe_2_2', 'point', 'point_3d']
    """
    used = set(map(_bare, taken))
    stems = {}
    repeats: dict[str, int] = {}
    for item in items:
        stem = first = _stem(item)
        while not used.isdisjoint(claims := _claims(stem, item)):
            repeats[first] = repeats.get(first, 1) + 1
            stem = f"{first}_{repeats[first]}"
        used |= claims
        stems[item.name] = stem
    return stems


def variable(stem: str, item: Item) -> str:
    """A variable for an object. With the object's kind in it, it is no language's keyword."""
    return stem if item.kind in stem.split("_") else f"{stem}_{item.kind}"


def _stem(item: Item) -> str:
    letters = unicodedata.normalize("NFKD", item.name).encode("ascii", "ignore").decode()
    stem = "_".join(re.findall("[a-z0-9]+", letters.lower()))[:LONGEST].rstrip("_")
    return stem if stem[:1].isalpha() else f"{item.kind}_{stem}".rstrip("_")


def _claims(stem: str, item: Item) -> set[str]:
    endings = (*(field.removesuffix("_deg") for field in item.__struct_fields__), *ENDINGS)
    return {_bare(name) for name in (variable(stem, item), *(stem + each for each in endings))}


def _bare(name: str) -> str:
    return name.replace("_", "").lower()
