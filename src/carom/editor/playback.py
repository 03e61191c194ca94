"""Playing, pausing and seeking, in slices of work that never freeze the page."""

from collections.abc import Callable

from carom.scene.codec import SceneError
from carom.sim.state import Event
from carom.sim.timeline import Timeline, TooMuchWork

FRAME = 1 / 60
#: Seconds of simulation work in one frame. The rest of the frame is for drawing and input.
BUDGET = 0.010
#: The page does not answer while it looks for the next event, so it looks for only this long.
SEARCH_BUDGET = 1.0
#: A longer gap between frames is a hidden tab or a stall, which should not count as play.
_LONGEST_FRAME = 0.1
#: How long the notice of slow playback outlasts the last slow frame, so that it does not flicker.
_SLOW_FRAMES = 30


class Playback:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.playing = False
        self.speed = 1.0
        #: Where a seek that is still under way is going.
        self.goal: float | None = None
        #: The furthest time reached on this timeline.
        self.furthest = 0.0
        #: While playing, called with the wanted time in place of seeking: a game steps there.
        self.driver: Callable[[float], None] | None = None
        self._slow = 0

    @property
    def busy(self) -> bool:
        """Whether another frame is needed."""
        return self.playing or self.goal is not None

    @property
    def slow(self) -> bool:
        """Whether the work exceeds real time, so that playback has slowed."""
        return self.playing and self._slow > 0

    def restart(self, timeline: Timeline) -> None:
        self.timeline, self.goal, self.furthest = timeline, None, timeline.time

    def seek(self, time: float) -> None:
        """Pause and head for `time`. A long way is finished by later calls of `advance`."""
        self.playing = False
        self.goal = max(time, self.timeline.earliest)
        self.advance(0)

    def step(self, frames: int) -> None:
        start = self.timeline.time if self.goal is None else self.goal
        self.seek((round(start / FRAME) + frames) * FRAME)

    def jump(self, forward: bool) -> Event | None:
        """Go to the next or the previous event, if there is one."""
        timeline = self.timeline
        try:
            event = timeline.next_event(SEARCH_BUDGET) if forward else timeline.previous_event()
        except TooMuchWork as error:
            raise SceneError(f"{error} Play or scrub on, to look further.") from None
        if event:
            self.seek(event.time)
        return event

    def advance(self, elapsed: float) -> None:
        """Do one frame's work, `elapsed` seconds of real time after the last."""
        timeline = self.timeline
        if self.goal is not None:
            if timeline.seek(self.goal, BUDGET):
                self.goal = None
        elif self.playing:
            wanted = timeline.time + min(elapsed, _LONGEST_FRAME) * self.speed
            if self.driver:
                self.driver(wanted)
            else:
                kept_up = timeline.seek(wanted, BUDGET) and elapsed <= _LONGEST_FRAME
                self._slow = max(self._slow - 1, 0) if kept_up else _SLOW_FRAMES
        self.furthest = max(self.furthest, timeline.time)
