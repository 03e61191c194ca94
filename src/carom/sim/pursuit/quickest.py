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

from carom.math.elementwise import TINY, Functions, Reals, clamp
from carom.math.interception import lead_time
from carom.math.turning import turn_then_straight
from carom.sim.pursuit.guidance import Sight, turn_to

# Two opposite turns are never the quickest way once they total 2 pi + acos(23/27), about 6.84.
_LONGEST_DOUBLE_TURN = 7.0
# A usual catch takes under 10 steps; one that barely exists converges linearly.
_MOST_STEPS = 80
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


def quickest_catch(
    xp: Functions, sight: Sight, heading: Reals, speed: float, max_turn: float, reach: float
) -> Plan:
    """The plan for a `speed` and a `max_turn` that are both above zero."""
    soonest = lead_time(xp, *sight, speed, reach)
    searching = soonest < inf
    start = xp.where(searching, soonest, 0.0)
    if max_turn == inf:
        x, y = sight.x + sight.vx * start, sight.y + sight.vy * start
        return Plan(soonest, turn_to(xp, x, y, heading), 0.0 * start)

    radius, c, s = speed / max_turn, xp.cos(heading), xp.sin(heading)
    x, y = (sight.x * c + sight.y * s) / radius, (sight.y * c - sight.x * s) / radius
    vx, vy = (sight.vx * c + sight.vy * s) / speed, (sight.vy * c - sight.vx * s) / speed
    y, vy = (xp.where(abs(b) < _SYMMETRY * abs(a), 0.0, b) for a, b in ((x, y), (vx, vy)))
    time, reach, fastest = start * max_turn, reach / radius, 1 + xp.hypot(vx, vy)
    away = [0.0 * time, 0.0 * time]
    found = Plan(inf + time, 0.0 * time, 0.0 * time)
    for _ in range(_MOST_STEPS):
        px, py = x + vx * time, y + vy * time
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
        caught = searching & (least - reach <= _TOUCH * (abs(px) + abs(py) + time))
        now = time / max_turn, first, second
        found = Plan(*(xp.where(caught, new, old) for new, old in zip(now, found, strict=True)))
        searching = searching & (found.time == inf) & (step < _NEVER)
        if not xp.any(searching):
            break
        time = xp.where(searching, time + step, time)
    return found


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
