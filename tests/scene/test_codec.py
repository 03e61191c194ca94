import json

import pytest
from msgspec.structs import replace

from carom.math.vector import Vec2
from carom.scene.codec import MOST_BYTES, SceneError, check, decode, encode, revise

BALL = {"kind": "ball", "name": "cue", "position": [-4, 2], "velocity": [3, -1]}
GAS = {"kind": "swarm", "name": "gas", "count": 10, "speed": 5, "region": [[0, 0], [1, 1]]}
DOG = {"kind": "pursuer", "name": "dog", "position": [0, 0], "target": "cue", "max_speed": 2}


def text(*objects, **fields):
    return json.dumps({"format": "carom", "version": 1, "objects": objects} | fields)


def refusal(data):
    with pytest.raises(SceneError) as caught:
        decode(data)
    message = str(caught.value)
    assert len(message.splitlines()) == 1
    return message


def preset(changes):
    return text(BALL, DOG, GAS, presets=[{"label": "Fast", "changes": changes}])


def test_a_file_gets_the_defaults_and_survives_a_round_trip():
    scene = decode(text(BALL, GAS, DOG, title='<b>"é"</b>\n😀'))
    ball = scene.objects[0]
    assert (ball.position, ball.radius, ball.mass) == (Vec2(-4, 2), 0.1, 1)
    assert decode(encode(scene)) == scene
    rows = [line for line in encode(scene).splitlines() if '"kind"' in line]
    assert [json.loads(row.rstrip(","))["radius"] for row in rows[:2]] == [0.1, 0.1]


@pytest.mark.parametrize(
    "data",
    [
        "\ufeff" + text(GAS),
        text(GAS).encode("utf-8-sig"),
        text(GAS).replace(", ", ",\r\n\t"),
        text(GAS).replace("10", "1e1"),
        text(GAS | {"count": 10.0}, version=1.0),
    ],
)
def test_other_spellings_mean_the_same(data):
    assert decode(data) == decode(text(GAS))


def test_brackets_in_text_are_not_nesting():
    title = '\\"' + "[{" * 100 + "\\"
    assert decode(text(title=title, hint=title)).title == title


def test_the_limits_themselves_are_allowed():
    edge = BALL | {"position": [1e6, -1e6], "radius": 1e6}
    balls = [edge | {"name": f"b{index}"} for index in range(1999)]
    data = text(*balls, GAS | {"count": 200_000})
    assert len(decode(data.ljust(MOST_BYTES)).objects) == 2000


