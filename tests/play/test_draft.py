import pytest
from msgspec.structs import replace

from carom import Vec2, experiments
from carom.play.challenges.draft import Draft
from carom.play.challenges.judge import judge
from carom.scene import edits
from carom.scene.codec import SceneError
from carom.scene.document import Scene
from carom.scene.kinds.geometry import Derived, Vector


def lesson(size=1):
    return Scene(
        objects=(
            Vector(name="a", components=Vec2(1, 3) * size),
            Vector(name="b", components=Vec2(4, 0) * size),
            Derived(name="shadow", expression="project(a, b)"),
            Derived(name="rest", expression="a - shadow"),
            Derived(name="product", expression="dot(a, b)"),
        )
    )


@pytest.mark.parametrize("size", [1, 100])
def test_the_suggested_prediction_is_ready_to_solve_at_any_scale(size):
    scene = Draft(lesson(size)).finished()
    assert scene.challenge.concealed == ("shadow", "rest")
    assert scene.challenge.editable == {"guess": ("components",)}
    assert not judge(scene).solved
    for x, solved in ((1.05, True), (1.6, False)):
        tried = edits.changed(scene, {"guess": {"components": (x * size, 0)}})
        assert judge(tried).solved == solved


def test_a_number_is_typed_and_needs_no_arrow():
    draft = Draft(lesson())
    draft.revise_goal(0, "answer", "product")
    scene = draft.finished()
    assert (scene.objects, scene.challenge.concealed) == (lesson().objects, ("product",))
    assert judge(scene, {0: 4.0}).solved


def test_suggestions_stop_once_the_teacher_has_chosen():
    draft = Draft(lesson())
    draft.revise_goal(0, "kind", "make")
    assert draft.challenge.editable == {"b": ("components",)}
    draft.allow("b", "components", False)
    with pytest.raises(SceneError, match="may change"):
        draft.finished()
    draft.allow("a", "components", True)
    draft.revise_goal(0, "value", 8.0)
    assert draft.finished().challenge.editable == {"a": ("components",)}


@pytest.mark.parametrize("slug", ["challenge-bank", "challenge-lead"])
def test_a_moving_scene_suggests_its_own_goal(slug):
    made = experiments.load(slug)
    suggested = Draft(replace(made, challenge=None)).finished().challenge
    assert type(suggested.goals[0]) is type(made.challenge.goals[0])
    assert suggested.editable == made.challenge.editable
    assert Draft(made).finished() == made


def test_an_empty_scene_has_no_goal_to_offer():
    with pytest.raises(SceneError, match="needs a goal"):
        Draft(Scene()).finished()
