"""Particles start where their seed says, and then move as balls would."""

import math

import numpy as np
import pytest
from arenas import (
    ball,
    box,
    fence,
    paddle,
    play,
    random_arena,
    scattered_walls,
    spinners,
    start,
    swarm,
)
from audit import Shape, inside
from msgspec.structs import replace
from pytest import approx

from carom.math.vector import Vec2
from carom.scene.kinds import Ball
from carom.sim.inputs import Put


def gas(timeline):
    return timeline.state().swarms["gas"]


def points(particles):
    return particles.positions[0] + 1j * particles.positions[1]


def test_particles_are_spread_evenly_in_place_and_direction():
    particles = gas(start(swarm(40_000, 5, (10, 6), (-10, -6))))
    headings = np.arctan2(*particles.velocities)
    for values, half in zip((*particles.positions, headings), (10, 6, math.pi), strict=True):
        counts, _ = np.histogram(values, 10, (-half, half))
        assert counts.sum() == 40_000 and abs(counts - 4000).max() < 250
    assert np.hypot(*particles.velocities) == approx(5, rel=1e-15)


def test_a_seed_is_splitmix64_of_a_counter():
    def draw(counter):
        z = (counter + 1) * 0x9E3779B97F4A7C15 % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return ((z ^ z >> 31) >> 11) / 2**53

    particles = gas(start(swarm(3, 5, (0, 0), (1, 1), seed=-7)))
    assert particles.positions.T.ravel().tolist() == [draw((-7 << 40) + i) for i in range(6)]


def test_no_particle_starts_inside_a_surface():
    surfaces = [*box(), *spinners(thickness=2.0), *scattered_walls(40)]
    places = points(gas(start(*surfaces, swarm(5000, 5))))
    assert min(Shape(surface).gap(places, 0).min() for surface in surfaces) >= 0.1


@pytest.mark.parametrize("count", [0, 1, 500])
def test_a_region_with_no_room_still_starts(count):
    state, _ = play(1, paddle((0, 0), 0, thickness=9), swarm(count, 1, (1, 1), (1, 1)))
    assert abs(points(state.swarms["gas"]) - (1 + 1j)) == approx([1] * count)


@pytest.mark.parametrize(
    "others",
    [spinners(), spinners(velocity=(1, -1), restitution=0.9, pivot=0.0), scattered_walls(50)],
)
def test_particles_move_as_lone_balls_do(others):
    timeline = start(*box(), *others, swarm(300, 5))
    before = gas(timeline)
    timeline.seek(1.5)
    after, bounces = gas(timeline), 0
    for i in range(300):
        state, events = play(
            1.5, *box(), *others, ball(before.positions[:, i], before.velocities[:, i])
        )
        assert state.objects["ball"].position == approx(after.positions[:, i].tolist(), abs=1e-7)
        bounces += len(events)
    assert after.bounces == bounces > 200


@pytest.mark.parametrize("seed", range(12))
def test_no_particle_escapes_a_random_arena(seed):
    corners, objects = random_arena(seed)
    size, middle = math.dist(*corners[:2]), sum(corners) / len(corners)
    speed = max(item.velocity.length for item in objects if isinstance(item, Ball))
    surfaces = [item for item in objects if not isinstance(item, Ball)]
    radius, half = size * (seed % 2) / 100, Vec2(size, size) / 8
    timeline = start(*surfaces, swarm(300, speed, middle - half, middle + half, radius=radius))
    for frame in range(1, 21):
        timeline.seek(frame * 0.5 * size / speed)
        places = points(gas(timeline))
        assert inside(corners, places).all()
        nearest = np.min([Shape(item).gap(places, timeline.time) for item in surfaces], axis=0)
        assert (nearest < radius - 1e-8 * size).sum() <= gas(timeline).crushed


@pytest.mark.parametrize("e", [0.0, 0.6])
def test_particles_settle_in_a_lossy_wedge(e):
    corners = [(0, 0), (20, -1), (20, 1)]
    state, events = play(100, *fence(corners, restitution=e), swarm(200, 5, (15, -0.5), (19, 0.5)))
    assert inside(corners, points(state.swarms["gas"])).all() and not events


@pytest.mark.parametrize("e", [0.0, 1.0])
def test_a_piston_crushes_every_particle_and_lets_none_through(e):
    piston = paddle((2, 0), 40, angle_deg=90, velocity=(-2, 0), restitution=e)
    state, events = play(3, *box(2, 9), piston, swarm(100, 3, (-2, -1), (1, 1)))
    assert state.swarms["gas"].crushed == 100
    assert state.swarms["gas"].positions[0] == approx(-1.9, abs=1e-4)
    assert events[0].objects == ("gas", "bat", "side0")
    assert events[0].time == approx(3.75 / 2, abs=1e-4)


def test_a_dragged_paddle_sweeps_up_particles_of_no_radius():
    bat = paddle((-9, 0), 40, angle_deg=90, thickness=0, restitution=0.0)
    timeline = start(bat, swarm(1000, 0.01, (-8, -5), (8, 5), radius=0.0))
    for frame in range(1, 19):
        timeline.record(Put(time=0, item=replace(bat, position=Vec2(frame - 9, 0)), over=1 / 60))
        timeline.seek(frame / 60)
    assert gas(timeline).positions[0].min() > 9 - 1e-9


def test_a_very_fast_swarm_is_taken_in_short_windows():
    state, _ = play(0.002, *box(), swarm(400, 1e6))
    assert (abs(state.swarms["gas"].positions) <= [[9.9 + 1e-9], [5.9 + 1e-9]]).all()
    assert state.swarms["gas"].bounces == approx(
        400 * 2000 * (1 / 19.8 + 1 / 11.8) * 2 / math.pi, rel=0.03
    )
