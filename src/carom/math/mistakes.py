"""The wrong formulas that tutorials print and games ship, so that Carom can name them.

Nothing here is fit for a game. `MISTAKES` lists them under the operation that they get wrong.
"""

from collections.abc import Callable, Iterator
from math import acos, copysign, nan, sqrt
from typing import Any, NamedTuple

from carom.math.reflection import bounce, mirror
from carom.math.vector import ZERO, Vec2


class Mistake(NamedTuple):
    title: str
    explanation: str
    #: The ways it is commonly written. Each takes the arguments of the right operation.
    formulas: tuple[Callable[..., Any], ...] = ()

    def answers(self, *arguments: Any, **options: Any) -> Iterator[Any]:
        """What each formula gives: NaN where it divides by zero or leaves the real numbers.

        >>> next(NOT_UNIT.answers(Vec2(3, -4), Vec2(0, 2)))
        Vec2(x=3.0, y=28.0)
        """
        for formula in self.formulas:
            try:
                yield formula(*arguments, **options)
            except (ArithmeticError, ValueError):
                yield nan


def _mistake(title: str, explanation: str, *formulas: Callable[..., Any]) -> Mistake:
    return Mistake(title, explanation, formulas)


def _each(a: Vec2, b: Vec2) -> Vec2:
    return Vec2(a.x * b.x, a.y * b.y)


def _mirror_each(vector: Vec2, along: Vec2) -> Vec2:
    return 2 * _each(vector, along.normalized()) - vector


def _bouncing(reflect: Callable[[Vec2, Vec2], Vec2]) -> Callable[..., Vec2]:
    """`bounce`, right about moving surfaces and restitution, built on a wrong reflection."""

    def formula(
        velocity: Vec2, normal: Vec2, surface_velocity: Vec2 = ZERO, restitution: float = 1.0
    ) -> Vec2:
        relative = velocity - surface_velocity
        return relative.lerp(reflect(relative, normal), (1 + restitution) / 2) + surface_velocity

    return formula


def _dragging(taken: int, returned: int) -> Callable[..., Vec2]:
    """`bounce` with the surface's velocity taken off before, and put back after, so many times."""
    return lambda velocity, normal, surface_velocity=ZERO, restitution=1.0: (
        bounce(velocity - taken * surface_velocity, normal, restitution=restitution)
        + returned * surface_velocity
    )


def _damping(damp: Callable[[Vec2, float], Vec2]) -> Callable[..., Vec2]:
    return lambda velocity, normal, surface_velocity=ZERO, restitution=1.0: (
        damp(bounce(velocity - surface_velocity, normal), restitution) + surface_velocity
    )


def _clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


def _textbook(offset: Vec2, speed: float, velocity: Vec2, radius: float) -> list[float]:
    """The roots of the interception's quadratic by the school formula, earliest first."""
    a = velocity.dot(velocity) - speed**2
    b = 2 * (offset.dot(velocity) - speed * radius)
    root = sqrt(b * b - 4 * a * (offset.dot(offset) - radius**2))
    return sorted([(-b - root) / (2 * a), (-b + root) / (2 * a)])


def _intercepting(pick: Callable[[list[float]], float | None], sign: int = 1) -> Callable[..., Any]:
    return lambda pursuer, speed, target, target_velocity, radius=0.0: pick(
        _textbook(sign * (target - pursuer), speed, target_velocity, radius)
    )


def _first_ahead(roots: list[float]) -> float | None:
    return next((root for root in roots if root >= 0), None)


