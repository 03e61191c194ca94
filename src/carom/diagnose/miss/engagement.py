"""One pursuer or turret, with only as much of its scene as has a say in whether it hits."""

from collections.abc import Mapping
from math import ceil, inf
from typing import Any, NamedTuple

from msgspec.structs import replace

from carom.math.vector import ZERO, Vec2
from carom.scene.document import Scene
from carom.scene.fields import Item
from carom.scene.kinds.bodies import Paddle, Wall
from carom.scene.kinds.movers import Pursuer, Target, Turret
from carom.scene.places import moved, velocity_of
from carom.sim.contacts.body import bounces
from carom.sim.jobs import Job
from carom.sim.pursuit.negligible import without_negligible
from carom.sim.timeline import Timeline

Hunter = Pursuer | Turret

# The seconds of flight simulated between two yields.
_SLICE = 0.25


def hunters_of(scene: Scene) -> list[Hunter]:
    """The pursuers and turrets that are out to hit something."""
    hunters = [item for item in scene.objects if isinstance(item, Hunter)]
    return [hunter for hunter in hunters if getattr(hunter, "guidance", "") != "steer"]


class Engagement(NamedTuple):
    hunter: Hunter
    target: Item
    #: Whatever else moves the target: walls that it bounces off, what it chases or flees.
    others: tuple[Item, ...]
    #: How long the hunter has.
    seconds: float

    @classmethod
    def within(cls, scene: Scene, hunter: Hunter, seconds: float) -> "Engagement | None":
        """None if the hunter has no target, or one with no position."""
        items = scene.by_name()
        target = items.get(hunter.target or "")
        if target is None or target is hunter or not hasattr(target, "position"):
            return None
        rest, cast = {name: item for name, item in items.items() if item is not target}, [target]
        del rest[hunter.name]
        for item in cast:
            cast += [rest.pop(other.name) for other in _influences(item, rest)]
        return cls(without_negligible(hunter), without_negligible(target), tuple(cast[1:]), seconds)

    @property
    def target_position(self) -> Vec2:
        return motion_of(self.target)[0]

    @property
    def movable_target(self) -> bool:
        """Whether the target does the same wherever it starts."""
        return not self.others and not isinstance(self.target, Pursuer)

    def timeline(self) -> Timeline:
        return Timeline(Scene(objects=(self.target, *self.others, self.hunter)))

    def with_fields(self, fields: Mapping[str, Any]) -> "Engagement":
        """With these fields of the hunter changed."""
        return self._replace(hunter=replace(self.hunter, **fields))

    def with_target_at(self, position: Vec2) -> "Engagement":
        fields = moved(self.target, position - self.target_position)
        return self._replace(target=replace(self.target, **fields))

    def catch_time(self) -> Job[float]:
        """When the simulation's hunter first hits; infinite if not in the time that it has."""
        timeline = self.timeline()
        for index in range(ceil(self.seconds / _SLICE)):
            for event in timeline.run(min((index + 1) * _SLICE, self.seconds)):
                if event.kind == "catch" and event.objects[0] == self.hunter.name:
                    return event.time
            yield
        return inf


def motion_of(item: Item) -> tuple[Vec2, Vec2]:
    """The position and velocity of anything that can be a target."""
    return getattr(item, "position", ZERO), velocity_of(item)


def _influences(item: Item, items: Mapping[str, Item]) -> list[Item]:
    found = []
    if isinstance(item, Pursuer) and item.target is not None and item.target in items:
        found.append(items[item.target])
    if isinstance(item, Target) and (item.motion == "flee" or item.stop_when_caught):
        found += [o for o in items.values() if isinstance(o, Hunter) and o.target == item.name]
    if bounces(item):
        found += [o for o in items.values() if isinstance(o, Wall | Paddle) or bounces(o)]
    return found
