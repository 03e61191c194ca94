"""All the targets, pursuers and turrets of a running scene.

The world calls `act` at exactly the time `due`, and `read` at any time up to it. Reading changes
nothing, and `due` does not depend on it, so the frame rate has no say in what happens.
"""

from collections.abc import Callable
from math import inf

from carom.math.vector import Vec2
from carom.scene.fields import Item
from carom.scene.kinds.geometry import Vector, Zone
from carom.scene.kinds.movers import Pursuer, Target, Turret
from carom.scene.places import Box, box_of
from carom.sim.pursuit.actor import Actor, Surroundings
from carom.sim.pursuit.crossings import Crossings
from carom.sim.pursuit.negligible import without_negligible
from carom.sim.pursuit.outlook import Outlook
from carom.sim.pursuit.paths import Path, line
from carom.sim.pursuit.pursuers import PursuerActor
from carom.sim.pursuit.readings import Readings
from carom.sim.pursuit.targets import TargetActor
from carom.sim.pursuit.turrets import TurretActor
from carom.sim.state import Event

#: The present position and velocity of an object that the world moves, or None if it has none.
Locate = Callable[[str], tuple[Vec2, Vec2] | None]


class PursuitField:
    def __init__(self) -> None:
        self.due = inf
        self._actors: dict[str, Actor] = {}
        #: Of the actors, and of whatever else one of them is after.
        self._paths: dict[str | None, Path] = {}
        self._vectors: dict[str | None, Vec2] = {}
        self._zones: dict[str, Box] = {}
        self._crossings: dict[str, Crossings] = {}
        self._pointer: Vec2 | None = None
        #: Targets that the world moves.
        self._bouncing: set[str] = set()
        #: Names of the world's objects whose paths must be asked for again.
        self._stale: dict[str, None] = {}
        self._hunters: dict[str | None, tuple[str, ...]] = {}

    def copy(self) -> "PursuitField":
        twin = PursuitField()
        for name, value in vars(self).items():
            setattr(twin, name, value.copy() if isinstance(value, dict | set) else value)
        twin._actors = {name: actor.copy() for name, actor in self._actors.items()}
        return twin

    def put(self, item: Item, time: float) -> None:
        """Take note of an object. Kinds that play no part here are ignored."""
        item = without_negligible(item)
        name, before = item.name, self._actors.get(item.name)
        self.remove(name, time)
        actor: Actor | None = None
        if isinstance(item, Target):
            actor = TargetActor(item, time, before)
            if item.motion == "bounce":
                self._bouncing.add(name)
        elif isinstance(item, Pursuer):
            actor = PursuerActor(item, time)
        elif isinstance(item, Turret):
            actor = TurretActor(item, time, before)
        elif isinstance(item, Vector):
            self._vectors[name] = item.components
        elif isinstance(item, Zone):
            self._zones[name] = box_of(item.region)
            self._look_for_zones(time)
        if actor is not None:
            self._actors[name], self._paths[name], self.due = actor, actor.path, time
            if actor.target is not None:
                self._hunters[actor.target] = (*self._hunters.get(actor.target, ()), name)
                self._alert(actor.target, time)
                self._stale[actor.target] = None

    def remove(self, name: str, time: float) -> None:
        actor = self._actors.pop(name, None)
        if actor is not None:
            self._call_off(actor)
        if self._zones.pop(name, None):
            self._look_for_zones(time)
        for known in (self._paths, self._vectors, self._crossings):
            known.pop(name, None)
        self._bouncing.discard(name)
        for hunter in self._hunters.get(name, ()):
            self._actors[hunter].until = time
        self.disturb(name, time)

    def point_at(self, position: Vec2, time: float) -> None:
        self._pointer = position
        for actor in self._actors.values():
            if isinstance(actor, TargetActor) and actor.item.motion == "pointer":
                actor.until = self.due = time

    def disturb(self, name: str, time: float) -> None:
        """One of the world's objects has changed course."""
        if self._hunters.get(name) or name in self._bouncing:
            self._stale[name], self.due = None, time

    def act(self, time: float, locate: Locate) -> list[Event]:
        actors, paths = self._actors, self._paths
        if self._stale:
            self._refresh(time, locate)
        events = self._enter_zones(time) if self._zones else []
        stirred = set()
        for actor in actors.values():
            # What was foreseen on a path that has since been replaced does not happen.
            if actor.event_time <= time and actor.quarry is paths.get(actor.target):
                events.append(self._happen(actor, time))
                stirred.add(actor)

        # Targets decide first. Then all the hunters do, before any of their new paths is
        # published, so that the order of the scene does not matter.
        around = Surroundings(paths, self._vectors, self._hunters, self._pointer)
        deciding = [actor for actor in actors.values() if actor.until <= time]
        for actor in deciding:
            if isinstance(actor, TargetActor):
                actor.decide(time, around)
                paths[actor.name] = actor.path
        for actor in deciding:
            if not isinstance(actor, TargetActor):
                actor.decide(time, around)
        stirred.update(deciding)
        for actor in stirred:
            paths[actor.name] = actor.path

        due = inf
        for actor in actors.values():
            quarry = paths.get(actor.target)
            if actor in stirred or quarry is not actor.quarry:
                actor.foresee(time, quarry)
            due = min(due, actor.until, actor.event_time)
        self.due = max(min(due, self._watch_zones(time)) if self._zones else due, time)
        return events

    def read(
        self, time: float
    ) -> tuple[dict[str, Item], Readings[Outlook], Readings[tuple[Vec2, ...]]]:
        """The objects that it moves, what each hunter is doing, and the trails."""
        items, hunters, movers = {}, {}, {}
        for name, actor in self._actors.items():
            if name not in self._bouncing:
                items[name] = actor.item_at(time)
            still = actor.copy()
            if not isinstance(actor, TurretActor):
                movers[name] = still
            if not isinstance(actor, TargetActor):
                hunters[name] = still
        outlooks = Readings(hunters, lambda actor: actor.outlook(time))
        return items, outlooks, Readings(movers, lambda actor: actor.trail_at(time))

    def _refresh(self, time: float, locate: Locate) -> None:
        for name in self._stale:
            actor = self._actors.get(name)
            if actor is not None and name not in self._bouncing:
                continue
            found = locate(name)
            if found is None:
                self._paths.pop(name, None)
                continue
            self._paths[name] = path = line(time, *found)
            if actor is not None:
                actor.take(path)
                actor.mark_corner()
        self._stale = {}

    def _happen(self, actor: Actor, time: float) -> Event:
        event = actor.happen(time)
        if actor.caught_at is not None:
            self._call_off(actor)
        if event.kind == "catch" and (caught := self._actors.get(event.objects[1])):
            caught.stop(time)
        return event

    def _call_off(self, actor: Actor) -> None:
        others = self._hunters.get(actor.target, ())
        self._hunters[actor.target] = tuple(name for name in others if name != actor.name)

    def _alert(self, name: str, time: float) -> None:
        """A fleeing target has a new threat."""
        actor = self._actors.get(name)
        if isinstance(actor, TargetActor) and actor.item.motion == "flee":
            actor.until = time

    def _look_for_zones(self, time: float) -> None:
        self._crossings = {name: Crossings(behind=c.behind) for name, c in self._crossings.items()}
        self.due = time

    def _enter_zones(self, time: float) -> list[Event]:
        events = []
        for name, crossings in self._crossings.items():
            if crossings.ahead and crossings.due <= time:
                self._crossings[name] = crossings = crossings.passing(time)
                where = Vec2(*self._paths[name].at(time)[:2])
                events += [
                    Event(time, "enter", (name, zone), where) for _, zone in crossings.behind
                ]
        return events

    def _watch_zones(self, time: float) -> float:
        due = inf
        for name, actor in self._actors.items():
            if name not in self._bouncing:
                crossings = self._crossings.get(name, Crossings())
                if crossings.path is not actor.path or crossings.until <= time:
                    crossings = crossings.along(actor.path, self._zones, time, actor.until)
                    self._crossings[name] = crossings
                due = min(due, crossings.due)
        return due
