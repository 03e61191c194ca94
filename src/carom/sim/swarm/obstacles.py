"""A course's surfaces as arrays, and which of them each particle could reach."""

from math import inf
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from carom.math.contact import into_frame
from carom.sim.contacts.course import MARGIN, Course
from carom.sim.contacts.tolerances import ROOM, SKIN

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

#: Each axis is cut into this many bins. The outer two run on for ever.
BINS = 256
WORD = 32

_COLUMNS = (
    *("x", "y", "vx", "vy", "ux", "uy", "spin", "since"),
    *("low", "high", "arm", "size", "pace", "restitution", "half"),
)


class Obstacles:
    """For particles of one radius. Each array has an entry for each surface."""

    def __init__(self, course: Course, radius: float) -> None:
        self.course, self.radius = course, radius
        self.surfaces = [course.surfaces[name] for name in sorted(course.surfaces)]
        rows = np.array(list(map(attrgetter(*_COLUMNS), self.surfaces)), dtype=float)
        columns: list[Floats] = list(rows.reshape(-1, len(_COLUMNS)).T.copy())
        self.x, self.y, self.vx, self.vy, self.ux, self.uy, self.spin, self.since = columns[:8]
        self.low, self.high, self.arm, self.size, self.pace, self.restitution, half = columns[8:]
        self.reach = half + radius
        self.shapes = np.array([self.spin, self.low, self.high, self.reach])
        #: From the pivot, no contact is farther than this.
        self.rim = self.arm + self.reach + MARGIN * self.size
        moving = [s for s in self.surfaces if s.pace]
        self.fastest = max([s.pace for s in moving], default=0.0)
        #: A flight shorter than this is part of a rattle.
        self.room = max([radius] + [ROOM * s.breadth for s in moving])
        #: When the first sweep ends, and with it this course.
        self.until = min((s.until for s in self.surfaces), default=inf)
        self._sliding = any(s.vx or s.vy for s in moving)
        self._turning = any(s.spin for s in moving)
        self._index: BoxIndex | None = None

    def pivot(
        self, which: Indices, time: Floats | float
    ) -> tuple[Floats, Floats, Floats | float, Floats | float]:
        """The places and velocities of some surfaces' pivots, each at its own time."""
        x, y = self.x[which], self.y[which]
        if not self._sliding:
            return x, y, 0.0, 0.0
        vx, vy, elapsed = self.vx[which], self.vy[which], time - self.since[which]
        return x + vx * elapsed, y + vy * elapsed, vx, vy

    def axis(self, which: Indices, time: Floats | float) -> tuple[Floats, Floats]:
        """The unit directions of some surfaces, each at its own time."""
        ux, uy = self.ux[which], self.uy[which]
        if not self._turning:
            return ux, uy
        angle = self.spin[which] * (time - self.since[which])
        return into_frame(ux, uy, np.cos(angle), -np.sin(angle))

    def skin(self, which: Indices, x: Floats, y: Floats, time: Floats | float) -> Floats:
        return SKIN * (self.size[which] + abs(x) + abs(y) + self.pace[which] * time)

    def index(self, start: float, end: float) -> "BoxIndex":
        """An index of the boxes that hold each surface's reach from `start` to `end`."""
        if self._index is None or self._sliding:
            margin = self.reach + MARGIN * (self.size + self.pace * end)
            turning = self.spin != 0.0
            spans = []
            for place, pace, axis in ((self.x, self.vx, self.ux), (self.y, self.vy, self.uy)):
                pivots = place + pace * (start - self.since), place + pace * (end - self.since)
                ends = (
                    np.where(turning, -self.arm, self.low * axis),
                    np.where(turning, self.arm, self.high * axis),
                )
                low = np.minimum(*pivots) + np.minimum(*ends) - margin
                spans.append((low, np.maximum(*pivots) + np.maximum(*ends) + margin))
            self._index = BoxIndex(*spans)
        return self._index


class BoxIndex:
    """Finds which boxes overlap which, by four table look-ups and three ANDs for each query.

    For every bin of an axis, one table has a bit for each box that starts at or before that bin,
    and another for each that ends at or after it. The cost does not depend on a query's size.
    """

    def __init__(self, across: tuple[Floats, Floats], up: tuple[Floats, Floats]) -> None:
        self._axes = _Axis(*across), _Axis(*up)

    def pairs(self, x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> tuple[Indices, Indices]:
        """For segments from (x0, y0) to (x1, y1): a segment and a box, for each overlap."""
        masks = self._axes[0].overlaps(x0, x1)
        masks &= self._axes[1].overlaps(y0, y1)
        masks = masks.T
        words = np.flatnonzero(masks != 0)
        bits = np.unpackbits(masks.ravel()[words].view(np.uint8), bitorder="little")
        found = np.flatnonzero(bits.view(bool))
        query, word = np.divmod(words[found // WORD], masks.shape[1])
        return query, word * WORD + (found & (WORD - 1))


class _Axis:
    def __init__(self, lows: Floats, highs: Floats) -> None:
        # The boxes fill all but two bins at each end, so what lies beyond them finds nothing.
        width = (highs.max() - lows.min()) / (BINS - 4) or 1.0
        self._origin, self._scale = lows.min() - 2 * width, 1.0 / width
        bins = np.arange(BINS)[:, None]
        self._started = _packed(self._bin(lows) <= bins)
        self._unended = _packed(self._bin(highs) >= bins)

    def _bin(self, places: Floats) -> Indices:
        bins: Floats = places - self._origin
        bins *= self._scale
        return bins.clip(0.0, BINS - 1.0, out=bins).astype(np.intp)

    def overlaps(self, starts: Floats, ends: Floats) -> NDArray[np.uint32]:
        first = self._bin(starts)
        if ends is starts:
            return (self._started & self._unended)[:, first]
        last = self._bin(ends)
        masks = self._started[:, np.maximum(first, last)]
        masks &= self._unended[:, np.minimum(first, last)]
        return masks


def _packed(flags: NDArray[Any]) -> NDArray[np.uint32]:
    padded = np.zeros((BINS, -(-flags.shape[1] // WORD) * WORD), dtype=bool)
    padded[:, : flags.shape[1]] = flags
    return np.packbits(padded, axis=1, bitorder="little").view(np.uint32).T
