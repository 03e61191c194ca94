"""One ball under one loop: its run, the exact path, and the search for substeps that mend it."""

from collections.abc import Sequence
from math import floor

from carom.diagnose.loop.game import Flight, Loop, Nearest
from carom.diagnose.loop.run import Run
from carom.math.vector import ZERO
from carom.scene.document import Scene
from carom.scene.fields import Item
from carom.scene.kinds.bodies import Ball, Paddle, Wall
from carom.sim.contacts.surface import surface_of
from carom.sim.jobs import Job, finish, seeking
from carom.sim.timeline import Timeline

MOST_SUBSTEPS = 1000
#: The search gives up after this many tests of the ball against a surface: some seconds of work.
MOST_TESTS = 300_000
#: The loop is shown for this many frames past its fault.
AFTERMATH = 30


class Study:
    """Other balls are left out on both sides, so that the two paths can be compared.

    >>> from carom import Vec2
    >>> ball = Ball(name="ball", position=ZERO, velocity=Vec2(600, 0), radius=1)
    >>> study = Study([Wall(name="wall", start=(5, -9), end=(5, 9))], ball, Loop(60)).finished()
    >>> study.run.fault.kind, study.run.fault_frame, study.fewest
    ('tunnelling', 1, 2)
    """

    def __init__(self, objects: Sequence[Item], ball: Ball, loop: Loop, seconds: float = 5) -> None:
        self.ball, self.seconds = ball, seconds
        self._solids = [item for item in objects if isinstance(item, Wall | Paddle)]
        self._surfaces = [surface_of(item) for item in self._solids]
        self.run = Run(loop, ball, self._surfaces)
        #: The true path, for as long as `run`. Both are complete once it is not empty.
        self.exact: list[Flight] = []
        #: The fewest substeps with which nothing goes wrong, and the most that were tried.
        self.fewest: int | None = None
        self.tried = 0
        self.done = False

    @property
    def focus(self) -> Nearest | None:
        """The contact that went wrong, or else the one that came nearest to it."""
        return self.run.fault.contact if self.run.fault else self.run.closest

    @property
    def safe(self) -> int | None:
        """Substeps that catch the focus at any timing, head on at the surface's fastest point."""
        contact, loop = self.focus, self.run.loop._replace(sweeps=False)
        if not contact or not (band := loop.band(contact.surface, self.ball.radius)):
            return None
        return floor((contact.ball.velocity.length + contact.surface.pace) / loop.rate / band) + 1

    def work(self) -> Job[None]:
        """Fills everything in, and pauses often."""
        yield from self.run.play(self.seconds, AFTERMATH)
        yield from self._trace_exactly()
        tests = 0
        while self.fewest is None and self.tried < MOST_SUBSTEPS and tests < MOST_TESTS:
            loop = self.run.loop._replace(substeps=self.tried + 1, sweeps=False)
            trial = Run(loop, self.ball, self._surfaces)
            for _ in trial.play(self.seconds):
                tests += len(self._surfaces)
                yield
            self.tried += 1
            self.fewest = None if trial.fault else self.tried
        self.done = True

    def finished(self) -> "Study":
        finish(self.work())
        return self

    def _trace_exactly(self) -> Job[None]:
        ball, end = self.ball, self.run.end
        timeline = Timeline(Scene(objects=(*self._solids, ball)))
        yield from seeking(timeline, end)
        flights = [Flight(0.0, ball.position, ball.velocity)]
        for event in timeline.events(0, end):
            if event.impact:
                flights.append(Flight(event.time, event.impact.centre, event.impact.outgoing))
            elif event.kind == "crush":
                flights.append(flights[-1].at(event.time)._replace(velocity=ZERO))
        self.exact = flights
