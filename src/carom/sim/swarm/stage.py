"""One window of a swarm's flight: its start, the job of working it out, and then its bounces."""

from collections.abc import Iterator
from math import inf, nextafter

import numpy as np

from carom.sim.contacts.tolerances import INSTANT
from carom.sim.state import Event
from carom.sim.swarm.obstacles import Floats, Obstacles
from carom.sim.swarm.window import BOUNCES, PARTICLE, TIME, VX, VY, Window, X, Y

PLACE, VELOCITY = slice(X, Y + 1), slice(VX, VY + 1)

#: A window with this many times the bounces wanted is given up for a shorter one, to bound memory.
OVERFULL = 32
#: The work of carrying one particle into the next window, in bounces of a ball.
COPY_WORK = 0.0005


def bounces_wanted(count: int) -> float:
    """In a window: enough to outweigh NumPy's cost per call, and few enough to hold."""
    return max(count / 6, min(2 * count, 2000), 50)


class Stage:
    """`flock` has the leg that each particle starts on. Nothing writes to it: it is shared."""

    def __init__(self, name: str, obstacles: Obstacles, flock: Floats, since: float, length: float):
        self.name, self.obstacles, self.flock = name, obstacles, flock
        self.since, self.length = since, length
        self.work = 0.0
        self.ready = False
        # The rest is known once it is ready.
        self.end = inf
        self.crush: Event | None = None
        #: The new legs in order of time, each with its line run back to the start of the window
        #: and with the window's bounces so far.
        self.legs = flock[:, :0]
        self._job: Iterator[None] | None = None

    def afresh(self) -> "Stage":
        return Stage(self.name, self.obstacles, self.flock, self.since, self.length)

    def advance(self) -> None:
        """Work a little more of it out."""
        self._job = self._job or self._work_out()
        next(self._job, None)

    def turn(self, lines: Floats, first: int, last: int) -> None:
        """Write some of the new legs over the particles' lines of flight."""
        legs = self.legs[:, first:last]
        # Where a particle comes twice, NumPy keeps the later leg.
        lines[:, legs[PARTICLE].astype(np.intp)] = legs[:BOUNCES]

    def flock_at(self, time: float) -> Floats:
        """The legs that would start a window at `time`."""
        flock = self.flock.copy()
        self.turn(flock, 0, self.legs_by(time))
        flock[PLACE] += flock[VELOCITY] * (time - self.since)
        flock[TIME] = time
        return flock

    def legs_by(self, time: float) -> int:
        return int(self.legs[TIME].searchsorted(time, "right"))

    def following(self) -> "Stage":
        """The next window, longer or shorter as this one had too few bounces or too many."""
        surplus = self.legs.shape[1] / bounces_wanted(self.flock.shape[1])
        length = (self.end - self.since) / min(max(surplus, 0.5), 2.0)
        return Stage(self.name, self.obstacles, self.flock_at(self.end), self.end, length)

    def _work_out(self) -> Iterator[None]:
        start, length, count = self.since, max(self.length, INSTANT), self.flock.shape[1]
        while True:
            end = min(max(start + length, nextafter(start, inf)), self.obstacles.until)
            window = Window(self.name, self.obstacles, start, end)
            for work in window.fly(self.flock):
                self.work += work
                yield
                if window.count > OVERFULL * bounces_wanted(count) and length > INSTANT:
                    length /= 8
                    break
            else:
                break
        legs = window.legs()
        legs[PLACE] -= legs[VELOCITY] * (legs[TIME] - start)
        legs[BOUNCES] = legs[BOUNCES].cumsum()
        self.legs, self.end, self.crush, self.ready = legs, end, window.crush, True
        self.work += 1.0 + count * COPY_WORK
