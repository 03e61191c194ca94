"""What the page's buttons and shortcuts do. `data-action="some-name"` calls `some_name(value)`."""

from js import document

from carom.editor import commands
from carom.editor.descriptions import event_text
from carom.editor.palette import ENTRIES, place
from carom.math.vector import Vec2
from carom.web import packages
from carom.web.app import App

_DIRECTIONS = {
    "ArrowLeft": Vec2(-1, 0),
    "ArrowRight": Vec2(1, 0),
    "ArrowUp": Vec2(0, 1),
    "ArrowDown": Vec2(0, -1),
}
_FOCUS = {
    "palette": ("palette", "#palette button"),
    "objects": ("side", "#objects"),
    "inspector": ("side", "#inspector:not([hidden]) .row [data-action]:not(:disabled)"),
    "name": ("side", "#inspector:not([hidden]) #name"),
}


class Actions:
    def __init__(self, app: App) -> None:
        self._app, self._sandbox = app, app.sandbox

    # Time

    def play(self, _: str) -> None:
        playback = self._sandbox.playback
        playback.playing, playback.goal = not playback.playing, None
        self._sandbox.event = None

    def reset(self, _: str) -> None:
        self._sandbox.reset()

    def step(self, frames: str) -> None:
        self._sandbox.event = None
        self._sandbox.playback.step(int(frames))

    def jump(self, way: str) -> None:
        if event := self._sandbox.playback.jump(way == "forward"):
            self._sandbox.select([])
            self._sandbox.event = event
            self._app.announce(event_text(event))
        else:
            self._app.notify(f"No event {'is coming' if way == 'forward' else 'came before'}.")

    def scrub(self, seconds: str) -> None:
        self._sandbox.event = None
        self._sandbox.playback.seek(float(seconds))

    def speed(self, factor: str) -> None:
        self._sandbox.playback.speed = float(factor)

    # Objects

    def add(self, title: str) -> object:
        async def once_loaded() -> None:
            await packages.need("numpy")
            self.add(title)

        if title == "Swarm" and not packages.has("numpy"):
            return once_loaded()
        place(self._sandbox, ENTRIES[title])
        self._app.handle_buttons.focus_selection()
        return None

    def delete(self, _: str) -> None:
        commands.delete(self._sandbox)
        self._app.stage.element.focus()

    def duplicate(self, _: str) -> None:
        commands.duplicate(self._sandbox)
        self.leave_handle()

    def leave_handle(self) -> None:
        """Arrow keys are for the new selection, not for the handle that had the focus before."""
        if self._app.editor.focus:
            self._app.stage.element.focus()

    def adding(self, _: str) -> None:
        self._app.editor.adding = not self._app.editor.adding

    def toggle(self, field: str) -> None:
        commands.toggle(self._sandbox, field)

    def select_all(self, _: str) -> None:
        objects = self._sandbox.state.objects
        self._sandbox.select(name for name, item in objects.items() if not item.hidden)
        self.leave_handle()

    def nudge(self, how: str) -> None:
        key, _, far = how.partition(" ")
        commands.nudge(self._app.editor, _DIRECTIONS[key], bool(far))

    def turn(self, degrees: str) -> None:
        commands.transform(self._sandbox, turn_deg=float(degrees))

    def scale(self, factor: str) -> None:
        commands.transform(self._sandbox, scale=float(factor))

    def undo(self, _: str) -> None:
        self._app.editor.forget()
        self._sandbox.undo()

    def redo(self, _: str) -> None:
        self._app.editor.forget()
        self._sandbox.redo()

    def preset(self, index: str) -> None:
        commands.apply_preset(self._sandbox, self._sandbox.scene.presets[int(index)])

    def escape(self, _: str) -> None:
        if self._app.editor.pressed:
            self._app.editor.cancel()
        else:
            self._app.notices.dismiss()
            self._app.stage.element.focus()
            self._sandbox.select([])

    # The view

    def zoom(self, factor: str) -> None:
        self._sandbox.camera = self._sandbox.camera.zoomed(float(factor))

    def fit(self, _: str) -> None:
        self._sandbox.fit()

    def snapping(self, _: str) -> None:
        self._sandbox.snapping = not self._sandbox.snapping

    def notation(self, which: str) -> None:
        inspector = self._app.inspector
        now = inspector.notation
        inspector.notation = now._replace(**{which: not getattr(now, which)})

    # The page

    def focus(self, where: str) -> None:
        sheet, selector = _FOCUS[where]
        self._app.show_sheet(sheet)
        self._app.draw()
        if element := document.querySelector(selector):
            element.focus()
            if element.tagName == "INPUT":
                element.select()

    def sheet(self, part: str) -> None:
        self._app.show_sheet("" if document.documentElement.dataset.sheet == part else part)

    async def tool(self, name: str) -> None:
        await self._app.tools.open(name)

    def close_tool(self, name: str) -> None:
        self._app.tools.close(name)

    async def experiment(self, slug: str) -> None:
        await self._app.keeper.open_experiment(slug)

    def dismiss(self, _: str) -> None:
        self._app.notices.dismiss()

    def save(self, _: str) -> None:
        self._app.take_typing()
        self._app.keeper.save_file()

    def open(self, _: str) -> None:
        self._app.keeper.pick_file()
