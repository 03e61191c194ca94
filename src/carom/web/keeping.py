"""How scenes get into the page and out of it: the address, files and autosave.

The address names an experiment or holds a link for as long as the scene is untouched. At the first
edit the scene goes on the shelf and the address is cleared, so that a reload shows the edit.
"""

import sys
from collections.abc import Awaitable, Iterator
from typing import TYPE_CHECKING, Any

from js import document, window
from pyodide.ffi import JsException

from carom import experiments
from carom.keeping.address import Address
from carom.keeping.link import Snapshot, pack, unpack
from carom.keeping.names import file_name
from carom.keeping.shelf import Entry
from carom.scene import codec
from carom.scene.codec import SceneError
from carom.scene.document import Scene
from carom.web.autosave import Autosave
from carom.web.dom import icon
from carom.web.download import blob, download
from carom.web.listeners import listen

if TYPE_CHECKING:
    from carom.web.app import App


class Keeper:
    def __init__(self, app: "App") -> None:
        self._app, self._sandbox = app, app.sandbox
        #: An embedded page is part of someone else's, and leaves the visitor's autosaves alone.
        self.embedded = Address.read(window.location.hash).embed
        self.autosave = Autosave(app.sandbox, lambda text: app.notify(text, error=True))
        #: The last scene that is safe: on the shelf, or untouched since it came from the address.
        self._kept = app.sandbox.scene
        self._arriving: Scene | None = None
        self._picker = _element("input", type="file", accept=".json,application/json", hidden=True)
        document.documentElement.toggleAttribute("data-embed", self.embedded)

    async def start(self) -> None:
        """Open what the address asks for, or else the work to carry on with."""
        listen(self._app, self._picker, "change", self._on_picked)
        if self.embedded:
            way_out = self._add_way_out()

            def carry_changes(_: Any) -> None:
                way_out.href = self.link()

            listen(self._app, way_out, "pointerdown click", carry_changes, redraw=False)
        else:
            listen(self._app, window, "storage", self.autosave.on_storage)
            listen(self._app, window, "beforeunload", self.autosave.on_leaving, redraw=False)
        await self._open_first()

    async def _open_first(self) -> None:
        problem = ""
        for opening in self._first_choices():
            try:
                await opening
                self._app.draw()
                break
            except (SceneError, OSError) as error:
                problem = problem or str(error)
            except Exception as error:
                # Or else a scene that trips a fault would stop the page at every visit.
                sys.excepthook(type(error), error, error.__traceback__)
                problem = problem or f"The scene could not be shown ({error!r}). It is not lost."
        else:
            await self._follow(Address(experiment=experiments.FIRST))
        if problem:
            self._app.notify(problem, error=True)
        if not window.location.hash:
            present = self.autosave.shelf.present
            window.history.replaceState(present.key if present else experiments.FIRST, "")

    def _first_choices(self) -> Iterator[Awaitable[object]]:
        address, shelf = Address.read(window.location.hash), self.autosave.shelf
        if address.opens_something:
            yield self._follow(address)
        if not self.embedded and (entry := shelf.last_shown() or next(iter(shelf.entries()), None)):
            yield self._open_entry(entry)

    # What the page tells it

    def changed(self) -> None:
        """The scene may have been edited or replaced."""
        scene = self._sandbox.scene
        if scene is not self._kept and scene is not self._arriving and not self.embedded:
            self._kept = scene
            self.autosave.save()
            self._show(Address())

    def opening(self) -> None:
        """Another scene is about to replace the present one."""
        self._app.notices.dismiss()
        if not self.embedded:
            self.changed()
            self.autosave.leave()

    async def navigated(self) -> None:
        """The fragment has changed: by a link, by typing, or by Back and Forward."""
        address = Address.read(window.location.hash)
        if address.embed != self.embedded:
            window.location.reload()
        elif address.opens_something:
            await self._follow(address)
        elif window.history.state == experiments.FIRST:
            await self._follow(Address(experiment=experiments.FIRST))
        elif isinstance(key := window.history.state, str) and not self.embedded:
            entry = self.autosave.shelf.find(key)
            if entry and entry != self.autosave.shelf.present:
                await self.open_entry(entry)

    # Ways in

    async def open_experiment(self, slug: str) -> None:
        await self._follow(Address(experiment=slug), visit=True)

    async def open_new(self) -> None:
        await self._follow(Address(new=True), visit=True)

    async def open_entry(self, entry: Entry) -> None:
        if await self._open_entry(entry):
            self._show(Address())

    def pick_file(self) -> None:
        self._picker.click()

    async def open_file(self, file: Any) -> None:
        try:
            codec.check_size(file.size)
            scene = codec.decode((await file.arrayBuffer()).to_bytes())
        except SceneError as error:
            raise SceneError(f"Could not open {file.name}. {error}") from None
        except JsException:
            raise SceneError(f"Could not read {file.name}. Is it a folder, or gone?") from None
        await self._app.open(scene)
        self.changed()
        self.autosave.filed(scene)
        self._app.tools.close("files")

    # Ways out

    def save_file(self, scene: Scene | None = None) -> None:
        scene = scene or self._sandbox.scene
        name = file_name(scene.title, ".carom.json")
        download(name, blob("application/json", codec.encode(scene)))
        self.autosave.filed(scene)

    def snapshot(self) -> Snapshot:
        sandbox = self._sandbox
        return Snapshot.of(sandbox.scene, sandbox.view, sandbox.timeline)

    def link(self) -> str:
        """The address of this scene, view and moment."""
        return self.address_of(Address(scene=pack(self.snapshot())))

    def address_of(self, address: Address) -> str:
        return str(window.location.href.partition("#")[0]) + address.fragment

    async def _follow(self, address: Address, *, visit: bool = False) -> None:
        if address.scene is not None:
            snapshot = unpack(address.scene)
        elif address.experiment is not None:
            snapshot = Snapshot(experiments.load(address.experiment))
        else:
            snapshot = Snapshot(Scene())
        if await self._open(snapshot) and visit:
            self._show(address, as_new_page=True)

    async def _open_entry(self, entry: Entry) -> bool:
        try:
            snapshot = entry.snapshot()
        except SceneError as error:
            cause = str(error) if entry.saved else "It is damaged."
            raise SceneError(f"An autosaved scene could not be opened. {cause}") from None
        if opened := await self._open(snapshot):
            self.autosave.resume(entry)
        return opened

    async def _open(self, snapshot: Snapshot) -> bool:
        """Open a scene that needs no saving. False if a later one came while this was loading."""
        app, scene = self._app, snapshot.scene
        self._arriving = scene
        await app.prepare(*snapshot.scenes())
        if self._arriving is not scene:
            return False
        try:
            await app.open(scene, snapshot.view, snapshot.timeline(), snapshot.time)
        finally:
            if self._sandbox.scene is scene:
                self._kept = scene
            if self._arriving is scene:
                self._arriving = None
        return True

    def _show(self, address: Address, *, as_new_page: bool = False) -> None:
        """Put `address` in the address bar. The entry's key goes with it, for Back to find."""
        if self.embedded:
            return
        history, present = window.history, self.autosave.shelf.present
        key = present.key if present else None
        # Safari limits how often the history may be written to.
        if window.location.hash != address.fragment or (key and history.state != key):
            write = history.pushState if as_new_page else history.replaceState
            write(key, "", self.address_of(address))

    def _on_picked(self, _: Any) -> Awaitable[None] | None:
        files = list(self._picker.files)
        # Otherwise the same file, picked again, would not count as a change.
        self._picker.value = ""
        return self.open_file(files[0]) if files else None

    def _add_way_out(self) -> Any:
        outside = Address.read(window.location.hash)._replace(embed=False)
        anchor = _element("a", id="open-in-carom", target="_blank", href=self.address_of(outside))
        anchor.innerHTML = f"<span>Open in Carom</span>{icon('external-link')}"
        document.getElementById("timeline").append(anchor)
        return anchor


def _element(tag: str, **properties: object) -> Any:
    element = document.createElement(tag)
    for name, value in properties.items():
        setattr(element, name, value)
    document.body.append(element)
    return element
