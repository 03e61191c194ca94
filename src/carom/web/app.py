"""The page as a whole: one sandbox, the frame loop, and the guard round every event."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Coroutine
from time import perf_counter
from typing import Any, Protocol

from js import document, window

from carom.editor.editor import Editor
from carom.editor.sandbox import Sandbox
from carom.math.vector import Vec2
from carom.scene.codec import SceneError
from carom.scene.document import Scene
from carom.scene.expressions import Mistake
from carom.sim.timeline import Timeline
from carom.web import packages
from carom.web.canvas import Canvas
from carom.web.dom import Slot
from carom.web.faults import in_turn, origin
from carom.web.keeping import Keeper
from carom.web.notices import Notices
from carom.web.panels.about import About
from carom.web.panels.controls import Controls
from carom.web.panels.handle_buttons import HandleButtons
from carom.web.panels.inspector import Inspector
from carom.web.panels.outline import Outline
from carom.web.rota import Chore, Rota
from carom.web.toolbox import Toolbox

#: Errors whose message is written for the user.
REFUSALS = (SceneError, Mistake, OSError)


class Panel(Protocol):
    def refresh(self) -> None: ...


class App:
    def __init__(self) -> None:
        self.sandbox = Sandbox(Scene())
        self.editor = Editor(self.sandbox)
        self.tools = Toolbox(self)
        self.notices = Notices(self.editor)
        self.stage = Slot("stage")
        #: CSS pixels to one of the camera's. The presenter view raises it to enlarge everything.
        self.magnification = 1.0
        self.inspector = Inspector(self.editor)
        self.outline = Outline(self.editor)
        self.handle_buttons = HandleButtons(self.editor)
        self._about = About(self.sandbox)
        self._panels: list[Panel] = [
            self._about,
            Controls(self.editor),
            self.outline,
            self.handle_buttons,
            self.notices,
        ]
        self._rota = Rota()
        self.canvas = Canvas(self._frame)
        self._tasks: set[asyncio.Future[None]] = set()
        self._last_frame: float | None = None
        #: Where the last frame failed, if it did.
        self._fault: object = None
        self._saved_revision = 0
        self.keeper = Keeper(self)

    # Scenes

    async def prepare(self, *scenes: Scene) -> None:
        """Load what these scenes need. Await this before a swarm enters the sandbox."""
        if any(item.kind == "swarm" for scene in scenes for item in scene.objects):
            await packages.need("numpy")
        if any(scene.challenge or scene.game for scene in scenes):
            await packages.need("tools")

    async def open(
        self,
        scene: Scene,
        view: tuple[Vec2, Vec2] | None = None,
        timeline: Timeline | None = None,
        time: float = 0.0,
    ) -> None:
        """Put `scene` in place of the present one, paused, and head for `time`."""
        await self.prepare(scene, timeline.scene if timeline else scene)
        self.take_typing()
        self.editor.forget()
        self.sandbox.finish()
        self._save()
        self.keeper.opening()
        for tool in self.tools:
            if tool.place == "scene":
                self.tools.close(tool.name)
        self.editor.hovered = self.editor.hot = self.editor.focus = None
        self.sandbox.open(scene, view, timeline)
        if time:
            self.sandbox.playback.seek(time)
        self.keeper.changed()
        for tool in self.tools:
            tool.scene_opened()
        if scene.challenge or scene.game:
            await self.tools.open("challenge" if scene.challenge else "pong")
        self.measure(afresh=True)
        self.invalidate()

    async def arrival(self) -> None:
        """Finish a seek that is under way, also in a hidden tab, which has no frames."""
        playback = self.sandbox.playback
        while playback.goal is not None:
            await asyncio.sleep(0)
            playback.advance(0)
            self.invalidate()

    # The page

    def notify(self, text: str, *, error: bool = False) -> None:
        self.notices.show(text, error=error)

    def announce(self, text: str) -> None:
        """Say something to screen readers only."""
        self.notices.announce(text)

    def show_sheet(self, part: str) -> None:
        """On a phone, raise the bottom sheet with `side` or `palette` in it, or lower it."""
        document.documentElement.dataset.sheet = part
        for button in document.querySelectorAll('[data-action="sheet"]'):
            button.setAttribute("aria-expanded", str(button.dataset.value == part).lower())

    def take_typing(self) -> None:
        """Have a box give up what is half typed in it, as it does when the focus leaves."""
        box = document.activeElement
        if box.matches("input[data-action], textarea[data-action]"):
            box.blur()
            box.focus()

    def measure(self, *, afresh: bool = False) -> None:
        """Fit the camera to the canvas.

        What covers the canvas is read for a new scene or size only, so no edit moves the view.
        """
        self._about.refresh()
        box = self.stage.element.getBoundingClientRect()
        width, height = (max(side, 1) / self.magnification for side in (box.width, box.height))
        camera = self.sandbox.camera
        covered = camera.covered
        if afresh or (width, height) != (camera.width, camera.height):
            covered = self._about.covered(box, self.magnification)
        self.sandbox.resize(width, height, window.devicePixelRatio * self.magnification, covered)

    # Events and frames

    def guard(self, call: Callable[..., Any], *arguments: Any, redraw: bool = True) -> None:
        """Run an event's handler, plain or async, so that no error is silent or fatal."""
        try:
            result = call(*arguments)
            if isinstance(result, Coroutine):
                self.spawn(result)
            self._save()
        except Exception as error:
            self._report(error)
        if redraw:
            self.invalidate()

    def spawn(self, job: Awaitable[Any], *, redraw: bool = True) -> None:
        """Run a job in the background, under the same guard."""

        async def watched() -> None:
            try:
                await job
                self._save()
            except Exception as error:
                self._report(error)
            if redraw:
                self.invalidate()

        task = asyncio.ensure_future(watched())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def invalidate(self) -> None:
        """Ask for a frame. None is drawn unless something has."""
        self.canvas.invalidate()

    def draw(self) -> None:
        began = perf_counter()
        in_turn(
            *[tool.refresh for tool in self.tools],
            self._paint,
            lambda: self._do_chores(perf_counter() - began),
            *[panel.refresh for panel in self._panels],
        )

    def _do_chores(self, picture_seconds: float) -> None:
        chores: list[Chore] = [self.inspector, self.outline]
        for tool in self.tools:
            chores += tool.chores
        sandbox, gesture = self.sandbox, self.editor.gesture
        drag = gesture and (gesture, sandbox.selection)
        if self._rota.run(chores, drag, sandbox.state, picture_seconds):
            self.invalidate()

    def _paint(self) -> None:
        tools, density = list(self.tools), self.sandbox.camera.density
        try:
            picture = self.editor.picture(
                [tool.draw_under for tool in tools], [tool.draw for tool in tools]
            )
        except Exception:
            # If it was a tool's drawing that failed, the scene can still be shown.
            self.canvas.show(self.editor.picture(), density)
            raise
        self.canvas.show(picture, density)
        self.stage.attribute("data-cursor", self.editor.cursor)

    def _frame(self, now: float) -> None:
        """A fault that comes in every frame is told once, and the rest of the page carries on."""
        try:
            in_turn(lambda: self._work(now), self.draw, self._save)
        except Exception as error:
            if origin(error) != self._fault:
                self._fault = origin(error)
                self._report(error)
                self.invalidate()
        else:
            self._fault = None
        if self.sandbox.playback.busy:
            self.invalidate()

    def _work(self, now: float) -> None:
        playback = self.sandbox.playback
        last, self._last_frame = self._last_frame, now if playback.playing else None
        if playback.busy:
            playback.advance(0.0 if last is None else (now - last) / 1000)
            self.editor.hold()
        working = [tool.work() for tool in self.tools]
        if any(working):
            self.invalidate()

    def _save(self) -> None:
        if self._saved_revision != self.sandbox.revision:
            self._saved_revision = self.sandbox.revision
            self.keeper.changed()

    def _report(self, error: Exception) -> None:
        if isinstance(error, REFUSALS):
            self.notify(str(error), error=True)
            return
        sys.excepthook(type(error), error, error.__traceback__)
        playback = self.sandbox.playback
        playback.playing, playback.goal = False, None
        self.editor.forget()
        self.sandbox.finish()
        self.notify(
            f"Something went wrong ({type(error).__name__}: {error}). Your scene is kept: "
            "undo, reset, or save it to a file.",
            error=True,
        )
