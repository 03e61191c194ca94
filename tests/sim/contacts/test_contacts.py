"""Contact times and bounces, against closed forms and against 40-digit arithmetic."""

import math
import random

import mpmath
import numpy as np
import pytest
from arenas import ball, box, fence, paddle, play, racked_balls, scattered_walls, start, wall
from audit import Shape, overlaps, soak, trace
from pytest import approx

from carom.math.vector import Vec2
from carom.scene.kinds import Target, Zone


def first(*objects, within=100):
    return next(start(*objects).run(within), None)


def test_a_fast_ball_meets_a_thin_wall():
    state, events = play(1 / 60, ball((0, 0), (600, 0), radius=1), wall((5, -9), (5, 9)))
    assert [event.time for event in events] == approx([1 / 150], rel=1e-14)
    assert state.objects["ball"].position == approx((-2, 0), abs=1e-13)


def test_a_flipper_strikes_a_resting_ball():
    flipper = paddle((0, 0), 100, pivot=0, thickness=0, spin_deg=math.degrees(60))
    event = first(flipper, ball(Vec2.from_angle(0.5, 80), (0, 0), radius=2))
    assert event.time == approx(0.00791662325168, abs=1e-14)
    assert event.impact.outgoing.length == approx(9596.99953110, abs=1e-8)


def test_equal_balls_part_at_a_right_angle():
    state, _ = play(2, ball((-5, 0), (5, 0), "a", radius=1), ball((1.6, 1.2), (0, 0), radius=1))
    assert state.objects["a"].velocity == approx((1.8, -2.4), abs=1e-14)
    assert state.objects["ball"].velocity == approx((3.2, 2.4), abs=1e-14)


@pytest.mark.parametrize(("e", "speed"), [(1.0, 9), (0.5, 5.5), (0.0, 2)])
def test_a_sliding_paddle_adds_its_speed(e, speed):
    event = first(paddle((0, 0), 4, velocity=(0, 2), restitution=e), ball((0, 7.15), (0, -5)))
    assert event.time == approx(1, abs=1e-14)
    assert event.impact.outgoing == approx((0, speed))
    assert (event.impact.normal, event.impact.surface_velocity) == ((0, 1), (0, 2))
    assert event.impact.point == approx((0, 2.05))


@pytest.mark.parametrize("depth", [1e-3, 1e-9, -1e-9])
@pytest.mark.parametrize("end", [wall((0, 0), (0, -5)), paddle((0, -0.5), 0, thickness=1)])
def test_grazing_an_end_at_full_speed(depth, end):
    event = first(end, ball((-1000, 0.1 - depth), (10_000, 0)))
    if depth < 0:
        assert event is None
    else:
        reach = 0.1 + getattr(end, "thickness", 0) / 2
        assert event.time == approx(
            (1000 - math.sqrt(depth * (2 * reach - depth))) / 1e4, abs=1e-12
        )


@pytest.mark.parametrize("depth", [1e-3, 1e-9, -1e-9])
def test_the_tip_of_a_paddle_at_full_spin_grazes_a_resting_ball(depth):
    reach, distance = 0.15, 3.15 - depth
    event = first(paddle((0, 0), 3, pivot=0, spin_deg=36_000), ball((0, distance), (0, 0)))
    if depth < 0:
        assert event is None
    else:
        # The law of cosines, in its half-angle form.
        short = 2 * math.asin(math.sqrt(depth * (2 * reach - depth) / (4 * 3 * distance)))
        assert event.time == approx((math.pi / 2 - short) / (200 * math.pi), abs=1e-12)


def reference(bat, shot, seconds):
    """The first contact, by a fine scan and then mpmath: its time and the velocity after it."""
    place, velocity = complex(*shot.position), complex(*shot.velocity)
    times = np.linspace(0, seconds, 20_000)
    inside = np.flatnonzero(Shape(bat).gap(place + velocity * times, times) < shot.radius)
    if not inside.size:
        return None
    spin, slide = mpmath.radians(bat.spin_deg), complex(*bat.velocity)

    def offsets(t):
        axis = mpmath.expj(mpmath.radians(bat.angle_deg) + spin * t)
        centre = (place + velocity * t) - (complex(*bat.position) + slide * t)
        along = min(
            max((centre / axis).real, -bat.pivot * bat.length), (1 - bat.pivot) * bat.length
        )
        return along * axis, centre - along * axis

    with mpmath.workdps(40):
        reach = mpmath.mpf(shot.radius) + mpmath.mpf(bat.thickness) / 2
        bracket = times[inside[0] - 1 : inside[0] + 1].tolist()
        time = mpmath.findroot(lambda t: abs(offsets(t)[1]) - reach, bracket, solver="anderson")
        core, normal = offsets(time)[0], offsets(time)[1] / reach
        approach = ((velocity - slide - 1j * spin * core) / normal).real
        return float(time), complex(velocity - (1 + bat.restitution) * approach * normal)


