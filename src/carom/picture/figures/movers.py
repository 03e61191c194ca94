"""Targets, pursuers and turrets."""

from math import inf, radians
from typing import TYPE_CHECKING

from carom.math.arrival import braking_distance
from carom.math.vector import Vec2
from carom.picture.colours import Paint
from carom.picture.context import Context, colour_of
from carom.picture.figure import figure
from carom.picture.figures.animals import draw_animal
from carom.picture.figures.meetings import course, draw_meeting, draw_region, draw_turning_circles
from carom.picture.numbers import degrees, number
from carom.picture.pen import Pen
from carom.scene.kinds.movers import Pursuer, Target, Turret

if TYPE_CHECKING:
    from carom.sim.pursuit.outlook import Outlook

# In pixels.
_SHORTEST_BARREL = 24
_SHOT_STREAK = 14
# How far ahead the course of `steer` is drawn, once its turn is over, in seconds.
_RUN_ON = 1.5


@figure.register
def _target(target: Target, pen: Pen, context: Context) -> None:
    colour, place, velocity = colour_of(target), target.position, target.velocity
    _draw_trail(pen, context.ask(_trail, target.name), colour)
    if target.motion == "waypoints" and target.waypoints:
        stops = target.waypoints
        pen.polyline([*stops, *stops[: target.loop]], colour, width=1, dash=3, opacity=0.6)
        for stop in stops:
            pen.circle(stop, pen.pixels(3.5), colour, opacity=0.7)
    if velocity.length:
        pen.arrow(place, place + velocity * context.arrow_seconds, colour)
    if target.icon == "plain":
        pen.circle(place, pen.pixels(10), colour, fill=0.15, width=2)
    else:
        draw_animal(pen, target.icon, place, velocity, colour)
    pen.dot(place, colour, size=4.5)
    pen.label(place, target.name, colour, away=_name_side(target.icon, velocity), gap=16, bold=True)


@figure.register
def _pursuer(pursuer: Pursuer, pen: Pen, context: Context) -> None:
    colour, place, heading = colour_of(pursuer), pursuer.position, radians(pursuer.heading_deg)
    ahead, outlook = Vec2.from_angle(heading), context.ask(_outlook, pursuer.name)
    _draw_trail(pen, context.ask(_trail, pursuer.name), colour)
    if outlook is not None and not context.is_concealed(pursuer.name):
        _draw_intent(pursuer, outlook, pen, context)
    if pursuer.catch_radius > pen.pixels(5) and pursuer.guidance != "steer":
        pen.circle(place, pursuer.catch_radius, colour, fill=0.08, width=1, opacity=0.5)

    # The handle is at the top speed, so a slower pursuer shows the rest of that arrow faintly.
    second = ahead * context.arrow_seconds
    pursuing = outlook is None or outlook.phase != "caught"
    speed = pursuer.max_speed if pursuer.starts_at_full_speed and pursuing else pursuer.speed
    if speed != pursuer.max_speed:
        pen.arrow(place, place + second * pursuer.max_speed, colour, opacity=0.3)
    if speed:
        pen.arrow(place, place + second * speed, colour)
    if pursuer.icon == "plain":
        nose, wing = ahead * pen.pixels(15), ahead.perpendicular() * pen.pixels(10)
        dart = [nose, wing - nose * 0.75, nose * -0.4, -wing - nose * 0.75]
        pen.polygon([place + corner for corner in dart], colour, fill=1)
    else:
        draw_animal(pen, pursuer.icon, place, ahead, colour)
    pen.dot(place, colour, size=4.5)
    _draw_words(pursuer, outlook, _name_side(pursuer.icon, ahead), pen, context)


@figure.register
def _turret(turret: Turret, pen: Pen, context: Context) -> None:
    colour, place = colour_of(turret), turret.position
    ahead, outlook = (
        Vec2.from_angle(radians(turret.heading_deg)),
        context.ask(_outlook, turret.name),
    )
    if outlook is not None and not context.is_concealed(turret.name):
        _draw_meeting(turret, outlook, pen, context)
        _draw_turn(pen, place, ahead, outlook, colour)
    for shot in outlook.shots if outlook else ():
        streak = shot.velocity.normalized_or_zero() * pen.pixels(_SHOT_STREAK)
        pen.line(shot.position - streak, shot.position, colour, width=3, opacity=0.35)
        pen.circle(shot.position, turret.catch_radius, colour, fill=0.12, width=0)
        pen.dot(shot.position, colour, opacity=0.99)
    barrel = max(turret.muzzle, pen.pixels(_SHORTEST_BARREL))
    pen.line(place, place + ahead * barrel, colour, width=7)
    pen.dot(place, colour, size=12)
    _draw_words(turret, outlook, -ahead, pen, context)


