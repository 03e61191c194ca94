"""The feedback laws. Each gives the turn that is wanted now; the pursuer steers by it for a tick.

They serve floats and arrays alike, so the hit map flies the very laws that the simulation does.
"""

from math import copysign, inf, pi
from typing import NamedTuple

from carom.math.elementwise import TINY, Functions, Reals, clamp, wrap
from carom.math.interception import lead_time
from carom.math.steering import Limits, time_to_change
from carom.sim.pursuit.ticks import TICK

#: Within this many radians of dead astern, the turn is to the left: rounding must not decide it.
ASTERN = 1e-4
# Finds a meeting to a millionth of the time that speeding up takes, and the next tick looks again.
_HALVINGS = 20


class Sight(NamedTuple):
    """Where the target is from here, and its own velocity."""

    x: Reals
    y: Reals
    vx: Reals
    vy: Reals


def turn_to(xp: Functions, x: Reals, y: Reals, heading: Reals) -> Reals:
    """The short turn from `heading` to the direction (x, y)."""
    return wrap(xp, xp.atan2(y, x) - heading - ASTERN) + ASTERN


def chase(xp: Functions, sight: Sight, heading: Reals) -> Reals:
    """Head for where the target is."""
    return turn_to(xp, sight.x, sight.y, heading)


def proportional(xp: Functions, sight: Sight, heading: Reals, speed: float, gain: float) -> Reals:
    """Turn `gain` times as fast as the line of sight does. Until the gap is closing, chase."""
    x, y, vx, vy = sight
    c, s = xp.cos(heading), xp.sin(heading)
    vx, vy = vx - speed * c, vy - speed * s
    sight_rate = (x * vy - y * vx) / xp.maximum(x * x + y * y, TINY)
    turn = clamp(xp, gain * sight_rate * TICK, -pi / 2, pi / 2)
    closing = (x * vx + y * vy < 0) & (x * c + y * s > 0)
    return xp.where(closing, turn, chase(xp, sight, heading))


def lead(
    xp: Functions, sight: Sight, heading: Reals, speed: float, limits: Limits, reach: float
) -> Reals:
    """Head for the meeting point, or for the target if there is none.

    A point inside the turning circle would be orbited, so turn away from it until it is outside.
    """
    time = meeting_time(xp, sight, speed, limits, reach)
    time = xp.where(time < inf, time, 0.0)
    x, y = sight.x + sight.vx * time, sight.y + sight.vy * time
    turn = turn_to(xp, x, y, heading)
    if not 0 < limits.max_turn < inf:
        return turn
    radius, square = speed / limits.max_turn, x * x + y * y
    # Passing at half the reach leaves the other half for what the target does meanwhile.
    spare = min(reach / 2, radius)
    inside = square + spare * (2 * radius - spare) < 2 * radius * xp.sqrt(square) * abs(
        xp.sin(turn)
    )
    return xp.where(inside, -xp.copysign(pi / 2, turn), turn)


def meeting_time(xp: Functions, sight: Sight, speed: float, limits: Limits, reach: float) -> Reals:
    """When a pursuer that turns at once, but takes time to speed up, can meet the target."""
    x, y, vx, vy = sight
    top = limits.max_speed
    ramp = time_to_change(top - speed, limits.max_acceleration)
    if ramp in (0, inf):
        return lead_time(xp, x, y, vx, vy, speed if ramp else top, reach)
    run = ramp * (speed + top) / 2
    late = ramp + lead_time(xp, x + vx * ramp, y + vy * ramp, vx, vy, top, reach + run)
    latest = xp.minimum(late, lead_time(xp, x, y, vx, vy, speed, reach)) if speed < top else late
    if xp.all(latest > ramp):
        return latest
    gain = copysign(limits.max_acceleration, top - speed)
    time, step = xp.minimum(latest, ramp), xp.minimum(latest, ramp)
    for _ in range(_HALVINGS):
        step = step / 2
        t = time - step
        met = (x + vx * t) ** 2 + (y + vy * t) ** 2 <= (reach + (speed + gain * t / 2) * t) ** 2
        time = xp.where(met, t, time)
    return xp.where(latest > ramp, latest, time)


def wanted_turn(
    xp: Functions,
    guidance: str,
    sight: Sight,
    heading: Reals,
    speed: float,
    limits: Limits,
    reach: float,
    gain: float,
) -> Reals:
    """The law of this name."""
    if guidance == "intercept":
        return lead(xp, sight, heading, speed, limits, reach)
    if guidance == "proportional":
        return proportional(xp, sight, heading, speed, gain)
    return chase(xp, sight, heading)
