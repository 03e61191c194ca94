"""When a moving point first comes within `reach` of a circle's centre, a segment or a box.

A ball against a paddle is a point against the paddle's core segment, with a reach of the ball's
radius plus half the paddle's thickness. Segments lie on the x axis, from `low` to `high`: the
caller turns the point into that frame. A time of `inf` means never.

The functions on `Real` are plain arithmetic, so that they serve floats and NumPy arrays alike.
"""

from math import cos, hypot, inf, radians, remainder, sin, sqrt
from typing import TYPE_CHECKING, TypeVar

from carom.math.elementwise import TINY

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Real = TypeVar("Real", float, "NDArray[np.float64]")

#: A search among turning segments takes about six steps. Past this many it is skimming the surface.
PATIENT_STEPS = 64
#: A skimming search may overlook a dent this deep, as a share of the distance to the segment.
SKIM_DEPTH = 1e-8
MOST_STEPS = 1024


def direction(angle_deg: float) -> tuple[float, float]:
    """The unit vector at an angle, exact at right angles so that an upright paddle is upright.

    >>> direction(450)
    (0.0, 1.0)
    """
    rest = remainder(angle_deg, 90.0)
    x, y = cos(radians(rest)), sin(radians(rest))
    quarters = round((angle_deg - rest) / 90.0) % 4
    return ((x, y), (0.0 - y, x), (-x, 0.0 - y), (y, -x))[quarters]


def into_frame(x: Real, y: Real, ux: Real, uy: Real) -> tuple[Real, Real]:
    """A vector's parts along the unit vector `u` and to the left of it."""
    return x * ux + y * uy, y * ux - x * uy


def overhang(x: Real, low: Real, high: Real) -> Real:
    """How far `x` lies beyond the nearer end of a range: negative below it, and 0 inside."""
    return (x < low) * (x - low) + (x > high) * (x - high)


def distance_to_segment(x: float, y: float, dx: float, dy: float) -> float:
    """From a point to the segment that runs from the origin to (dx, dy).

    >>> distance_to_segment(1, 2, 4, 0), distance_to_segment(3, 4, -1e-300, 0)
    (2.0, 5.0)
    """
    square = dx * dx + dy * dy
    share = min(max((x * dx + y * dy) / square, 0.0), 1.0) if square else 0.0
    return hypot(x - share * dx, y - share * dy)


def circle_terms(x: Real, y: Real, vx: Real, vy: Real, reach: Real) -> tuple[Real, Real, Real]:
    """Of |p + vt|² = reach²: the speed squared, p·v and a quarter of the discriminant.

    Lagrange's identity gives the discriminant from the cross product. The textbook b² - ac loses
    a small circle in the rounding of a long distance.
    """
    speed_squared = vx * vx + vy * vy
    cross = x * vy - y * vx
    return speed_squared, x * vx + y * vy, speed_squared * reach * reach - cross * cross


def separation(
    x: Real, y: Real, vx: Real, vy: Real, spin: Real, low: Real, high: Real
) -> tuple[Real, Real, Real]:
    """From a segment that turns about the origin: the overhang, the distance and its rate."""
    beyond = overhang(x, low, high)
    distance = (beyond * beyond + y * y) ** 0.5
    # The nearest point of the segment, at x - beyond, moves sideways at spin times that.
    return beyond, distance, (beyond * vx + y * (vy - spin * (x - beyond))) / (distance + TINY)


def sweep_speed(x: Real, y: Real, speed: Real, turn: Real) -> Real:
    """Times `turn`, this bounds a point's acceleration in a turning frame for the next radian.

    That acceleration is at most 2ωv (Coriolis) + ω²r (centrifugal), and in one radian the range r
    grows by at most v/ω.
    """
    distance: Real = (x * x + y * y) ** 0.5
    return 3.0 * speed + turn * distance


def safe_step(gap: Real, rate: Real, bend: Real) -> Real:
    """The positive root of gap + rate t - bend t²/2: no contact can come sooner.

    Distance to a segment is convex, so it stays above its tangent plane, and a path whose
    acceleration is at most `bend` stays within bend t²/2 of its tangent line. Near a contact this
    is Newton's method, from the safe side.
    """
    bend = bend + TINY
    pace = abs(rate)
    root: Real = (rate * rate + 2.0 * bend * gap) ** 0.5
    return 2.0 * gap / (root + pace) + (pace + rate) / bend


