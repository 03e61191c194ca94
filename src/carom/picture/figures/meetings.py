"""What a pursuer or a turret expects: its course, the meeting point, or why there is none."""

from math import cos, pi, sqrt
from typing import TYPE_CHECKING

from carom.math.vector import Vec2
from carom.picture.colours import Paint
from carom.picture.numbers import number
from carom.picture.pen import Pen

if TYPE_CHECKING:
    from carom.sim.pursuit.outlook import Outlook
    from carom.sim.pursuit.paths import Flight

# Radians of turn between the points of a drawn course.
_SMOOTH = 0.15
_REGION = "possible meeting points"
_REGION_POINTS = 40
# At equal speeds the region has no end; it is cut at this many times the soonest meeting.
_FARTHEST = 300


def course(flight: "Flight", start: float, end: float) -> list[tuple[float, float]]:
    """Points along a flight, close together where it turns."""
    times, began, rate = [start], flight.start, flight.limits.max_turn
    for leg in flight.legs:
        turning = min(abs(leg.turn) / rate, leg.duration) if rate else 0.0
        count = int(abs(leg.turn) / _SMOOTH) + 1
        times += [t for n in range(count + 1) if start < (t := began + turning * n / count) < end]
        began += leg.duration
    return [flight.mover_at(time)[:2] for time in (*times, end)]


def draw_meeting(
    pen: Pen, place: Vec2, outlook: "Outlook", now: float, colours: tuple[Paint, Paint]
) -> None:
    """The triangle of the hunter, its target and their meeting, in their two colours."""
    own, theirs = colours
    there, point, wait = outlook.target_position, outlook.point, outlook.time
    if there is None:
        return
    pen.line(place, there, "muted", width=1, dash=4, opacity=0.7)
    if point is None or wait is None:
        return
    way = course(outlook.flight, now, now + wait) if outlook.flight else [place, point]
    if len(way) == 2 or way[0] == way[-1]:
        pen.polygon([place, there, point], own, fill=0.07)
    pen.line(there, point, theirs, dash=5)
    pen.polyline(way, own, dash=5)
    pen.circle(point, pen.pixels(7), "green", fill=0.2, width=2, opacity=0.99)
    pen.dot(point, "green", size=2.5, opacity=0.99)
    away = point - (place + there) / 2
    pen.label(point, f"meet in {number(wait)} s", "green", away=away, gap=12, bold=True)


def draw_region(pen: Pen, place: Vec2, speed: float, reach: float, outlook: "Outlook") -> None:
    """Where they can meet, whichever way the target runs: with no reach, Apollonius's circle."""
    if outlook.target_position is None or outlook.target_velocity is None:
        return
    offset, theirs = outlook.target_position - place, outlook.target_velocity.length
    distance = offset.length
    if distance <= reach or not theirs:
        return
    if reach < pen.pixels(0.5) and not 0.99 < speed / theirs < 1.01:
        share = speed * speed / (speed * speed - theirs * theirs)
        centre, radius = (
            place + offset * share,
            distance * speed * theirs / abs(speed**2 - theirs**2),
        )
        pen.circle(centre, radius, "green", fill=0.08, width=1.2, opacity=0.6)
        outward = (offset if share <= 0 else -offset).normalized().rotated(-0.5)
        pen.label(centre + outward * radius, _REGION, "green", away=outward, gap=6)
        return
    soonest = (distance - reach) / (speed + theirs)
    spare = distance - reach if speed > theirs else distance + reach
    latest = spare / max(abs(speed - theirs), spare / (_FARTHEST * soonest))
    ahead, left, right = offset / distance, [], []
    (x, y), (c, s) = place, ahead
    for index in range(_REGION_POINTS + 1):
        # At each time they meet where two circles cross. The ends need the points closest.
        time = soonest * (latest / soonest) ** ((1 - cos(pi * index / _REGION_POINTS)) / 2)
        own, run = reach + speed * time, theirs * time
        along = (distance * distance + own * own - run * run) / (2 * distance)
        across = sqrt(max(own * own - along * along, 0.0))
        left.append((x + c * along - s * across, y + s * along + c * across))
        right.append((x + c * along + s * across, y + s * along - c * across))
    pen.polygon(left + right[::-1], "green", fill=0.08, width=1.2, opacity=0.6)
    pen.label(right[_REGION_POINTS * 2 // 5], _REGION, "green", away=-ahead, gap=6)


def draw_turning_circles(
    pen: Pen, place: Vec2, heading: float, radius: float, colour: Paint
) -> None:
    for side in (1, -1):
        centre = place + Vec2.from_angle(heading + side * pi / 2, radius)
        pen.circle(centre, radius, colour, width=1, dash=3, opacity=0.55)
