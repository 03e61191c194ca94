"""New, open and save, and the scenes that autosave has kept."""

import time
from contextlib import suppress
from typing import Any

from js import CSS, Date

from carom.experiments.cards import thumbnail
from carom.keeping.shelf import Entry
from carom.picture.numbers import counted
from carom.scene.codec import SceneError
from carom.web.dom import escape, icon, options
from carom.web.tool import Tool

#: A long list is shown this many at a time.
PAGE = 50
#: A larger scene has no thumbnail: drawing it would hold up the dialog.
MOST_DRAWN = 200
_SECONDS_A_DAY = 86_400


class Files(Tool):
    title = "Your scenes"
    place = "dialog"

    async def open(self) -> None:
        # Play would go on unseen behind the dialog, and read the whole store in every frame.
        self.sandbox.playback.playing = False
        self._keeper = self.app.keeper
        self._shelf = self._keeper.autosave.shelf
        #: Each keeps its row, with a button to bring it back, until the dialog closes.
        self._deleted: dict[str, Entry] = {}
        self._shown = PAGE
        #: By the data of an entry.
        self._thumbnails: dict[str, str] = {}
        self._listed: list[Entry] = []
        self.panel.html(
            '<div class="buttons">'
            f'<button data-action="new">{icon("file-plus")}New scene</button>'
            f'<button data-action="open">{icon("folder-open")}Open a file…</button>'
            f'<button data-action="save">{icon("download")}Save to a file</button>'
            '</div><div class="recent"></div>'
        )
        self._list = self.panel.find(".recent")
        self.refresh()

    def refresh(self) -> None:
        if self._keeper.embedded:
            return
        entries = {entry.key: entry for entry in self._shelf.entries()} | self._deleted
        newest = sorted(entries.values(), key=lambda entry: entry.saved, reverse=True)
        self._listed = newest[: self._shown]
        more = '<button data-action="more">Show older scenes</button>'
        rewritten = self._list.html(
            f"<h3>Recent</h3>{self._status(bool(entries))}"
            f"<ul>{''.join(map(self._row, self._listed))}</ul>"
            f"{more * (len(newest) > self._shown)}"
        )
        for entry in self._listed if rewritten else ():
            self._show_thumbnail(entry)

    def work(self) -> bool:
        """Draw one thumbnail. They are what tells one untitled scene from another."""
        entry = next((entry for entry in self._listed if entry.data not in self._thumbnails), None)
        if entry:
            self._thumbnails[entry.data] = ""
            # Opening an entry that cannot be read says why.
            with suppress(SceneError):
                if entry.objects <= MOST_DRAWN:
                    self._thumbnails[entry.data] = thumbnail(entry.snapshot().scene)
            for twin in self._listed:
                if twin.data == entry.data:
                    self._show_thumbnail(twin)
        return entry is not None

    def _show_thumbnail(self, entry: Entry) -> None:
        for frame in self._list.all(f'[data-value="{CSS.escape(entry.key)}"] .picture'):
            frame.html(self._thumbnails.get(entry.data, ""))

    async def on_new(self, _: Any) -> None:
        await self._keeper.open_new()

    def on_more(self, _: Any) -> None:
        self._shown += PAGE

    async def on_recent(self, button: Any) -> None:
        await self._keeper.open_entry(self._entry(button))

    def on_download(self, button: Any) -> None:
        self._keeper.save_file(self._entry(button).snapshot().scene)

    def on_delete_or_restore(self, button: Any) -> None:
        """One action, so that keyboard focus stays on the row's button as it changes."""
        if entry := self._deleted.pop(button.dataset.value, None):
            self._keeper.autosave.restore(entry)
            self.app.announce(f"Restored {_title(entry)}.")
        else:
            entry = self._deleted[button.dataset.value] = self._entry(button)
            self._keeper.autosave.delete(entry)
            self.app.announce(f"Deleted {_title(entry)}.")

    def _entry(self, button: Any) -> Entry:
        if entry := self._shelf.find(button.dataset.value):
            return entry
        raise SceneError("That scene has just been deleted in another tab.")

    def _status(self, any_kept: bool) -> str:
        if self._shelf.unstored:
            return (
                f'<p class="problem">{self._keeper.autosave.problem} Scenes marked “not stored” '
                "go when this tab closes. Save them to files, or delete others to make room.</p>"
            )
        if any_kept:
            return '<p class="quiet">Autosaved in this browser, and kept until you delete them.</p>'
        return '<p class="quiet">Each scene that you change is autosaved here, in this browser.</p>'

    def _row(self, entry: Entry) -> str:
        title, key = escape(_title(entry)), f'data-value="{escape(entry.key)}"'
        if entry.key in self._deleted:
            return (
                f'<li class="deleted"><span><s>{title}</s></span><button {key}'
                f' data-action="delete-or-restore" aria-label="Restore {title}">'
                "Restore</button></li>"
            )
        facts = [_when(entry.saved), counted(entry.objects, "object")]
        if self._shelf.present and self._shelf.present.key == entry.key:
            facts.append("open now")
        if entry.key in self._shelf.unstored:
            facts.append("<strong>not stored</strong>")
        return (
            f'<li><button class="plain scene" data-action="recent" {key}>'
            f'<i class="picture"></i><span>{title}</span>'
            f"<small>{' · '.join(facts) if entry.saved else ''}</small></button>"
            f'<button class="plain" data-action="download" {key} title="Save to a file"'
            f' aria-label="Save {title} to a file">{icon("download")}</button>'
            f'<button class="plain" data-action="delete-or-restore" {key} title="Delete"'
            f' aria-label="Delete {title}">{icon("trash-2")}</button></li>'
        )


def _title(entry: Entry) -> str:
    return entry.title.strip() or "Untitled scene"


def _when(seconds: float) -> str:
    """In the user's own language and time zone."""
    then = Date.new(seconds * 1000)
    clock = str(then.toLocaleTimeString("default", options(timeStyle="short")))
    if time.time() - seconds < _SECONDS_A_DAY and then.getDate() == Date.new().getDate():
        return f"Today, {clock}"
    return f"{then.toLocaleDateString('default', options(dateStyle='medium'))}, {clock}"


TOOL = Files
