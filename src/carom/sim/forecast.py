"""Where a ball will go if nobody interferes, and where a ray is reflected."""

from collections.abc import Iterable, Mapping
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from carom.math.contact import direction
from carom.math.vector import Vec2
from carom.scene.fields import LARGEST, Item
from carom.scene.kinds.bodies import Ball
from carom.scene.kinds.geometry import Ray
from carom.sim.contacts.body import Body, body_of
from carom.sim.contacts.course import Course, course_of
from carom.sim.contacts.table import Table
from carom.sim.state import Event, State

#: With more balls than this, a forecast leaves the others out: they would soon make it chaos.
MOST_COMPANY = 8
#: The steps that a forecast may take: this many, and `STEPS_A_BOUNCE` for each bounce asked for.
STEPS = 24
STEPS_A_BOUNCE = 4
#: How far a ray that meets nothing runs on: beyond any scene.
RAY_LENGTH = 4 * LARGEST


class Forecast(Struct, frozen=True):
    """A path of straight legs, and the bounces (or the crush) at its corners."""

    #: The start, each corner, and the end: the last bounce asked for, or where time ran out.
    points: tuple[Vec2, ...]
    events: tuple[Event, ...]
    #: For how many seconds it stays good to draw, if nothing happens.
    keeps: float = inf


class _Step(Struct):
    time: float
    #: The bodies that set off afresh, as they do so.
    turned: dict[str, Body]
    events: list[Event]


class _Run:
    """A table that is run only as far as it is read, and whose steps can be read again."""

    def __init__(self, course: Course, bodies: Iterable[Body], seconds: float | None) -> None:
        self._table, self._seconds = Table(course), seconds
        self._steps: list[_Step] = []
        for body in bodies:
            self._table.add(body.copy())

    def follow(self, body: Body, bounces: int, start: float) -> Forecast:
        name, points, time = body.name, [Vec2(body.x, body.y)], 0.0
        events: list[Event] = []
        for index in range(STEPS + STEPS_A_BOUNCE * bounces):
            if len(events) >= bounces > 0 or body.crushed:
                return Forecast(tuple(points), tuple(events))
            if index == len(self._steps) and not self._extend():
                time = self._end
                break
            step = self._steps[index]
            time = step.time
            if name in step.turned:
                body = step.turned[name]
                points.append(Vec2(body.x, body.y))
                if not bounces:
                    return Forecast(tuple(points), ())
                for event in step.events:
                    if name in event.objects:
                        events.append(replace(event, time=start + event.time))
        end_point = Vec2(*body.place(time))
        if end_point != points[-1]:
            points.append(end_point)
        # Its end recedes as time passes, by less than the eye notices on a path this long.
        return Forecast(tuple(points), tuple(events), keeps=time / 50)

    @property
    def _end(self) -> float:
        return self._table.time + RAY_LENGTH if self._seconds is None else self._seconds

    def _extend(self) -> bool:
        table = self._table
        while table.unplanned:
            table.plan()
        if table.due() > self._end:
            return False
        events = table.step()
        turned = {name: table.bodies[name].copy() for name in table.unplanned}
        self._steps.append(_Step(table.time, turned, events))
        return True


class Forecaster:
    """The forecasts from one moment. Balls that may meet share one run."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._course = course_of(state.objects.values())
        self._balls = [item for item in state.objects.values() if type(item) is Ball]
        self._shared: dict[float, _Run] = {}

    def path(self, name: str, *, bounces: int, seconds: float) -> Forecast:
        state = self.state
        body = None if name in state.crushed else body_of(state.objects[name], 0.0)
        if body is None:
            return Forecast((), ())
        if not (body.solid and 1 < len(self._balls) <= MOST_COMPANY):
            body.solid = False
            return _Run(self._course, [body], seconds).follow(body, bounces, state.time)
        if seconds not in self._shared:
            bodies = [body_of(ball, 0.0) for ball in self._balls if ball.name not in state.crushed]
            self._shared[seconds] = _Run(self._course, filter(None, bodies), seconds)
        return self._shared[seconds].follow(body, bounces, state.time)


def forecast(state: State, name: str, *, bounces: int, seconds: float) -> Forecast:
    """The path of a ball or bouncing target for `bounces` bounces or `seconds`, if that is less.

    The work is bounded, so the path may end sooner. Events carry the timeline's times.
    """
    return Forecaster(state).path(name, bounces=bounces, seconds=seconds)


def trace_ray(ray: Ray, objects: Mapping[str, Item]) -> Forecast:
    """A ray's reflections off walls and paddles as they stand. Its "times" are distances."""
    vx, vy = direction(ray.heading_deg)
    x, y = ray.position
    body = Body(name=ray.name, x=x, y=y, vx=vx, vy=vy, since=0.0, radius=0.0)
    # It runs on from its last reflection to whatever stops it.
    run = _Run(course_of(objects.values(), mirrors=True), [body], None)
    path = run.follow(body, ray.bounces + 1, 0.0)
    return replace(path, events=path.events[: ray.bounces])
