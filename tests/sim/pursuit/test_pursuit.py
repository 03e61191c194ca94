import math
import random
from itertools import pairwise

import msgspec
import pytest

from carom import Limits, Mover, Vec2, intercept, steer, wrap_angle
from carom.scene.codec import decode
from carom.sim.inputs import PointAt, Put, Remove
from carom.sim.pursuit.field import PursuitField
from carom.sim.pursuit.trails import MOST_POINTS
from carom.sim.timeline import Timeline


def target(position=(10, 0), velocity=(0, 0), **fields):
    return {"kind": "target", "name": "t", "position": position, "velocity": velocity, **fields}


def pursuer(max_speed=5, **fields):
    usual = {"kind": "pursuer", "name": "p", "position": (0, 0), "target": "t"}
    return usual | {"max_speed": max_speed, **fields}


def turret(shot_speed=10, **fields):
    usual = {"kind": "turret", "name": "p", "position": (0, 0), "target": "t"}
    return usual | {"shot_speed": shot_speed, **fields}


def at(time, *objects):
    document = {"format": "carom", "version": 1, "objects": objects}
    timeline = Timeline(decode(msgspec.json.encode(document)))
    timeline.seek(time)
    return timeline


def times_of(kind, timeline):
    return [event.time for event in timeline.events(0, timeline.time) if event.kind == kind]


def where(timeline, name):
    return timeline.state().objects[name].position


@pytest.mark.parametrize("hunter", [pursuer, turret])
@pytest.mark.parametrize("radius", [0, 0.1, 0.5])
@pytest.mark.parametrize(
    ("position", "velocity", "speed"),
    [
        ((10, 0), (3, 0), 5),
        ((4, 0), (0, 6), 10),
        ((10, 0), (-3, 4), 5),
        ((100, 0), Vec2.from_angle(math.radians(146), 5), 5),
        ((10, 0), (-3, 0), 1),
        ((1, 0), (-9, -5), 5),
        ((10, 0), (-2, 0), 0),
        ((0, 0), (1, 1), 5),
        ((-900, 700), (250, 130), 1500),
        ((10, 0), (6, 0), 5),
        ((10, 0), (0, 6), 5),
    ],
)
def test_with_no_limits_the_catch_is_the_closed_form(hunter, radius, position, velocity, speed):
    expected = intercept((0, 0), speed, position, velocity, radius=radius)
    objects = target(position, velocity), hunter(speed, catch_radius=radius)
    if expected.time is None:
        assert times_of("catch", at(3, *objects)) == []
        assert "faster" in at(0, *objects).state().pursuits["p"].reason
    else:
        caught = times_of("catch", at(expected.time + 1, *objects))
        assert caught == [pytest.approx(expected.time, rel=1e-9)]


def test_a_catch_between_ticks_is_not_stepped_over():
    timeline = at(1, target((1000, 0), (-9000, 0)), pursuer(1000, guidance="chase"))
    assert times_of("catch", timeline) == [pytest.approx(999.9 / 10000, rel=1e-12)]


def test_a_catch_on_an_arc_is_found_on_the_arc():
    # Chasing a point on its turning circle, it flies that circle until a chord of 0.1 is left.
    missile = pursuer(1, guidance="chase", max_turn_deg=math.degrees(1))
    timeline = at(5, target((0, 2)), missile)
    assert times_of("catch", timeline) == [pytest.approx(math.pi - 2 * math.asin(0.05), rel=1e-9)]


def test_chase_takes_the_time_of_the_classical_pursuit_curve():
    timeline = at(5, target((10, 0), (0, 3)), pursuer(guidance="chase", catch_radius=1e-3))
    assert times_of("catch", timeline) == [pytest.approx(10 * 5 / (25 - 9), rel=0.01)]


def test_in_a_race_intercept_beats_proportional_which_beats_chase():
    laws = "intercept", "proportional", "chase"
    racers = [pursuer(name=law, guidance=law, max_turn_deg=120) for law in laws]
    events = at(9, target((10, 0), (0, 3.5)), *racers).events(0, 9)
    assert tuple(event.objects[0] for event in events) == laws


