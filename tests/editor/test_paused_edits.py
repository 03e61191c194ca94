"""After time 0, an edit acts as a whole, and a drag in a pause only where it ends."""

import pytest
from pytest import approx

from carom import Vec2
from carom.keeping.link import Snapshot, pack, unpack

BALL = {"kind": "ball", "name": "ball", "position": [-2, 0], "velocity": [2, 0], "radius": 0.5}
WALL = {"kind": "wall", "name": "other", "start": [2.25, -4], "end": [2.25, 4]}
STILL = BALL | {"name": "other", "position": [2.75, 0], "velocity": [0, 0]}
BAT = {"kind": "paddle", "name": "other", "position": [2.25, 0], "length": 8, "angle_deg": 90}
OTHERS = pytest.mark.parametrize(
    "other", [WALL, STILL, BAT | {"thickness": 0}], ids=lambda item: item["kind"]
)


def paused(desk, *objects):
    """At 1 s, when `BALL` is at the origin."""
    desk = desk(*objects)
    desk.sandbox.timeline.seek(1)
    desk.editor.picture()
    return desk


def shared(sandbox):
    return unpack(pack(Snapshot.of(sandbox.scene, sandbox.view, sandbox.timeline))).timeline()


def bounce_times(timeline, end):
    return [event.time for event in timeline.events(0, end)]


@OTHERS
def test_a_ball_moved_with_another_object_does_not_hit_its_old_place(desk, other):
    desk = paused(desk, BALL, other)
    sandbox = desk.sandbox
    sandbox.select(["ball", "other"])
    desk.drag((0, 0), (4, 0))
    assert sandbox.state.objects["ball"].position == (4, 0)
    for timeline in (sandbox.timeline, shared(sandbox)):
        assert bounce_times(timeline, 3) == approx([1 + 1.75 / 2])


@OTHERS
def test_undoing_a_move_of_both_does_not_either(desk, other):
    desk = paused(desk, BALL, other)
    sandbox = desk.sandbox
    sandbox.select(["ball", "other"])
    desk.drag((0, 0), (-2, 0))
    sandbox.undo()
    assert sandbox.state.objects["ball"].position == (0, 0)
    assert bounce_times(sandbox.timeline, 3) == approx([1 + 1.75 / 2])


@OTHERS
def test_a_ball_carried_over_something_in_a_pause_does_not_hit_it(desk, other):
    desk = paused(desk, BALL, other)
    sandbox, before = desk.sandbox, desk.sandbox.state.objects
    desk.drag((0, 0), (2, 0), release=False)
    desk.send("move", (5, 0))
    desk.send("up", (5, 0))
    assert len(sandbox.timeline.inputs) == 1
    for timeline in (sandbox.timeline, shared(sandbox)):
        timeline.seek(2)
        objects = timeline.state().objects
        assert (objects["ball"].position, objects["other"]) == ((7, 0), before["other"])
        assert bounce_times(timeline, 2) == []


def test_a_pursuer_carried_over_its_target_in_a_pause_does_not_catch_it(desk):
    bird = {"kind": "target", "name": "bird", "position": [0, 0], "velocity": [1, 0]}
    dog = {"kind": "pursuer", "name": "dog", "position": [-9, 0], "target": "bird", "max_speed": 2}
    sandbox = paused(desk, bird | {"stop_when_caught": True}, dog).sandbox
    for x in (-3, 1, -8):
        sandbox.drag({"dog": {"position": Vec2(x, 0)}})
    sandbox.finish()
    sandbox.timeline.seek(2)
    assert sandbox.timeline.events(0, 2) == []
    assert sandbox.state.objects["bird"].position == approx((2, 0))


def test_a_drag_that_goes_on_after_a_step_keeps_what_it_did_before(desk):
    sandbox = paused(desk, BALL).sandbox
    for time, y in [(1, 1), (1, 2), (2, 3), (2, 4)]:
        sandbox.timeline.seek(time)
        sandbox.drag({"ball": {"position": Vec2(0, y)}})
    for time, place in [(0.5, (-1, 0)), (1.5, (1, 2)), (2.5, (1, 4))]:
        sandbox.timeline.seek(time)
        assert sandbox.state.objects["ball"].position == place


def test_two_drags_in_one_pause_both_hold(desk):
    desk = paused(desk, BALL, STILL)
    desk.drag((0, 0), (0, 3))
    desk.drag((2.75, 0), (2.75, -3))
    assert [item.position.y for item in desk.sandbox.state.objects.values()] == approx([3, -3])


def test_a_swarm_plays_on_from_a_paused_drag_as_its_link_does(desk):
    gas = {"kind": "swarm", "name": "gas", "count": 200, "speed": 3, "region": [[-3, -3], [3, 3]]}
    sandbox = paused(desk, gas, BAT | {"spin_deg": 40}).sandbox
    before = sandbox.state.swarms["gas"].positions
    for x in range(-3, 2):
        sandbox.drag({"other": {"position": Vec2(x, 0)}})
        assert sandbox.state.swarms["gas"].positions == approx(before, abs=1e-12)
    swarms = []
    for timeline in (sandbox.timeline, shared(sandbox)):
        timeline.seek(3)
        swarms.append(timeline.state().swarms["gas"])
    assert swarms[0].bounces == swarms[1].bounces > 0
    assert swarms[0].positions.tobytes() == swarms[1].positions.tobytes()