def test_random_paddles_agree_with_the_reference():
    rng, hits = random.Random(3), 0
    for _ in range(400):
        size, speed = rng.choice([1, 300]), rng.choice([5, 1500, 10_000])
        seconds = 6 * size / speed
        bat = paddle(
            (rng.uniform(-size, size), rng.uniform(-size, size)),
            size * rng.uniform(0, 2),
            velocity=Vec2.from_angle(rng.uniform(0, 7), speed * rng.choice([0, 0.2])),
            angle_deg=rng.uniform(-720, 720),
            spin_deg=min(36_000, 3000 / seconds) * rng.choice([0, 1, rng.uniform(-1, 1)]),
            pivot=rng.choice([0, 0.5, rng.random()]),
            thickness=size * rng.choice([0, 0.1]),
            restitution=rng.random(),
        )
        heading = rng.uniform(0, math.tau)
        velocity = Vec2.from_angle(heading + rng.uniform(-0.4, 0.4), -speed)
        shot = ball(bat.position + Vec2.from_angle(heading, 3 * size), velocity, radius=size / 10)
        event, expected = first(bat, shot, within=seconds), reference(bat, shot, seconds)
        assert (event is None) == (expected is None)
        if event:
            hits += 1
            assert event.time == approx(expected[0], rel=1e-11)
            assert complex(*event.impact.outgoing) == approx(expected[1], abs=1e-9 * speed)
    assert hits > 150


def test_speed_does_not_drift_in_100_000_bounces():
    sides = fence([Vec2.from_angle(i * math.tau / 5 + 0.1, 7) for i in range(5)])
    timeline = start(*sides, paddle((1, 1), 0, thickness=2), ball((-2, 0), (6000, 8000)))
    events = timeline.run(1000)
    speeds = [next(events).impact.outgoing.length for _ in range(100_000)]
    assert max(abs(speed / 10_000 - 1) for speed in speeds) < 1e-9


def test_a_ball_in_a_box_is_where_unfolding_the_box_puts_it():
    def folded(distance, half):
        return half - abs((distance + half) % (4 * half) - 2 * half)

    state, _ = play(3600, *box(), ball((0, 0), (7, 3)))
    expected = folded(7 * 3600, 9.9), folded(3 * 3600, 5.9)
    assert state.objects["ball"].position == approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(40))
def test_nothing_escapes_and_nothing_is_missed(seed):
    counts = soak(seed, 300)
    assert [counts[fault] for fault in ("escaped", "missed", "invented", "jumped")] == [0] * 4


def test_the_audit_notices_a_paddle_that_the_engine_was_not_given():
    paths, _ = trace([*box(), ball((-5, 1), (10_000, 0))], 10)
    times, places, _ = paths["ball"]
    assert Shape(paddle((0, 0), 3, spin_deg=36_000)).dents(times, places, 0.1)
    assert not Shape(paddle((0, 0), 1, spin_deg=36_000)).dents(times, places, 0.1)


def test_in_a_crowd_no_two_balls_overlap_and_energy_is_kept():
    balls = racked_balls(120, radius=0.25)
    paths, events = trace([*box(), *scattered_walls(12), *balls], 3000)
    assert sum(event.objects[1].startswith("ball") for event in events) > 1500
    for i, a in enumerate(balls):
        assert not any(overlaps(paths[a.name], paths[b.name], 0.5 - 1e-9) for b in balls[:i])
    assert sum(abs(path[2][-1]) ** 2 for path in paths.values()) == approx(120 * 25, rel=1e-12)


@pytest.mark.parametrize("edge", [4, 9.9])
def test_a_zone_is_entered_once_on_each_pass(edge):
    zone = Zone(name="goal", region=(Vec2(edge, 1), Vec2(12, -1)))
    _, events = play(60, *box(), zone, ball((0, 0), (1, 0)))
    entries = [event for event in events if event.kind == "enter"]
    assert [event.time for event in entries] == approx([edge, edge + 39.6])
    assert entries[0].objects == ("ball", "goal")


def test_a_bouncing_target_meets_walls_but_not_balls():
    target = Target(name="bird", position=Vec2(0, 0), velocity=Vec2(4, 0), motion="bounce")
    state, events = play(3, *box(), target, ball((5, 0), (0, 0)))
    assert state.objects["bird"].position == approx((8, 0))
    assert [event.objects for event in events] == [("bird", "side2")]
