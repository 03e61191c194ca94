"""Which balls could meet, so that each is tested against its neighbours and not against all.

Each ball claims the box that it will sweep in its next stretch of flight. A column or a row of the
grid is an integer with a bit for each ball whose box crosses it, so a box's neighbours are
(any of its columns) AND (any of its rows). The outer columns and rows run on for ever.
"""

from collections.abc import Collection
from math import hypot, inf, isqrt

from carom.sim.contacts.body import Body
from carom.sim.twins import twin_of

#: With no more balls than this, testing every pair is less work than keeping a grid.
FEW = 12
#: A stretch starts at this many mean spacings between balls, and doubles while nothing is hit.
STRETCH = 2.0
#: Columns and rows to a mean spacing.
FINENESS = 2

Claim = tuple[range, range]


class Crowd:
    def __init__(self, bodies: Collection[Body]) -> None:
        self.capacity = max(FEW, 2 * len(bodies))
        self._names: list[str] = []
        self._bits: dict[str, int] = {}
        self._claims: dict[str, Claim] = {}
        self._left = self._bottom = 0.0
        self._cell = inf
        count = 1
        if len(bodies) > FEW:
            count = FINENESS * isqrt(len(bodies))
            xs, ys = sorted(b.x for b in bodies), sorted(b.y for b in bodies)
            # A few strays far away must not coarsen the grid.
            strays = len(bodies) // 50
            self._left, self._bottom = xs[strays], ys[strays]
            side = max(xs[-1 - strays] - self._left, ys[-1 - strays] - self._bottom)
            self._cell = max(side / count, sum(b.radius for b in bodies) / len(bodies)) or 1.0
            # Balls that start in a heap soon spread beyond it.
            self._left -= self._cell * count
            self._bottom -= self._cell * count
            count *= 3
        self._columns = [0] * count
        self._rows = [0] * count

    def copy(self) -> "Crowd":
        twin = twin_of(self)
        twin._names, twin._bits = self._names.copy(), self._bits.copy()
        twin._claims = self._claims.copy()
        twin._columns, twin._rows = self._columns.copy(), self._rows.copy()
        return twin

    def __len__(self) -> int:
        """How many balls it has ever held."""
        return len(self._names)

    def stretch(self, body: Body, time: float) -> float:
        """Until how long after the start of its flight a body's next claim should last."""
        speed = hypot(body.vx, body.vy)
        least = STRETCH * FINENESS * self._cell / speed if speed else inf
        return min(body.wait, 2.0 * (time - body.since) + least)

    def claim(self, body: Body, time: float, stretch: float) -> list[str]:
        """Claim a body's path from `time` to the end of `stretch`, and name its neighbours."""
        name = body.name
        self.release(name)
        if self._cell == inf:
            if name not in self._bits:
                self._enrol(name)
            near = list(self._claims)
            self._claims[name] = range(0), range(0)
            return near
        bit = self._bits.get(name) or self._enrol(name)
        start, reach = time - body.since, body.radius + body.blur(time)
        claim = self._claims[name] = (
            self._span(body.x - self._left, body.vx, start, stretch, reach),
            self._span(body.y - self._bottom, body.vy, start, stretch, reach),
        )
        shared = -1
        for lines, span in zip((self._columns, self._rows), claim, strict=True):
            crossing = 0
            for i in span:
                crossing |= lines[i]
                lines[i] |= bit
            shared &= crossing
        near = []
        while shared:
            top = shared.bit_length() - 1
            near.append(self._names[top])
            shared ^= 1 << top
        return near

    def release(self, name: str) -> None:
        if claim := self._claims.pop(name, None):
            bit = self._bits[name]
            for i in claim[0]:
                self._columns[i] ^= bit
            for i in claim[1]:
                self._rows[i] ^= bit

    def _enrol(self, name: str) -> int:
        bit = self._bits[name] = 1 << len(self._names)
        self._names.append(name)
        return bit

    def _span(self, place: float, pace: float, start: float, end: float, reach: float) -> range:
        low, high = (place + pace * start, place + pace * end) if pace else (place, place)
        if pace < 0.0:
            low, high = high, low
        last = len(self._columns) - 1
        first = min(max((low - reach) / self._cell, 0), last)
        return range(int(first), int(min(max((high + reach) / self._cell, 0), last)) + 1)
