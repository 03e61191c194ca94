"""Which challenges were tried and solved. Each has its own key, so that tabs cannot clash."""

import zlib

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
    """The same for every try at one challenge, wherever its scene was opened from."""
    editable = scene.challenge.editable if scene.challenge else {}
    given = [
        [getattr(item, f) for f in item.__struct_fields__ if f not in editable.get(item.name, ())]
        for item in scene.objects
    ]
    return f"{zlib.crc32(msgspec.json.encode([scene.challenge, given])):08x}"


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
