"""The worked math of the selected object or event."""

from collections.abc import Callable
from functools import partial
from typing import Any

from carom.editor.gestures import Pointer
from carom.explain import overlay
from carom.explain.markup import Markup
from carom.explain.subjects import View, explain
from carom.explain.working import Working
from carom.picture.pen import Pen
from carom.web.dom import Fences, Slot
from carom.web.tool import Tool

#: How near to an arrow counts as on it, in pixels, for a mouse and for a finger.
_SLACK, _TOUCH_SLACK = 7, 18


class _Part:
    """The title or one step, whose slots take what `read` makes of the tool's working."""

    def __init__(
        self, tool: "WorkedMath", part: Slot, read: Callable[[Working], list[str]]
    ) -> None:
        self.element, self._tool, self._read = part.element, tool, read
        slots = part.all("[data-slot]") or [part]
        self._slots = [(slot, slot.element.getAttribute("data-slot")) for slot in slots]
        self._shown: Working | None = None

    def catch_up(self) -> bool:
        working, changed = self._tool.working, False
        if working and working is not self._shown:
            self._shown = working
            for (slot, attribute), text in zip(self._slots, self._read(working), strict=True):
                changed |= slot.attribute(attribute, text) if attribute else slot.text(text)
        return changed


class WorkedMath(Tool):
    title = "Worked math"
    place = "working"

    async def open(self) -> None:
        self._section = Slot(self.panel.element.parentElement)
        self._markup, self._fences = Markup(), Fences()
        self.working: Working | None = None
        self._state: object = None
        self._subject: object = None
        self._scale = 0.0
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
            view = View(sandbox.context, 1 / scale)
            self.working = explain(view, sandbox.selected, sandbox.event)
            self._section.set("hidden", self.working is None)
            if self.working and self._markup.fit(self.working):
                self._lay_out()
        self._fences.hold(self.app.editor.gesture is not None)
        self._light(self._hovered if self._pointed is None else self._pointed)

    def _lay_out(self) -> None:
        if self.panel.html(self._markup.html):
            self._pointed = self._hovered = self._lit = None
            self._fences.keep(self.panel.element.querySelectorAll("li > div"))
        self.chores = [_Part(self, self.panel.find(".subject"), lambda working: [working.title])]
        self.chores += [
            _Part(self, item, partial(self._markup.readings, step=step))
            for step, item in enumerate(self.panel.all("li"))
        ]

    def _light(self, term: int | None) -> None:
        if term != self._lit:
            for index in (self._lit, term):
                for element in self.panel.element.querySelectorAll(f'[data-point="{index}"]'):
                    element.classList.toggle("lit", index == term)
            self._lit = term

    def draw(self, pen: Pen) -> None:
        if self.working:
            overlay.draw(self.working, pen, self._lit)

    def point(self, element: Any | None) -> None:
        self._pointed = None if element is None else int(element.getAttribute("data-point"))

    def pointer(self, pointer: Pointer) -> bool:
        if pointer.phase == "leave":
            # A finger leaves as soon as it has tapped, and what it tapped should stay lit.
            self._hovered = self._hovered if pointer.touch else None
        elif self.working and not self.app.editor.pressed:
            camera = self.sandbox.camera
            place, slack = camera.to_world(pointer.pixel), _TOUCH_SLACK if pointer.touch else _SLACK
            self._hovered = overlay.term_at(self.working, place, 1 / camera.scale, slack)
            self._pointed = None
        return False


TOOL = WorkedMath
