"""A running scene at one moment: its balls, swarms and pursuits, kept in step.

The steps that a world takes depend on the scene and the input alone. Reading it, or stopping it
between two steps, changes nothing, so the state at a time is the same however it was reached.
"""

from collections.abc import Iterable, Sequence
from math import inf
from typing import TYPE_CHECKING

from carom.math.vector import ZERO, Vec2
from carom.scene.fields import Item
from carom.scene.kinds.bodies import Paddle, Swarm, Wall
from carom.scene.kinds.geometry import Vector, Zone
from carom.scene.kinds.movers import Pursuer, Target, Turret
from carom.scene.places import box_of
from carom.sim.contacts.body import body_of
from carom.sim.contacts.course import course_of
from carom.sim.contacts.surface import Surface, surface_of, sweep
from carom.sim.contacts.table import Table
from carom.sim.contacts.tolerances import INSTANT
from carom.sim.inputs import Input, PointAt, Put, Remove
from carom.sim.state import Event, State
from carom.sim.twins import twin_of

if TYPE_CHECKING:
    from carom.sim.pursuit.field import PursuitField
    from carom.sim.swarm.cloud import Cloud

MOVERS = (Target, Pursuer, Turret)
PURSUIT_READS = (*MOVERS, Zone, Vector)

#: Surfaces that start afresh, by name. None stands for one that goes.
NewSurfaces = dict[str, Surface | None]