@pytest.mark.parametrize(
    ("item", "message"),
    [
        (BALL | {"raduis": 1}, 'Object "cue": unknown field "raduis". Did you mean "radius"?'),
        (
            BALL | {"kind": "Bal"},
            'Object "cue": field "kind" cannot be "Bal". Did you mean "ball"?',
        ),
        (
            BALL | {"radius": -1},
            'Object "cue": field "radius" must be a number from 0 to 1,000,000, not -1.',
        ),
        (
            BALL | {"mass": 0},
            'Object "cue": field "mass" must be a number above 0 and at most 1,000,000, not 0.',
        ),
        (
            BALL | {"position": [1, "2"]},
            'Object "cue": field "position" must be two numbers, [x, y], not [1, "2"].',
        ),
        (
            BALL | {"velocity": [0, 1000001]},
            'Object "cue": field "velocity" must hold numbers from -1,000,000 to 1,000,000, '
            "not [0, 1000001].",
        ),
        (
            GAS | {"region": [0, 0, 1, 1]},
            'Object "gas": field "region" must be two corners, [[x, y], [x, y]], not [0, 0, 1, 1].',
        ),
        (
            GAS | {"count": 1.5},
            'Object "gas": field "count" must be a whole number from 0 to 200,000, not 1.5.',
        ),
        ({"kind": "point", "name": "p"}, 'Object "p": field "position" is missing.'),
        ({"kind": "point", "position": [0, 0]}, 'Object 1: field "name" is missing.'),
        ({"name": "p"}, 'Object "p": field "kind" is missing.'),
        (7, "Object 1 must be a set of fields, {…}, not 7."),
        (
            DOG | {"target": "dog"},
            'Object "dog": field "target" names the object itself, and must name another.',
        ),
        (DOG | {"min_speed": 3}, 'Object "dog": field "min_speed" is more than max_speed (2).'),
    ],
)
def test_a_mistake_names_its_object_and_field(item, message):
    assert refusal(text(item)) == message


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("", ["empty"]),
        (" \n", ["empty"]),
        (text(BALL)[:-9], ["truncated"]),
        ('{"title": "é'.encode()[:-1], ["truncated"]),
        (text(BALL) + " " * MOST_BYTES, ["too large", "5 MB"]),
        (text(title="x").replace("x", "é" * 2_600_000), ["too large"]),
        ('{"a":' + "[" * 1_000_000, ["nested"]),
        (text(BALL).encode("utf-16"), ["UTF-8"]),
        ('{"title": "\ud800"}', ["UTF-8"]),
        ("<!doctype html>", ["not a Carom scene", "<!doctype"]),
        ("[1, 2]", ["not a Carom scene"]),
        ('{"type": "excalidraw", "version": 2}', ["not a Carom scene", "format"]),
        ('{"format": "carom"}', ["version", "missing"]),
        (text({"kind": "portal"}, version=2, gravity=1), ["newer", "version", "2"]),
        (text(version="1"), ["version", "must be 1"]),
        (text(version=0), ["version", "must be 1"]),
        (text(version=True), ["version", "must be 1"]),
        ('{"format": "carom",\n "version": 1,}', ["line 2", "trailing comma"]),
        ('{\n// mine\n"format": "carom"}', ["line 2, column 1", "comments"]),
        (text(BALL | {"radius": float("nan")}), ["cue", "radius", "finite"]),
        (text(BALL).replace("-4", "1e999"), ["cue", "position", "1,000,000"]),
        (text(BALL | {"radius": 10**400}), ["cue", "radius", "1,000,000"]),
        (text(BALL | {"kind": "portal"}), ["cue", "portal", '"wall"']),
        (text(BALL | {"gravity": 1}), ["cue", "gravity", "position, velocity"]),
        (text(BALL | {"name": "a\nb\u2028", "x\ny": 1}), ["a\\nb", "x\\ny"]),
        (text(BALL | {"name": "n" * 81}), ["name", "81 characters", "80"]),
        (text(BALL, BALL), ["cue", "name", "duplicate", "1 and 2"]),
        (text(BALL, DOG | {"target": "Cue"}), ["dog", "target", '"Cue"', 'mean "cue"']),
        (text(BALL, DOG | {"guidance": "intercpt"}), ["dog", "guidance", 'mean "intercept"']),
        (text(BALL, DOG | {"max_turn_deg": "no"}), ["dog", "max_turn_deg", "or null"]),
        (text(*[BALL] * 2001), ["objects", "2,001", "2,000"]),
        (text(GAS, GAS | {"name": "air", "count": 199_991}), ["air", "count", "200,001"]),
        (text(frame=[[0, 0], [2e6, 1]]), ["frame", "1,000,000"]),
        (text(tittle="x"), ["Scene", "tittle", 'mean "title"']),
        (text(challenge={"goals": [{"kind": "cach"}]}), ["challenge.goals[0].kind", '"catch"']),
        (text(challenge={"goals": [{"kind": "catch", "catcher": "c\nt"}]}), ["catcher", "c\\nt"]),
        (text(game={"ball": None}), ["game", "left_paddle", "missing"]),
        (text(**{"` - at `$.objects[9]": 1}), ["unknown field"]),
        ("// mine\n" + text(), ["line 1", "comments"]),
        (preset({"cu": {}}), ["Fast", '"cu"', 'mean "cue"']),
        (preset({"cue": {"radius": -1}}), ["Fast", "cue", "radius"]),
        (preset({"cue": {"name": "dog"}}), ["Fast", "cue", "name"]),
        (preset({"cue": {"kind": "wall"}}), ["Fast", "cue", "kind"]),
        (preset({"cue": 3}), ["Fast", "changes"]),
        (preset({"dog": {"target": "cat"}}), ["Fast", "dog", "target", "cat"]),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, list) else "",
)
def test_a_refusal_names_the_cause(data, words):
    message = refusal(data)
    assert [word for word in words if word not in message] == []


def test_a_preset_cannot_pass_the_limit_on_particles():
    full = GAS | {"name": "air", "count": 199_990}
    presets = [{"label": "More", "changes": {"gas": {"count": 11}}}]
    assert "200,001 particles" in refusal(text(GAS, full, presets=presets))


def test_a_null_target_and_a_mistaken_expression_are_legal():
    scene = decode(
        text(DOG | {"target": None}, {"kind": "derived", "name": "d", "expression": "+"})
    )
    assert scene.objects[0].target is None


def test_revise_takes_lists_or_vectors_and_keeps_the_limits():
    ball = decode(text(BALL)).objects[0]
    moved = revise(ball, {"position": [1, 2], "velocity": Vec2(0, 1)})
    assert moved == replace(ball, position=Vec2(1, 2), velocity=Vec2(0, 1))
    assert isinstance(moved.position, Vec2)
    for fields in ({"position": Vec2(float("nan"), 0)}, {"radius": float("inf")}, {"spin": 1}):
        with pytest.raises(SceneError, match=f'"cue".*"{next(iter(fields))}"'):
            revise(ball, fields)


def test_check_holds_built_scenes_to_the_rules_of_files():
    scene = decode(text(BALL, DOG))
    assert check(scene) is scene
    ball, dog = scene.objects
    for objects in [(dog,), (ball, ball), (replace(ball, radius=-1.0),)]:
        with pytest.raises(SceneError):
            check(replace(scene, objects=objects))