def test_chase_orbits_where_intercept_does_not():
    missile = {"max_turn_deg": 120, "catch_radius": 12}
    assert not times_of("catch", at(9, target((0, 150)), pursuer(400, guidance="chase", **missile)))
    assert times_of("catch", at(3, target((0, 150)), pursuer(400, **missile)))


def test_speeding_up_is_allowed_for():
    # From rest at 2 a second, it has gone t^2: t^4 = 4^2 + (3t)^2 at t^2 = (9 + sqrt 145) / 2.
    timeline = at(5, target((4, 0), (0, 3)), pursuer(50, max_acceleration=2, catch_radius=1e-4))
    assert times_of("catch", timeline) == [pytest.approx(((9 + 145**0.5) / 2) ** 0.5, rel=1e-4)]


@pytest.mark.parametrize("guidance", ["intercept", "chase", "proportional", "arrive", "steer"])
def test_limits_are_kept(guidance):
    limits = {"max_turn_deg": 90, "max_acceleration": 2, "speed": 1, "min_speed": 1}
    timeline = at(0, target((-9, 3), (0, 2), motion="circle"), pursuer(guidance=guidance, **limits))
    states = []
    for step in range(200):
        timeline.seek(step / 97)
        states.append(timeline.state().objects["p"])
    for a, b in pairwise(states):
        assert abs(wrap_angle(math.radians(b.heading_deg - a.heading_deg))) <= math.pi / 194 + 1e-9
        assert abs(b.speed - a.speed) <= 2 / 97 + 1e-9
        assert 1 - 1e-9 <= b.speed <= 5
        assert a.position.distance_to(b.position) == pytest.approx(b.speed / 97, rel=0.02)


def test_intercept_catches_slower_targets_however_they_move():
    rng = random.Random(3)
    for index in range(60):
        quarry = target(
            Vec2.from_angle(rng.uniform(-3, 3), rng.uniform(0.5, 8)),
            Vec2.from_angle(rng.uniform(-3, 3), rng.uniform(0, 3)),
            motion=("circle", "weave", "waypoints", "straight")[index % 4],
            turn_deg=rng.uniform(-60, 60),
            waypoints=[(rng.uniform(-9, 9), rng.uniform(-9, 9)) for _ in range(3)],
        )
        missile = pursuer(max_turn_deg=120, max_acceleration=rng.choice([None, 3]))
        assert times_of("catch", at(20, quarry, missile)), index


def test_it_says_when_only_its_turn_is_in_the_way():
    outlook = at(0, target((-3, 1), (9, 0)), pursuer(heading_deg=-90, max_turn_deg=20))
    assert outlook.state().pursuits["p"].reason == "It cannot turn in time."


def test_targets_circle_weave_and_tour():
    circle = target((0, 0), (math.pi, 0), motion="circle", turn_deg=90)
    assert where(at(3602, circle), "t").isclose((0, 4), abs_tol=1e-9)

    mover, limits = Mover((10, 0), 0, 3), Limits(3, math.radians(60))
    for heading, dt in [(2, 0.5), *[(-2, 1), (2, 1)] * 3, (-2, 0.3)]:
        mover = steer(mover, heading, 3, limits, dt)
    weaver = at(6.8, target(velocity=(3, 0), motion="weave")).state().objects["t"]
    assert weaver.position.isclose(mover.position) and weaver.velocity.isclose(mover.velocity)

    route = {"motion": "waypoints", "waypoints": [(3, 0), (3, 4), (0, 0)]}
    assert where(at(12 * 300 + 5, target((0, 0), (1, 0), **route)), "t").isclose((3, 2))
    assert where(at(99, target((0, 0), (1, 0), loop=False, **route)), "t") == (0, 0)
    assert where(at(9, target(velocity=(5, 0), motion="waypoints", waypoints=[(1, 1)])), "t") == (
        1,
        1,
    )