class World:
    def __init__(self, items: Iterable[Item]) -> None:
        self.time = 0.0
        #: Each object as it was last put.
        self.items = {item.name: item for item in items}
        #: How many inputs it has taken and how many events it has raised.
        self.inputs = self.events = 0
        #: A count of the work done, in units of about one bounce of a ball.
        self.work = 0.0
        # Made when first needed: a drag at time 0 makes a world for each frame, and never runs it.
        self._table: Table | None = None
        self._clouds: dict[str, Cloud] = {}
        self._pursuit: PursuitField | None = None
        self._pursuit_work = 1.0
        self._sweeps: dict[str, float] = {}
        kinds = set(map(type, self.items.values()))
        if not kinds.isdisjoint(MOVERS):
            self._start_pursuit()
        if Swarm in kinds:
            for item in self.items.values():
                if isinstance(item, Swarm):
                    self._release(item)

    def copy(self, *, worked: bool = False) -> "World":
        """With `worked`, it keeps the bounces worked out for swarms: quicker to run, but larger."""
        twin = twin_of(self)
        twin.items, twin._sweeps = self.items.copy(), self._sweeps.copy()
        twin._table = self._table and self._table.copy()
        twin._clouds = {name: cloud.copy(worked=worked) for name, cloud in self._clouds.items()}
        twin._pursuit = None if self._pursuit is None else self._pursuit.copy()
        return twin

    @property
    def table(self) -> Table:
        if self._table is None:
            table = self._table = Table(course_of(self.items.values()))
            table.zones = {n: box_of(z.region) for n, z in self.items.items() if type(z) is Zone}
            for name in sorted(self.items):
                if body := body_of(self.items[name], 0.0):
                    table.add(body)
        return self._table

    @property
    def sweeping(self) -> bool:
        return bool(self._sweeps)

    def step(self, until: float) -> list[Event] | None:
        """Do one small piece of the work up to `until`. With none left, be there and say None."""
        pursuit = self._pursuit
        pursuit_due = inf if pursuit is None else pursuit.due
        # Time 0 is the scene as it is written: even a contact at once waits for time to move.
        if pursuit_due > 0.0 and until > 0.0:
            events = self._step_bodies(min(until, pursuit_due))
            if events is not None:
                self.events += len(events)
                return events
        if pursuit is None or pursuit_due > until:
            self.time = until
            return None
        self.time = max(self.time, pursuit_due)
        events = pursuit.act(self.time, self.locate)
        for event in events:
            if event.kind == "catch":
                self._catch(event.objects[1])
        self.work += self._pursuit_work
        self.events += len(events)
        return events

    def _step_bodies(self, until: float) -> list[Event] | None:
        table = self.table
        if table.unplanned:
            self.work += table.plan()
            return []
        due = table.due()
        sweep_end, swept = min(((t, n) for n, t in self._sweeps.items()), default=(inf, ""))
        if self._clouds and (events := self._step_clouds(min(due, sweep_end, until))) is not None:
            return events
        if sweep_end < due and sweep_end <= until:
            self.time = table.time = sweep_end
            self._set_surfaces({swept: surface_of(table.course.surfaces[swept].item, sweep_end)})
            return []
        if due > until:
            return None
        self.time = due
        events = table.step()
        if self._pursuit is not None:
            for body in table.struck:
                self._pursuit.disturb(body.name, due)
        return events

    def _step_clouds(self, until: float) -> list[Event] | None:
        """A swarm's next step, if it has one up to `until`."""
        first, due = None, inf
        for cloud in self._clouds.values():
            # A window is not worked out until time must enter it: an input may yet void it.
            if cloud.unplanned and cloud.since < until:
                self.work += cloud.plan()
                return []
            if cloud.due < due:
                first, due = cloud, cloud.due
        if first is None or due > until:
            return None
        self.time = due
        return first.step()

    def apply(self, changes: Sequence[Input]) -> None:
        """Take inputs of the present time, all at once."""
        self.inputs += len(changes)
        self.work += len(changes)
        self.table.time = self.time
        surfaces: NewSurfaces = {}
        for change in changes:
            if isinstance(change, Put):
                self._put(change.item, change.over, surfaces)
            elif isinstance(change, Remove) and change.name in self.items:
                self._withdraw(change.name, surfaces)
                del self.items[change.name]
            elif isinstance(change, PointAt) and self._pursuit is not None:
                self._pursuit.point_at(change.position, self.time)
        if surfaces:
            self._set_surfaces(surfaces)
        # Swarms come last, for their particles are placed clear of the surfaces.
        for item in (change.item for change in changes if isinstance(change, Put)):
            if isinstance(item, Swarm) and self.items.get(item.name) is item:
                self._release(item)

    def locate(self, name: str) -> tuple[Vec2, Vec2] | None:
        """The present position and velocity of an object that no pursuit moves."""
        item, table = self.items.get(name), self._table
        if table is not None:
            if body := table.bodies.get(name):
                return Vec2(*body.place(self.time)), Vec2(body.vx, body.vy)
            if isinstance(item, Paddle):
                surface = table.course.surfaces[name]
                return Vec2(*surface.pose(self.time)[:2]), Vec2(surface.vx, surface.vy)
        position = getattr(item, "position", None)
        return None if position is None else (position, getattr(item, "velocity", ZERO))

    def state(self) -> State:
        time, table = self.time, self._table
        objects = self.items.copy()
        moved, pursuits, trails = (
            ({}, {}, {}) if self._pursuit is None else self._pursuit.read(time)
        )
        objects.update(moved)
        crushed = []
        if table is not None:
            for name, body in table.bodies.items():
                objects[name] = body.item_at(self.items[name], time)
                if body.crushed:
                    crushed.append(name)
            for name, surface in table.course.surfaces.items():
                if surface.pace or surface.spin_deg:
                    objects[name] = surface.item_at(time)
        return State(
            time=time,
            objects=objects,
            swarms={name: cloud.read(time) for name, cloud in self._clouds.items()},
            pursuits=pursuits,
            trails=trails,
            crushed=frozenset(crushed),
        )

    def _put(self, item: Item, over: float, surfaces: NewSurfaces) -> None:
        name, time, table = item.name, self.time, self.table
        old = self.items.get(name)
        if old is not None and type(old) is not type(item):
            self._withdraw(name, surfaces)
        self.items[name] = item
        if name in table.bodies:
            table.remove(name)
        if body := body_of(item, time):
            table.add(body)
        elif isinstance(item, Paddle) and isinstance(old, Paddle) and over >= INSTANT:
            start = (surfaces.get(name) or table.course.surfaces[name]).item_at(time)
            assert isinstance(start, Paddle)
            surfaces[name] = sweep(start, item, time, time + over)
        elif isinstance(item, Wall | Paddle):
            surfaces[name] = surface_of(item, time)
        elif isinstance(item, Zone):
            table.set_zone(name, box_of(item.region))
        if self._pursuit is not None:
            if isinstance(item, PURSUIT_READS):
                self._pursuit.put(item, time)
            self._pursuit.disturb(name, time)
        elif isinstance(item, MOVERS):
            self._start_pursuit()

    def _withdraw(self, name: str, surfaces: NewSurfaces) -> None:
        table = self.table
        if name in table.bodies:
            table.remove(name)
        elif isinstance(self.items[name], Wall | Paddle):
            surfaces[name] = None
        elif name in table.zones:
            table.set_zone(name, None)
        self._clouds.pop(name, None)
        if self._pursuit is not None:
            self._pursuit.remove(name, self.time)

    def _set_surfaces(self, surfaces: NewSurfaces) -> None:
        table = self.table
        for name, surface in surfaces.items():
            self._sweeps.pop(name, None)
            if surface is not None and surface.until < inf:
                self._sweeps[name] = surface.until
            if self._pursuit is not None:
                self._pursuit.disturb(name, self.time)
        table.set_course(table.course.changed(surfaces), surfaces)
        for cloud in self._clouds.values():
            cloud.set_course(table.course, self.time)

    def _catch(self, name: str) -> None:
        item = self.items.get(name)
        if isinstance(item, Target) and item.motion == "bounce" and item.stop_when_caught:
            assert self._pursuit is not None
            if (body := self.table.bodies[name]).vx or body.vy:
                self.table.time = self.time
                self.table.stop(name)
                self._pursuit.disturb(name, self.time)

    def _start_pursuit(self) -> None:
        from carom.sim.pursuit.field import PursuitField

        self._pursuit = PursuitField()
        self._pursuit_work += sum(isinstance(item, MOVERS) for item in self.items.values()) / 2
        for item in self.items.values():
            if isinstance(item, PURSUIT_READS):
                self._pursuit.put(item, self.time)

    def _release(self, swarm: Swarm) -> None:
        from carom.sim.swarm.cloud import Cloud  # Only a scene with a swarm loads NumPy.

        self._clouds[swarm.name] = Cloud(swarm, self.table.course, self.time)
