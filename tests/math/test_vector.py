import math
import pickle
import subprocess
import sys

import mpmath
import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carom import Plane, Vec2, bounce, bounce_parts, mirror, projection, wrap_angle
from carom.math.reflection import bounce_components

numbers = st.floats(-1e3, 1e3).map(lambda value: round(value, 6))
vectors = st.builds(Vec2, numbers, numbers)
directions = vectors.filter(lambda vector: vector.length > 1e-3)
angles = st.floats(-20, 20)
SCALES = [5e-324, 1e-310, 1e-200, 1e-160, 1e-3, 1, 1e160, 1e200, 3e307]


def near(value, tolerance=1e-9):
    return pytest.approx(tuple(value), abs=tolerance)


def test_the_known_cases():
    assert Vec2(1, 2).dot((2, 4)) == 10
    assert mirror((1, 2), (0, 1)) == mirror((1, 2), (0, -1)) == (-1, 2)
    assert mirror((1, 2), (2, 1)) == near((2.2, -0.4), 1e-15)
    assert bounce((1, 2), (1, 0)) == (-1, 2)
    assert bounce((3, -4), (0, 2)) == (3, 4)
    assert bounce((0, -5), (0, 1), surface_velocity=(0, 2)) == (0, 9)
    assert Vec2(2, 3).angle_to((2, 3)) == Vec2(1, 5).angle_to((2, 10)) == 0
    assert Vec2(1, 0).angle_to((1, 1e-8)) == pytest.approx(1e-8, rel=1e-15)
    assert math.degrees(Vec2(-4, 3).angle_to((-4, -3))) == pytest.approx(73.739795291688, abs=1e-11)
    assert Vec2(3e-200, 4e-200).length == 5e-200
    place = Vec2(0, 0)
    assert [(place := place.move_towards((10, 0), 3)).x for _ in range(5)] == [3, 6, 9, 10, 10]


def test_a_half_turn_is_positive():
    assert wrap_angle(-math.pi) == wrap_angle(math.pi) == wrap_angle(3 * math.pi) == math.pi
    assert Vec2(-1, -0.0).heading == Vec2(-1, 0).angle_to((1, 0)) == math.pi
    assert wrap_angle(-1e-20) == -1e-20


@pytest.mark.parametrize("first", SCALES)
@pytest.mark.parametrize("second", SCALES)
def test_directions_hold_at_any_magnitude(first, second):
    a, b = Vec2(3, 4) * first, Vec2(-4, 3) * second
    assert a.normalized() == near((0.6, 0.8), 1e-13)
    assert a.angle_to(b) == pytest.approx(math.pi / 2, abs=1e-13)
    assert Vec2(5, 0).project(a) == near((1.8, 2.4), 1e-12)
    assert bounce((5, 0), a) == near((1.4, -4.8), 1e-12)
    if 1e-300 < first < 1e300:
        assert mirror(a, b) / first == near((-3, -4), 1e-12)
        assert a.project(Vec2(1, 0) * second) / first == near((3, 0), 1e-12)


@given(directions, st.floats(-1e-6, 1e-6), st.sampled_from([1, -1]))
def test_nearly_parallel_angles_match_50_digits(a, nudge, sign):
    b = a.rotated(nudge) * (3.7 * sign)
    with mpmath.workdps(50):
        exact = mpmath.arg(mpmath.mpc(*b) / mpmath.mpc(*a))
        assert abs(mpmath.expj(a.angle_to(b) - exact) - 1) < 5e-16


@pytest.mark.parametrize("pair", [tuple, list, pygame.Vector2, np.array, np.float32, Vec2.of])
def test_any_pair_of_numbers_will_do(pair):
    a, b = Vec2(1, 2), pair((3, 4))
    assert (a + b, a - b, a.dot(b), a.cross(b), a.lerp(b, 1)) == ((4, 6), (-2, -2), 11, -2, (3, 4))
    assert (tuple(b + a), tuple(b - a)) == ((4, 6), (2, 2))
    assert {type(part) for part in (*(a + b), *bounce(b, b), *a.project(b))} <= {int, float}


def test_it_is_not_a_sequence_under_operators():
    a = Vec2(1, 2)
    for doubled in (a * 2, 2 * a, np.float64(2) * a, a * np.int64(2), sum([a, a]), (1, 2) + a):  # noqa: RUF005
        assert type(doubled) is Vec2 and doubled == (2, 4)
    for wrong in ("a * a", "a * (1, 2)", "a * 'x'", "a / a", "a + 1", "a + (1, 2, 3)", "a + 'xy'"):
        with pytest.raises(TypeError):
            eval(wrong)
    with pytest.raises(AttributeError):
        a.x = 3
    assert {a: 1}[Vec2(1.0, 2.0)] and pickle.loads(pickle.dumps(a)) == a


@pytest.mark.parametrize("bad", [(0, 0), (math.nan, 1), (math.inf, 1)])
def test_what_has_no_direction_is_refused(bad):
    a, bad = Vec2(1, 2), Vec2(*bad)
    needing = a.project, a.angle_to, Vec2.normalized, lambda n: bounce(a, n), lambda n: mirror(a, n)
    for operation in needing:
        with pytest.raises(ValueError, match=r"zero vector|finite"):
            operation(bad)


