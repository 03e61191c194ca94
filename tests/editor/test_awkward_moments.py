"""Edits made after play, after scrubbing back, and at the limits of a scene."""

import pytest
from pytest import approx

from carom import Vec2
from carom.editor import commands, playback
from carom.keeping.link import Snapshot, pack, unpack
from carom.scene import edits
from carom.scene.codec import SceneError, decode, encode
from carom.scene.kinds import Point

BALL = {"kind": "ball", "name": "ball", "position": [-4, 0], "velocity": [2, 0], "radius": 0.5}
SPOT = {"kind": "point", "name": "spot", "position": [5, 4]}
BAT = {"kind": "paddle", "name": "bat", "position": [0, -3], "length": 2}


def running(desk, name):
    return desk.sandbox.state.objects[name]


def linked(sandbox):
    return unpack(pack(Snapshot.of(sandbox.scene, sandbox.view, sandbox.timeline)))


def swarm(name, count):
    region = [[0, 0], [1, 1]]
    return {"kind": "swarm", "name": name, "count": count, "speed": 0, "region": region}


def test_cancelling_or_undoing_a_drag_in_a_pause_leaves_the_ball_where_it_had_flown(desk):
    desk = desk(BALL)
    desk.sandbox.timeline.seek(2)
    desk.drag((0, 0), (3, 3), release=False)
    desk.editor.cancel()
    assert (running(desk, "ball").position, desk["ball"].position) == ((0, 0), (-4, 0))
    desk.drag((0, 0), (3, 3))
    commands.delete(desk.sandbox)
    for move, place in [("undo", (3, 3)), ("undo", (0, 0)), ("redo", (3, 3))]:
        getattr(desk.sandbox, move)()
        assert running(desk, "ball").position == place


def test_what_only_the_recording_holds_is_not_edited_away(desk):
    desk = desk(BALL, SPOT)
    sandbox = desk.sandbox
    sandbox.timeline.seek(2)
    commands.rename(sandbox, "spot", "mark")
    sandbox.timeline.seek(1)
    sandbox.select(["spot"])
    for edit in (
        lambda: sandbox.edit({"spot": {"position": (0, 0)}}),
        lambda: commands.rename(sandbox, "spot", "dot"),
        lambda: commands.delete(sandbox),
        lambda: desk.drag((5, 4), (6, 2)),
    ):
        with pytest.raises(SceneError, match="only in the recording"):
            edit()
        assert running(desk, "spot").position == desk["mark"].position == (5, 4)


def test_a_command_with_nothing_to_act_on_keeps_the_recording(desk):
    desk = desk(BALL)
    sandbox = desk.sandbox
    sandbox.timeline.seek(2)
    commands.paste(sandbox, encode(sandbox.scene))
    sandbox.timeline.seek(0)
    # The copy is selected, and is not there yet.
    commands.delete(sandbox)
    commands.toggle(sandbox, "locked")
    sandbox.timeline.seek(2)
    assert list(sandbox.state.objects) == ["ball", "ball2"]


def test_play_past_the_limits_of_a_file_can_still_be_linked(desk):
    hen = {"kind": "target", "name": "hen", "position": [0, 9], "motion": "pointer"}
    desk = desk(BALL | {"velocity": [1e6, 0]}, hen)
    desk.sandbox.timeline.seek(2)
    desk.sandbox.edit({"ball": {"radius": 1}})
    desk.sandbox.playback.playing = True
    desk.sandbox.point_at(Vec2(5e6, 1))
    put, point = linked(desk.sandbox).inputs
    assert (put.item, point.position) == (desk["ball"], (1e6, 1))


def test_a_recording_never_holds_too_many_particles(desk):
    sandbox = desk(swarm("first", 1), swarm("second", 199_999)).sandbox
    sandbox.timeline.seek(2)
    sandbox.edit({"second": {"count": 1}})
    sandbox.timeline.seek(1)
    sandbox.edit({"first": {"count": 2}})
    assert [(put.item.name, put.item.count) for put in linked(sandbox).inputs] == [
        ("second", 1),
        ("first", 2),
    ]


