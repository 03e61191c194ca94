"""Keeps the scene on screen on the shelf, and tells the user when it cannot."""

from collections.abc import Callable
from typing import Any

from js import document

from carom.editor.sandbox import Sandbox
from carom.keeping.shelf import Entry, Shelf, StoreError
from carom.scene.document import Scene
from carom.web.storage import BrowserStore


class Autosave:
    def __init__(self, sandbox: Sandbox, warn: Callable[[str], None]) -> None:
        self.shelf = Shelf(BrowserStore("localStorage"), BrowserStore("sessionStorage"))
        #: Why the last write failed, or nothing.
        self.problem = ""
        self._sandbox, self._warn = sandbox, warn
        self._in_files: set[str] = set()

    def save(self) -> None:
        self._attempt(self.shelf.save, self._sandbox.scene, self._sandbox.view)

    def leave(self) -> None:
        self.shelf.leave()
        # The warning is given once a scene, not once an edit.
        self.problem = ""

    def resume(self, entry: Entry) -> None:
        self._attempt(self.shelf.resume, entry)

    def delete(self, entry: Entry) -> None:
        self.shelf.delete(entry.key)
        if not self.shelf.unstored:
            self.problem = ""
        self._mark()

    def restore(self, entry: Entry) -> None:
        self._attempt(self.shelf.restore, entry)

    def filed(self, scene: Scene) -> None:
        """`scene` is in a file, so closing the tab would not lose it."""
        unstored = self.shelf.unstored.values()
        self._in_files |= {entry.data for entry in unstored if entry.snapshot().scene == scene}
        self._mark()

    def on_storage(self, _: Any) -> None:
        """Another tab has written to the store."""
        self._attempt(self.shelf.defend)

    def on_leaving(self, event: Any) -> None:
        if self._at_risk:
            event.preventDefault()

    @property
    def _at_risk(self) -> bool:
        return any(entry.data not in self._in_files for entry in self.shelf.unstored.values())

    def _attempt(self, write: Callable[..., None], *arguments: Any) -> None:
        try:
            write(*arguments)
        except StoreError as error:
            if str(error) != self.problem:
                self._warn(f"{error} This scene is not being autosaved: save it to a file.")
            self.problem = str(error)
        else:
            self.problem = self.problem if self.shelf.unstored else ""
        self._mark()

    def _mark(self) -> None:
        document.documentElement.toggleAttribute("data-unsaved", self._at_risk)
