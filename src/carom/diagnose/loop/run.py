"""A loop played from the start of a scene, a little at a time."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, inf

from carom.diagnose.loop.faults import Fault, entries, faults, from_side_of
from carom.diagnose.loop.game import Flight, Loop, Nearest, nearest, position_at, take_step, waits
from carom.math.vector import Vec2
from carom.scene.kinds.bodies import Ball
from carom.sim.contacts.surface import Surface


class Run:
    def __init__(self, loop: Loop, ball: Ball, surfaces: Sequence[Surface]) -> None:
        self.loop, self.radius, self._surfaces = loop, ball.radius, surfaces
        self.flights = [Flight(0.0, ball.position, ball.velocity)]
        self.steps = 0
        #: The first thing that went wrong, and the step that ended with it.
        self.fault: Fault | None = None
        self.fault_step = 0
        #: The contacts before the fault, and the one that came nearest to being stepped over.
        self.contacts = 0
        self.closest: Nearest | None = None

    @property
    def fault_frame(self) -> int:
        """The first frame that shows the fault. Frame 0 is the start."""
        return ceil(self.fault_step / self.loop.substeps)

    @property
    def end(self) -> float:
        return self.steps * self.loop.step

    def position(self, time: float) -> Vec2:
        return position_at(self.flights, time)

    def band(self, surface: Surface) -> float:
        return self.loop.band(surface, self.radius)

    def stride(self, contact: Nearest) -> float:
        """How many bands the ball crosses in a step. Above 1, only luck makes it bounce."""
        band = self.band(contact.surface)
        return contact.closing * self.loop.step / band if band else inf

    def play(self, seconds: float, after_fault: int = 0) -> Iterator[None]:
        """Run for `seconds`, or until `after_fault` frames past a fault. Pauses after each step."""
        loop, radius, surfaces = self.loop, self.radius, self._surfaces
        ball = self.flights[0]
        near = (nearest(surface, ball, radius) for surface in surfaces)
        inside = {contact.surface.name: contact for contact in near if contact.gap < 0}
        last = ceil(seconds * loop.rate) * loop.substeps
        while self.steps < last:
            if not (inside or loop.sweeps):
                # Nothing can overlap before it is touched, so the steps until then are skipped.
                times = (time for time, _ in waits(surfaces, ball, radius, last * loop.step))
                quiet = floor(min(times, default=last * loop.step) / loop.step) - 1
                self.steps = max(self.steps, quiet)
                ball = ball.at(self.end)
            self.steps += 1
            step = take_step(loop, surfaces, ball, radius, self.end, inside)
            for flight in step.flights[1:]:
                if flight.velocity != self.flights[-1].velocity:
                    self.flights.append(flight)
            if not self.fault:
                self.fault = next(faults(loop, step, inside, radius), None)
                if self.fault:
                    self.fault_step = self.steps
                    last = (self.fault_frame + after_fault) * loop.substeps if after_fault else 0
                else:
                    self._note([hit.contact for hit in step.hits] if loop.sweeps else step.touches)
            entered, ball = entries(step, inside), step.flights[-1]
            inside = {
                contact.surface.name: from_side_of(entered[contact.surface.name], contact)
                for contact in step.overlaps
            }
            yield

    def _note(self, touches: Sequence[Nearest]) -> None:
        self.contacts += len(touches)
        for touch in touches:
            if not self.closest or self.stride(touch) > self.stride(self.closest):
                self.closest = touch