def test_the_lenient_forms():
    assert Vec2(0, 0).normalized_or_zero() == (0, 0)
    assert Vec2(0, 0).heading_or(2) == 2
    assert Vec2(1e9, 0).isclose((1e9, 0.5)) and not Vec2(1, 0).isclose((1, 1e-6))
    assert not Vec2(math.inf, 0).isclose((1, 0))


@given(directions, directions, angles)
def test_laws_of_vectors(a, b, angle):
    size = a.length * b.length
    assert math.hypot(a.dot(b), a.cross(b)) == pytest.approx(size)
    assert a.rotated(angle).dot(b.rotated(angle)) == pytest.approx(a.dot(b), abs=1e-12 * size)
    assert a.rotated(a.angle_to(b)).normalized() == near(b.normalized())
    assert Vec2.from_angle(a.heading, a.length) == near(a)
    assert -math.pi < wrap_angle(angle) <= math.pi
    assert Vec2.from_angle(wrap_angle(angle)) == near(Vec2.from_angle(angle))
    parts = projection(a, b)
    assert parts.unit * parts.amount + parts.across == near(a)
    assert parts.across.dot(parts.unit) == pytest.approx(0, abs=1e-9)


@given(vectors, directions, vectors, st.floats(0, 1))
def test_laws_of_bounces(velocity, normal, surface, restitution):
    after = bounce(velocity, normal)
    assert after.length == pytest.approx(velocity.length)
    assert bounce(after, normal * -7) == near(velocity)
    assert mirror(velocity, normal.perpendicular()) == near(after)
    parts = bounce_parts(velocity, normal, surface_velocity=surface, restitution=restitution)
    assert parts.tangent_part + parts.rebound + surface == near(parts.outgoing)
    leaving = (parts.outgoing - surface).dot(parts.normal)
    assert leaving == pytest.approx(-restitution * parts.normal_speed, abs=1e-9)


def test_the_bounce_formula_serves_arrays():
    x, y = bounce_components(np.array([3, 0]), np.array([-4, -5]), 0, 2, 0, np.array([0, 2]), 1)
    assert (list(x), list(y)) == ([3, 0], [4, 9])


@given(directions, directions, angles, st.floats(0, 1))
def test_it_agrees_with_pygame(a, b, angle, share):
    theirs, other = pygame.Vector2(a), pygame.Vector2(b)
    assert a.length == pytest.approx(theirs.length())
    assert a.distance_to(b) == pytest.approx(theirs.distance_to(other))
    assert (a.dot(b), a.cross(b)) == near((theirs.dot(other), theirs.cross(other)))
    assert a.normalized() == near(theirs.normalize())
    assert a.project(b) == near(theirs.project(other))
    assert a.lerp(b, share) == near(theirs.lerp(other, share))
    assert a.move_towards(b, 99 * share) == near(theirs.move_towards(other, 99 * share))
    assert bounce(a, b) == near(theirs.reflect(other))
    # pygame snaps angles within 1e-6 of a right angle to it.
    assert a.rotated(angle) == near(theirs.rotate_rad(angle), 2e-6 * a.length)
    gap = a.angle_to(b) - math.radians(theirs.angle_to(other))
    assert wrap_angle(gap) == pytest.approx(0, abs=1e-9)


def test_ready_made_planes():
    assert (Plane.XY.point_to_2d((1, 2, 3)), Plane.XY.height((1, 2, 3))) == ((1, 2), 3)
    assert (Plane.XZ.point_to_2d((1, 2, 3)), Plane.XZ.height((1, 2, 3))) == ((1, 3), 2)
    assert (Plane.XY.flips, Plane.XZ.flips, Plane(scale=(32, -32)).flips) == (False, True, True)
    moved = Plane((5, 5, 5), rotation=math.pi / 2, scale=2)
    assert moved.point_to_2d((5, 6, 0)) == near((2, 0))
    assert moved.direction_to_2d((5, 6, 0)) == near((12, -10))
    for bad in ({"y_axis": (2, 0, 0)}, {"x_axis": (0, 0, 0)}, {"scale": 0}, {"up": (1, 1, 0)}):
        with pytest.raises(ValueError):
            Plane(**bad)


def test_laws_of_planes():
    rng = np.random.default_rng(0)
    for _ in range(200):
        origin, x_axis, y_axis, up, point = rng.normal(size=(5, 3))
        plane = Plane(
            origin, x_axis, y_axis, rotation=rng.normal(), scale=rng.normal(size=2), up=up
        )
        assert plane.point_to_3d(plane.point_to_2d(point), plane.height(point)) == near(point)
        left = np.cross(plane.direction_to_3d((1, 0)), plane.direction_to_3d((0, 1))) @ up > 0
        assert plane.flips == (not left)


def test_importing_it_loads_nothing_heavy():
    check = (
        "import carom, sys; assert not {'numpy', 'msgspec', 'js', 'pyscript'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
