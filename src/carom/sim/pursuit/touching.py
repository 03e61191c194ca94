"""When paths meet, in continuous time.

A stretch of time is halved until its chords are either clear by more than the paths can stray from
them, or as good as the paths themselves.
"""

from math import hypot, inf, sqrt

from carom.math.contact import distance_to_segment, time_to_enter_box
from carom.scene.places import Box
from carom.sim.pursuit.paths import Path

# A miss by this share of the distance flown is a touch: it lets a reach of zero succeed.
_TOUCH = 1e-9
# A chord within this share of the distance flown is the path.
_STRAIGHT = 1e-11
# Sliding along the very edge of reach would otherwise halve the whole stretch to the limit.
_MOST_HALVINGS = 2000


def first_touch(first: Path, second: Path, reach: float, start: float, end: float) -> float:
    """When the two first come within `reach` between `start` and `end`; infinite if never."""

    def offset(time: float) -> tuple[float, float, float]:
        a, b = first.at(time), second.at(time)
        return time, b[0] - a[0], b[1] - a[1]

    t0, x0, y0 = offset(start)
    flown = (first.top_speed + second.top_speed) * (end - start)
    if hypot(x0, y0) > reach + flown * (1 + _TOUCH):
        return inf
    ends, halvings = [offset(end)], 0
    while ends:
        t1, x1, y1 = ends[-1]
        stray = first.stray(t0, t1) + second.stray(t0, t1)
        dx, dy = x1 - x0, y1 - y0
        if distance_to_segment(-x0, -y0, dx, dy) <= reach + stray + _TOUCH * flown:
            if stray > _STRAIGHT * flown and halvings < _MOST_HALVINGS:
                ends.append(offset((t0 + t1) / 2))
                halvings += 1
                continue
            if not (length := hypot(dx, dy)):
                return t0
            along = -(x0 * dx + y0 * dy) / length
            across = (x0 * dy - y0 * dx) / length
            run = along - sqrt(max((reach - across) * (reach + across), 0.0))
            return t0 + (t1 - t0) * min(max(run / length, 0.0), 1.0)
        t0, x0, y0 = ends.pop()
    return inf


def entries(path: Path, box: Box, start: float, end: float) -> list[float]:
    """Each moment between `start` and `end` at which the path comes into the box."""
    left, bottom, right, top = box
    found, flown = [], path.top_speed * (end - start)
    t0, (x0, y0, _, _) = start, path.at(start)
    ends, halvings = [(end, path.at(end))], 0
    while ends:
        t1, (x1, y1, _, _) = ends[-1]
        stray = path.stray(t0, t1)
        low_x, high_x = min(x0, x1) - stray, max(x0, x1) + stray
        low_y, high_y = min(y0, y1) - stray, max(y0, y1) + stray
        outside = high_x < left or low_x > right or high_y < bottom or low_y > top
        inside = left < low_x and high_x < right and bottom < low_y and high_y < top
        if not (outside or inside):
            if stray > _STRAIGHT * flown and halvings < _MOST_HALVINGS:
                ends.append(((t0 + t1) / 2, path.at((t0 + t1) / 2)))
                halvings += 1
                continue
            share = time_to_enter_box(x0, y0, x1 - x0, y1 - y0, *box)
            if share <= 1:
                found.append(t0 + (t1 - t0) * share)
        t0, x0, y0 = t1, x1, y1
        ends.pop()
    return found