COMPONENT_DOT = _mistake(
    "Component-wise “dot”",
    "A dot product is one number, x·x + y·y; multiplying component by component leaves a vector.",
    _each,
)
COMPONENT_MIRROR = COMPONENT_DOT._replace(
    formulas=(
        _mirror_each,
        lambda vector, along: 2 * _each(_each(vector, u := along.normalized()), u) - vector,
    )
)
COMPONENT_BOUNCE = COMPONENT_DOT._replace(
    formulas=(
        _bouncing(lambda v, n: -_mirror_each(v, n)),
        _bouncing(lambda v, n: v - 2 * _each(_each(v, u := n.normalized()), u)),
        _bouncing(_mirror_each),
        _bouncing(lambda v, n: 2 * _each(_each(v, u := n.normalized()), u) - v),
        _bouncing(lambda v, n: _mirror_each(v, n.perpendicular())),
        _bouncing(lambda v, n: _mirror_each(v, -n.perpendicular())),
    )
)
SURFACE_FOR_NORMAL = _mistake(
    "Normal and surface direction confused",
    "The part along the surface was reversed; a bounce reverses the part along the normal, "
    "v − 2(v·n)n.",
    _bouncing(mirror),
)
NORMAL_FOR_SURFACE = _mistake(
    SURFACE_FOR_NORMAL.title,
    "The part along the line was reversed; a mirror keeps that part and reverses the rest.",
    bounce,
)
NOT_UNIT = _mistake(
    "Normal that is not a unit vector",
    "v − 2(v·n)n needs n of length 1: normalise it first, or divide by n·n.",
    _bouncing(lambda v, n: v - 2 * v.dot(n) * n),
    _bouncing(lambda v, n: v - 2 * v.dot(n) * n.normalized()),
    _bouncing(lambda v, n: 2 * v.dot(n) * n - v),
)
NOT_UNIT_MIRROR = _mistake(
    "Direction that is not a unit vector",
    "(v·u)u is the part along u only if u has length 1: normalise it first, or divide by u·u.",
    lambda vector, along: 2 * vector.dot(along) * along - vector,
)
NOT_UNIT_PROJECTION = NOT_UNIT_MIRROR._replace(
    formulas=(
        lambda vector, onto: vector.dot(onto) * onto,
        lambda vector, onto: vector.dot(onto) * onto.normalized(),
    )
)
STILL_SURFACE = _mistake(
    "Moving surface treated as still",
    "Take the surface's velocity off, bounce what is left, then add the surface's velocity back.",
    *(_dragging(taken, returned) for taken, returned in ((0, 0), (0, 1), (1, 0))),
)
HALF_BOUNCE = _mistake(
    "Missing factor of 2",
    "Taking the normal part off once leaves a slide along the surface; a bounce takes it twice.",
    _bouncing(lambda v, n: v - v.project(n)),
)
SENT_BACK = _mistake(
    "Whole velocity reversed",
    "Only the part along the normal reverses; the part along the surface carries on.",
    _bouncing(lambda v, n: -v),
)
WRONG_RESTITUTION = _mistake(
    "Restitution misapplied",
    "Restitution e scales the normal part only: v − (1 + e)(v·n)n.",
    _damping(lambda bounced, restitution: bounced * restitution),
    _damping(lambda bounced, restitution: bounced),
)

_UNWRAPPED = "Wrap the difference of two headings into ±180°, or the turn goes the long way round."
UNWRAPPED_ANGLE = _mistake("Unwrapped turn", _UNWRAPPED, lambda a, b: b.heading - a.heading)
ARC_COSINE = _mistake(
    "Angle from acos",
    "acos loses the sign and small angles, and rounding can make it NaN; use atan2(cross, dot).",
    lambda a, b: acos(a.dot(b) / (a.length * b.length)),
)
OVERSHOOT = _mistake(
    "Overshoot",
    "A whole step was taken when less was needed: step by the smaller of the limit and the gap.",
    lambda start, point, step: start + (point - start).normalized() * step,
)

# These change one number, a heading or a speed: (value, wanted, limit, dt) -> value.
UNWRAPPED_TURN = UNWRAPPED_ANGLE._replace(
    formulas=(
        lambda value, wanted, limit, dt: value + _clamp(wanted - value, limit * dt),
        lambda value, wanted, limit, dt: value + _clamp(wanted - value, limit) * dt,
        lambda value, wanted, limit, dt: value + copysign(limit * dt, wanted - value),
    )
)
CLAMPED_ERROR = _mistake(
    "Error clamped, then times dt",
    "This closes the gap at a rate that depends on the frame; clamp the gap to limit × dt instead.",
    lambda value, wanted, limit, dt: value + _clamp(wanted - value, limit) * dt,
)
FULL_RATE = OVERSHOOT._replace(
    formulas=(lambda value, wanted, limit, dt: value + copysign(limit * dt, wanted - value),)
)
SPEED_OVERSHOOT = _mistake(
    "Speed overshoots or creeps",
    "Clamp the change of speed itself to limit × dt; anything else can brake on into reverse.",
    *CLAMPED_ERROR.formulas,
    *FULL_RATE.formulas,
)
LIMIT_PER_FRAME = _mistake(
    "Limit not multiplied by dt",
    "A limit is a rate per second, so one step may change the value by limit × dt.",
    lambda value, wanted, limit, dt: value + _clamp(wanted - value, limit),
)

