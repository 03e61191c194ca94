"""The rules that the physics knows nothing of: serves, and the pace of a rally."""

from math import copysign, radians, sin

from carom import Vec2
from carom.play.pong.court import TICKS, Court
from carom.play.pong.record import Moment

#: Seconds between a goal and the next serve.
SERVE_PAUSE = 1.0
#: A ball that no paddle has touched for this many crossings' time is stuck, and is served again.
_MOST_CROSSINGS = 5
_SERVE_ANGLES = radians(8), radians(30)
#: A steeper ball would spend its time between the walls, and not cross the court.
STEEPEST = radians(55)
#: The least speed grows by this part of the serve's with each stroke, up to a top multiple of it.
_QUICKENING, _TOP_PACE = 0.06, 2.0
#: A swung paddle may send the ball up to this many times as fast as the least speed.
_SMASH = 1.4
FASTEST = _TOP_PACE * _SMASH
#: Restoring a speed or an angle leaves it off by rounding, which must not call for another.
_SLACK = 1e-9


def scatter(seed: float) -> float:
    """A number from -1 to 1 that looks random, but is the same each time that a match replays."""
    return 2 * (sin(round(seed * TICKS) + 1) * 1e4 % 1) - 1


def serve(court: Court, towards: float, time: float) -> Vec2:
    """The velocity of a serve to the side where x has the sign of `towards`."""
    luck = scatter(time)
    least, most = _SERVE_ANGLES
    angle = copysign(least + abs(luck) * (most - least), luck)
    x, y = Vec2.from_angle(angle, court.ball.velocity.length)
    return Vec2(copysign(x, towards), y)


def patience(court: Court) -> float:
    """The seconds without a stroke after which a rally has stalled."""
    return SERVE_PAUSE + _MOST_CROSSINGS * (court.high.x - court.low.x) / court.ball.velocity.length


def paced(court: Court, velocity: Vec2, moment: Moment, just_struck: bool) -> Vec2:
    """The nearest velocity that keeps the rally going: the very same object if it does."""
    least = court.ball.velocity.length * min(1 + _QUICKENING * moment.rally, _TOP_PACE)
    speed = min(max(velocity.length, least), least * _SMASH)
    towards = copysign(1, velocity.x)
    if just_struck and moment.side is not None and moment.event and moment.event.impact:
        forward = court.sides[moment.side].forward
        # A ball met with the face of a paddle is never an own goal, however the paddle is tilted.
        if moment.event.impact.normal.x * forward > 0.5:
            towards = forward
    slope = Vec2(velocity.x * towards, velocity.y).heading_or(0.0)
    allowed = min(max(slope, -STEEPEST), STEEPEST)
    if abs(slope - allowed) < _SLACK and abs(speed - velocity.length) < _SLACK * speed:
        return velocity
    x, y = Vec2.from_angle(allowed, speed)
    return Vec2(x * towards, y)
