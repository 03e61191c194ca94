from math import cos, radians, sin

import pytest
from pytest import approx

from carom import Vec2
from carom.editor import commands

A = {"kind": "vector", "name": "a", "components": [3, 1]}
B = {"kind": "vector", "name": "b", "tail": [-6, -3], "components": [1.37, 2.41]}
BAT = {"kind": "paddle", "name": "bat", "position": [0, 0], "length": 4}
BALL = {"kind": "ball", "name": "ball", "position": [-5, 3], "velocity": [2, 0], "radius": 0.3}


def test_a_drag_is_one_undo_step(desk):
    desk = desk(A)
    desk.drag((3, 1), (5, 4))
    assert desk["a"].components == (5, 4)
    desk.sandbox.undo()
    assert desk["a"].components == (3, 1)
    assert not desk.sandbox.history.past
    desk.sandbox.redo()
    assert desk["a"].components == (5, 4)


def test_a_handle_does_not_jump_to_the_pointer(desk):
    desk = desk(A)
    desk.drag((3.2, 1.1), (4.2, 3.1), alt=True)
    assert desk["a"].components == (4, 3)


def test_a_click_selects_and_changes_nothing(desk):
    desk = desk(A, B)
    desk.click((1.5, 0.5))
    assert desk.sandbox.selection == ("a",)
    desk.click((-6, -3), shift=True)
    assert desk.sandbox.selection == ("a", "b")
    desk.click((8, -5))
    assert desk.sandbox.selection == ()
    assert desk.sandbox.revision == 0


@pytest.mark.parametrize(
    ("to", "options", "expected"),
    [
        ((5.06, 2.04), {}, (5, 2)),
        ((5.06, 2.04), {"alt": True}, (5.06, 2.04)),
        ((-4.6, -0.55), {}, (-4.63, -0.59)),
        ((3.5, 3.54), {}, (4.98 * cos(radians(45)),) * 2),
        ((5.4, 2.5), {}, (5.4, 2.5)),
    ],
    ids=["grid", "suspended", "tip", "angle", "free"],
)
def test_snapping(desk, to, options, expected):
    desk = desk(A, B)
    desk.drag((3, 1), to, **options)
    assert desk["a"].components == approx(expected, abs=1e-9)


@pytest.mark.parametrize("side", [1, -1])
def test_either_end_turns_a_paddle(desk, side):
    desk = desk(BAT)
    desk.drag((2 * side, 0), (3 * side * cos(radians(37)), 3 * side * sin(radians(37))))
    assert (desk["bat"].angle_deg, desk["bat"].length) == (37, 4)


def test_cancelling_takes_a_drag_back(desk):
    desk = desk(A)
    desk.drag((3, 1), (5, 4), release=False)
    desk.editor.cancel()
    assert desk["a"].components == (3, 1)
    assert not desk.sandbox.history.past


def test_a_locked_object_is_selected_but_not_moved(desk):
    desk = desk(A | {"locked": True})
    desk.click((1.5, 0.5))
    assert desk.sandbox.selection == ("a",)
    desk.drag((3, 1), (5, 4), release=False)
    assert desk["a"].components == (3, 1)


def test_a_marquee_selects_a_group_that_moves_and_turns_as_one(desk):
    desk = desk(BAT, BALL, B)
    desk.drag((-5.5, 4), (3, -0.5), shift=True)
    assert desk.sandbox.selection == ("bat", "ball")
    desk.drag((1, 0), (2, -1))
    assert (desk["bat"].position, desk["ball"].position) == ((1, -1), (-4, 2))
    commands.transform(desk.sandbox, turn_deg=90)
    assert desk["bat"].angle_deg == 90
    assert desk["bat"].position == approx((0, 3))
    assert desk["ball"].velocity == approx((0, 2))


def test_a_pinch_keeps_the_world_under_both_fingers(desk):
    desk = desk(A)
    before = desk.sandbox.camera
    desk.send("down", (3, 1), id=1, touch=True)
    desk.send("down", (-2, 1), id=2, touch=True)
    desk.send("move", (-7, 1), id=2, touch=True)
    after = desk.sandbox.camera
    assert after.scale == approx(2 * before.scale)
    assert after.to_screen((3, 1)) == approx(before.to_screen((3, 1)))
    assert desk["a"].components == (3, 1)


def test_a_drag_stops_at_the_limit_of_a_scene(desk):
    desk = desk(A | {"components": [900_000, 0]})
    desk.sandbox.show((Vec2(-2e6, -1e6), Vec2(2e6, 1e6)))
    desk.drag((900_000, 0), (1_060_000, 0), alt=True)
    assert desk["a"].components == (980_000, 0)


def test_the_velocity_of_a_fast_ball_stays_within_reach(desk):
    desk = desk(BALL | {"position": [0, 0], "velocity": [1500, 0], "radius": 4})
    desk.sandbox.show((Vec2(-400, -300), Vec2(400, 300)))
    seconds = desk.sandbox.arrow_seconds
    assert 50 < 1500 * seconds < 400
    desk.drag((1500 * seconds, 0), (0, 1000 * seconds))
    assert desk["ball"].velocity == approx((0, 1000))


def test_a_paddle_dragged_during_play_hits_what_it_passes(desk):
    desk = desk(BAT, BALL | {"position": [1, 2], "velocity": [0, 0]})
    playback = desk.sandbox.playback
    playback.playing = True
    playback.advance(0.05)
    desk.drag((0, 0), (0, 4))
    playback.advance(0.05)
    # It covers 4 units in the two frames of a sweep, and a ball leaves at twice its speed.
    assert desk.sandbox.state.objects["ball"].velocity == approx((0, 2 * 4 * 30))
    assert desk["ball"].velocity == (0, 0)
    played = desk.sandbox.state
    playback.seek(0)
    assert desk.sandbox.state.objects["bat"].position == (0, 0)
    playback.seek(played.time)
    assert desk.sandbox.state == played


def test_an_edit_during_play_changes_only_its_own_field(desk):
    desk = desk(BALL)
    desk.sandbox.playback.seek(2)
    desk.sandbox.edit({"ball": {"radius": 1}})
    commands.rename(desk.sandbox, "ball", "puck")
    puck = desk.sandbox.state.objects["puck"]
    assert (puck.position, puck.radius) == ((-1, 3), 1)
    desk.sandbox.reset()
    assert desk.sandbox.state.objects["puck"].position == (-5, 3)