SIGN_OF_OFFSET = _mistake(
    "Sign of the offset",
    "The offset runs from pursuer to target, target − pursuer; reversed, going looks like coming.",
    _intercepting(_first_ahead, sign=-1),
)
NO_LEAD = _mistake(
    "Aiming where the target is now",
    "Distance ÷ speed forgets that the target moves on; solve |offset + velocity·t| = speed·t.",
    lambda pursuer, speed, target, target_velocity, radius=0.0: (
        (pursuer.distance_to(target) - radius) / speed
    ),
)
LATER_ROOT = _mistake(
    "The later root",
    "When both roots are positive, the smaller one is the first meeting.",
    _intercepting(lambda roots: _first_ahead(roots[::-1])),
)
PAST_ROOT = _mistake(
    "A time in the past",
    "A negative root is a meeting that would have been earlier; with no other there is none.",
    _intercepting(min),
    _intercepting(max),
)
CANCELLATION = _mistake(
    "Cancellation at nearly equal speeds",
    "(−b ± √D) ÷ 2a divides rounding by rounding when a is nearly 0; use 2c ÷ (−b + √D).",
    _intercepting(_first_ahead),
)

# These have no wrong value of their own: they show as a crash, a NaN or a refusal on one input.
EQUAL_SPEEDS = _mistake(
    "The quadratic at equal speeds",
    "In at² + bt + c = 0, a is now 0: a division by zero. Use t = −c ÷ b if b < 0, or else none.",
)
STILL_TARGET = _mistake(
    "Still target",
    "It has no direction, so cos θ is a division by zero; the dot product needs no direction.",
)
NO_REAL_ROOT = _mistake(
    "No real root",
    "A negative discriminant means that the target cannot be reached: test it before the root.",
)
JUST_REACHABLE = _mistake(
    "Just reachable, but refused",
    "A discriminant of 0 is one meeting, not none; allow for rounding that takes it just below 0.",
)
STILL_PURSUER = _mistake(
    "Still pursuer refused",
    "A pursuer of speed 0 is still met by a target that runs into it.",
)
ALREADY_THERE = _mistake(
    "Already there",
    "With no distance to cover the time is 0, whatever the speeds.",
)
HEADING_LOST = _mistake(
    "Heading reset on stopping",
    "A heading taken from the velocity is lost at speed 0; keep it as a number of its own.",
)
STRAIGHT_STEPS = _mistake(
    "Straight steps instead of an arc",
    "Straight steps drift off the arc. Turning by θ on radius r = speed ÷ turn rate, move "
    "2r·sin(θ/2) along the mean heading.",
)
ONE_SPEED = _mistake(
    "Whole step at one speed",
    "While the speed changes, move at the mean of its two ends; then at the speed reached.",
)

#: By the name of the library's operation. The formulas under `intercept` give the time.
MISTAKES: dict[str, tuple[Mistake, ...]] = {
    "dot": (COMPONENT_DOT,),
    "project": (NOT_UNIT_PROJECTION,),
    "mirror": (NORMAL_FOR_SURFACE, NOT_UNIT_MIRROR, COMPONENT_MIRROR),
    "bounce": (
        STILL_SURFACE,
        WRONG_RESTITUTION,
        SURFACE_FOR_NORMAL,
        NOT_UNIT,
        HALF_BOUNCE,
        SENT_BACK,
        COMPONENT_BOUNCE,
    ),
    "angle_to": (UNWRAPPED_ANGLE, ARC_COSINE),
    "move_towards": (OVERSHOOT,),
    "intercept": (SIGN_OF_OFFSET, NO_LEAD, LATER_ROOT, PAST_ROOT, CANCELLATION),
}
