"""The score and the rally, read from a timeline's events, so that they rewind with it."""

from bisect import bisect_right
from collections import deque
from typing import NamedTuple

from carom.play.pong.court import Court
from carom.sim.state import Event
from carom.sim.timeline import Timeline

#: Older strokes are forgotten, to bound the memory of an endless match.
_MOST_STROKES = 2000


class Moment(NamedTuple):
    """How the match stands from a stroke or a goal onward."""

    event: Event | None = None
    #: Who struck the ball, or who scored.
    side: int | None = None
    score: tuple[int, int] = (0, 0)
    #: Strokes since the serve. Touching the ball twice running is one stroke.
    rally: int = 0

    @property
    def time(self) -> float:
        return self.event.time if self.event else 0.0

    @property
    def is_goal(self) -> bool:
        return self.event is not None and self.event.kind == "enter"


class Record:
    def __init__(self, timeline: Timeline, court: Court) -> None:
        self._timeline, self._ball = timeline, court.ball.name
        self._strikers = {side.paddle.name: index for index, side in enumerate(court.sides)}
        self._scorers = {side.goal: 1 - index for index, side in enumerate(court.sides)}
        self._moments = deque([Moment()], _MOST_STROKES)
        self._read = timeline.earliest

    def now(self) -> Moment:
        """As of the timeline's present."""
        time, moments = self._timeline.time, self._moments
        if time < self._read:
            # What lay ahead may yet be played differently.
            for _ in range(len(moments) - max(bisect_right(moments, time, key=_time), 1)):
                moments.pop()
        elif time > self._read:
            for event in self.since(self._read):
                self._note(event)
        self._read = time
        return moments[-1]

    def since(self, time: float) -> list[Event]:
        """The ball's events after `time`, up to the present."""
        timeline = self._timeline
        events = timeline.events(time, timeline.time)
        return [event for event in events if event.time > time and self._ball in event.objects]

    def _note(self, event: Event) -> None:
        last, other = self._moments[-1], event.objects[-1]
        if event.kind == "bounce" and other in self._strikers:
            side = self._strikers[other]
            rally = last.rally + (last.side != side or last.is_goal)
            self._moments.append(Moment(event, side, last.score, rally))
        elif event.kind == "enter" and other in self._scorers:
            side = self._scorers[other]
            score = (last.score[0] + 1 - side, last.score[1] + side)
            self._moments.append(Moment(event, side, score))


def _time(moment: Moment) -> float:
    return moment.time
