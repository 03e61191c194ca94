"""The state at a time does not depend on the way there; input is replayed; memory is bounded."""

import math
import random
import subprocess
import sys

import pytest
from arenas import ball, box, paddle, play, racked_balls, spinners, start, swarm, wall
from msgspec.structs import replace
from pytest import approx

from carom.math.vector import Vec2
from carom.scene.kinds import Pursuer, Target, Zone
from carom.sim import history
from carom.sim import timeline as timeline_module
from carom.sim.inputs import PointAt, Put, Remove
from carom.sim.timeline import Timeline, TooMuchWork


def busy():
    """A chaotic scene with something of everything, in which any difference soon shows."""
    return start(
        *box(),
        *spinners(restitution=0.8),
        *racked_balls(16, radius=0.4),
        swarm(300, 5),
        Zone(name="goal", region=(Vec2(-1, -1), Vec2(1, 1))),
        Target(name="bird", position=Vec2(0, 0), velocity=Vec2(7, 4), motion="bounce"),
        Target(name="mouse", position=Vec2(0, 0), velocity=Vec2(2, 0), motion="pointer"),
        Pursuer(name="dog", position=Vec2(9, 0), target="ball3", max_speed=3, max_turn_deg=90),
    )


def snapshot(timeline):
    state = timeline.state()
    gas = [
        (swarm.positions.tobytes(), swarm.velocities.tobytes(), swarm.bounces)
        for swarm in state.swarms.values()
    ]
    return state.time, state.objects, state.crushed, gas


def drag(timeline, name, over, **pose):
    timeline.record(Put(time=0, item=replace(timeline.state().objects[name], **pose), over=over))


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_any_frame_rate_gives_the_same_bits_as_one_jump(rate):
    stepped, jumped = busy(), busy()
    for frame in range(4 * rate + 1):
        stepped.seek(frame / rate)
        stepped.state()
    assert list(jumped.run(4)) == stepped.events(0, 4)
    assert snapshot(jumped) == snapshot(stepped)


def test_a_budgeted_seek_stops_short_and_carries_on():
    slow, direct = busy(), busy()
    times = []
    while not slow.seek(1.5, budget=0):
        times.append(slow.state().time)
    direct.seek(1.5)
    assert len(times) > 100 and times == sorted(times) and snapshot(slow) == snapshot(direct)


def test_live_input_is_replayed_exactly_in_any_order_and_from_a_take():
    rng, live, seen = random.Random(1), busy(), {}
    for _ in range(150):
        live.seek(live.time + rng.uniform(0.001, 0.05))
        place = Vec2(rng.uniform(-8, 8), rng.uniform(-4, 4))
        match rng.randrange(8):
            case 0:
                live.record(Put(time=0, item=ball(place, (3, 2), f"extra{rng.randrange(30)}")))
            case 1:
                live.record(Remove(time=0, name=f"ball{rng.randrange(16)}"))
            case 2:
                live.record(PointAt(time=0, position=place))
            case 3:
                live.record(Put(time=0, item=Zone(name="goal", region=(place, -place))))
            case 4 | 5:
                drag(live, "bat0", 0.1, position=place / 2, angle_deg=rng.uniform(-90, 90))
        seen[live.time] = snapshot(live)
    end = live.time
    events = live.events(0, end)
    for time in rng.sample(list(seen), 25):
        live.seek(time)
        assert snapshot(live) == seen[time]
    again = Timeline(*live.take())
    assert list(again.run(end)) == events and snapshot(again) == seen[end]


@pytest.mark.parametrize("count", [1, 30])
def test_walls_that_are_moved_as_one_are_hit_in_their_new_places(count):
    def walls(x):
        return [wall((x, 3 * n - 1), (x, 3 * n + 1), f"wall{n}") for n in range(count)]

    timeline = start(*walls(3), *(ball((0, 3 * n), (1, 0), f"ball{n}") for n in range(count)))
    timeline.seek(1)
    timeline.record(*(Put(time=0, item=item) for item in walls(5)))
    assert [event.time for event in timeline.run(6)] == approx([4.9] * count)


def test_a_swarm_that_is_put_with_a_paddle_starts_clear_of_its_new_place():
    timeline = start(paddle((50, 0), 0.1, thickness=4))
    timeline.seek(1)
    moved = paddle((0, 0), 0.1, thickness=4)
    timeline.record(Put(time=0, item=swarm(500, 5)), Put(time=0, item=moved))
    (gas,) = timeline.state().swarms.values()
    assert min(math.hypot(x, y) for x, y in gas.positions.T) > 2


def test_going_back_to_a_mark_leaves_no_trace(monkeypatch):
    monkeypatch.setattr(history, "SPACING", -math.inf)  # A checkpoint wherever there can be one.
    tried, direct = (start(*box(), ball((0, 0), (1, 0))) for _ in range(2))
    for timeline in (tried, direct):
        timeline.seek(1)
    mark = tried.mark()
    tried.record(Put(time=0, item=wall((1.05, -1), (1.05, 1), "near")))
    assert [event.objects for event in tried.events(0, 1)] == [("ball", "near")]
    tried.back_to(mark)
    for time in (20, 1.5, 0.5, 1):
        for timeline in (tried, direct):
            timeline.seek(time)
        assert snapshot(tried) == snapshot(direct)
        assert tried.events(0, time) == direct.events(0, time)


