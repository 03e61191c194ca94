"""Which working goes with a selected object or event. Each kind registers its own."""

from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from carom.explain.bounce import impact_working
from carom.explain.expression import expression_working
from carom.explain.measures import angle_working, segment_working, vector_working
from carom.explain.pursuit import pursuit_working
from carom.explain.space import space_working
from carom.explain.working import Working
from carom.math.vector import ZERO
from carom.picture.context import Context, colour_of
from carom.picture.figures.bodies import FORECAST_SECONDS
from carom.picture.numbers import number, pair
from carom.scene.fields import Item
from carom.scene.kinds.bodies import Ball, Paddle, Wall
from carom.scene.kinds.geometry import Derived, Point, Protractor, Ray, Ruler, Vector
from carom.scene.kinds.movers import Pursuer, Target, Turret
from carom.scene.kinds.space import Space
from carom.sim.forecast import trace_ray
from carom.sim.state import Event

#: A surface looks for its next hit among this many balls: each costs a forecast in every frame.
_BALLS = 3

_EVENTS = {
    "catch": "{0} came within its catch radius of {1}",
    "fire": "{0} fired",
    "enter": "The centre of {0} entered {1}",
    "crush": "{0} was pinched, with no room left to bounce",
}


class View(NamedTuple):
    """The moment that is explained, and the world length of one pixel."""

    context: Context
    pixel: float


def explain(view: View, selected: Sequence[Item], event: Event | None = None) -> Working | None:
    """The working of the event if there is one, or else of the one selected object."""
    if event is None and len(selected) != 1:
        return None
    if view.context.concealed:
        # An answer can be read off the working of almost anything near it.
        working = Working("")
        working.step("The working is hidden", note="It would give this challenge's answer away.")
        return working
    return _event(event, view, "") if event else working_of(selected[0], view)


@singledispatch
def working_of(item: Item, view: View) -> Working | None:
    """A kind that registers nothing has no working."""
    return None


def _event(event: Event, view: View, lead: str, marked: bool = False) -> Working:
    when = f"at {number(event.time)} s"
    if event.impact:
        title = f"{lead}{' off '.join(event.objects[:2])}, {when}"
        return impact_working(title, event, event.impact, view.context, view.pixel, marked)
    working = Working(f"{event.kind.capitalize()} {when}")
    what = _EVENTS.get(event.kind, "{0}").format(*event.objects, "its target")
    working.step("", note=f"{what}, at {pair(event.position)}.")
    return working


@working_of.register
def _vector(item: Vector, view: View) -> Working:
    return vector_working(item.name, item.name, item.tail, item.components, colour_of(item))


@working_of.register
def _point(item: Point, view: View) -> Working:
    title = f"{item.name}, as seen from the origin"
    return vector_working(title, item.name, ZERO, item.position, colour_of(item))


@working_of.register
def _derived(item: Derived, view: View) -> Working:
    return expression_working(item, view.context)


@working_of.register
def _ruler(item: Ruler, view: View) -> Working:
    return segment_working(item.name, item.start, item.end, colour_of(item), wall=False)


@working_of.register
def _protractor(item: Protractor, view: View) -> Working:
    return angle_working(item.name, item.position, item.start, item.end, colour_of(item))


@working_of.register
def _space(item: Space, view: View) -> Working:
    return space_working(item)


@working_of.register
def _ball(item: Ball, view: View) -> Working:
    ahead = _ahead(item, view)
    return (
        _event(ahead[0], view, "Next: ", marked=True)
        if ahead
        else _velocity(item, view, "no hit ahead")
    )


def _ahead(ball: Ball, view: View) -> tuple[Event, ...]:
    """The very forecast that its figure draws, so that it is worked out only once."""
    return view.context.forecast(ball.name, ball.predict or 1, FORECAST_SECONDS).events


def _velocity(item: Ball | Target, view: View, why: str) -> Working:
    title, seconds = f"The velocity of {item.name} ({why})", view.context.arrow_seconds
    return vector_working(title, "v", item.position, item.velocity, colour_of(item), seconds)


@working_of.register
def _ray(item: Ray, view: View) -> Working:
    for event in trace_ray(item, view.context.moment.objects).events[:1]:
        if event.impact:
            title = f"First reflection: {' off '.join(event.objects)}"
            return impact_working(title, event, event.impact, view.context, view.pixel, marked=True)
    working = Working(item.name)
    working.step("There is no reflection", note="Aim the ray at a wall or a paddle.")
    return working


@working_of.register
def _surface(item: Wall | Paddle, view: View) -> Working:
    balls = [it for it in view.context.moment.objects.values() if isinstance(it, Ball)]
    watched = [ball for ball in balls if ball.predict] or balls
    hits = [
        (event.time, bool(ball.predict and not order), event)
        for ball in watched[:_BALLS]
        for order, event in enumerate(_ahead(ball, view))
        if event.impact and item.name in event.objects
    ]
    if hits:
        _, marked, event = min(hits, key=lambda hit: hit[0])
        return _event(event, view, "Next: ", marked)
    ends = item.ends if isinstance(item, Paddle) else (item.start, item.end)
    return segment_working(f"{item.name} (no hit in sight)", *ends, colour_of(item), wall=True)


@working_of.register
def _chaser(item: Pursuer | Turret, view: View) -> Working:
    return pursuit_working(item, view.context, view.pixel)


@working_of.register
def _target(item: Target, view: View) -> Working:
    for other in view.context.moment.objects.values():
        if isinstance(other, Pursuer | Turret) and other.target == item.name:
            return pursuit_working(other, view.context, view.pixel)
    return _velocity(item, view, "nothing chases it")
