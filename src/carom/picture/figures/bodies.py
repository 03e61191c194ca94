"""Walls, paddles, balls, swarms and rays."""

from math import copysign, pi, radians

from carom.math.vector import Vec2
from carom.picture.context import Context, colour_of
from carom.picture.figure import figure
from carom.picture.numbers import degrees
from carom.picture.pen import Pen
from carom.scene.fields import Colour
from carom.scene.kinds.bodies import Ball, Paddle, Swarm, Wall
from carom.scene.kinds.geometry import Ray
from carom.scene.places import corners
from carom.sim.forecast import trace_ray
from carom.sim.state import Impact

#: Far enough for any path to leave the view, if no bounce ends it first.
FORECAST_SECONDS = 120.0
_SMALLEST_BALL = 3.0
#: In a crowd, an arrow or a path on every ball would hide the balls.
_MOST_WITH_ARROWS = 30
_NORMAL = 72.0
_ARC = 40.0


@figure.register
def _wall(wall: Wall, pen: Pen, context: Context) -> None:
    pen.capsule(wall.start, wall.end, 0, colour_of(wall))


@figure.register
def _paddle(paddle: Paddle, pen: Pen, context: Context) -> None:
    colour, pivot = colour_of(paddle), paddle.position
    pen.capsule(*paddle.ends, max(paddle.thickness / 2, pen.pixels(2)), colour)
    if paddle.length and paddle.thickness > pen.pixels(7):
        pen.dot(pivot, "paper", size=2)
    if paddle.spin_deg:
        radius = paddle.thickness / 2 + pen.pixels(20)
        start, sweep = radians(paddle.angle_deg), copysign(0.62 * pi, paddle.spin_deg)
        pen.arc(pivot, radius, start + sweep / 4, sweep * 0.8, colour, opacity=0.7)
        head = [pivot + Vec2.from_angle(start + sweep * part, radius) for part in (1.05, 1.3)]
        pen.arrow(head[0], head[1], colour, width=1, opacity=0.7)
    if any(paddle.velocity):
        tip = pivot + paddle.velocity * context.arrow_seconds
        pen.arrow(pivot, tip, colour, width=2, opacity=0.7)


@figure.register
def _ball(ball: Ball, pen: Pen, context: Context) -> None:
    colour, centre = colour_of(ball), ball.position
    radius = max(ball.radius, pen.pixels(_SMALLEST_BALL))
    crushed, selected, sparse = context.ask(_circumstances, ball.name)
    if crushed:
        for side in (-1, 1):
            arm = Vec2(1, side) * (radius + pen.pixels(4))
            pen.line(centre - arm, centre + arm, "red", width=3)
        pen.label(centre, f"{ball.name} is crushed", "red", gap=16, bold=True)
        return
    bounces = ball.predict or int(selected)
    if bounces and not context.is_concealed(ball.name):
        path = context.forecast(ball.name, bounces, FORECAST_SECONDS)
        pen.polyline(path.points, colour, dash=5, opacity=0.75)
        if path.events and (impact := path.events[0].impact):
            pen.circle(impact.centre, radius, colour, dash=3, opacity=0.9)
            _angles(pen, impact, colour, selected)
    if any(ball.velocity) and (bounces or sparse):
        pen.arrow(centre, centre + ball.velocity * context.arrow_seconds, colour, width=2)
    pen.circle(centre, radius, colour, fill=1, width=0)


@figure.register
def _swarm(swarm: Swarm, pen: Pen, context: Context) -> None:
    state, colour = context.moment, colour_of(swarm)
    context.ask(_arrangement, swarm.name)
    pen.particles(state.swarms[swarm.name].positions, swarm.radius, colour)
    if state.time == 0 or context.is_selected(swarm.name):
        pen.polygon(corners(swarm.region), colour, fill=0.05, width=1.5)


@figure.register
def _ray(ray: Ray, pen: Pen, context: Context) -> None:
    colour = colour_of(ray)
    stub = Vec2.from_angle(radians(ray.heading_deg), pen.pixels(52))
    pen.arrow(ray.position, ray.position + stub, colour)
    pen.dot(ray.position, colour, size=5)
    if not context.is_concealed(ray.name):
        path = trace_ray(ray, context.state.objects)
        pen.polyline(path.points, colour, width=2, opacity=0.8)
        if path.events and (impact := path.events[0].impact):
            _angles(pen, impact, colour, context.is_selected(ray.name))


def _angles(pen: Pen, impact: Impact, colour: Colour, worked: bool) -> None:
    """The normal at a hit, and the angles from it to the way in and the way out.

    If the hit is being `worked` out, the normal takes its short name from the formulas.
    """
    centre, normal = impact.centre, impact.normal
    tip, radius = centre + normal * pen.pixels(_NORMAL), pen.pixels(_ARC)
    pen.arrow(impact.point, tip, "ink", width=1.5, opacity=0.8)
    pen.label(tip, "n" if worked else "normal", "ink", away=normal, gap=4)
    heading = normal.heading
    for way in (-impact.incoming, impact.outgoing):
        if any(way):
            angle = normal.angle_to(way)
            pen.arc(centre, radius, heading, angle, colour, fill=0.16, opacity=0.8)
            at = centre + Vec2.from_angle(heading + angle / 2, radius)
            pen.label(at, degrees(abs(angle)), colour, away=way, gap=6, bold=True)


def _arrangement(context: Context, name: str) -> tuple[object, float]:
    return context.moment.swarms[name].stamp, context.moment.time


def _circumstances(context: Context, name: str) -> tuple[bool, bool, bool]:
    """In one question, because it is put again for every ball in every frame."""
    state = context.moment
    selected = len(context.selection) <= _MOST_WITH_ARROWS and name in context.selection
    return name in state.crushed, selected, len(state.objects) <= _MOST_WITH_ARROWS
