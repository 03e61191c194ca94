"""Where to head to meet a target that moves in a straight line.

With the target at `offset`, they meet when |offset + velocity t| = radius + speed t. Squared, that
is a t^2 + b t + c = 0.
"""

from enum import StrEnum
from math import hypot, inf, isqrt
from typing import NamedTuple

from carom.math.arguments import amount, finite_vector
from carom.math.elementwise import TINY, Functions, Reals
from carom.math.vector import Pair, Vec2

# The arguments were rounded before they came here. Speeds that differ by less than 2^-52 are the
# same speed, and a path that misses by less than 2^-48 of the distance is a tangent.
_SAME_SPEED_BITS, _TANGENT_BITS = 51, 48
# Bits kept after the point of an integer square root: more than a float holds.
_ROOT_BITS = 64


class Status(StrEnum):
    """Which case an interception is. The last four have no time."""

    INTERCEPTS = "intercepts"
    ALREADY_THERE = "already_there"
    EQUAL_SPEEDS = "equal_speeds"
    TWO_CHANCES = "two_chances"
    JUST_REACHABLE = "just_reachable"
    NOBODY_MOVES = "nobody_moves"
    KEEPS_ITS_LEAD = "keeps_its_lead"
    OUTRUN = "outrun"
    OUT_OF_REACH = "out_of_reach"

    @property
    def reason(self) -> str:
        return _REASONS[self]


_REASONS = {
    Status.INTERCEPTS: "The pursuer is faster, so they meet exactly once.",
    Status.ALREADY_THERE: "The target is already within reach.",
    Status.EQUAL_SPEEDS: "The speeds are equal, but the target is coming closer.",
    Status.TWO_CHANCES: "The target is faster, but passes near enough to be met twice.",
    Status.JUST_REACHABLE: "The target is faster, and can be met at one moment only.",
    Status.NOBODY_MOVES: "Neither of them moves.",
    Status.KEEPS_ITS_LEAD: "The target is just as fast and is not coming closer.",
    Status.OUTRUN: "The target is faster and is moving away.",
    Status.OUT_OF_REACH: "The target is faster and passes too far off.",
}


class Interception(NamedTuple):
    """The result of `intercept`. `time`, `point` and `heading` are None if they never meet."""

    status: Status
    time: float | None
    #: Where the target is at `time`.
    point: Vec2 | None
    heading: float | None
    #: The second meeting, which only a faster target has.
    later_time: float | None
    #: From the pursuer to the target, now.
    offset: Vec2
    a: float
    b: float
    c: float
    discriminant: float
    #: The real roots in order, those in the past too.
    roots: tuple[float, ...]


