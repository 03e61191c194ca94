"""A swarm in flight, one window of time after another.

Working a window out ahead spreads NumPy's cost per call over many frames, and leaves a frame only
the few bounces to copy in and one multiply-add for each coordinate. The windows depend on the scene
and the input, never on when the swarm is looked at.
"""

from functools import lru_cache
from math import inf, nextafter

import numpy as np
from msgspec.structs import replace

from carom.scene.kinds.bodies import Swarm
from carom.sim.contacts.course import Course
from carom.sim.contacts.surface import Surface
from carom.sim.state import Event, Particles
from carom.sim.swarm.obstacles import Floats, Obstacles
from carom.sim.swarm.placement import in_the_way, place
from carom.sim.swarm.stage import PLACE, VELOCITY, Stage
from carom.sim.swarm.window import BOUNCES, CRUSHED, PARTICLE, RATTLE, STRUCK, TIME
from carom.sim.twins import twin_of

#: The seconds of the first window, and the most of one that follows an input, since more input is
#: likely and would waste the rest.
SHORT_WINDOW = 1 / 50
#: Frames work on the next window this much faster than they use up the present one.
HEAD_START = 1.25


# A drag at time 0 starts the swarm afresh for every frame, mostly among the same surfaces.
@lru_cache(maxsize=2)
def _first_flock(swarm: Swarm, surfaces: tuple[Surface, ...], time: float) -> tuple[Floats, object]:
    """The particles as they start, and their stamp."""
    obstacles = Obstacles(Course({surface.name: surface for surface in surfaces}), swarm.radius)
    flock = np.zeros((BOUNCES, swarm.count))
    flock[PLACE], flock[VELOCITY] = place(swarm, obstacles, time)
    flock[TIME], flock[STRUCK], flock[PARTICLE] = time, -inf, np.arange(swarm.count)
    return flock, object()


class Cloud:
    def __init__(self, swarm: Swarm, course: Course, time: float) -> None:
        obstacles = Obstacles(course, swarm.radius)
        flock, stamp = _first_flock(swarm, tuple(in_the_way(swarm, course, time)), time)
        self._start = time, stamp
        #: The bounces and the crushed particles before this window.
        self._before = 0, 0
        self._announced = False
        self._enter(Stage(swarm.name, obstacles, flock, time, SHORT_WINDOW))

    def _enter(self, stage: Stage) -> None:
        self._stage, self.since = stage, stage.since
        self.unplanned, self.due = True, inf
        self._next: Stage | None = None
        self._first_read = inf
        #: Each particle's line of flight, with the first `_shown` of the new legs written in.
        self._lines = stage.flock
        self._shown = 0

    def copy(self, *, worked: bool = False) -> "Cloud":
        """It shares the start of the window and, if `worked`, all that is worked out of it."""
        twin = twin_of(self)
        if worked:
            twin._lines, twin._shown = self._stage.flock, 0
        else:
            twin._enter(self._stage.afresh())
        return twin

    def plan(self) -> float:
        """Work out a little more of this window. Once it is planned, say how much work it was."""
        stage = self._stage
        stage.advance()
        if not stage.ready:
            return 0.0
        self.unplanned, self.due = False, stage.end
        if stage.crush and not self._announced:
            self.due = max(stage.crush.time, nextafter(self.since, inf))
        return stage.work

    def step(self) -> list[Event]:
        """Do what is `due`: announce a crush, or go on to the next window."""
        stage = self._stage
        if stage.crush and not self._announced:
            event = replace(stage.crush, time=self.due)
            self._announced, self.due = True, stage.end
            return [event]
        self._before, self._announced = self._counts(stage.legs_by(stage.end)), False
        self._enter(self._next or stage.following())
        return []

    def set_course(self, course: Course, time: float) -> None:
        stage, flock = self._stage, self._stage.flock
        if time > self.since:
            self._before, flock = self._counts(stage.legs_by(time)), stage.flock_at(time)
        obstacles = Obstacles(course, stage.obstacles.radius)
        self._announced = False
        self._enter(Stage(stage.name, obstacles, flock, time, min(stage.length, SHORT_WINDOW)))

    def read(self, time: float) -> Particles:
        """The particles at a time in this window, no earlier than at the last reading."""
        stage = self._stage
        if time > self.since:
            while not stage.ready:
                stage.advance()
            if (count := stage.legs_by(time)) > self._shown:
                if self._lines is stage.flock:
                    self._lines = stage.flock.copy()
                stage.turn(self._lines, self._shown, count)
                self._shown = count
            self._work_ahead(time)
        velocities = self._lines[VELOCITY].copy()
        positions = velocities * (time - self.since)
        positions += self._lines[PLACE]
        began, stamp = self._start
        stamp = stamp if time == began else object()
        return Particles(positions, velocities, *self._counts(self._shown), stamp)

    def _counts(self, legs: int) -> tuple[int, int]:
        """The bounces and the crushed particles, as of so many of this window's legs."""
        stage, (bounces, crushed) = self._stage, self._before
        if stage.crush:
            crushed += int(np.count_nonzero(stage.legs[RATTLE, :legs] == CRUSHED))
        return bounces + (int(stage.legs[BOUNCES, legs - 1]) if legs else 0), crushed

    def _work_ahead(self, time: float) -> None:
        """Give each frame a share of the next window, so that none has to pay for all of it."""
        stage = self._stage
        self._first_read = min(self._first_read, time)
        if time > self._first_read and stage.length > 2 * SHORT_WINDOW:
            ahead = self._next = self._next or stage.following()
            share = HEAD_START * (time - self._first_read) / (stage.end - self._first_read)
            while not ahead.ready and ahead.work < share * stage.work:
                ahead.advance()
