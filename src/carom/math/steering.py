"""Turning to a heading and changing speed, within limits, along the true curve."""

from math import copysign, inf, isnan
from typing import NamedTuple

from carom.math.angles import wrap_angle
from carom.math.arguments import amount, finite, finite_vector
from carom.math.elementwise import FLOATS, Functions, Reals
from carom.math.vector import Pair, Vec2

# Below this half turn, (sin x - x cos x) / x^2 loses more to cancellation than its series drops.
_SMALL_TURN = 0.05


class _Mover(NamedTuple):
    position: Vec2
    heading: float
    speed: float


class Mover(_Mover):
    """Heading is kept apart from velocity, so that stopping does not erase it."""

    __slots__ = ()

    def __new__(cls, position: Pair, heading: float = 0.0, speed: float = 0.0) -> "Mover":
        checked = finite_vector("position", position), finite("heading", heading)
        return tuple.__new__(cls, (*checked, amount("speed", speed)))

    @property
    def velocity(self) -> Vec2:
        return Vec2.from_angle(self.heading, self.speed)


class _Limits(NamedTuple):
    max_speed: float
    max_turn: float
    max_acceleration: float
    min_speed: float


class Limits(_Limits):
    """What a mover can do. `max_turn` is in radians a second; None or infinity means instantly."""

    __slots__ = ()

    def __new__(
        cls,
        max_speed: float,
        max_turn: float | None = None,
        max_acceleration: float | None = None,
        min_speed: float = 0.0,
    ) -> "Limits":
        if amount("min_speed", min_speed) > amount("max_speed", max_speed):
            raise ValueError(f"min_speed ({min_speed}) is more than max_speed ({max_speed})")
        rates = _rate("max_turn", max_turn), _rate("max_acceleration", max_acceleration)
        return tuple.__new__(cls, (float(max_speed), *rates, float(min_speed)))


def _rate(name: str, limit: float | None) -> float:
    return inf if limit is None or limit == inf else amount(name, limit)


class SteeringStep(NamedTuple):
    """The working of one call of `steer`."""

    #: The wanted heading less the present one, wrapped.
    error: float
    #: The most that it may turn in this step: `max_turn` times `dt`.
    turn_limit: float
    turn: float
    #: The wanted speed, brought between `min_speed` and `max_speed`.
    goal_speed: float
    speed_error: float
    speed_limit: float
    speed_change: float
    #: How long the whole turn and the whole change of speed take; infinite if they never end.
    turn_time: float
    speed_time: float
    mover: Mover


def steer(mover: Mover, heading: float, speed: float, limits: Limits, dt: float) -> Mover:
    """The mover after `dt`. It turns the short way, never overshoots and follows the true curve.

    So the result is the same however `dt` is split. `speed` is held within the limits.

    >>> steer(Mover((0, 0), heading=3, speed=0), -3, 0, Limits(1, max_turn=1), dt=0.1).heading
    3.1
    """
    return steering_step(mover, heading, speed, limits, dt).mover


def steering_step(
    mover: Mover, heading: float, speed: float, limits: Limits, dt: float
) -> SteeringStep:
    """`steer` with its working."""
    heading, dt = wrap_angle(finite("heading", heading)), amount("dt", dt)
    if isnan(speed):
        raise ValueError("speed must be a number, not nan")
    start = wrap_angle(mover.heading)
    goal_speed = min(max(float(speed), limits.min_speed), limits.max_speed)
    error, speed_error = wrap_angle(heading - start), goal_speed - mover.speed
    turn_limit = limits.max_turn * dt if dt else 0.0
    speed_limit = limits.max_acceleration * dt if dt else 0.0
    turn = copysign(min(abs(error), turn_limit), error)
    change = copysign(min(abs(speed_error), speed_limit), speed_error)
    dx, dy, _, _ = steer_components(FLOATS, start, mover.speed, error, goal_speed, limits, dt)
    after = Mover(
        mover.position + Vec2(dx, dy),
        heading if turn == error else wrap_angle(start + turn),
        goal_speed if change == speed_error else mover.speed + change,
    )
    return SteeringStep(
        error,
        turn_limit,
        turn,
        goal_speed,
        speed_error,
        speed_limit,
        change,
        time_to_change(error, limits.max_turn),
        time_to_change(speed_error, limits.max_acceleration),
        after,
    )


def time_to_change(change: float, rate: float) -> float:
    """How long a change takes at this rate, which may be zero or infinite."""
    if rate:
        return abs(change) / rate
    return inf if change else 0.0


def steer_components(
    xp: Functions,
    heading: Reals,
    speed: float,
    error: Reals,
    goal_speed: float,
    limits: Limits,
    dt: float,
) -> tuple[Reals, Reals, Reals, float]:
    """Turn through `error` at the full rate, then go straight: (dx, dy, heading, speed) at `dt`."""
    _, max_turn, max_acceleration, _ = limits
    if max_turn == inf:
        heading, rate, turning = heading + error, 0.0, 0.0
    elif max_turn == 0:
        rate, turning = 0.0, 0.0
    else:
        rate, turning = xp.copysign(max_turn, error), xp.minimum(abs(error) / max_turn, dt)
    ramp = time_to_change(goal_speed - speed, max_acceleration)
    dx = dy = 0.0
    if ramp:
        gain = copysign(max_acceleration, goal_speed - speed)
        goal_speed = goal_speed if ramp <= dt else speed + gain * dt
        ramp = min(ramp, dt)
        both = xp.minimum(turning, ramp)
        dx, dy = arc(xp, heading, speed, rate, gain, both)
        heading, turning, dt = heading + rate * both, turning - both, dt - ramp
        run = (speed + gain * (both + ramp) / 2) * (ramp - both)
        dx, dy = dx + run * xp.cos(heading), dy + run * xp.sin(heading)
        if not dt:
            return dx, dy, heading, goal_speed
    ax, ay = arc(xp, heading, goal_speed, rate, 0.0, turning)
    heading, run = heading + rate * turning, goal_speed * (dt - turning)
    return dx + ax + run * xp.cos(heading), dy + ay + run * xp.sin(heading), heading, goal_speed


def arc(
    xp: Functions, heading: Reals, speed: Reals, rate: Reals, gain: float, dt: Reals
) -> tuple[Reals, Reals]:
    """The displacement in `dt` while turning at `rate` and speeding up at `gain`.

    Integrated about the middle of the step, it stays accurate as `rate` goes to zero.
    """
    half = rate * dt / 2
    safe = xp.where(half == 0, 1e-100, half)
    sinc = xp.sin(safe) / safe
    c, s = xp.cos(heading + half), xp.sin(heading + half)
    along = (speed + gain * dt / 2) * dt * sinc
    if not gain:
        return along * c, along * s
    square = half * half
    series = half * (1 / 3 - square * (1 / 30 - square * (1 / 840 - square / 45360)))
    bulge = xp.where(abs(half) < _SMALL_TURN, series, (sinc - xp.cos(half)) / safe)
    across = gain * dt * dt / 2 * bulge
    return along * c - across * s, along * s + across * c