def intercept(
    pursuer: Pair, speed: float, target: Pair, target_velocity: Pair, *, radius: float = 0.0
) -> Interception:
    """The first moment at which a pursuer of this speed can be within `radius` of the target.

    >>> intercept((0, 0), 10, target=(4, 0), target_velocity=(0, 6)).point
    Vec2(x=4.0, y=3.0)
    >>> intercept((0, 0), 5, target=(10, 0), target_velocity=(6, 0)).status.reason
    'The target is faster and is moving away.'
    """
    start, target = finite_vector("pursuer", pursuer), finite_vector("target", target)
    velocity = finite_vector("target_velocity", target_velocity)
    speed, radius = amount("speed", speed), amount("radius", radius)

    # Every term cancels somewhere: a at equal speeds, the discriminant at a tangent. Floats are
    # integers over a power of two, so the terms are found exactly, and rounded once at the end.
    numbers = *start, *target, *velocity, speed, radius, min(hypot(*velocity), 1e308)
    ratios = [number.as_integer_ratio() for number in numbers]
    unit = max([below for _, below in ratios])
    px, py, tx, ty, vx, vy, s, r, rounded_speed = [n * (unit // below) for n, below in ratios]
    x, y, square_speed = tx - px, ty - py, vx * vx + vy * vy
    a, half_b, c = quadratic_terms(x, y, vx, vy, s, r)
    quarter = half_b * half_b - a * c
    if rounded_speed**2 != square_speed and abs(a) << _SAME_SPEED_BITS <= s * s:
        a = 0
    tangent = (x * x + y * y) * square_speed * (x * vy - y * vx) ** 2
    if quarter < 0 and quarter * quarter << 2 * _TANGENT_BITS <= tangent:
        quarter = 0

    roots = _roots(a, half_b, c, quarter)
    status = _classify(a, half_b, c, quarter, s)
    offset = target - start
    time = point = heading = None
    if status is Status.ALREADY_THERE:
        time = 0.0
    elif status in (Status.INTERCEPTS, Status.EQUAL_SPEEDS):
        time = roots[-1]
    elif status in (Status.TWO_CHANCES, Status.JUST_REACHABLE):
        time = roots[0]
    if time == inf:
        # A gap that closes more slowly than a float can count is not closing.
        status, time = Status.KEEPS_ITS_LEAD if speed else Status.NOBODY_MOVES, None
    if time is not None:
        point = target + velocity * time
        heading = (offset + velocity * time if speed else offset).heading_or(offset.heading_or(0.0))
    later = roots[1] if status is Status.TWO_CHANCES else None
    a, b, c = [_divide(term, unit * unit) for term in (a, 2 * half_b, c)]
    discriminant = _divide(4 * quarter, unit**4)
    return Interception(status, time, point, heading, later, offset, a, b, c, discriminant, roots)


def _classify(a: int, half_b: int, c: int, quarter: int, speed: int) -> Status:
    if c <= 0:
        return Status.ALREADY_THERE
    if a < 0:
        return Status.INTERCEPTS
    if a == 0:
        if half_b < 0 <= quarter:
            return Status.EQUAL_SPEEDS
        return Status.KEEPS_ITS_LEAD if speed else Status.NOBODY_MOVES
    if quarter < 0:
        return Status.OUT_OF_REACH
    if half_b > 0:
        return Status.OUTRUN
    return Status.TWO_CHANCES if quarter else Status.JUST_REACHABLE


def _roots(a: int, half_b: int, c: int, quarter: int) -> tuple[float, ...]:
    if quarter < 0 or not (a or half_b):
        return ()
    if quarter == 0 and a:
        return (_divide(-half_b, a),)
    # The sum of two terms of one sign cannot cancel; the other root follows from their product.
    root = isqrt(quarter << 2 * _ROOT_BITS)
    q = -(half_b << _ROOT_BITS) + (root if half_b <= 0 else -root)
    near = _divide(c << _ROOT_BITS, q)
    return tuple(sorted((near, _divide(q, a << _ROOT_BITS)))) if a else (near,)


def _divide(above: int, below: int) -> float:
    try:
        return above / below
    except OverflowError:
        return inf if (above > 0) == (below > 0) else -inf


def quadratic_terms(
    x: Reals, y: Reals, vx: Reals, vy: Reals, speed: Reals, radius: Reals
) -> tuple[Reals, Reals, Reals]:
    """a, half of b, and c, for a target at (x, y) from the pursuer."""
    return (
        vx * vx + vy * vy - speed * speed,
        x * vx + y * vy - radius * speed,
        x * x + y * y - radius * radius,
    )


def lead_time(
    xp: Functions, x: Reals, y: Reals, vx: Reals, vy: Reals, speed: Reals, radius: float
) -> Reals:
    """`intercept(...).time` in plain floats or arrays, for feedback; infinite if there is none."""
    a, half_b, c = quadratic_terms(x, y, vx, vy, speed, radius)
    quarter = half_b * half_b - a * c
    q = xp.sqrt(xp.maximum(quarter, 0.0)) - half_b
    # Rounding leaves a q of about 1e-16 b where the target is just as fast and runs away.
    meets = (quarter >= 0) & (q > 1e-15 * abs(half_b))
    return xp.where(c <= 0, 0.0, xp.where(meets, c / xp.maximum(q, TINY), inf))
