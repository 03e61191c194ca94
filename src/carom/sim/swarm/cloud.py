"""A swarm in flight, one window of time after another.

Working a window out ahead spreads NumPy's cost per call over many frames, and leaves a frame only
the few bounces to copy in and one multiply-add for each coordinate. The windows depend on the scene
and the input, never on when the swarm is looked at.
"""

from collections.abc import Iterator
from copy import copy
from math import inf, nextafter

import numpy as np
from msgspec.structs import replace

from carom.scene.kinds.bodies import Swarm
from carom.sim.course import Course
from carom.sim.state import Event, Particles
from carom.sim.swarm.obstacles import Floats, Obstacles
from carom.sim.swarm.placement import place
from carom.sim.swarm.window import (
    BOUNCES,
    CRUSHED,
    PARTICLE,
    RATTLE,
    STRUCK,
    TIME,
    VX,
    VY,
    Window,
    X,
    Y,
)
from carom.sim.tolerances import INSTANT

#: The seconds of the first window, and the most of one that follows an input, since more input is
#: likely and would waste the rest.
SHORT_WINDOW = 1 / 50
#: Windows grow or shrink until about this share of the particles bounce in each, or this many.
BOUNCING_SHARE, FEWEST_BOUNCES = 1 / 6, 200
#: A window with this many times the bounces wanted is given up for a shorter one, to bound memory.
OVERFULL = 32
#: The work of carrying one particle into the next window, in bounces of a ball.
COPY_WORK = 0.0005


class Cloud:
    def __init__(self, swarm: Swarm, course: Course, time: float) -> None:
        self._name = swarm.name
        self._obstacles = Obstacles(course, swarm.radius)
        self._wanted = max(FEWEST_BOUNCES, BOUNCING_SHARE * swarm.count)
        self._length = SHORT_WINDOW
        self._announced = False
        self._bounces = self._crushed = 0
        flock = np.zeros((BOUNCES, swarm.count))
        flock[X : Y + 1], flock[VX : VY + 1] = place(swarm, self._obstacles, time)
        flock[STRUCK], flock[PARTICLE] = -inf, np.arange(swarm.count)
        self._open(flock, time)

    def copy(self) -> "Cloud":
        """It shares the start of the window, and will work the window out again."""
        twin = copy(self)
        twin._forget()
        return twin

    @property
    def unplanned(self) -> bool:
        return self._legs is None

    def plan(self) -> float:
        """Work out a little more of this window, and say how much work that was."""
        self._job = self._job or self._work_out()
        return next(self._job, 0.0)

    @property
    def due(self) -> float:
        """Once it is planned: the time of a crush to announce, or the end of the window."""
        if self._crush and not self._announced:
            return min(max(self._crush.time, nextafter(self.since, inf)), self._end)
        return self._end

    def step(self) -> list[Event]:
        if self._crush and not self._announced:
            event = replace(self._crush, time=self.due)
            self._announced = True
            return [event]
        assert self._legs is not None
        surplus = self._legs.shape[1] / self._wanted
        self._length = (self._end - self.since) / min(max(surplus, 0.5), 2.0)
        self._close(self._end)
        return []

    def set_course(self, course: Course, time: float) -> None:
        if time > self.since:
            self._close(time)
        self._obstacles = Obstacles(course, self._obstacles.radius)
        self._length = min(self._length, SHORT_WINDOW)
        self._forget()

    def read(self, time: float) -> Particles:
        """The particles at a time in this window, no earlier than at the last reading."""
        lines, bounces, crushed = self._catch_up(time)
        positions = lines[VX : VY + 1] * (time - self.since)
        positions += lines[X : Y + 1]
        return Particles(positions, lines[VX : VY + 1].copy(), bounces, crushed)

    def _open(self, flock: Floats, time: float) -> None:
        flock[TIME] = self.since = time
        #: The legs that start the window. Nothing writes to it again, so copies can share it.
        self._flock = flock
        self._announced = False
        self._forget()

    def _close(self, time: float) -> None:
        flock, self._bounces, self._crushed = self._catch_up(time)
        flock = flock.copy() if flock is self._flock else flock
        flock[X : Y + 1] += flock[VX : VY + 1] * (time - self.since)
        self._open(flock, time)

    def _forget(self) -> None:
        self._job: Iterator[float] | None = None
        self._legs: Floats | None = None
        self._crush: Event | None = None
        self._end = inf
        self._lines = self._flock
        self._shown = 0
        self._counts = self._bounces, self._crushed

    def _work_out(self) -> Iterator[float]:
        start, length = self.since, max(self._length, INSTANT)
        while True:
            end = min(max(start + length, nextafter(start, inf)), self._obstacles.until)
            window = Window(self._name, self._obstacles, start, end)
            for work in window.fly(self._flock):
                yield work
                if window.count > OVERFULL * self._wanted and length > INSTANT:
                    length /= 8
                    break
            else:
                break
        legs = window.legs()
        # Run each leg's line back to the start of the window, so that one time serves them all.
        legs[X : Y + 1] -= legs[VX : VY + 1] * (legs[TIME] - start)
        self._legs, self._end, self._crush = legs, end, window.crush
        yield 1.0 + self._flock.shape[1] * COPY_WORK

    def _catch_up(self, time: float) -> tuple[Floats, int, int]:
        """Each particle's line of flight at `time`, and the counts of bounces and crushes."""
        if time > self.since:
            while self._legs is None:
                self.plan()
            count = int(self._legs[TIME].searchsorted(time, side="right"))
            if count > self._shown:
                if self._lines is self._flock:
                    self._lines = self._flock.copy()
                legs = self._legs[:, self._shown : count]
                # Where a particle comes twice, NumPy keeps the later leg.
                self._lines[:, legs[PARTICLE].astype(np.intp)] = legs[:BOUNCES]
                bounces, crushed = self._counts
                if self._crush:
                    crushed += int(np.count_nonzero(legs[RATTLE] == CRUSHED))
                self._counts = bounces + int(legs[BOUNCES].sum()), crushed
                self._shown = count
        return self._lines, *self._counts
