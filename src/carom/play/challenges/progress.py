"""Which challenges were tried and solved. Each has its own key, so that tabs cannot clash."""

import zlib
from collections.abc import Container
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from carom.keeping.shelf import Store, StoreError
from carom.scene.document import Scene

_PREFIX = "carom:challenge:"


class Standing(Struct, frozen=True):
    #: Up to and including the one that first solved it.
    tries: int = 0
    solved: bool = False


def fingerprint(scene: Scene) -> str:
    """The same for every try at one challenge, wherever its scene was opened from.

    It reads fields by name and passes over defaults, so it outlasts a release that adds a field.
    """
    editable = scene.challenge.editable if scene.challenge else {}
    given = [_stated(item, editable.get(item.name, ())) for item in scene.objects]
    text = msgspec.json.encode([_stated(scene.challenge), given], order="sorted")
    return f"{zlib.crc32(text):08x}"


def _stated(value: Any, ignored: Container[str] = ()) -> Any:
    """`value` as the shortest file would give it."""
    if isinstance(value, tuple):
        return [_stated(part) for part in value]
    if not isinstance(value, Struct):
        return value
    return {"kind": value.__struct_config__.tag} | {
        name: _stated(getattr(value, name))
        for name, default in _defaults(type(value)).items()
        if name not in ignored and getattr(value, name) != default
    }


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(kind)
    }


class Progress:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, challenge: str) -> Standing:
        """By fingerprint. What cannot be read counts as not tried."""
        try:
            return msgspec.json.decode(self._store.get(_PREFIX + challenge) or "{}", type=Standing)
        except (StoreError, msgspec.DecodeError):
            return Standing()

    def keep(self, challenge: str, standing: Standing) -> None:
        """Raises `StoreError`."""
        self._store.set(_PREFIX + challenge, msgspec.json.encode(standing).decode())
