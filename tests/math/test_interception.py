import math
import random

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom import Status, Vec2, intercept
from carom.math.elementwise import FLOATS
from carom.math.interception import lead_time

CASES = [
    ((10, 0), (3, 0), 5, 5, Status.INTERCEPTS),
    ((4, 0), (0, 6), 10, 0.5, Status.INTERCEPTS),
    ((10, 0), (0, 0), 5, 2, Status.INTERCEPTS),
    ((10, 0), (-3, 4), 5, 5 / 3, Status.EQUAL_SPEEDS),
    ((100, 0), Vec2.from_angle(math.radians(146), 5), 5, 12.062179485039, Status.EQUAL_SPEEDS),
    ((10, 0), (3, 4), 5, None, Status.KEEPS_ITS_LEAD),
    ((10, 0), (0, 5), 5, None, Status.KEEPS_ITS_LEAD),
    ((10, 0), (-3, 0), 1, 2.5, Status.TWO_CHANCES),
    ((10, 0), (6, 0), 5, None, Status.OUTRUN),
    ((10, 0), (0, 6), 5, None, Status.OUT_OF_REACH),
    ((1, 0), (-9, -5), 5, 1 / 9, Status.JUST_REACHABLE),
    ((10, 0), (-2, 0), 0, 5, Status.JUST_REACHABLE),
    ((10, 0), (0, 0), 0, None, Status.NOBODY_MOVES),
    ((0, 0), (7, 1), 0, 0, Status.ALREADY_THERE),
]


@pytest.mark.parametrize("scale", [1, 2.0**-600, 2.0**600])
@pytest.mark.parametrize(("target", "velocity", "speed", "time", "status"), CASES)
def test_the_known_cases(target, velocity, speed, time, status, scale):
    found = intercept((0, 0), speed * scale, Vec2(*target) * scale, Vec2(*velocity) * scale)
    assert (found.status, found.time) == (status, time and pytest.approx(time, rel=1e-12))
    assert (found.point is None) == (found.heading is None) == (time is None)


@pytest.mark.parametrize(("target", "velocity", "speed", "time", "_"), CASES)
def test_the_plain_form_agrees(target, velocity, speed, time, _):
    expected = math.inf if time is None else time
    assert lead_time(FLOATS, *target, *velocity, speed, 0) == pytest.approx(expected, rel=1e-12)


def test_the_later_root_and_the_terms():
    found = intercept((1, 1), 1, (11, 1), (-3, 0))
    assert (found.later_time, found.roots, found.point) == (5, (2.5, 5), (3.5, 1))
    assert (found.a, found.b, found.c, found.discriminant) == (8, -60, 100, 400)


def test_a_radius_brings_the_meeting_forward():
    assert intercept((0, 0), 5, (10, 0), (3, 0), radius=2).time == 4
    assert intercept((0, 0), 0, (10, 3), (-2, 0), radius=5).roots == (3, 7)
    assert intercept((0, 0), 0, (10, 3), (-2, 0), radius=3).status is Status.JUST_REACHABLE
    assert intercept((0, 0), 1, (3, 4), (9, 9), radius=5).time == 0


@pytest.mark.parametrize("degrees", range(1, 360, 7))
def test_rounding_in_the_arguments_does_not_change_the_case(degrees):
    def turned(*vector):
        return Vec2(*vector).rotated(math.radians(degrees))

    assert intercept((0, 0), 5, turned(1, 0), turned(-9, -5)).time == pytest.approx(1 / 9, rel=1e-7)
    assert intercept((0, 0), 0, turned(10, 0), turned(-2, 0)).time == pytest.approx(5)
    assert intercept((0, 0), 5, turned(10, 0), turned(5, 0)).time is None
    assert intercept((0, 0), 0, turned(10, 1e-9), turned(-2, 0)).time is None


def reference(target, velocity, speed, radius):
    with mpmath.workdps(50):
        x, y, vx, vy, s, r = map(mpmath.mpf, (*target, *velocity, speed, radius))
        a, b, c = vx**2 + vy**2 - s**2, 2 * (x * vx + y * vy - r * s), x**2 + y**2 - r**2
        if b * b < 4 * a * c:
            return None
        roots = [(-b + sign * mpmath.sqrt(b * b - 4 * a * c)) / (2 * a) for sign in (1, -1)]
        return min((float(root) for root in roots if root >= 0), default=None)


def test_ill_conditioned_times_match_50_digits():
    rng = random.Random(0)
    for _ in range(1500):
        nudge = rng.choice([1, -1]) * 10 ** rng.uniform(-14.5, -3)
        target = Vec2.from_angle(rng.uniform(-3, 3), 10 ** rng.uniform(-3, 6))
        velocity = Vec2.from_angle(rng.uniform(-3, 3), 10 ** rng.uniform(-3, 4))
        tangent = abs(velocity.cross(target.normalized()))
        speed, radius = rng.choice(
            [
                (velocity.length * (1 + nudge), 0),
                (velocity.length * (1 + nudge), target.length / 3),
                (tangent * (1 + abs(nudge) * 100), 0),
                (velocity.length * 2, target.length * (1 - abs(nudge))),
            ]
        )
        found = intercept((0, 0), speed, target, velocity, radius=radius).time
        exact = reference(target, velocity, speed, radius)
        assert found == (exact and pytest.approx(exact, rel=1e-12, abs=0))


numbers = st.integers(-400, 400).map(lambda n: n / 8)
pairs = st.tuples(numbers, numbers)


@given(pairs, numbers.map(abs), pairs, pairs, numbers.map(abs))
def test_following_the_heading_meets_the_target(start, speed, target, velocity, radius):
    found = intercept(start, speed, target, velocity, radius=radius)
    if speed > math.hypot(*velocity):
        assert found.time is not None
    if found.time:
        reached = start + Vec2.from_angle(found.heading, speed * found.time)
        slack = 1e-9 * (1 + found.point.length)
        assert reached.distance_to(found.point) == pytest.approx(radius, abs=slack)


@pytest.mark.parametrize(
    "bad",
    [{"speed": -1}, {"speed": math.inf}, {"radius": -1}, {"target_velocity": (0, math.nan)}],
)
def test_a_bad_argument_is_named(bad):
    arguments = {"pursuer": (0, 0), "speed": 1, "target": (1, 0), "target_velocity": (0, 0)}
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} "):
        intercept(**arguments | bad)
