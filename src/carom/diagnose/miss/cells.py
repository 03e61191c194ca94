"""Many starts at once, as arrays, and what their target does tick by tick."""

from collections.abc import Iterator
from math import ceil, radians
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from carom.diagnose.miss.engagement import Engagement, motion_of
from carom.math.elementwise import Reals
from carom.math.interception import lead_time
from carom.math.steering import steer_components
from carom.math.vector import ZERO, Vec2
from carom.scene.fields import Item
from carom.scene.kinds.movers import Pursuer, Target
from carom.sim.contacts.body import bounces
from carom.sim.jobs import Job
from carom.sim.pursuit.actor import plan_until
from carom.sim.pursuit.guidance import Sight
from carom.sim.pursuit.pursuers import starting_speed
from carom.sim.pursuit.targets import flee, flight_limits, own_path
from carom.sim.pursuit.ticks import TICK, TICKS_A_SECOND

# The quadratic loses half its digits to a reach of zero; this share of a tick's travel survives.
_LEAST_REACH = 1e-6


class Cells:
    """The starts that are still undecided. Every attribute is an array with a value for each."""

    def __init__(self, x: Reals, y: Reals) -> None:
        self.index, self.x, self.y = np.arange(len(x)), x, y

    def __getattr__(self, name: str) -> Reals:
        raise AttributeError(name)

    def __setattr__(self, name: str, values: Reals) -> None:
        count = len(values if name == "index" else self.index)
        self.__dict__[name] = values if np.ndim(values) else np.full(count, values)

    def __len__(self) -> int:
        return len(self.index)

    def rows(self) -> Reals:
        """By a cell's index, where its values stand in the arrays."""
        rows = np.zeros(self.index[-1] + 1, int)
        rows[self.index] = np.arange(len(self))
        return rows

    def keep(self, wanted: Reals) -> None:
        if not wanted.all():
            self.__dict__.update({name: values[wanted] for name, values in vars(self).items()})


class Moment(NamedTuple):
    """The target at a tick. Ticks with the same `span` share a plan; None means unsteady."""

    x: float
    y: float
    vx: float
    vy: float
    span: float | None


class Quarry:
    """A target that does the same in every cell."""

    def __init__(self, track: list[Moment]) -> None:
        self.track = track
        self.ticks = len(track) - 1

    def sight(self, tick: int, cells: Cells) -> Sight:
        x, y, vx, vy, _ = self.track[tick]
        return Sight(x - cells.x, y - cells.y, vx, vy)

    def advance(self, tick: int, cells: Cells) -> tuple[Reals, Reals]:
        """Move through this tick, and say by how much. Call it before the hunters move."""
        now, then = self.track[tick : tick + 2]
        return then.x - now.x, then.y - now.y

    def span(self, tick: int) -> float | None:
        return self.track[tick].span

    def last_of_span(self, tick: int) -> int:
        """The last tick by which the target has not changed course since this one."""
        span = self.span(tick)
        changes = (k for k in range(tick, self.ticks + 1) if self.span(k) != span)
        return next(changes, self.ticks + 1) - 1


class FleeingQuarry(Quarry):
    """A target that flees from the hunter, and so runs its own way in each cell."""

    def __init__(self, target: Target, ticks: int, cells: Cells) -> None:
        self.ticks, self.limits = ticks, flight_limits(target)
        cells.target_x, cells.target_y = target.position
        cells.target_heading = target.velocity.heading

    def sight(self, tick: int, cells: Cells) -> Sight:
        speed, heading = self.limits.max_speed, cells.target_heading
        velocity = speed * np.cos(heading), speed * np.sin(heading)
        return Sight(cells.target_x - cells.x, cells.target_y - cells.y, *velocity)

    def advance(self, tick: int, cells: Cells) -> tuple[Reals, Reals]:
        speed, heading = self.limits.max_speed, cells.target_heading
        turn = flee(np, cells.x - cells.target_x, cells.y - cells.target_y, heading)
        dx, dy, cells.target_heading, _ = steer_components(
            np, heading, speed, turn, speed, self.limits, TICK
        )
        cells.target_x, cells.target_y = cells.target_x + dx, cells.target_y + dy
        return dx, dy

    def span(self, tick: int) -> float | None:
        return None


def reacts(engagement: Engagement) -> bool:
    """Whether the target's way depends on the hunter's by more than fleeing from it alone."""
    name, target = engagement.hunter.name, engagement.target
    cast = (target, *engagement.others)
    chased = any(isinstance(item, Pursuer) and item.target == name for item in cast)
    return chased or (_flees(target) and bool(engagement.others))


def quarry_of(engagement: Engagement, cells: Cells) -> Job[Quarry]:
    target, ticks = engagement.target, ceil(engagement.seconds * TICKS_A_SECOND)
    if isinstance(target, Target) and _flees(target):
        return FleeingQuarry(target, ticks, cells)
    alone = isinstance(target, Target) and not engagement.others and not bounces(target)
    track = []
    for moment in (_own_track if alone else _simulated_track)(engagement, ticks):
        track.append(moment)
        yield
    return Quarry(track)


def touch_share(x: Reals, y: Reals, dx: Reals, dy: Reals, reach: float) -> Reals:
    """After how many moves of (dx, dy) an offset of (x, y) first comes within reach."""
    reach = np.maximum(reach, _LEAST_REACH * (abs(dx) + abs(dy)))
    return lead_time(np, x, y, dx, dy, 0.0, reach)


def select(arrays: Any, wanted: Reals) -> Any:
    """Some entries of each array of a named tuple. A plain number stands for all of them."""
    return arrays._make(values[wanted] if np.ndim(values) else values for values in arrays)


def _flees(target: Item) -> bool:
    return isinstance(target, Target) and target.motion == "flee" and target.velocity != ZERO


def _own_track(engagement: Engagement, ticks: int) -> Iterator[Moment]:
    assert isinstance(engagement.target, Target)
    path, until = own_path(engagement.target, 0.0), None
    for tick in range(ticks + 1):
        time = tick / TICKS_A_SECOND
        if until is None or time >= until:
            until = plan_until(path, time)
        yield Moment(*path.at(time), until)


def _simulated_track(engagement: Engagement, ticks: int) -> Iterator[Moment]:
    name = engagement.target.name
    timeline = engagement._replace(hunter=replace(engagement.hunter, target=None)).timeline()
    before, span = None, 0
    for tick in range(ticks + 1):
        timeline.seek(tick / TICKS_A_SECOND)
        state = timeline.state()
        item = state.objects[name]
        position, velocity = motion_of(item)
        steering = isinstance(item, Pursuer) and state.pursuits[name].phase == "pursuing"
        if isinstance(item, Pursuer) and steering and not tick:
            velocity = Vec2.from_angle(radians(item.heading_deg), starting_speed(item))
        before, span = velocity, span + (velocity != before)
        yield Moment(*position, *velocity, None if steering else span)
