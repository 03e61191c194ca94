"""The worked math of the selected object or event."""

from typing import Any

from carom.editor.gestures import Pointer
from carom.explain import overlay
from carom.explain.markup import Markup
from carom.explain.subjects import View, explain
from carom.explain.working import Working
from carom.picture.pen import Pen
from carom.web.tool import Tool

#: How near to an arrow counts as on it, in pixels, for a mouse and for a finger.
_SLACK, _TOUCH_SLACK = 7, 18


class WorkedMath(Tool):
    title = "Worked math"
    place = "working"

    async def open(self) -> None:
        self._markup = Markup()
        self._working: Working | None = None
        self._state: object = None
        self._subject: object = None
        self._scale = 0.0
        self._slots: list[tuple[Any, str]] = []
        #: The term that is pointed at in the panel, and on the canvas.
        self._pointed: int | None = None
        self._hovered: int | None = None
        self._lit: int | None = None

    def refresh(self) -> None:
        sandbox = self.sandbox
        subject = sandbox.selection, sandbox.event, bool(sandbox.concealed)
        state, scale = sandbox.state, sandbox.camera.scale
        if subject != self._subject:
            self._pointed = self._hovered = None
        if state is not self._state or subject != self._subject or scale != self._scale:
            self._state, self._subject, self._scale = state, subject, scale
            view = View(sandbox.context, sandbox.timeline, 1 / scale)
            self._working = explain(view, sandbox.selected, sandbox.event)
            self.panel.set("className", "body" if self._working else "body unused")
            if self._working:
                self._write(self._working)
        self._light(self._hovered if self._pointed is None else self._pointed)

    def _write(self, working: Working) -> None:
        markup = self._markup
        changed = markup.update(working)
        if changed is None:
            if self.panel.html(markup.html):
                found = self.panel.element.querySelectorAll("[data-slot]")
                self._slots = [(element, element.getAttribute("data-slot")) for element in found]
                self._pointed = self._hovered = self._lit = None
            changed = list(range(len(self._slots)))
        for index in changed:
            element, attribute = self._slots[index]
            if attribute:
                element.setAttribute(attribute, markup.readings[index])
            else:
                element.textContent = markup.readings[index]

    def _light(self, term: int | None) -> None:
        if term != self._lit:
            for index in (self._lit, term):
                for element in self.panel.element.querySelectorAll(f'[data-point="{index}"]'):
                    element.classList.toggle("lit", index == term)
            self._lit = term

    def draw(self, pen: Pen) -> None:
        if self._working:
            overlay.draw(self._working, pen, self._lit)

    def point(self, element: Any | None) -> None:
        self._pointed = None if element is None else int(element.getAttribute("data-point"))

    def pointer(self, pointer: Pointer) -> bool:
        if pointer.phase == "leave":
            # A finger leaves as soon as it has tapped, and what it tapped should stay lit.
            self._hovered = self._hovered if pointer.touch else None
        elif self._working and not self.app.editor.pressed:
            camera = self.sandbox.camera
            place, slack = camera.to_world(pointer.pixel), _TOUCH_SLACK if pointer.touch else _SLACK
            self._hovered = overlay.term_at(self._working, place, 1 / camera.scale, slack)
            self._pointed = None
        return False


TOOL = WorkedMath