def time_to_circle(
    x: float, y: float, vx: float, vy: float, reach: float, creep: float = 0.0
) -> float:
    """When the point comes within `reach` of the origin. An approach slower than `creep` is none.

    >>> time_to_circle(-8, 0, 2, 0, reach=5)
    1.5
    >>> time_to_circle(1, 0, -1, 0, reach=5), time_to_circle(1, 0, 1, 0, reach=5)
    (0.0, inf)
    """
    _, along, discriminant = circle_terms(x, y, vx, vy, reach)
    if along >= 0.0 or discriminant <= 0.0:
        return inf
    distance = hypot(x, y)
    if along >= -creep * distance:
        return inf
    if distance <= reach:
        return 0.0
    return (distance - reach) * (distance + reach) / (sqrt(discriminant) - along)


def time_to_segment(
    x: float,
    y: float,
    vx: float,
    vy: float,
    low: float,
    high: float,
    reach: float,
    creep: float = 0.0,
) -> float:
    """When the point comes within `reach` of a still segment: at once if inside and approaching.

    >>> time_to_segment(0, 5, 0, -2, low=-1, high=1, reach=1)
    2.0
    """
    height, closing = (y, -vy) if y > 0.0 else (-y, vy)
    arrival, time = x, 0.0
    if height > reach:
        if closing <= creep:
            return inf
        time = (height - reach) / closing
        arrival += vx * time
    if arrival < low:
        return time_to_circle(x - low, y, vx, vy, reach, creep)
    if arrival > high:
        return time_to_circle(x - high, y, vx, vy, reach, creep)
    return time if closing > creep and height else inf


def time_to_turning_segment(
    x: float,
    y: float,
    vx: float,
    vy: float,
    spin: float,
    low: float,
    high: float,
    reach: float,
    horizon: float,
    tolerance: float,
    creep: float = 0.0,
) -> float:
    """The same for a segment that turns about the origin, by conservative advancement.

    The result leaves a gap of at most `tolerance`. After `MOST_STEPS` it is only a time before
    which there is no contact, from which the caller should search again.

    >>> round(time_to_turning_segment(0, 2, 0, 0, 1, 0, 3, 1, inf, 1e-15), 12)  # 60 degrees
    1.047197551197
    """
    speed, turn = hypot(vx, vy), abs(spin)
    if not (speed or x or y):
        return inf
    radian = 1.0 / turn
    time = 0.0
    patience, last_clear = PATIENT_STEPS, None
    for steps in range(MOST_STEPS):
        ux, uy = cos(spin * time), sin(spin * time)
        px, py = into_frame(x + vx * time, y + vy * time, ux, uy)
        wx, wy = into_frame(vx, vy, ux, uy)
        _, distance, rate = separation(px, py, wx, wy, spin, low, high)
        gap = distance - reach
        if gap < 0.0 and last_clear is not None:
            # A skimming step went in. Go back, and close in on that contact with safe steps.
            time, patience, last_clear = last_clear, steps + PATIENT_STEPS, None
            continue
        if gap <= tolerance and rate < -creep:
            return time
        if steps > patience:
            last_clear = time if gap > tolerance else None
            gap = max(gap, SKIM_DEPTH * distance)
        if gap < tolerance:
            gap = tolerance
        step = safe_step(gap, rate, turn * sweep_speed(px, py, speed, turn))
        time += step if step < radian else radian
        if time > horizon:
            return inf
    return time if last_clear is None else last_clear


def time_to_enter_box(
    x: float, y: float, vx: float, vy: float, left: float, bottom: float, right: float, top: float
) -> float:
    """When the point comes into a box, edges included. Never, if it is inside already.

    >>> time_to_enter_box(0, 0, 2, 1, left=4, bottom=0, right=6, top=3)
    2.0
    """
    enter, leave = -inf, inf
    for place, pace, low, high in ((x, vx, left, right), (y, vy, bottom, top)):
        if pace:
            near, far = (low, high) if pace > 0.0 else (high, low)
            enter = max(enter, (near - place) / pace)
            leave = min(leave, (far - place) / pace)
        elif not low <= place <= high:
            return inf
    return enter if 0.0 < enter <= leave else inf
