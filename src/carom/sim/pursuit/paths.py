"""Where a mover is at any time, in closed form. A path never changes: a decision replaces it."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from math import cos, inf, sin

from msgspec import Struct

from carom.math.arrival import Leg, follow_components
from carom.math.elementwise import FLOATS
from carom.math.steering import Limits, arc
from carom.math.vector import Vec2

#: Position and velocity: x, y, vx, vy.
Pose = tuple[float, float, float, float]

# In seconds: a corner that rounding puts just after a tick has been turned at that tick.
_AT_CORNER = 1e-11


class Path(Struct, frozen=True):
    start: float
    x: float
    y: float
    #: The highest speed anywhere on it.
    top_speed: float

    def at(self, time: float) -> Pose:
        raise NotImplementedError

    def stray(self, start: float, end: float) -> float:
        """At most how far it gets from a mover that goes straight and evenly between the two."""
        raise NotImplementedError

    def steady_until(self, time: float) -> float:
        """Until when others can count on the velocity that it has at `time`."""
        return time


class Line(Path, frozen=True):
    vx: float
    vy: float

    def at(self, time: float) -> Pose:
        t = time - self.start
        return self.x + self.vx * t, self.y + self.vy * t, self.vx, self.vy

    def stray(self, start: float, end: float) -> float:
        return 0.0

    def steady_until(self, time: float) -> float:
        return inf


def line(start: float, position: tuple[float, float], velocity: Vec2) -> Line:
    return Line(start, *position, velocity.length, *velocity)


class Flight(Path, frozen=True):
    """Steering through legs, and on straight after the last."""

    heading: float
    speed: float
    limits: Limits
    legs: tuple[Leg, ...]

    def mover_at(self, time: float) -> Pose:
        """x, y, heading and speed."""
        x, y, heading, speed, left = follow_components(
            self.x, self.y, self.heading, self.speed, self.legs, self.limits, time - self.start
        )
        if left > 0:
            x, y = x + speed * left * cos(heading), y + speed * left * sin(heading)
        return x, y, heading, max(speed, 0.0)

    def at(self, time: float) -> Pose:
        x, y, heading, speed = self.mover_at(time)
        return x, y, speed * cos(heading), speed * sin(heading)

    def goal_at(self, time: float) -> tuple[float, float]:
        """The heading, not wrapped, and the speed that the leg of this time ends on."""
        heading, speed, left = self.heading, self.speed, time - self.start
        for leg in self.legs:
            heading, speed, left = heading + leg.turn, leg.speed, left - leg.duration
            if left < 0:
                break
        return heading, speed

    def stray(self, start: float, end: float) -> float:
        _, rate, gain, _ = self.limits
        span, bend, began = end - start, 0.0, self.start
        for duration, turn, _ in self.legs:
            if start < began < end and inf in (rate, gain):
                return self.top_speed * span / 2  # it may turn or stop at once in between
            if began < end and start < began + duration:
                turning = 0 < rate < inf and start < began + abs(turn) / rate
                ramping = gain < inf and (self.speed != self.top_speed or self._slows())
                bend = max(
                    bend, (self.top_speed * rate if turning else 0) + (gain if ramping else 0)
                )
            began += duration
        return min(bend * span * span / 8, self.top_speed * span / 2)

    def _slows(self) -> bool:
        return any(leg.speed != self.speed for leg in self.legs)


class Curve(Path, frozen=True):
    """A circle, or with a finite `period` a weave: arcs to the left and to the right in turn."""

    heading: float
    rate: float
    period: float

    def at(self, time: float) -> Pose:
        x, y, heading, rate, left = self.x, self.y, self.heading, self.rate, time - self.start
        speed, quarter = self.top_speed, self.period / 4
        if left > quarter:
            # From one extreme of heading to the other, it gains the same along its mean heading.
            swings, left = divmod(left - quarter, 2 * quarter)
            dx, dy = arc(FLOATS, heading, speed, rate, 0.0, quarter)
            gain = 2 * swings * arc(FLOATS, 0.0, speed, rate, 0.0, quarter)[0]
            x, y = x + dx + gain * cos(heading), y + dy + gain * sin(heading)
            rate = rate if swings % 2 else -rate
            heading -= rate * quarter
        dx, dy = arc(FLOATS, heading, speed, rate, 0.0, left)
        heading += rate * left
        return x + dx, y + dy, speed * cos(heading), speed * sin(heading)

    def stray(self, start: float, end: float) -> float:
        span = end - start
        return self.top_speed * min(abs(self.rate) * span * span / 8, span / 2)


class Tour(Path, frozen=True):
    """Straight to the first stop and from stop to stop; then round again, or at rest."""

    #: Where it starts, then the stops; if it goes round, the first stop once more.
    corners: tuple[Vec2, ...]
    #: When it first reaches each corner, counted from the start.
    times: tuple[float, ...]
    lap: float

    def leg(self, time: float) -> tuple[int, float]:
        """The index of the corner that it last left, and the time as on its first lap."""
        t, times = time - self.start, self.times
        if self.lap and t + _AT_CORNER >= times[-1]:
            t = times[1] + (t + _AT_CORNER - times[1]) % self.lap - _AT_CORNER
        return bisect_right(times, t + _AT_CORNER) - 1, t

    def at(self, time: float) -> Pose:
        index, t = self.leg(time)
        x, y = self.corners[index]
        if index + 1 == len(self.times):
            return x, y, 0.0, 0.0
        vx, vy = (self.corners[index + 1] - (x, y)).normalized_or_zero() * self.top_speed
        return x + vx * (t - self.times[index]), y + vy * (t - self.times[index]), vx, vy

    def stray(self, start: float, end: float) -> float:
        return 0.0 if end <= self.steady_until(start) else self.top_speed * (end - start) / 2

    def steady_until(self, time: float) -> float:
        index, t = self.leg(time)
        if index + 1 == len(self.times):
            return time if self.lap else inf
        return time + self.times[index + 1] - t - _AT_CORNER / 2


def tour(start: float, position: Vec2, speed: float, stops: tuple[Vec2, ...], loop: bool) -> Tour:
    corners = (position, *stops, stops[0]) if loop else (position, *stops)
    times = (0.0, *accumulate(a.distance_to(b) / speed for a, b in pairwise(corners)))
    return Tour(start, *position, speed, corners, times, times[-1] - times[1] if loop else 0.0)
