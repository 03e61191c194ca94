"""What the field needs of anything that it moves."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple, Self

from carom.math.vector import Vec2
from carom.scene.fields import Item
from carom.sim.pursuit.guidance import Sight
from carom.sim.pursuit.outlook import Outlook
from carom.sim.pursuit.paths import Path
from carom.sim.pursuit.ticks import tick_after, tick_from
from carom.sim.pursuit.trails import Trail
from carom.sim.state import Event
from carom.sim.twins import twin_of


class Surroundings(NamedTuple):
    paths: Mapping[str | None, Path]
    #: The components of each vector.
    vectors: Mapping[str | None, Vec2]
    #: For each name, those that are still after it.
    hunters: Mapping[str | None, Sequence[str]]
    pointer: Vec2 | None


class Actor:
    """Every attribute but a cache holds an immutable value, so a shallow copy is independent."""

    #: The name of what it is after.
    target: str | None = None
    caught_at: float | None = None
    #: When it next decides.
    until = inf
    #: When it next raises an event, as far as it can foresee.
    event_time = inf
    #: The path of its target as it last saw it.
    quarry: Path | None = None

    def __init__(self, item: Item, position: Vec2, path: Path, time: float) -> None:
        self.name, self.path, self.until = item.name, path, time
        self._keep(Trail.starting(position, time))

    def copy(self) -> Self:
        return twin_of(self)

    def take(self, path: Path) -> None:
        """Follow `path` from its start."""
        self._keep(self.trail.along(self.path, path.start))
        self.path = path

    def mark_corner(self) -> None:
        """Keep the start of its path in its trail, which would otherwise cut the corner."""
        self._keep(self.trail.with_corner(Vec2(self.path.x, self.path.y)))

    def _keep(self, trail: Trail) -> None:
        # The last one shown is in a list, which the copies on this same path share.
        self.trail, self._shown = trail, [trail]

    def trail_at(self, time: float) -> tuple[Vec2, ...]:
        # Keeping the last one shown changes no result, and spares sampling it all each frame.
        shown = self._shown[0].along(self.path, time)
        if shown.taken > Trail.starting(shown.points[0], time).taken:
            shown = self.trail.along(self.path, time)
        self._shown[0] = shown
        return (*shown.points, Vec2(*self.path.at(time)[:2]))

    def decide(self, time: float, around: Surroundings) -> None:
        """Choose a path, and set `until`."""
        self.until = inf

    def foresee(self, time: float, quarry: Path | None) -> None:
        """Set `event_time`, now that it has decided or its target has changed course."""

    def happen(self, time: float) -> Event:
        raise NotImplementedError

    def look_again(self, time: float, decided_at: float) -> None:
        """Its target has changed course: decide at the first tick at which it has not yet."""
        self.until = min(self.until, tick_from(time) if time > decided_at else tick_after(time))

    def stop(self, time: float) -> None:
        """Something has caught it."""

    def item_at(self, time: float) -> Item:
        raise NotImplementedError

    def outlook(self, time: float) -> Outlook:
        raise NotImplementedError


def sight_of(quarry: Path, time: float, x: float, y: float) -> Sight:
    tx, ty, vx, vy = quarry.at(time)
    return Sight(tx - x, ty - y, vx, vy)


def plan_until(quarry: Path, time: float) -> float | None:
    """The tick at which a plan made now runs out, or None if the target is too unsteady for one."""
    steady = quarry.steady_until(time)
    return tick_from(steady) if steady > tick_after(time) else None
