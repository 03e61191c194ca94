"""The timeline, the palette and the buttons whose look follows the sandbox."""

from math import ceil

from js import document

from carom.editor.descriptions import event_text
from carom.editor.editor import Editor
from carom.picture.numbers import number
from carom.web.dom import Slot

#: The scrubber grows by this many seconds at a time.
_STRETCH = 10


class Controls:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._sandbox = editor, editor.sandbox
        self._adding = Slot("adding")
        self._play, self._clock, self._scrubber = Slot("play"), Slot("clock"), Slot("scrubber")
        self._speed, self._status = Slot("speed"), Slot("status")
        self._undo, self._redo, self._snapping = Slot("undo"), Slot("redo"), Slot("snapping")
        self._details = Slot("details")
        self._root = Slot(document.documentElement)
        self._palette, self._working = Slot("palette"), Slot("working")

    def refresh(self) -> None:
        sandbox = self._sandbox
        playback, timeline = sandbox.playback, sandbox.timeline
        self._play.attribute("aria-label", "Pause" if playback.playing else "Play")
        self._root.attribute("data-playing", str(playback.playing).lower())
        self._clock.text(f"{number(timeline.time)} s")
        time = timeline.time if playback.goal is None else playback.goal
        self._scrubber.set("min", timeline.earliest)
        self._scrubber.set("max", max(1, ceil(max(playback.furthest, time) / _STRETCH)) * _STRETCH)
        self._scrubber.set("value", time)
        self._speed.set("value", f"{playback.speed:g}")
        self._status.text(self._status_text())
        self._undo.set("disabled", not sandbox.history.past)
        self._redo.set("disabled", not sandbox.history.future)
        self._snapping.attribute("aria-pressed", str(sandbox.snapping).lower())
        self._adding.attribute("aria-pressed", str(self._editor.adding).lower())
        self._palette.set("inert", sandbox.allowed is not None)
        chosen = bool(sandbox.selection or sandbox.event)
        self._working.set("hidden", not chosen)
        self._details.attribute("data-news", "true" if chosen else "false")

    def _status_text(self) -> str:
        sandbox = self._sandbox
        if sandbox.playback.slow:
            return "Playing slower than real time, so that no contact is dropped."
        if sandbox.playback.goal is not None:
            return f"Working out the way to {number(sandbox.playback.goal)} s…"
        return event_text(sandbox.event) if sandbox.event else ""
