"""The worked math of the selected object or event."""

import asyncio
from typing import Any

from js import window

from carom.editor.gestures import Pointer
from carom.explain import overlay
from carom.explain.markup import Markup
from carom.explain.subjects import View, explain
from carom.explain.working import Working
from carom.picture.pen import Pen
from carom.web.dom import Slot
from carom.web.tool import Tool

#: How near to an arrow counts as on it, in pixels, for a mouse and for a finger.
_SLACK, _TOUCH_SLACK = 7, 18
#: Laying out numbers costs more than finding them. So in a drag, those scrolled out of sight wait
#: until it has rested for this many seconds.
_REST = 0.15


class WorkedMath(Tool):
    title = "Worked math"
    place = "working"

    async def open(self) -> None:
        self._section = Slot(self.panel.element.parentElement)
        self._markup = Markup()
        self._working: Working | None = None
        self._state: object = None
        self._subject: object = None
        self._scale = 0.0
        self._slots: list[tuple[Slot, str]] = []
        #: The slots whose text is out of date, and those that are in sight in this drag.
        self._stale: set[int] = set()
        self._in_sight: set[int] | None = None
        self._waiting = False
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
            self._working = explain(view, sandbox.selected, sandbox.event)
            self._section.set("hidden", self._working is None)
            if self._working:
                self._update(self._working)
        if not self.app.editor.pressed:
            self._in_sight = None
            self._write(self._stale)
        self._light(self._hovered if self._pointed is None else self._pointed)

    def _update(self, working: Working) -> None:
        markup = self._markup
        changed = markup.update(working)
        if changed is None:
            if self.panel.html(markup.html):
                found = self.panel.all("[data-slot]")
                self._slots = [(slot, slot.element.getAttribute("data-slot")) for slot in found]
                self._pointed = self._hovered = self._lit = None
            self._stale, self._in_sight = set(), None
            self._write(set(range(len(self._slots))))
            return
        self._stale.update(changed)
        if self.app.editor.pressed:
            if self._in_sight is None:
                self._in_sight = self._slots_in_sight()
            self._write(self._stale & self._in_sight)
            if self._stale and not self._waiting:
                self._waiting = True
                self.app.spawn(self._catch_up(), redraw=False)

    def _slots_in_sight(self) -> set[int]:
        found, first = {0}, 1  # The title comes before the steps.
        for step in self.panel.element.querySelectorAll("li"):
            box, count = step.getBoundingClientRect(), step.querySelectorAll("[data-slot]").length
            if box.bottom > 0 and box.top < window.innerHeight:
                found.update(range(first, first + count))
            first += count
        return found

    async def _catch_up(self) -> None:
        seen = None
        while seen is not self._state and self._stale:
            seen = self._state
            await asyncio.sleep(_REST)
        self._waiting = False
        self._write(self._stale)

    def _write(self, slots: set[int]) -> None:
        readings = self._markup.readings
        self._stale = self._stale - slots
        for index in slots:
            slot, attribute = self._slots[index]
            if attribute:
                slot.attribute(attribute, readings[index])
            else:
                slot.text(readings[index])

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