def _outlook(context: Context, name: str) -> "Outlook | None":
    return context.moment.pursuits.get(name)


def _trail(context: Context, name: str) -> tuple[Vec2, ...]:
    return context.moment.trails.get(name, ())


def _name_side(icon: str, ahead: Vec2) -> Vec2:
    return Vec2(0, -1) if icon != "plain" or not ahead.length else -ahead


def _draw_trail(pen: Pen, trail: tuple[Vec2, ...], colour: Paint) -> None:
    if len(trail) > 2 or len(set(trail)) > 1:
        pen.polyline(trail, colour, width=2, opacity=0.4)


def _draw_intent(pursuer: Pursuer, outlook: "Outlook", pen: Pen, context: Context) -> None:
    colour, place, heading = colour_of(pursuer), pursuer.position, radians(pursuer.heading_deg)
    flight, step, now = outlook.flight, outlook.step, context.moment.time
    if step is None:
        return
    if pursuer.max_turn_deg and (pursuer.guidance == "arrive" or context.is_selected(pursuer.name)):
        speed = step.mover.speed if pursuer.max_acceleration is None else pursuer.speed
        draw_turning_circles(pen, place, heading, speed / radians(pursuer.max_turn_deg), colour)
    if pursuer.guidance == "steer":
        if outlook.target_velocity is not None:
            wanted = place + outlook.target_velocity * context.arrow_seconds
            pen.arrow(place, wanted, "green", width=2, dash=4, opacity=0.8)
        _draw_turn(pen, place, Vec2.from_angle(heading), outlook, colour)
        if flight is not None:
            turning = step.turn_time if step.turn_time < inf else 0.0
            pen.polyline(course(flight, now, now + turning + _RUN_ON), colour, dash=5)
        return
    if pursuer.show_region:
        draw_region(pen, place, pursuer.max_speed, pursuer.catch_radius, outlook)
    if pursuer.show_triangle:
        _draw_meeting(pursuer, outlook, pen, context)
    there = outlook.target_position
    if pursuer.guidance == "arrive" and pursuer.max_acceleration and there is not None:
        room = braking_distance(pursuer.speed, pursuer.min_speed, pursuer.max_acceleration)
        if room:
            pen.circle(there, room, "red", fill=0.04, width=1, dash=3, opacity=0.8)
            text = f"braking distance {number(room)}"
            side = (place - there).normalized_or_zero().rotated(0.7)
            pen.label(there + side * room, text, "red", away=side, gap=4)


def _draw_meeting(hunter: Pursuer | Turret, outlook: "Outlook", pen: Pen, context: Context) -> None:
    target = context.item(hunter.target)
    colours = colour_of(hunter), colour_of(target) if target else "muted"
    draw_meeting(pen, hunter.position, outlook, context.moment.time, colours)


def _draw_turn(pen: Pen, place: Vec2, ahead: Vec2, outlook: "Outlook", colour: Paint) -> None:
    """The angle that is still to be turned."""
    if outlook.wanted_heading is not None:
        turn, radius = ahead.angle_to(Vec2.from_angle(outlook.wanted_heading)), pen.pixels(38)
        if abs(turn) > radians(4):  # any less is a tick's worth of tracking, and would flicker
            pen.arc(place, radius, ahead.heading, turn, colour, fill=0.14, opacity=0.8)
            middle = ahead.rotated(turn / 2) * radius
            pen.label(place + middle, f"{degrees(turn)} to turn", colour, away=middle, gap=6)


def _draw_words(
    hunter: Pursuer | Turret, outlook: "Outlook | None", away: Vec2, pen: Pen, context: Context
) -> None:
    place = hunter.position
    pen.label(place, hunter.name, colour_of(hunter), away=away, gap=18, bold=True)
    if outlook is None:
        return
    if outlook.caught_at is not None:
        verb = "hit" if isinstance(hunter, Turret) else "caught"
        verb = "arrived" if getattr(hunter, "guidance", "") == "arrive" else verb
        text = f"{verb} at {number(outlook.caught_at)} s"
        pen.label(place, text, "green", away=away, gap=38, bold=True)
    elif outlook.phase == "idle":
        pen.label(place, outlook.reason, "muted", away=away, gap=38)
    elif outlook.reason and not context.is_concealed(hunter.name):
        pen.label(place, f"No interception. {outlook.reason}", "red", away=away, gap=38)
