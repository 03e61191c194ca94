"""Where a ball will go if nobody interferes, and where a ray is reflected."""

from collections.abc import Mapping
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from carom.math.contact import direction
from carom.math.vector import Vec2
from carom.scene.fields import LARGEST, Item
from carom.scene.kinds.bodies import Ball
from carom.scene.kinds.geometry import Ray
from carom.sim.contacts.body import Body, body_of
from carom.sim.contacts.course import course_of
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


def forecast(state: State, name: str, *, bounces: int, seconds: float) -> Forecast:
    """The path of a ball or bouncing target for `bounces` bounces or `seconds`, if that is less.

    The work is bounded, so the path may end sooner. Events carry the timeline's times.
    """
    body = None if name in state.crushed else body_of(state.objects[name], 0.0)
    if body is None:
        return Forecast((), ())
    table = Table(course_of(state.objects.values()))
    balls = [item for item in state.objects.values() if type(item) is Ball]
    if body.solid and 1 < len(balls) <= MOST_COMPANY:
        for ball in balls:
            if ball.name != name and ball.name not in state.crushed:
                table.add(body_of(ball, 0.0) or body)
    else:
        body.solid = False
    return _follow(table, body, bounces, seconds, state.time)


def trace_ray(ray: Ray, objects: Mapping[str, Item]) -> Forecast:
    """A ray's reflections off walls and paddles as they stand. Its "times" are distances."""
    vx, vy = direction(ray.heading_deg)
    x, y = ray.position
    body = Body(name=ray.name, x=x, y=y, vx=vx, vy=vy, since=0.0, radius=0.0)
    # It runs on from its last reflection to whatever stops it.
    path = _follow(Table(course_of(objects.values(), mirrors=True)), body, ray.bounces + 1, None, 0)
    return replace(path, events=path.events[: ray.bounces])


def _follow(
    table: Table, body: Body, bounces: int, seconds: float | None, start: float
) -> Forecast:
    table.add(body)
    points = [Vec2(body.x, body.y)]
    events: list[Event] = []
    for _ in range(STEPS + STEPS_A_BOUNCE * bounces):
        if len(events) >= bounces > 0 or body.crushed:
            return Forecast(tuple(points), tuple(events))
        while table.unplanned:
            table.plan()
        end = table.time + RAY_LENGTH if seconds is None else seconds
        if table.due() > end:
            table.time = end
            break
        happened = table.step()
        if body.name in table.unplanned:
            points.append(Vec2(body.x, body.y))
            if not bounces:
                return Forecast(tuple(points), ())
            for event in happened:
                if body.name in event.objects:
                    events.append(replace(event, time=start + event.time))
    end_point = Vec2(*body.place(table.time))
    if end_point != points[-1]:
        points.append(end_point)
    # Its end recedes as time passes, by less than the eye notices on a path this long.
    return Forecast(tuple(points), tuple(events), keeps=table.time / 50)
