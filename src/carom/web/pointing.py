"""Pointer, touch and wheel events on the canvas, and drags from the palette onto it."""

from functools import partial
from math import exp
from typing import Any

from js import ResizeObserver, document, window
from pyodide.ffi import create_proxy
from pyscript.js_modules import canvas as canvas_module

from carom.editor.gestures import Pointer
from carom.editor.palette import ENTRIES
from carom.math.vector import Vec2
from carom.web import packages
from carom.web.app import App
from carom.web.listeners import listen

_PHASES: dict[str, Any] = {
    "pointerdown": "down",
    "pointermove": "move",
    "pointerup": "up",
    "pointercancel": "cancel",
    "pointerleave": "leave",
}
#: Zoom for a pixel of the wheel, and of a trackpad's pinch, which arrives as Ctrl and the wheel.
_WHEEL_RATE = 0.0018
_PINCH_RATE = 0.01
_LARGEST_WHEEL_STEP = 0.4
_PIXELS_A_LINE = 30


class Pointing:
    def __init__(self, app: App) -> None:
        self._app = app
        self._corner = Vec2(0, 0)
        #: The palette entry that is held, and whether it has reached the canvas.
        self._carried = ""
        self._landed = False
        #: Whether its objects were in the scene when the pointer last moved.
        self._placed = False
        canvas, palette = document.getElementById("canvas"), document.getElementById("palette")
        self._canvas = canvas
        listen(app, canvas, "pointerdown pointerup pointercancel pointerleave", self._on_canvas)
        canvas_module.relayMoves(create_proxy(partial(app.guard, self._on_move, redraw=False)))
        listen(app, canvas, "wheel", self._on_wheel)
        listen(app, canvas, "touchstart", self._on_touch, redraw=False)
        listen(app, palette, "pointerdown", self._on_palette_press, redraw=False)
        listen(app, palette, "pointermove pointerup pointercancel", self._on_palette, redraw=False)
        listen(app, palette, "touchmove", self._on_palette_touch, redraw=False)
        listen(app, palette, "click", self._on_palette_click, redraw=False)
        listen(app, window, "resize", lambda _: self._resized(), redraw=False)
        observer = ResizeObserver.new(
            create_proxy(lambda *_: app.guard(self._resized, redraw=False))
        )
        observer.observe(app.stage.element)

    def _resized(self) -> None:
        app = self._app
        before = app.sandbox.camera
        app.measure()
        self._locate()
        if app.sandbox.camera != before:
            # At once, since the old picture shows stretched until the new one comes.
            app.draw()

    def _locate(self) -> None:
        box = self._canvas.getBoundingClientRect()
        self._corner = Vec2(box.left, box.top)

    def _pixel(self, x: float, y: float) -> Vec2:
        (left, top), magnification = self._corner, self._app.magnification
        return Vec2((x - left) / magnification, (y - top) / magnification)

    def _pointer(self, event: Any) -> Pointer:
        phase = _PHASES[event.type]
        return Pointer(
            phase,
            self._pixel(event.clientX, event.clientY),
            event.pointerId,
            event.pointerType == "touch",
            event.shiftKey,
            event.altKey,
            phase != "down" or event.button == 0,
        )

    def _on_canvas(self, event: Any) -> None:
        app = self._app
        if event.type == "pointerdown":
            if event.button == 2:
                return
            # First, so that a value half typed goes to the object that it was typed for.
            app.stage.element.focus()
            self._locate()
            self._canvas.setPointerCapture(event.pointerId)
        self._deliver(self._pointer(event))

    def _on_move(
        self, x: float, y: float, which: int, touch: bool, shift: bool, alt: bool, buttons: int
    ) -> None:
        # A context menu or another window may have swallowed the release.
        released = not buttons and self._app.editor.pressed
        self._deliver(
            Pointer("up" if released else "move", self._pixel(x, y), which, touch, shift, alt)
        )

    def _deliver(self, pointer: Pointer) -> None:
        app = self._app
        pressed = app.editor.pressed
        taken = [tool.pointer(pointer) for tool in app.tools]
        if not any(taken) or (pressed and pointer.phase in ("up", "cancel")):
            app.editor.pointer(pointer)

    def _on_wheel(self, event: Any) -> None:
        pinch = event.ctrlKey or event.metaKey
        if _embedded() and not pinch:
            return
        event.preventDefault()
        pixels = event.deltaY * (_PIXELS_A_LINE if event.deltaMode else 1)
        step = -pixels * (_PINCH_RATE if pinch else _WHEEL_RATE)
        step = min(max(step, -_LARGEST_WHEEL_STEP), _LARGEST_WHEEL_STEP)
        sandbox = self._app.sandbox
        sandbox.camera = sandbox.camera.zoomed(exp(step), self._pixel(event.clientX, event.clientY))

    def _on_touch(self, event: Any) -> None:
        """Claim a touch, or Chromium takes its end for a fling and spends the next tap on that.

        In an embed a finger scrolls the host page instead, unless it has grabbed something.
        """
        editor = self._app.editor
        claimed = editor.grabbing or event.touches.length > 1 or editor.sandbox.scene.game
        if event.cancelable and (claimed or not _embedded()):
            event.preventDefault()

    def _on_palette_touch(self, event: Any) -> None:
        if (
            event.cancelable
            and event.target.closest("button")
            and _cannot_scroll(event.currentTarget)
        ):
            event.preventDefault()

    def _on_palette_press(self, event: Any) -> object:
        button = event.target.closest("button")
        self._carried, self._landed, self._placed = "", False, False
        if not button or event.button:
            return None
        self._carried = button.dataset.value
        self._locate()
        button.setPointerCapture(event.pointerId)
        return packages.need("numpy") if self._carried == "Swarm" else None

    def _on_palette(self, event: Any) -> object:
        if not self._carried:
            return None
        app, title, pointer = self._app, self._carried, self._pointer(event)
        camera, editor = app.sandbox.camera, app.editor
        inside = camera.sees(camera.to_world(pointer.pixel))
        app.invalidate()
        if pointer.phase != "move":
            self._carried = ""
        if title == "Swarm" and not packages.has("numpy"):
            self._landed |= inside
            return self._drop_late(title, pointer) if inside and pointer.phase == "up" else None
        if not inside:
            self._placed = False
            editor.cancel()
        elif editor.pressed:
            editor.pointer(pointer)
        elif self._placed:
            # Esc or undo has ended the drag, or the scene had no room.
            self._carried = ""
        elif pointer.phase != "cancel":
            self._landed = self._placed = True
            app.stage.element.focus()
            editor.carry_in(ENTRIES[title], pointer)
            editor.pointer(pointer)
        return None

    async def _drop_late(self, title: str, pointer: Pointer) -> None:
        await packages.need("numpy")
        self._app.editor.carry_in(ENTRIES[title], pointer)
        self._app.editor.pointer(pointer)

    def _on_palette_click(self, event: Any) -> None:
        """The click that ends a drag must not add a second object."""
        if self._landed and event.detail:
            event.stopPropagation()


def _embedded() -> bool:
    return bool(document.documentElement.hasAttribute("data-embed"))


def _cannot_scroll(element: Any) -> bool:
    return bool(element.scrollHeight <= element.clientHeight)
