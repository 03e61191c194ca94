"""Moving to a point: braking in time, and never orbiting it.

The route is planned whole, in the mover's own frame, and then followed for `dt`. What is left of
a route is the route that would be planned from there, so the frame rate does not matter.
"""

from math import acos, atan2, copysign, hypot, inf, sqrt, tau
from typing import NamedTuple

from carom.math.angles import wrap_angle
from carom.math.arguments import amount, finite_vector
from carom.math.bisection import boundary
from carom.math.elementwise import FLOATS
from carom.math.steering import Limits, Mover, arc, steer_components, time_to_change
from carom.math.turning import away_then_back, clearance, turn_then_straight
from carom.math.vector import Pair, Vec2

# A route ends exactly at the limit of braking or turning, so rounding must not count as a miss.
# These shares of a second's travel and of the coordinates are well above it, and far from visible.
_TRAVEL_SLACK, _COORDINATE_SLACK = 1e-10, 1e-13
# A step that ends within this share of itself from the arrival has arrived.
_TIME_SLACK = 1e-9
# How many moments of an overshoot are tried, for the first at which it can turn back.
_TRIES = 16


class Leg(NamedTuple):
    """For `duration`, turn through `turn` and change to `speed`, each as fast as allowed."""

    duration: float
    turn: float
    speed: float


class Route(NamedTuple):
    """The way to a point. `time` is None if the limits never let the mover get there."""

    legs: tuple[Leg, ...]
    time: float | None
    #: At the present speed.
    braking_distance: float
    turning_radius: float


class _View(NamedTuple):
    """The point as the mover sees it (x ahead, y to the left), and the mover's speed."""

    x: float
    y: float
    speed: float


def arrive(mover: Mover, point: Pair, limits: Limits, dt: float) -> Mover:
    """The mover after `dt` on its way to `point`. It brakes in time and stops exactly on it.

    It slows to tighten a turn, turns away first if it cannot, and comes back if it is too fast
    to stop. With a `min_speed` it ends on the point at that speed, and goes no further.

    >>> arrive(Mover((0, 0), 0, 100), (300, 0), Limits(100, 1, 25), dt=5)
    Mover(position=Vec2(x=300.0, y=0.0), heading=0.0, speed=0.0)
    """
    point, dt = finite_vector("point", point), amount("dt", dt)
    route = route_to(mover, point, limits)
    after = follow(mover, route.legs, limits, dt)
    if route.time is not None and dt * (1 + _TIME_SLACK) >= route.time:
        return Mover(point, after.heading, min(after.speed, _floor(mover.speed, limits)))
    return after


def follow(mover: Mover, legs: tuple[Leg, ...], limits: Limits, dt: float) -> Mover:
    """The mover after `dt` along these legs, or at their end."""
    (x, y), heading, speed = mover
    x, y, heading, speed, _ = follow_components(x, y, heading, speed, legs, limits, dt)
    return Mover((x, y), wrap_angle(heading), max(speed, 0.0))


def follow_components(
    x: float,
    y: float,
    heading: float,
    speed: float,
    legs: tuple[Leg, ...],
    limits: Limits,
    dt: float,
) -> tuple[float, float, float, float, float]:
    """`follow`, unchecked: x, y, heading, speed, and the time that is left after the last leg."""
    for duration, turn, goal in legs:
        if dt <= 0:
            break
        dx, dy, heading, speed = steer_components(
            FLOATS, heading, speed, turn, goal, limits, min(dt, duration)
        )
        x, y, dt = x + dx, y + dy, dt - duration
    return x, y, heading, speed, dt


def route_to(mover: Mover, point: Pair, limits: Limits) -> Route:
    """The route that `arrive` follows."""
    point = finite_vector("point", point)
    view = _View(*(point - mover.position).rotated(-mover.heading), mover.speed)
    slack = _TRAVEL_SLACK * max(limits.max_speed, mover.speed)
    slack += _COORDINATE_SLACK * (point.length + mover.position.length)
    if limits.max_acceleration == 0:
        limits = Limits(mover.speed, limits.max_turn, None, mover.speed)
    planner = _Planner(limits, slack)
    legs = tuple(planner.route(view))
    time = sum(leg.duration for leg in legs)
    radius = time_to_change(mover.speed, limits.max_turn)
    return Route(legs, time if time < inf else None, planner.braking(mover.speed), radius)


def braking_distance(speed: float, min_speed: float, deceleration: float) -> float:
    return max(speed - min_speed, 0.0) * (speed + min_speed) / (2 * deceleration)


def _floor(speed: float, limits: Limits) -> float:
    return limits.min_speed if limits.max_acceleration else speed


