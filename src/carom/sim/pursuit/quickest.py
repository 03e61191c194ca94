"""The quickest catch of a straight-moving target, at one speed and with a limit on turning.

At any moment, the edge of all the places that the pursuer can have reached is made of the ends of
four kinds of path: a turn to either side, followed by a straight or by the opposite turn (Dubins
paths with a free final heading). The catch is the first moment at which the target comes within
reach of that edge. Time advances by conservative steps, which shrink as Newton's do.

Inside, the pursuer is at the origin heading along x, lengths are in turning radii, and time is in
radians turned at the full rate.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from carom.math.elementwise import FLOATS, TINY, Functions, Reals, clamp
from carom.math.interception import lead_time
from carom.math.turning import turn_then_straight
from carom.sim.pursuit.guidance import Sight

# Two opposite turns are never the quickest way once they total 2 pi + acos(23/27), about 6.84.
_LONGEST_DOUBLE_TURN = 7.0
#: A usual catch takes under 10 steps; one that barely exists converges linearly.
MOST_STEPS = 80
# A gap of this share of the distances involved is a touch: it lets a reach of zero succeed.
_TOUCH = 1e-11
# An offset from the centre line of this share of the distance is rounding. The tie goes left.
_SYMMETRY = 1e-12
# Keeps a slope that lies between 2 and 4 from becoming 0 / 0.
_FLAT = 1e-7
# A step this long means that the gap no longer closes.
_NEVER = 1e15


class Plan(NamedTuple):
    """Turn through `first`, then through `second`, at the full rate; then go straight."""

    #: Until the catch; infinite if there is none.
    time: Reals
    first: Reals
    second: Reals


class Search(NamedTuple):
    """The target at the start, and the time reached: infinite once the search has failed."""

    x: Reals
    y: Reals
    vx: Reals
    vy: Reals
    time: Reals
    #: The opening turns of the last double turns, to each side: the next guess starts from them.
    away_left: Reals
    away_right: Reals


def quickest_catch(sight: Sight, heading: float, speed: float, rate: float, reach: float) -> Plan:
    """The plan for a `speed` and a turn `rate` that are both above zero, and finite."""
    search = begin(FLOATS, sight, heading, speed, rate, reach)
    for _ in range(MOST_STEPS):
        if search.time == inf:
            break
        search, plan = advance(FLOATS, search, speed, rate, reach)
        if plan.time < inf:
            return plan
    return Plan(inf, 0.0, 0.0)


def begin(
    xp: Functions, sight: Sight, heading: Reals, speed: float, rate: float, reach: float
) -> Search:
    """No catch is sooner than that of a pursuer that turns at once, so the search starts there."""
    radius, c, s = speed / rate, xp.cos(heading), xp.sin(heading)
    x, y = (sight.x * c + sight.y * s) / radius, (sight.y * c - sight.x * s) / radius
    vx, vy = (sight.vx * c + sight.vy * s) / speed, (sight.vy * c - sight.vx * s) / speed
    y, vy = (xp.where(abs(b) < _SYMMETRY * abs(a), 0.0, b) for a, b in ((x, y), (vx, vy)))
    return Search(x, y, vx, vy, lead_time(xp, *sight, speed, reach) * rate, 0.0 * x, 0.0 * x)


def advance(
    xp: Functions, search: Search, speed: float, rate: float, reach: float
) -> tuple[Search, Plan]:
    """The search one step on, and the plan if the catch is at its present time."""
    x, y, vx, vy, time, *away = search
    px, py, reach = x + vx * time, y + vy * time, reach * rate / speed
    fastest = 1 + xp.sqrt(vx * vx + vy * vy)
    # How fast closing can quicken. Later on, the edge is convex and Newton's step is safe.
    bend = xp.where(time < _LONGEST_DOUBLE_TURN, fastest * fastest, 0.0)
    step, least, first, second = _NEVER, inf, 0.0, 0.0
    for side, turn, back, dx, dy, end in _nearest_ends(xp, px, py, time, away):
        distance = xp.maximum(xp.sqrt(dx * dx + dy * dy), TINY)
        closing = (dx * (xp.cos(end) - vx) + dy * (xp.sin(end) - side * vy)) / distance
        gap = xp.maximum(distance - reach, 0.0)
        pace = (closing + xp.sqrt(closing * closing + 2 * bend * gap)) / 2
        step = xp.minimum(step, gap / clamp(xp, pace, TINY, fastest))
        nearer = distance < least
        least = xp.minimum(least, distance)
        first = xp.where(nearer, side * turn, first)
        second = xp.where(nearer, side * back, second)
    caught = least - reach <= _TOUCH * (abs(px) + abs(py) + time)
    plan = Plan(xp.where(caught, time / rate, inf), first, second)
    return Search(x, y, vx, vy, xp.where(step < _NEVER, time + step, inf), *away), plan


def _nearest_ends(
    xp: Functions, x: Reals, left_y: Reals, time: Reals, away: list[Reals]
) -> Iterator[tuple[int, Reals, Reals, Reals, Reals, Reals]]:
    """For each kind of path, the one of length `time` that ends nearest to the point.

    Gives its side, and as mirrored to the left: its two turns, the offset from its end to the
    point, and its last heading. `away` keeps each side's last opening turn, to improve on it.
    """
    for index, (side, y) in enumerate(((1, left_y), (-1, -left_y))):
        turn = xp.minimum(turn_then_straight(xp, x, y, 1.0)[0], time)
        c, s, run = xp.cos(turn), xp.sin(turn), time - turn
        yield side, turn, 0.0, x - s - run * c, y - 1 + c - run * s, turn

        if xp.any(time < _LONGEST_DOUBLE_TURN):
            # The end is nearest when the second turn's chord points at the point. With `half` for
            # half of that turn: far cos(3 half - time + bearing) = cos(half). Newton solves it.
            far, bearing = xp.maximum(xp.hypot(x, y + 1), 1.0), xp.atan2(x, y + 1)
            turn = away[index]
            for _ in range(2):
                half = (time - turn) / 2
                c = xp.cos(half) / far
                slope = 3 - xp.sin(half) / (far * xp.sqrt(1 - c * c) + _FLAT)
                error = 3 * half - time + bearing - xp.acos(c)
                turn = clamp(xp, turn + 2 * error / slope, 0.0, time)
            away[index], end = turn, time - 2 * turn
            dx, dy = x - 2 * xp.sin(turn) - xp.sin(end), y + 1 - 2 * xp.cos(turn) + xp.cos(end)
            # Among arrays, one that is past double turns gets an end that is never the nearest.
            dx = xp.where(time < _LONGEST_DOUBLE_TURN, dx, 1 / TINY)
            yield side, -turn, time - turn, dx, dy, end
