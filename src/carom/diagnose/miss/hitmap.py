"""For each start in a region, whether the hunter hits, and when."""

from math import inf, sqrt

import numpy as np

from carom.diagnose.miss.battery import fire
from carom.diagnose.miss.cells import Cells, quarry_of, reacts
from carom.diagnose.miss.engagement import Engagement
from carom.diagnose.miss.fleet import fly
from carom.math.elementwise import Reals
from carom.math.vector import Vec2
from carom.scene.kinds.movers import Turret
from carom.sim.jobs import Job

#: As many as 100 by 60.
CELLS = 6000
#: Where each start takes a simulation of its own.
SLOW_CELLS = 400

#: From the soonest hits to the latest: the lightness falls evenly, so the order needs no hue.
BANDS = ((250, 230, 70), (140, 210, 90), (45, 175, 135), (45, 125, 160), (85, 70, 165))
MISS = (225, 70, 55)
#: Out of 255. A miss is striped, with these two opacities.
HIT_OPACITY, MISS_OPACITIES = 100, (22, 80)


def one_by_one(engagement: Engagement) -> bool:
    """Whether arrays cannot fly this engagement."""
    return reacts(engagement) or getattr(engagement.hunter, "guidance", "") == "arrive"


class HitMap:
    """Each cell's centre is a start of the target or, without `moves_target`, of the hunter."""

    def __init__(
        self,
        engagement: Engagement,
        region: tuple[Vec2, Vec2],
        *,
        moves_target: bool,
        shape: tuple[int, int] | None = None,
    ) -> None:
        self.engagement, self.region, self.moves_target = engagement, region, moves_target
        width, height = region[1] - region[0]
        count = SLOW_CELLS if one_by_one(engagement) else CELLS
        columns = min(max(round(sqrt(count * width / height)), 1), count)
        self.columns, self.rows = shape or (columns, round(count / columns))
        #: By rows from the top; infinite for a miss, and for a cell that is not yet decided.
        self.times = np.full(self.columns * self.rows, inf)
        self.decided = np.zeros(len(self.times), bool)
        self.done = False

    def start_of(self, cell: int) -> Vec2:
        return Vec2(*self._centres(cell))

    def cell_at(self, point: Vec2) -> int | None:
        (left, bottom), (right, top) = self.region
        across, down = (point.x - left) / (right - left), (top - point.y) / (top - bottom)
        if not (0 <= across < 1 and 0 <= down < 1):
            return None
        return int(down * self.rows) * self.columns + int(across * self.columns)

    def engagement_from(self, cell: int) -> Engagement:
        if self.moves_target:
            return self.engagement.with_target_at(self.start_of(cell))
        return self.engagement.with_fields({"position": self.start_of(cell)})

    def fill(self) -> Job[None]:
        engagement, hunter, times = self.engagement, self.engagement.hunter, self.times
        if one_by_one(engagement):
            for cell in range(len(times)):
                times[cell] = yield from self.engagement_from(cell).catch_time()
                self.decided[cell] = True
                yield
        else:
            x, y = self._centres(np.arange(len(times)))
            if self.moves_target:  # the same as moving the hunter the other way
                origin = hunter.position + engagement.target_position
                x, y = origin.x - x, origin.y - y
            cells = Cells(x, y)
            quarry = yield from quarry_of(engagement, cells)
            if isinstance(hunter, Turret):
                yield from fire(hunter, quarry, cells, times)
            else:
                yield from fly(hunter, quarry, cells, times)
            times[times > engagement.seconds] = inf
        self.decided[:], self.done = True, True

    @property
    def share_hit(self) -> float:
        return float(np.mean(self.times < inf))

    def rgba(self) -> bytes:
        """The cells' colours. One that is not yet decided is clear."""
        seconds, hit = self.engagement.seconds, self.times < inf
        bands = np.minimum(np.minimum(self.times / seconds, 1) * len(BANDS), len(BANDS) - 1)
        row, column = np.divmod(np.arange(len(hit)), self.columns)
        misses = np.where(self.decided, len(BANDS) + ((row + column) % 4 == 0), len(BANDS) + 2)
        colours = [(*band, HIT_OPACITY) for band in BANDS]
        colours += [(*MISS, opacity) for opacity in (*MISS_OPACITIES, 0)]
        return np.array(colours, np.uint8)[np.where(hit, bands.astype(int), misses)].tobytes()

    def _centres(self, cell: Reals) -> tuple[Reals, Reals]:
        (left, bottom), (right, top) = self.region
        across, down = (
            (cell % self.columns + 0.5) / self.columns,
            (cell // self.columns + 0.5) / self.rows,
        )
        return left + (right - left) * across, top - (top - bottom) * down