def test_an_edit_in_play_keeps_a_target_on_its_way():
    timeline = at(5, target((0, 0), (1, 0), motion="waypoints", waypoints=[(3, 0), (3, 4)]))
    timeline.record(Put(time=5, item=timeline.state().objects["t"]))
    timeline.seek(6)
    assert where(timeline, "t").isclose((3, 3))


def test_a_fleeing_target_turns_away():
    timeline = at(4, target(velocity=(0, 2), motion="flee", turn_deg=180), turret(0))
    fleeing = timeline.state().objects["t"]
    assert abs(fleeing.velocity.angle_to(fleeing.position)) < 1e-6


def test_a_target_follows_the_pointer_at_its_own_speed():
    timeline = at(1, target((0, 0), (2, 0), motion="pointer"))
    timeline.record(PointAt(time=1, position=Vec2(0, 3)))
    timeline.seek(2)
    assert where(timeline, "t").isclose((0, 2))
    timeline.seek(9)
    assert where(timeline, "t") == (0, 3)


@pytest.mark.parametrize("kind", [{"motion": "bounce"}, {"kind": "ball", "radius": 0}])
def test_it_plans_again_when_its_target_bounces(kind):
    wall = {"kind": "wall", "name": "w", "start": (12, -9), "end": (12, 9)}
    timeline = at(9, wall, target(velocity=(2, 0), **kind), pursuer(catch_radius=0.2))
    assert times_of("catch", timeline) == [pytest.approx(1 + 6.8 / 7, abs=1e-6)]


def test_pursuers_chase_pursuers_in_any_order():
    # Four bugs on a square close at their own speed.
    corners = [(0, 0), (4, 0), (4, 4), (0, 4)]
    bugs = [
        pursuer(1, name=str(n), position=corner, target=str((n + 1) % 4), guidance="chase")
        for n, corner in enumerate(corners)
    ]
    forwards, backwards = at(6, *bugs), at(6, *reversed(bugs))
    assert times_of("catch", forwards)[0] == pytest.approx(3.9, rel=0.01)
    assert times_of("catch", forwards) == times_of("catch", backwards)


def test_a_caught_target_can_stop_and_a_lost_one_leaves_the_pursuer_coasting():
    timeline = at(9, target(velocity=(3, 0), stop_when_caught=True), pursuer(catch_radius=0))
    assert where(timeline, "t").isclose((25, 0)) and where(timeline, "p").isclose((25, 0))
    timeline.seek(1)
    timeline.record(Remove(time=1, name="t"))
    timeline.seek(9)
    assert where(timeline, "p").isclose((45, 0))
    assert timeline.state().pursuits["p"].phase == "idle"


def test_arrive_and_steer_are_the_librarys():
    limits = {"speed": 100, "max_acceleration": 25, "max_turn_deg": math.degrees(2)}
    timeline = at(9, target((300, 0)), pursuer(100, guidance="arrive", **limits))
    assert times_of("catch", timeline) == [pytest.approx(5)]
    wish = {"kind": "vector", "name": "t", "components": (-100, 0)}
    timeline = at(1, wish, pursuer(100, guidance="steer", **limits))
    assert where(timeline, "p").isclose((45.464871341284, 70.807341827357))


def test_a_turret_allows_for_its_turning_time_and_its_muzzle():
    # A quarter turn takes 2 s; the shot then has 10 - 1 - 0.1 to fly.
    gun = turret(heading_deg=90, max_turn_deg=45, muzzle=1)
    timeline = at(9, target((10, 0)), gun)
    assert times_of("fire", timeline) == [pytest.approx(2)]
    assert times_of("catch", timeline) == [pytest.approx(2.89)]
    # At 2.89 s this one is there too, so that is the shot to take.
    timeline = at(9, target((10, 2.89), (0, -1)), gun | {"heading_deg": -90})
    assert times_of("fire", timeline) == [pytest.approx(2)]
    assert times_of("catch", timeline) == [pytest.approx(2.89)]