def test_a_drag_stops_before_it_breaks_a_preset(desk):
    dog = {"kind": "pursuer", "name": "dog", "position": [0, 0], "target": None, "max_speed": 4}
    desk = desk(dog, presets=[{"label": "Brisk", "changes": {"dog": {"min_speed": 3}}}])
    desk.drag((4, 0), (2, 0))
    assert desk["dog"].max_speed == 3
    assert decode(encode(desk.sandbox.scene)) == desk.sandbox.scene


def test_a_preset_keeps_the_value_of_a_deleted_object(desk):
    a = {"kind": "vector", "name": "a", "components": [3, 4]}
    d = {"kind": "derived", "name": "d", "expression": "1"}
    presets = [{"label": "Twice", "changes": {"d": {"expression": "2a"}}}]
    sandbox = desk(a, d, presets=presets).sandbox
    sandbox.select(["a"])
    commands.delete(sandbox)
    commands.apply_preset(sandbox, sandbox.scene.presets[0])
    assert sandbox.context.outcomes["d"].value == (6, 8)


def test_a_key_turns_a_paddle_of_which_a_challenge_allows_only_the_angle(desk):
    desk = desk(BAT)
    desk.sandbox.allowed = {"bat": ["angle_deg"]}
    desk.sandbox.select(["bat"])
    commands.transform(desk.sandbox, turn_deg=15)
    assert desk["bat"].angle_deg == approx(15)


def test_copies_are_numbered_without_starting_over_and_stop_at_the_limit(desk, monkeypatch):
    tried = []
    monkeypatch.setattr(edits, "count", lambda n: (tried.append(i) or i for i in range(n, 9999)))
    points = [Point(name=f"p{number}", position=Vec2(0, 0)) for number in range(1, 1001)]
    scene = edits.added(edits.added(desk().sandbox.scene, points), points)
    assert (scene.objects[-1].name, len(tried)) == ("p2000", 1999)
    with pytest.raises(SceneError, match="2,001 objects, and the limit is 2,000"):
        edits.added(scene, points[:1])


def test_a_long_search_for_an_event_is_given_up(desk, monkeypatch):
    wall = {"kind": "wall", "name": "wall", "start": [9, -1], "end": [9, 1]}
    sandbox = desk(BALL, wall, swarm("dust", 1)).sandbox
    with monkeypatch.context() as patch:
        patch.setattr(playback, "SEARCH_BUDGET", -1)
        with pytest.raises(SceneError, match="to look further"):
            sandbox.playback.jump(forward=True)
    assert sandbox.playback.jump(forward=True).time == approx(6.25)


def test_a_finger_selects_several_and_moves_them(desk):
    desk = desk(BALL, SPOT, BAT)
    desk.editor.adding = True
    for place in ((-4, 0), (5, 4), (0, -3), (5, 4)):
        desk.click(place, touch=True)
    assert desk.sandbox.selection == ("ball", "bat")
    desk.drag((-4, 0), (-5, 1), touch=True)
    assert (desk["ball"].position, desk["bat"].position) == ((-5, 1), (-1, -2))
    desk.drag((3, 2), (8, 5.8), touch=True)
    assert desk.sandbox.selection == ("ball", "bat", "spot")


@pytest.mark.parametrize("size", [1e-300, 5e-324])
def test_a_3d_view_too_small_to_see_can_only_be_moved(desk, size):
    desk = desk({"kind": "space", "name": "s", "position": [-3, 0], "flat": [3, 0], "size": size})
    desk.sandbox.select(["s"])
    desk.drag((3, 0), (4, 1))
    assert (desk["s"].flat, desk["s"].point) == ((4, 1), (1.5, 2, 1))
    assert len(desk.editor.grips.of(desk["s"])) == 1
