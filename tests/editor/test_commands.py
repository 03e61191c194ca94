import random
from math import pi, sqrt

import pytest
from pytest import approx

from carom import Vec2
from carom.editor import commands
from carom.editor.editor import Editor
from carom.editor.palette import ENTRIES, place
from carom.editor.properties import Notation, rows_of
from carom.editor.sandbox import Sandbox
from carom.keeping.link import Snapshot, pack, unpack
from carom.scene.challenge import settings_of
from carom.scene.codec import SceneError, decode, encode
from carom.scene.document import Scene
from carom.scene.kinds import KINDS

A = {"kind": "vector", "name": "a", "components": [3, 4]}
TWICE = {"kind": "derived", "name": "twice", "expression": "2a", "at": "a.tip"}
BIRD = {"kind": "target", "name": "bird", "position": [5, 5]}
DOG = {"kind": "pursuer", "name": "dog", "position": [-5, 0], "target": "bird", "max_speed": 2}
PRESET = {"label": "Far", "changes": {"bird": {"position": [9, 9]}, "dog": {"target": "bird"}}}


def test_renaming_follows_every_reference(desk):
    desk = desk(A, TWICE, BIRD, DOG, presets=[PRESET])
    commands.rename(desk.sandbox, "a", "my <arrow>")
    commands.rename(desk.sandbox, "bird", "hen")
    assert desk.sandbox.context.outcomes["twice"].value == (6, 8)
    assert desk["dog"].target == "hen"
    assert desk.sandbox.scene.presets[0].changes["dog"] == {"target": "hen"}
    with pytest.raises(SceneError, match='already called "dog"'):
        commands.rename(desk.sandbox, "hen", "dog")


def test_deleting_leaves_the_scene_whole(desk):
    desk = desk(A, TWICE, BIRD, DOG, presets=[PRESET])
    desk.sandbox.select(["a", "bird"])
    commands.delete(desk.sandbox)
    outcome = desk.sandbox.context.outcomes["twice"]
    assert (outcome.value, outcome.tail) == ((6, 8), (3, 4))
    assert desk["dog"].target is None
    assert decode(encode(desk.sandbox.scene)) == desk.sandbox.scene


def test_copies_refer_to_each_other_and_to_what_was_not_copied(desk):
    desk = desk(A, TWICE, BIRD, DOG)
    desk.sandbox.select(["a", "twice", "dog"])
    commands.paste(desk.sandbox, commands.copy(desk.sandbox))
    assert desk.sandbox.selection == ("a2", "twice2", "dog2")
    assert desk["twice2"].expression == "2a2"
    assert desk["dog2"].target == "bird"
    assert desk["a2"].tail != desk["a"].tail


def test_a_pursuer_pasted_without_its_target_has_none(desk):
    source, other = desk(BIRD, DOG), desk(A)
    source.sandbox.select(["dog"])
    commands.paste(other.sandbox, commands.copy(source.sandbox))
    assert other["dog"].target is None
    with pytest.raises(SceneError, match="no Carom objects"):
        commands.paste(other.sandbox, "hello")


def test_the_palette_offers_every_kind():
    assert {item["kind"] for entry in ENTRIES.values() for item in entry.objects} == set(KINDS)


@pytest.mark.parametrize("title", ENTRIES)
def test_whatever_the_palette_offers_is_drawn_and_has_handles_and_settings(title):
    editor = Editor(sandbox := Sandbox(Scene()))
    place(sandbox, ENTRIES[title])
    editor.picture()
    camera, item = sandbox.camera, sandbox.selected[0]
    assert item.name in editor.composer.within((0, 0), (camera.width, camera.height))
    assert editor.grips.of(item)
    assert {row.field for row in rows_of(item, Notation())} >= set(settings_of(item))


def test_new_objects_suit_a_view_in_pixels(desk):
    desk = desk()
    desk.sandbox.show((Vec2(0, 0), Vec2(1000, 600)))
    place(desk.sandbox, ENTRIES["Ball"])
    assert (desk["ball"].radius, desk["ball"].velocity) == (10, (100, 50))


@pytest.mark.parametrize(
    ("notation", "part", "typed", "expected"),
    [
        (Notation(), "x", "1,5", (1.5, 4)),
        (Notation(), "y", "−3", (3, -3)),
        (Notation(polar=True), "r", "10", (6, 8)),
        (Notation(polar=True), "θ", "30°", (5 * sqrt(3) / 2, 2.5)),
        (Notation(polar=True), "θ", "pi/4", (5 / sqrt(2), 5 / sqrt(2))),
        (Notation(polar=True, radians=True), "θ", str(pi), (-5, 0)),
        (Notation(polar=True, radians=True), "θ", "90°", (0, 5)),
    ],
)
def test_typed_values(desk, notation, part, typed, expected):
    (row,) = [row for row in rows_of(desk(A)["a"], notation) if row.field == "components"]
    (control,) = [control for control in row.controls if control.part == part]
    assert control.read(typed) == approx(expected, abs=1e-10)


@pytest.mark.parametrize("seed", range(6))
def test_a_random_walk_of_edits_can_be_undone_saved_and_linked(desk, seed):
    dice, desk = random.Random(seed), desk(A, TWICE, BIRD, DOG, presets=[PRESET])
    sandbox = desk.sandbox

    def somewhere():
        return Vec2(dice.uniform(-9, 9), dice.uniform(-5, 5))

    def drag_a_handle():
        grips = desk.editor.grips.shown(None)
        desk.drag(dice.choice(grips).handle.position if grips else somewhere(), somewhere())

    def rename():
        for name in sandbox.selection[:1]:
            commands.rename(sandbox, name, dice.choice(["x", "pi", "<b>", "a b", '"', "é", "if"]))

    def type_something():
        for item in sandbox.selected[:1]:
            row = dice.choice(rows_of(item, Notation(dice.random() < 0.5), ["bird"]))
            control = dice.choice(row.controls)
            text = dice.choice(control.options or ["0", "1", "2,5", "7"])
            sandbox.edit({item.name: {row.field: control.read(text)}})

    moves = [
        drag_a_handle,
        drag_a_handle,
        rename,
        type_something,
        lambda: place(sandbox, dice.choice(list(ENTRIES.values())), somewhere()),
        lambda: commands.delete(sandbox),
        lambda: commands.duplicate(sandbox),
        lambda: commands.toggle(sandbox, dice.choice(["locked", "hidden"])),
        lambda: commands.transform(sandbox, turn_deg=15, scale=dice.choice([0.8, 1, 1.25])),
        lambda: commands.nudge(desk.editor, Vec2(1, 0), far=True),
        lambda: sandbox.playback.seek(dice.choice([0, 0.1, 0.3])),
    ]
    states = [sandbox.scene]
    for _ in range(120):
        names = list(sandbox.state.objects)
        sandbox.select(dice.sample(names, min(len(names), dice.choice([1, 1, 2]))))
        try:
            dice.choice(moves)()
        except SceneError:
            assert sandbox.scene == states[-1]
        sandbox.finish()
        desk.editor.picture()
        if sandbox.scene != states[-1]:
            states.append(sandbox.scene)
            assert decode(encode(sandbox.scene)) == sandbox.scene
            snapshot = Snapshot.of(sandbox.scene, sandbox.view, sandbox.timeline)
            assert unpack(pack(snapshot)).scene == sandbox.scene
    assert len(states) > 50
    for state in reversed(states[:-1]):
        sandbox.undo()
        assert sandbox.scene == state
    for state in states[1:]:
        sandbox.redo()
        assert sandbox.scene == state