def test_a_turret_keeps_firing_at_its_reload_rate():
    timeline = at(3.2, target((5.1, 0)), turret(keep_firing=True, reload=0.75))
    assert times_of("fire", timeline) == pytest.approx([0, 0.75, 1.5, 2.25, 3])
    assert times_of("catch", timeline) == pytest.approx([0.5, 1.25, 2, 2.75])
    assert timeline.state().pursuits["p"].shots[-1].position.isclose((2, 0))


def test_movers_enter_zones_on_their_true_curves():
    zone = {"kind": "zone", "name": "z", "region": [(-5, 3), (5, 9)]}
    timeline = at(9, zone, target((0, 0), (math.pi, 0), motion="circle", turn_deg=90))
    assert times_of("enter", timeline) == pytest.approx([4 / 3, 16 / 3], rel=1e-9)


BUSY = (
    {"kind": "wall", "name": "w", "start": (14, -30), "end": (14, 30)},
    {"kind": "zone", "name": "z", "region": [(2, -1), (4, 5)]},
    target(velocity=(3, 1), motion="bounce"),
    target((-6, 2), (0, 2), name="weaver", motion="weave"),
    target((3, 9), (2, 0), name="shy", motion="flee"),
    pursuer(4, max_turn_deg=100, max_acceleration=3),
    pursuer(3, name="q", target="p", position=(-9, -9), guidance="proportional"),
    pursuer(3, name="r", target="shy", guidance="chase"),
    turret(name="gun", target="weaver", max_turn_deg=90, keep_firing=True, reload=0.3),
)


@pytest.mark.parametrize("rate", [30, 144])
def test_the_state_is_the_same_however_it_is_reached(rate):
    jumped, stepped = at(5, *BUSY), at(0, *BUSY)
    for frame in [*range(5 * rate), 7 * rate, 2 * rate, 5 * rate]:
        stepped.seek(frame / rate)
        stepped.state()
    assert stepped.state() == jumped.state()
    assert stepped.events(0, 5) == jumped.events(0, 5)


def test_an_hour_takes_few_steps_and_a_bounded_trail(monkeypatch):
    steps, act = [], PursuitField.act
    monkeypatch.setattr(PursuitField, "act", lambda *call: steps.append(1) or act(*call))
    weaver = target(velocity=(3, 0), name="weaver", motion="weave")
    timeline = at(3600, weaver, target(velocity=(0, 6)), pursuer(max_turn_deg=90))
    assert len(steps) < 5000
    assert {len(trail) for trail in timeline.state().trails.values()} == {MOST_POINTS + 1}


def test_a_state_that_is_read_late_still_tells_of_its_own_moment():
    objects = target(velocity=(0, 3), motion="weave"), pursuer(max_turn_deg=90)
    prompt, timeline = at(1, *objects).state(), at(1, *objects)
    late = timeline.state()
    timeline.seek(30)
    assert timeline.state().pursuits["p"].phase == "caught"
    assert timeline.state().trails["t"] != prompt.trails["t"]
    assert late.pursuits["p"].phase == "pursuing"
    assert (late.pursuits, late.trails) == (prompt.pursuits, prompt.trails)


@pytest.mark.parametrize("motion", ["straight", "bounce"])
def test_hitting_a_target_that_has_stopped_does_not_cut_an_arrival_short(motion):
    quarry = target(velocity=(0, 0.1), motion=motion, stop_when_caught=True)
    first = turret(name="first", position=(10, -1))
    lander = pursuer(guidance="arrive", max_acceleration=2, catch_radius=3)
    late = turret(name="late", position=(10, -40))

    def catches(*others):
        events = at(10, quarry, first, lander, *others).events(0, 10)
        return {event.objects[0]: event.time for event in events if event.kind == "catch"}

    alone, together = catches(), catches(late)
    assert alone["p"] - 1 < together["late"] < alone["p"]
    assert together["p"] == alone["p"]