class _Planner:
    def __init__(self, limits: Limits, slack: float) -> None:
        self.limits, self.slack = limits, slack
        self.top, self.rate, self.gain, self.floor = limits

    def braking(self, speed: float) -> float:
        return braking_distance(speed, self.floor, self.gain)

    def route(self, view: _View) -> list[Leg]:
        x, y, speed = view
        if hypot(x, y) <= self.slack and self.braking(speed) <= self.slack:
            return [Leg(time_to_change(max(speed - self.floor, 0.0), self.gain), 0.0, self.floor)]
        never = Leg(inf, 0.0, self.floor)
        if self.top == 0:
            return [never]
        if self.rate == 0:  # it gets as near as its line goes
            if x < self.braking(speed) - self.slack:
                return [never]
            return self.straight(x, speed) + [never] * (abs(y) > self.slack)
        return self.direct(view) or self.overshoot(view)

    def direct(self, view: _View) -> list[Leg] | None:
        """Turn towards the point, at the highest speed that leaves room to brake afterwards."""
        legs = self.turn(view, self.top, 0.0)
        if legs or not (legs := self.turn(view, self.floor, self.slack)) or self.top == self.floor:
            return legs
        speed = boundary(lambda speed: bool(self.turn(view, speed, 0.0)), self.top, self.floor)
        return self.turn(view, speed, self.slack)

    def overshoot(self, view: _View) -> list[Leg]:
        """Brake in a straight line until it can turn back, or else turn away first."""
        ramp = time_to_change(view.speed - self.floor, self.gain)

        def after(time: float) -> _View:
            return self.move(view, 0.0, self.floor, time)

        def can_turn(time: float) -> bool:
            return bool(self.turn(after(time), self.floor, 0.0))

        for step in range(_TRIES if ramp else 0):
            if can_turn(ramp * (step + 1) / _TRIES):
                time = boundary(can_turn, ramp * step / _TRIES, ramp * (step + 1) / _TRIES)
                return [Leg(time, 0.0, self.floor), *(self.direct(after(time)) or ())]
        x, y, _ = slowest = after(ramp)
        legs = self.direct(slowest._replace(speed=self.floor))
        if not legs:
            away, back = away_then_back(x, abs(y), self.floor / self.rate)
            turns = -copysign(away, y), copysign(back, y)
            legs = [Leg(abs(turn) / self.rate, turn, self.floor) for turn in turns]
        return [Leg(ramp, 0.0, self.floor), *legs]

    def turn(self, view: _View, goal: float, slack: float) -> list[Leg] | None:
        """One turn, while changing to the speed `goal`, then straight; None if that misses."""
        x, y, speed = view
        side = -1.0 if y < -self.slack else 1.0  # dead astern, it turns left
        lined_up = self.line_up(_View(x, abs(y), speed), goal, slack)
        if lined_up is None:
            return None
        angle, distance, speed = lined_up
        if distance < self.braking(speed) - slack:
            return None
        turning = [Leg(angle / self.rate, side * angle, goal)] if angle else []
        return turning + self.straight(distance, speed)

    def line_up(self, view: _View, goal: float, slack: float) -> tuple[float, float, float] | None:
        """The left turn that brings the point dead ahead, with its distance and the speed then."""
        x, y, speed = view
        if y <= self.slack and x > 0:
            return 0.0, x, speed
        if self.rate == inf:
            return atan2(y, x), hypot(x, y), speed
        ramp = time_to_change(goal - speed, self.gain)
        if ramp:
            end = min(ramp, self.abeam(view, copysign(self.gain, goal - speed)))
            last = self.move(view, self.rate, goal, end)
            if last.y <= 0 and last.x >= -self.slack:
                time = boundary(lambda t: self.move(view, self.rate, goal, t).y <= 0, 0.0, end)
                x, _, speed = self.move(view, self.rate, goal, time)
                return self.rate * time, x, speed
            if end < ramp:
                return None
            x, y, _ = last
        radius = goal / self.rate
        if clearance(x, y, radius) < -2 * radius * slack:
            return None
        angle, run = turn_then_straight(FLOATS, x, y, radius)
        return self.rate * ramp + angle, run, goal

    def abeam(self, view: _View, gain: float) -> float:
        """When a left turn with this change of speed next takes the point from ahead to astern."""
        # x'' = -gain - rate^2 x, so x is a sine wave about -gain / rate^2.
        middle = -gain / self.rate / self.rate
        c, s = view.x - middle, view.y - view.speed / self.rate
        if hypot(c, s) <= abs(middle):
            return inf
        return (atan2(s, c) + acos(-middle / hypot(c, s))) % tau / self.rate

    def move(self, view: _View, rate: float, goal: float, time: float) -> _View:
        """The view after `time`, which is no longer than the change to the speed `goal` takes."""
        if not time:
            return view
        gain = copysign(self.gain, goal - view.speed)
        dx, dy = arc(FLOATS, 0.0, view.speed, rate, gain, time)
        x, y = Vec2(view.x - dx, view.y - dy).rotated(-rate * time)
        return _View(x, y, view.speed + gain * time)

    def straight(self, distance: float, speed: float) -> list[Leg]:
        """Speed up, cruise and brake."""
        top, gain, floor = self.top, self.gain, self.floor
        if gain == inf:
            return [Leg(distance / top, 0.0, top), Leg(0.0, 0.0, floor)]
        if speed < floor and 2 * gain * distance < floor * floor - speed * speed:
            return [Leg((sqrt(speed * speed + 2 * gain * distance) - speed) / gain, 0.0, floor)]
        peak = sqrt(max(gain * distance + (speed * speed + floor * floor) / 2, 0.0))
        peak = min(max(peak, speed), top)
        ramp = abs(peak - speed) / gain
        cruise = distance - ramp * (speed + peak) / 2 - self.braking(peak)
        cruising = cruise / peak if peak == top and cruise > 0 else 0.0
        return [Leg(ramp + cruising, 0.0, peak), Leg((peak - floor) / gain, 0.0, floor)]
