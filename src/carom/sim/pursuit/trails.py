"""Where a mover has lately been."""

from math import floor
from typing import NamedTuple

from carom.math.vector import Vec2
from carom.sim.pursuit.paths import Path

_POINTS_A_SECOND = 20
MOST_POINTS = 160


class Trail(NamedTuple):
    """Points taken at fixed times, so a trail does not depend on when it was looked at."""

    points: tuple[Vec2, ...]
    #: The number of the last of those times.
    taken: int

    @classmethod
    def starting(cls, position: Vec2, time: float) -> "Trail":
        return cls((position,), floor(time * _POINTS_A_SECOND))

    def along(self, path: Path, time: float) -> "Trail":
        """This trail, carried on along `path` until `time`."""
        last = floor(time * _POINTS_A_SECOND)
        if last <= self.taken:
            return self
        if not path.top_speed:
            return Trail(self.points, last)
        numbers = range(max(self.taken, last - MOST_POINTS) + 1, last + 1)
        new = [Vec2(*path.at(max(n / _POINTS_A_SECOND, path.start))[:2]) for n in numbers]
        return Trail((*self.points, *new)[-MOST_POINTS:], last)

    def with_corner(self, point: Vec2) -> "Trail":
        return Trail((*self.points, point)[-MOST_POINTS:], self.taken)
