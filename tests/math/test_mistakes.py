"""Each wrong formula gives the wrong answer that it is known for."""

from math import degrees, isnan, radians

import pytest

from carom import Vec2, experiments
from carom.math import mistakes as m
from carom.scene.edits import changed
from carom.scene.expressions import evaluate_all

ORIGIN = Vec2(0, 0)


@pytest.mark.parametrize(
    ("mistake", "arguments", "wrong"),
    [
        (m.COMPONENT_DOT, (Vec2(1, 2), Vec2(2, 4)), (2, 8)),
        (m.COMPONENT_MIRROR, (Vec2(1, 2), Vec2(0, -1)), (-1, -6)),
        (m.COMPONENT_MIRROR, (Vec2(1, 2), Vec2(2, 1)), (0.788, -0.212)),
        (m.NOT_UNIT_MIRROR, (Vec2(1, 2), Vec2(2, 1)), (15, 6)),
        (m.SURFACE_FOR_NORMAL, (Vec2(1, 2), Vec2(1, 0)), (1, -2)),
        (m.NOT_UNIT, (Vec2(3, -4), Vec2(0, 2)), (3, 28)),
        (m.STILL_SURFACE, (Vec2(0, -5), Vec2(0, 1), Vec2(0, 2)), (0, 5)),
        (m.OVERSHOOT, (Vec2(9, 0), Vec2(10, 0), 3), (12, 0)),
        (m.ARC_COSINE, (Vec2(1, 0), Vec2(1, 1e-8)), 0),
        (m.UNWRAPPED_TURN, (3, -3, 1, 0.1), 2.9),
        (m.CLAMPED_ERROR, (1, 0, 5, 2), -1),
        (m.SIGN_OF_OFFSET, (ORIGIN, 5, Vec2(10, 0), Vec2(3, 0)), 1.25),
        (m.LATER_ROOT, (ORIGIN, 1, Vec2(10, 0), Vec2(-3, 0)), 5),
        (m.PAST_ROOT, (ORIGIN, 5, Vec2(10, 0), Vec2(6, 0)), -10),
    ],
)
def test_the_usual_wrong_answer(mistake, arguments, wrong):
    assert next(mistake.answers(*arguments)) == pytest.approx(wrong, abs=1e-3)


def test_the_unwrapped_angle_goes_the_long_way():
    (angle,) = m.UNWRAPPED_ANGLE.answers(Vec2(-4, 3), Vec2(-4, -3))
    assert degrees(angle) == pytest.approx(73.739795291688 - 360)


def test_the_clamped_error_creeps_at_60_hz():
    heading = 0.0
    for _ in range(15):
        heading = next(m.CLAMPED_ERROR.answers(heading, 0.5, 2, 1 / 60))
    assert heading == pytest.approx(0.111, abs=1e-3)


def test_the_school_formula_fails_at_equal_speeds():
    (equal,) = m.CANCELLATION.answers(ORIGIN, 5, Vec2(10, 0), Vec2(-3, 4))
    (nearly,) = m.CANCELLATION.answers(ORIGIN, 5, Vec2(100, 0), Vec2.from_angle(radians(146), 5))
    assert isnan(equal)
    assert nearly == 8


def outcomes_after(label):
    scene = experiments.load("mistakes")
    (preset,) = [preset for preset in scene.presets if preset.label == label]
    return evaluate_all(changed(scene, preset.changes).by_name())


@pytest.mark.parametrize(
    ("label", "right", "wrong"),
    [
        ("Component-wise dot", (2.2, -0.4), (0.788, -0.212)),
        ("Surface for normal", (-1, 2), (1, -2)),
        ("Normal not of length 1", (3, 4), (3, 28)),
        ("Unwrapped turn", Vec2.from_angle(3.1, 4), Vec2.from_angle(2.9, 4)),
    ],
)
def test_the_experiment_shows_wrong_beside_right(label, right, wrong):
    outcomes = outcomes_after(label)
    assert outcomes["right"].value == pytest.approx(right)
    assert outcomes["wrong"].value == pytest.approx(wrong, abs=1e-3)


def test_the_experiment_divides_by_zero_at_equal_speeds():
    outcomes = outcomes_after("Equal speeds")
    assert outcomes["right"].value == pytest.approx((5, 20 / 3))  # where the target is at 5/3 s
    assert "divides by zero" in outcomes["wrong"].problem
