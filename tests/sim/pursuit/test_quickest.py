"""The planner against a search over steering histories that shares nothing with it."""

import math
import random

import numpy as np
import pytest

from carom import Vec2, intercept
from carom.scene.document import Scene
from carom.scene.kinds.movers import Pursuer, Target
from carom.sim.pursuit.guidance import Sight
from carom.sim.pursuit.quickest import quickest_catch
from carom.sim.timeline import Timeline

STEP = 0.02


def steering_histories(seconds):
    """Positions, as complex numbers, by history and time, at unit speed and turn limit.

    Every two-part history on a grid, and random three-part ones with partial turns.
    """
    times = (np.arange(round(seconds / STEP)) + 0.5) * STEP
    switches = np.arange(0, 6.4, STEP)[:, None]
    rates = [np.where(times < switches, a, b) for a in (1, -1) for b in (0, -a)]
    rng = np.random.default_rng(0)
    first, second = np.sort(rng.uniform(0, 7, (2, 500, 1)), axis=0)
    a, b, c = rng.choice([-1, -0.5, 0, 0.5, 1], (3, 500, 1))
    turn = np.vstack([*rates, np.where(times < first, a, np.where(times < second, b, c))]) * STEP
    moves = np.exp(1j * (np.cumsum(turn, axis=1) - turn / 2)) * STEP * np.sinc(turn / math.tau)
    return times + STEP / 2, np.cumsum(moves, axis=1)


def encounters(count, seed=1):
    rng = random.Random(seed)
    for _ in range(count):
        reach = rng.choice([0.05, 0.1, 0.3, 0.7])
        distance = reach + rng.uniform(0.01, rng.choice([1, 2, 2, 6]))
        speed = rng.choice([0, rng.random(), rng.random() / 3, rng.uniform(0.5, 2)])
        where, velocity = (Vec2.from_angle(rng.uniform(-3.15, 3.15), n) for n in (distance, speed))
        yield where, velocity, reach


def flown(where, velocity, reach, *, size=1.0, heading=0.0, seconds=40):
    """The simulation's catch time and the gap at that moment, in a scaled and turned scene."""
    target = Target(
        name="t", position=where.rotated(heading) * size, velocity=velocity.rotated(heading) * size
    )
    pursuer = Pursuer(
        name="p",
        position=Vec2(0, 0),
        target="t",
        max_speed=size,
        heading_deg=math.degrees(heading),
        max_turn_deg=math.degrees(1),
        catch_radius=reach * size,
    )
    timeline = Timeline(Scene(objects=(target, pursuer)))
    timeline.seek(seconds)
    for event in timeline.events(0, seconds):
        stopped = timeline.state().objects["p"].position
        return event.time, stopped.distance_to(
            target.position + target.velocity * event.time
        ) / size
    return math.inf, None


def test_no_steering_history_catches_sooner():
    times, positions = steering_histories(16)
    compared = 0
    for index, (where, velocity, reach) in enumerate(encounters(250)):
        gaps = np.abs(positions - (complex(*where) + complex(*velocity) * times)).min(axis=0)
        best = times[gaps <= reach].min(initial=math.inf)
        time, gap = flown(
            where, velocity, reach, size=(1, 400)[index % 2], heading=index, seconds=16
        )
        if time < math.inf:
            assert gap == pytest.approx(reach, abs=1e-8)
        # The search can only be late, so the plan must match it outright, not just to 2%.
        assert time <= best * 1.001, (where, velocity, reach)
        compared += best < math.inf
    assert compared > 150


@pytest.mark.parametrize("side", [1, -1])
def test_inside_the_turning_circle_with_no_reach(side):
    time, gap = flown(Vec2(0, 0.75 * side), Vec2(0, 0), 0.0, size=20)
    assert time / 0.5 == pytest.approx(11.483089, abs=1e-6)
    assert gap < 1e-9


def test_a_slower_target_is_always_caught_even_with_no_reach():
    for where, velocity, _ in encounters(1500, seed=2):
        if velocity.length < 1:
            assert quickest_catch(Sight(*where, *velocity), 0.0, 1, 1, 0).time < math.inf


def test_dead_astern_it_turns_left_at_any_heading():
    for heading in range(20):
        sight = Sight(*Vec2.from_angle(heading, -5), 0.0, 0.0)
        assert quickest_catch(sight, heading, 1.0, 1.0, 0.1).first > 0


@pytest.mark.parametrize("radii", [1e-4, 1e5])
def test_circles_far_larger_and_smaller_than_the_range(radii):
    where = Vec2(radii, radii * radii / 4 if radii < 1 else radii)
    time, gap = flown(where, Vec2(0.5, 0), 0.0, seconds=1e6)
    assert time == pytest.approx(intercept((0, 0), 1, where, (0.5, 0)).time, rel=1e-4)
    assert gap < 1e-9 * radii
