import json

import pytest
from solutions import TRIES

from carom import Vec2, experiments
from carom.play.challenges.judge import judge
from carom.play.challenges.values import read_answer
from carom.play.challenges.wording import stated, value_of
from carom.scene import edits
from carom.scene.codec import SceneError, decode, encode


def verdict_on(slug, attempt):
    scene = experiments.load(slug)
    if isinstance(attempt, str):
        like = value_of(scene.challenge.goals[0].answer, scene.by_name())
        return judge(scene, {0: read_answer(attempt, like)})
    for name, fields in attempt.items():
        assert set(fields) <= set(scene.challenge.editable[name])
    return judge(edits.changed(scene, attempt))


def told(verdict):
    return " ".join(f"{f.message} {f.mistake.title if f.mistake else ''}" for f in verdict.findings)


def scene_with(objects, *goals, **challenge):
    fields = {"objects": objects, "challenge": {"goals": goals, **challenge}}
    return decode(json.dumps({"format": "carom", "version": 1, **fields}))


def test_every_challenge_has_known_tries():
    assert list(TRIES) == list(experiments.SECTIONS["Challenges"])
    assert len(TRIES) >= 10


@pytest.mark.parametrize("slug", TRIES)
def test_a_challenge_opens_unsolved_fails_a_wrong_try_and_passes_a_right_one(slug):
    wrong, words, right = TRIES[slug]
    assert not judge(experiments.load(slug)).solved
    failed = verdict_on(slug, wrong)
    assert not failed.solved
    assert words in told(failed)
    assert verdict_on(slug, right).solved


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        ((5, 1), "Normal that is not a unit vector"),
        ((2, -2), "Missing factor of 2"),
        ((-1, 3), "Whole velocity reversed"),
        ((6, -2), "too long"),
        ((0, 3.2), "The length is right, but not the direction"),
        ((-4, -4), "Neither"),
    ],
)
def test_a_wrong_bounce_is_told_what_is_wrong(guess, words):
    assert words in told(verdict_on("challenge-bounce", {"guess": {"components": guess}}))


def test_a_mistake_is_found_through_other_derived_objects():
    scene = scene_with(
        [
            {"kind": "derived", "name": "out", "expression": "bounce((3, -4), (0, 2))"},
            {"kind": "derived", "name": "later", "expression": "2 out"},
            {"kind": "point", "name": "guess", "position": [6, 56]},
        ],
        {"kind": "predict", "answer": "later", "guess": "guess"},
    )
    assert "not a unit vector" in told(judge(scene))


CORRIDOR = [
    {"kind": "ball", "name": "ball", "position": [0, 0], "velocity": [2, 0], "radius": 0.5},
    {"kind": "wall", "name": "end", "start": [4.5, -1], "end": [4.5, 1]},
    {"kind": "zone", "name": "zone", "region": [[1, -1], [3, 1]]},
]


@pytest.mark.parametrize(
    ("limits", "solved", "time"),
    [
        ({}, True, 0.5),
        ({"most_bounces": 0}, True, 0.5),
        ({"seconds": 0.499}, False, 0.499),
        ({"least_bounces": 1}, True, 2.5),
        ({"least_bounces": 2}, False, 10),
    ],
)
def test_reaching_is_timed_exactly_and_counts_bounces(limits, solved, time):
    verdict = judge(
        scene_with(CORRIDOR, {"kind": "reach", "mover": "ball", "zone": "zone", **limits})
    )
    assert verdict.solved == solved
    assert verdict.time == pytest.approx(time, rel=1e-9)
    assert verdict.findings[0].path[0] == Vec2(0, 0)


@pytest.mark.parametrize(("seconds", "solved"), [(4.501, True), (4.499, False)])
def test_a_catch_must_come_before_the_deadline(seconds, solved):
    dog = {"position": [0, 0], "target": "hare", "max_speed": 5, "catch_radius": 1}
    objects = [
        {"kind": "target", "name": "hare", "position": [10, 0], "velocity": [3, 0]},
        {"kind": "pursuer", "name": "dog", **dog},
    ]
    goal = {"kind": "catch", "catcher": "dog", "seconds": seconds}
    assert judge(scene_with(objects, goal)).solved == solved


@pytest.mark.parametrize(
    ("expression", "goal", "solved"),
    [
        ("heading((-1, -0.01))", {"value": 180, "tolerance": 1}, True),
        ("heading((-1, -0.1))", {"value": 180, "tolerance": 1}, False),
        ("0.1 + 0.2", {"value": 0.3, "tolerance": 0}, True),
        ("3", {"value": 3, "relation": "at most"}, True),
        ("3", {"value": 3.1, "relation": "at least"}, False),
        ("1 < 2", {}, True),
        ("1 / 0", {}, False),
    ],
)
def test_making_a_number(expression, goal, solved):
    objects = [{"kind": "derived", "name": "it", "expression": expression}]
    assert judge(scene_with(objects, {"kind": "make", "quantity": "it", **goal})).solved == solved


@pytest.mark.parametrize("slug", [*TRIES, "pong"])
def test_rules_follow_renames_and_outlive_deletions(slug):
    scene = experiments.load(slug)
    for name in scene.by_name():
        moved = edits.renamed(scene, name, "other")
        assert edits.renamed(decode(encode(moved)), "other", name) == scene
        left = decode(encode(edits.removed(scene, [name])))
        if left.challenge and slug in ("challenge-sum", "challenge-square", "challenge-lead"):
            assert all(stated(goal, left.by_name()) for goal in left.challenge.goals)
            assert not judge(left).solved


@pytest.mark.parametrize(
    ("goal", "challenge", "words"),
    [
        ({"zone": "nowhere"}, {}, "nowhere"),
        ({"zone": "end"}, {}, "a wall, not a zone"),
        ({"least_bounces": 2, "most_bounces": 1}, {}, "least_bounces"),
        ({}, {"editable": {"ball": ["name"]}}, "not a setting"),
        ({}, {"concealed": ["ghost"]}, "ghost"),
    ],
)
def test_a_challenge_that_does_not_fit_its_scene_is_refused(goal, challenge, words):
    with pytest.raises(SceneError, match=words):
        scene_with(
            CORRIDOR, {"kind": "reach", "mover": "ball", "zone": "zone", **goal}, **challenge
        )