def test_input_in_the_past_replaces_the_future():
    timeline = start(ball((0, 0), (1, 0)))
    timeline.seek(2)
    timeline.record(Put(time=0, item=wall((5, -1), (5, 1))))
    timeline.seek(9)
    assert [event.time for event in timeline.events(0, 9)] == approx([4.9])
    timeline.seek(1)
    timeline.record(Put(time=0, item=wall((3, -1), (3, 1), "near")))
    timeline.seek(9)
    assert [event.objects for event in timeline.events(0, 9)] == [("ball", "near")]
    assert [change.time for change in timeline.inputs] == [1]
    assert list(timeline.state().objects) == ["ball", "near"]


@pytest.mark.parametrize("radius", [0.0, 0.1])
def test_a_dragged_paddle_hits_what_it_passes_and_rests_where_it_is_put(radius):
    timeline = start(
        paddle((0, 0), 4, angle_deg=90, thickness=0), ball((5, 0), (0, 0), radius=radius)
    )
    timeline.seek(3000)
    drag(timeline, "bat", 0.01, position=Vec2(10, 0))
    (event,) = timeline.run(3001)
    assert event.time == approx(3000 + (5 - radius) / 1000, abs=1e-9)
    assert event.impact.outgoing == approx((2000, 0))
    assert timeline.state().objects["bat"].position == (10, 0)


def test_a_turned_paddle_sweeps_the_way_that_it_was_turned():
    balls = ball((0, 2), (0, 0), "above"), ball((0, -2), (0, 0), "below")
    timeline = start(paddle((0, 0), 3, pivot=0), *balls)
    drag(timeline, "bat", 0.5, angle_deg=-190.0)
    assert [event.objects[0] for event in timeline.run(0.25)] == ["below"]
    assert timeline.state().objects["bat"].angle_deg == approx(-95)


def test_a_fast_drag_does_not_press_a_ball_of_no_radius_through_the_wall_it_rests_on():
    lid = paddle((0, 1), 4, thickness=0, restitution=0.0)
    timeline = start(
        wall((-9, 0), (9, 0), restitution=0.0), lid, ball((0, 0.5), (0, -1), radius=0.0)
    )
    timeline.seek(1000)
    drag(timeline, "bat", 1, position=Vec2(0, 1e-9))
    timeline.seek(1002)
    drag(timeline, "bat", 0.001, position=Vec2(0, -1))
    timeline.seek(1003)
    assert timeline.state().crushed == {"ball"}
    assert timeline.state().objects["ball"].position.y > 0


def test_a_crushed_ball_plays_again_once_it_is_put():
    timeline = start(wall((0, -9), (0, 9)), paddle((2, 0), 4, angle_deg=90), ball((1, 0), (0, 0)))
    drag(timeline, "bat", 0.1, position=Vec2(-2, 0))
    timeline.seek(1)
    assert timeline.state().crushed == {"ball"}
    drag(timeline, "ball", 0, velocity=Vec2(1, 0))
    timeline.seek(2)
    assert not timeline.state().crushed and timeline.state().objects["ball"].position.x > 1


def test_jumping_from_event_to_event_both_ways(monkeypatch):
    monkeypatch.setattr(history, "MOST_EVENTS", 20)
    objects = *box(), ball((0, 0), (7, 3))
    times = [event.time for event in play(900, *objects)[1]]
    timeline = start(*objects)
    for time in times[:30]:
        timeline.seek(timeline.next_event().time)
        assert timeline.time == time
    timeline.seek(900)
    assert [event.time for event in timeline.events(0, 900)] == times
    for time in sorted(set(times), reverse=True):  # One is a corner, with two events.
        timeline.seek(timeline.previous_event().time)
        assert timeline.time == time
    assert timeline.previous_event() is None
    assert start(ball((0, 0), (1, 0))).next_event() is None


def test_long_play_keeps_a_bounded_past(monkeypatch):
    monkeypatch.setattr(timeline_module, "MOST_INPUTS", 400)
    monkeypatch.setattr(history, "MOST_EVENTS", 50)
    monkeypatch.setattr(history, "MOST_CHECKPOINTS", 8)
    timeline, seen = start(*box(), paddle((0, 0), 3), ball((5, 3), (40, 17))), {}
    for frame in range(1, 3000):
        timeline.seek(frame / 60)
        drag(timeline, "bat", 1 / 60, position=Vec2(math.sin(frame / 50), 0))
        seen[timeline.time] = snapshot(timeline)
        assert len(timeline.inputs) <= 400 and len(timeline.recent_events(1e9)) <= 50
    assert len(timeline._checkpoints.worlds) <= 8 and timeline.time - timeline.earliest > 1
    for time in [time for time in seen if time > timeline.earliest][::20]:
        timeline.seek(time)
        assert snapshot(timeline) == seen[time]
    timeline.seek(0)
    assert timeline.time == timeline.earliest > 0
    scene, _ = timeline.take()
    assert scene.by_name()["ball"] == timeline.state().objects["ball"]


def test_a_run_stops_at_its_stated_limit(monkeypatch):
    monkeypatch.setattr(timeline_module, "MOST_WORK", 1000)
    with pytest.raises(TooMuchWork, match="limit of 1,000 steps"):
        play(1e6, *box(), ball((0, 0), (1e6, 1)))


@pytest.mark.parametrize("time", [math.nan, math.inf])
def test_a_time_that_is_not_finite_is_refused(time):
    with pytest.raises(ValueError, match="finite"):
        start().seek(time)


def test_what_has_not_changed_is_the_same_object():
    objects = *box(), paddle((0, 0), 3), ball((5, 5), (0, 0))
    state, _ = play(5, *objects)
    assert all(a is b for a, b in zip(objects, state.objects.values(), strict=True))


def test_a_scene_without_a_swarm_never_loads_numpy():
    script = """
import sys
from carom.experiments import load
from carom.sim.timeline import Timeline
timeline = Timeline(load("paddle"))
sys.exit(not list(timeline.run(5)) or "numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
