"""Everything that the tool finds out about one engagement, a few milliseconds at a time."""

from math import inf
from time import perf_counter

from carom.diagnose.miss.engagement import Engagement
from carom.diagnose.miss.hitmap import HitMap
from carom.diagnose.miss.record import Record, record
from carom.diagnose.miss.tuning import Remedy, remedies
from carom.diagnose.miss.verdict import Verdict, judge
from carom.math.vector import ZERO, Vec2
from carom.sim.jobs import Job, work_until

# A new map stays behind the old one for this many slices of work, so that a drag does not flicker.
_PATIENCE = 10


class Inquiry:
    """Call `ask` whenever anything may have changed: only what depends on it is done again."""

    def __init__(self) -> None:
        self.engagement: Engagement | None = None
        self.flight: Record | None = None
        self.verdict: Verdict | None = None
        self.remedies: list[Remedy] = []
        #: The map to show, which may be the last one while the next has hardly begun.
        self.map: HitMap | None = None
        self._next_map: HitMap | None = None
        self._map_key: object = None
        self._slices = 0
        #: In order of urgency.
        self._jobs: dict[str, Job[None] | None] = dict.fromkeys(("verdict", "map", "remedies"))

    def busy_with(self, job: str) -> bool:
        return self._jobs[job] is not None

    @property
    def busy(self) -> bool:
        return any(self._jobs.values())

    def ask(self, engagement: Engagement, region: tuple[Vec2, Vec2], moves_target: bool) -> None:
        if engagement != self.engagement:
            self.engagement, self.remedies = engagement, []
            self._jobs.update(verdict=self._judge(engagement), remedies=self._tune(engagement))
        # Where the one that the map moves starts from has no say in the map.
        if moves_target:
            engagement = engagement.with_target_at(ZERO)
        else:
            engagement = engagement.with_fields({"position": ZERO})
        if (engagement, region, moves_target) != self._map_key:
            self._map_key, self._slices = (engagement, region, moves_target), 0
            self._next_map = HitMap(engagement, region, moves_target=moves_target)
            self._jobs["map"] = self._next_map.fill()

    def work(self, budget: float) -> None:
        """Go on for about `budget` seconds."""
        deadline = perf_counter() + budget
        for name, job in self._jobs.items():
            if job is not None and work_until(deadline, job):
                break
            self._jobs[name] = None
        self._slices += 1
        if self.map is None or self._slices > _PATIENCE or not self.busy_with("map"):
            self.map = self._next_map

    def _judge(self, engagement: Engagement) -> Job[None]:
        flight = yield from record(engagement)
        self.verdict, self.flight = (yield from judge(engagement, flight)), flight

    def _tune(self, engagement: Engagement) -> Job[None]:
        assert self.flight is not None  # the verdict is more urgent, so it is done
        for job in remedies(engagement, hits=self.flight.catch_time < inf):
            self.remedies = [*self.remedies, (yield from job)]
