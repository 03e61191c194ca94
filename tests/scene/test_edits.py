import pytest

from carom import Vec2
from carom.scene import edits
from carom.scene.document import Preset, Scene
from carom.scene.expressions import evaluate, references
from carom.scene.kinds import Derived, Vector

A = Vector(name="a", components=Vec2(1 / 3, 2 / 3))
B = Vector(name="b", components=Vec2(5.0, 1.0))


def after_deleting_a(expression):
    preset = Preset(label="Again", changes={"sum": {"expression": expression}})
    scene = Scene(objects=(A, B, Derived(name="sum", expression=expression)), presets=(preset,))
    scene = edits.removed(scene, ["a"])
    objects = scene.by_name()
    assert scene.presets[0].changes["sum"]["expression"] == objects["sum"].expression
    return objects["sum"].expression, evaluate("sum", objects)


def test_an_expression_keeps_following_what_is_left():
    text, outcome = after_deleting_a("3a + b")
    assert references(text) == {"b"}
    assert outcome.value.isclose((6, 3))


@pytest.mark.parametrize(
    ("expression", "value"),
    [("a + " * 12 + "b", (9, 9)), ("-" * 60 + "a", (1 / 3, 2 / 3))],
    ids=["too long", "too deep"],
)
def test_an_expression_with_no_room_for_the_numbers_keeps_its_own_value(expression, value):
    text, outcome = after_deleting_a(expression)
    assert not references(text)
    assert outcome.value.isclose(value)


def test_a_mistaken_expression_with_no_room_is_left_as_it_was_typed():
    expression = "a + " * 12 + "1"
    assert after_deleting_a(expression)[0] == expression
