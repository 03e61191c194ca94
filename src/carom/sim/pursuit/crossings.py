"""Foresees when movers come into zones."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from carom.scene.places import Box
from carom.sim.pursuit.paths import Path
from carom.sim.pursuit.touching import entries

# How far ahead it looks along a path that never ends, in seconds.
_HORIZON = 1.0
# In seconds: a new path that starts on the edge must not enter by it a second time.
_SAME_ENTRY = 1e-7


class Crossings(NamedTuple):
    """What one mover's path holds in store until `until`."""

    path: Path | None = None
    until: float = 0.0
    #: Times and names of zones, in order.
    ahead: tuple[tuple[float, str], ...] = ()
    #: The entries of the last moment that had any.
    behind: tuple[tuple[float, str], ...] = ()

    @property
    def due(self) -> float:
        return self.ahead[0][0] if self.ahead else self.until

    def along(self, path: Path, zones: Mapping[str, Box], time: float, until: float) -> "Crossings":
        """Looks ahead again. `until` is when the path may next be replaced."""
        if not path.top_speed:
            return Crossings(path, inf, (), self.behind)
        until = min(until, time + _HORIZON)
        ahead = sorted(
            (when, name)
            for name, box in zones.items()
            for when in entries(path, box, time, until)
            if not any(name == zone and when - then < _SAME_ENTRY for then, zone in self.behind)
        )
        return Crossings(path, until, tuple(ahead), self.behind)

    def passing(self, time: float) -> "Crossings":
        """With the entries up to `time` moved from `ahead` to `behind`."""
        count = sum(when <= time for when, _ in self.ahead)
        return self._replace(ahead=self.ahead[count:], behind=self.ahead[:count])
