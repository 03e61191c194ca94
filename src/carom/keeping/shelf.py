"""Autosave: the recent scenes, in a store that all of a browser's tabs share.

Each scene has a key to itself and there is no index, so tabs on different scenes never write to
the same place. Tabs on the same scene do, so each remembers what it last read or wrote there. One
that finds something else takes its own version to a new key. Nothing is removed unless asked.
"""

import os
import time
from contextlib import suppress
from typing import Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from carom.keeping.link import Snapshot, pack, unpack
from carom.math.vector import Vec2
from carom.scene.document import Scene

PREFIX = "carom:scene:"
#: In the tab's own store: the entry that the tab shows.
PRESENT = "carom:present"
LONGEST_TITLE = 100


class StoreError(Exception):
    """The store is full or blocked. The message says which, and is fit to show to a user."""


class Store(Protocol):
    """Text by key. Any method may raise `StoreError`."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> list[str]: ...


class Entry(Struct, frozen=True):
    key: str
    #: The scene, packed as in a link.
    data: str
    title: str = ""
    objects: int = 0
    #: In seconds since 1970.
    saved: float = 0.0
    view: tuple[Vec2, Vec2] | None = None

    def snapshot(self) -> Snapshot:
        return replace(unpack(self.data), view=self.view)


class Shelf:
    """One tab's use of the `shared` store. Its `own` store lasts through a reload."""

    def __init__(self, shared: Store, own: Store) -> None:
        self._shared, self._own = shared, own
        #: The entry of the scene on screen, once it has one.
        self.present: Entry | None = None
        #: What the shared store refused. These last only as long as the page.
        self.unstored: dict[str, Entry] = {}
        #: The data that this tab last read or wrote under each key.
        self._seen: dict[str, str] = {}

    def entries(self) -> list[Entry]:
        """The recent scenes, newest first. Of a blocked store, only those in memory."""
        found = {}
        with suppress(StoreError):
            for key in self._shared.names():
                if key.startswith(PREFIX) and (entry := self._stored(key)):
                    found[key] = entry
        return sorted((found | self.unstored).values(), key=lambda e: e.saved, reverse=True)

    def find(self, key: str) -> Entry | None:
        with suppress(StoreError):
            return self.unstored.get(key) or self._stored(key)
        return None

    def last_shown(self) -> Entry | None:
        """What this tab showed before it was reloaded."""
        with suppress(StoreError):
            return _read(self._own.get(PRESENT))
        return None

    def leave(self) -> None:
        """The next save starts a new entry."""
        self._turn_to(None)

    def resume(self, entry: Entry) -> None:
        """Further saves continue `entry`. It is stored, if the shared store lacks it."""
        self._turn_to(entry)
        if entry.key not in self.unstored:
            self._seen[entry.key] = entry.data
        stored = self._stored(entry.key)
        if stored is None or stored.data != entry.data:
            self._store(entry)

    def save(self, scene: Scene, view: tuple[Vec2, Vec2] | None) -> None:
        """Keep `scene` as the present entry. On a `StoreError` it is still kept in memory."""
        data = pack(Snapshot(scene))
        # Opening the same file or link again and again makes one entry, not many.
        same = self.present or next((e for e in self.entries() if e.data == data), None)
        key, title = same.key if same else _new_key(), scene.title[:LONGEST_TITLE]
        self.present = Entry(key, data, title, len(scene.objects), time.time(), view)
        self._store(self.present)

    def defend(self) -> None:
        """If another tab has written over the present entry, store this tab's version again."""
        if self.present and self._overtaken(self.present):
            self._store(self.present)

    def delete(self, key: str) -> None:
        """Remove an entry, and use the room for what did not fit before."""
        if self.present and self.present.key == key:
            self.leave()
        self.unstored.pop(key, None)
        with suppress(StoreError):
            self._shared.remove(key)
        for entry in list(self.unstored.values()):
            with suppress(StoreError):
                self._store(entry)

    def restore(self, entry: Entry) -> None:
        """Take back a `delete`."""
        self._store(entry)

    def _store(self, entry: Entry) -> None:
        on_screen = self.present is not None and self.present.key == entry.key
        self.unstored.pop(entry.key, None)
        if self._overtaken(entry):
            entry = replace(entry, key=_new_key())
        if on_screen:
            self._turn_to(entry)
        try:
            self._shared.set(entry.key, _write(entry))
        except StoreError:
            self.unstored[entry.key] = entry
            raise
        self._seen[entry.key] = entry.data

    def _turn_to(self, entry: Entry | None) -> None:
        self.present = entry
        # Without this copy, a reload opens the latest work of any tab, and loses nothing.
        with suppress(StoreError):
            self._own.remove(PRESENT)
            if entry:
                self._own.set(PRESENT, _write(entry))

    def _overtaken(self, mine: Entry) -> bool:
        """Whether the shared store has another tab's work under the key of `mine`."""
        with suppress(StoreError):
            theirs = self._stored(mine.key)
            return theirs is not None and theirs.data not in (mine.data, self._seen.get(mine.key))
        return False

    def _stored(self, key: str) -> Entry | None:
        text = self._shared.get(key)
        # A damaged entry is still listed, so that its owner decides what becomes of it.
        return None if text is None else _read(text) or Entry(key, text, "Damaged scene")


def _new_key() -> str:
    return PREFIX + os.urandom(8).hex()


def _write(entry: Entry) -> str:
    return msgspec.json.encode(entry).decode()


def _read(text: str | None) -> Entry | None:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(text or "", type=Entry)
    return None
