"""Lets the parts of the side panel take turns during a drag.

Laying out and painting one part costs the browser about as much as the whole picture costs Python.
So while the scene changes, a frame has room for few of them. The first frame in which it stands
still brings all that is in sight up to date, and the next ones the rest.
"""

from collections import deque
from typing import Any, Protocol

from js import window

from carom.web.faults import in_turn

#: A computer gets one turn a frame for each picture that it could draw in this many seconds.
_QUICK = 0.001
#: The share of the newest frame in the average, which evens out a coarse clock.
_NEWEST = 0.1


class Chore(Protocol):
    element: Any

    def catch_up(self) -> bool:
        """Bring the element up to date, and say whether that changed it."""


class Rota:
    def __init__(self) -> None:
        self._subject: object = None
        self._moment: object = None
        self._seen: deque[Chore] | None = None
        self._unseen: list[Chore] = []
        self._picture_seconds = _QUICK

    def run(self, chores: list[Chore], drag: object, moment: object, seconds: float) -> bool:
        """Do a frame's share of the chores, and say whether another frame is needed.

        `drag` is None between drags. `seconds` is how long the picture of `moment` took.
        """
        moved, self._moment = moment is not self._moment, moment
        if drag is None or (drag, chores) != self._subject:
            in_turn(*[chore.catch_up for chore in chores])
            self._subject, self._seen = (drag, chores), None
            return False
        seen = self._look(chores) if self._seen is None else self._seen
        if not moved:
            changes = [chore.catch_up() for chore in seen]
            return any(changes) or any(chore.catch_up() for chore in self._unseen)
        self._picture_seconds += _NEWEST * (seconds - self._picture_seconds)
        room = _QUICK
        for _ in range(len(seen)):
            seen.rotate(-1)
            room -= self._picture_seconds * seen[-1].catch_up()
            if room < min(self._picture_seconds, _QUICK):
                break
        return True

    def _look(self, chores: list[Chore]) -> deque[Chore]:
        self._seen, self._unseen, height = deque(), [], window.innerHeight
        for chore in chores:
            box = chore.element.getBoundingClientRect()
            (self._seen if box.bottom > 0 and box.top < height else self._unseen).append(chore)
        return self._seen
