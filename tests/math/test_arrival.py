import math
import random
from itertools import product

import pytest

from carom import Limits, Mover, Vec2, arrive, route_to
from carom.math.arrival import follow


def test_it_brakes_from_200_out_and_stops_on_the_point():
    start, limits = Mover((0, 0), 0, 100), Limits(100, 1, 25)
    assert arrive(start, (300, 0), limits, 1) == Mover((100, 0), 0, 100)
    assert arrive(start, (300, 0), limits, 3) == Mover((250, 0), 0, 50)
    mover = start
    for _ in range(301):
        mover = arrive(mover, (300, 0), limits, 1 / 60)
        assert mover.position.x <= 300
    assert mover == Mover((300, 0), 0, 0)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("limits", [Limits(10, 0.5, 3, min_speed=10), Limits(10, 0.5, 0)])
def test_at_fixed_speed_it_turns_away_first(side, limits):
    mover, point = Mover((0, 0), 0, 10), (0, 15 * side)
    assert route_to(mover, point, limits).time == pytest.approx(11.483089, abs=1e-6)
    assert arrive(mover, point, limits, 0.1).heading == pytest.approx(-0.05 * side)
    steps = 0
    while mover.position != point and steps < 2000:
        mover, steps = arrive(mover, point, limits, 1 / 60), steps + 1
    assert steps == math.ceil(11.483089 * 60)


def journeys(count):
    rng = random.Random(2)
    for _ in range(count):
        size = 10 ** rng.uniform(-2, 3)
        top = size * rng.uniform(0.5, 3)
        limits = Limits(
            top,
            rng.choice([None, rng.uniform(0.2, 5), rng.uniform(0.2, 5), 500]),
            rng.choice([None, size * rng.uniform(0.1, 1), size * rng.uniform(0.1, 9)]),
            rng.choice([0, 0, top, top * rng.random()]),
        )
        speed = rng.choice([0, top, top * rng.random(), top * 1.5])
        mover = Mover((rng.uniform(-9, 9) * size, 0), rng.uniform(-3, 3), speed)
        bearing = rng.choice([0, math.pi, rng.uniform(-3, 3), rng.uniform(-3, 3)])
        distance = rng.choice([0, rng.uniform(0, 1), rng.uniform(0, 3), rng.uniform(0, 9)]) * size
        yield mover, mover.position + Vec2.from_angle(mover.heading + bearing, distance), limits


def round_journeys():
    """Round numbers put the point exactly abeam, astern and on the turning circle."""
    for x, y, speed, gain, floor in product(
        *[(-2, 0, 1, 2, 4)] * 2, (0, 1, 2), (None, 1), (0, 1, 2)
    ):
        yield Mover((0, 0), 0, speed), (x, y), Limits(2, 1, gain, floor)


def test_every_route_ends_on_the_point_without_a_jump():
    for mover, point, limits in (*journeys(1500), *round_journeys()):
        route = route_to(mover, point, limits)
        end = follow(mover, route.legs, limits, math.inf)
        assert end.position.distance_to(point) < 1e-7 * limits.max_speed
        assert end.speed <= limits.min_speed + 1e-4 * limits.max_speed
        assert sum(abs(leg.turn) for leg in route.legs) < 2.5 * math.pi


def test_in_frames_it_keeps_its_limits_and_arrives_when_planned():
    for mover, point, limits in (*journeys(250), *round_journeys()):
        dt = route_to(mover, point, limits).time / 20.5
        for _ in range(21):
            after = arrive(mover, point, limits, dt)
            if dt:
                turned = abs(math.remainder(after.heading - mover.heading, math.tau))
                assert turned <= limits.max_turn * dt + 1e-9
                slack = 1e-4 * limits.max_speed
                assert abs(after.speed - mover.speed) <= limits.max_acceleration * dt + slack
            most = max(mover.speed, limits.max_speed) * (dt + 1e-7)
            assert after.position.distance_to(mover.position) <= most
            mover = after
        assert mover.position == point


def test_limits_that_never_get_there():
    cannot_turn = arrive(Mover((0, 0)), (5, 1), Limits(2, 0, 1), 60)
    assert cannot_turn.position.isclose((5, 0)) and cannot_turn.speed == 0
    assert route_to(Mover((0, 0)), (5, 1), Limits(2, 0, 1)).time is None
    assert arrive(Mover((0, 0)), (5, 1), Limits(0), 60).position == (0, 0)
    assert arrive(Mover((0, 0)), (5, 1), Limits(2, 1, 0), 60).position == (0, 0)
