"""Judges the goals that are about values: predict this, and make that so."""

from collections.abc import Mapping
from math import degrees, inf, isclose, radians

from carom import Vec2, wrap_angle
from carom.picture.numbers import number
from carom.play.challenges.finding import Finding
from carom.play.challenges.slips import mistaken_answers
from carom.play.challenges.wording import unit_of, value_of
from carom.scene.challenge import Make, Predict
from carom.scene.expressions import Radians, Value, evaluate, parse_number
from carom.scene.fields import Item

#: An exact answer must pass a tolerance of 0, though it was reached by other roundings.
_ROUNDING = 1e-9


def read_answer(text: str, like: Value | None) -> Value:
    """A typed prediction of the number `like`. Raises ValueError, with words for the solver.

    A pair is let through, since giving a vector for a number is itself a classic mistake.
    """
    if not text.strip():
        raise ValueError("Type your answer first.")
    if isinstance(pair := evaluate(text, {}).value, Vec2) and text.lstrip().startswith("("):
        return pair
    if isinstance(like, Radians):
        return Radians(radians(parse_number(text, unit="deg")))
    return parse_number(text)


def judge_prediction(goal: Predict, objects: Mapping[str, Item], typed: Value | None) -> Finding:
    answer = value_of(goal.answer, objects)
    guess = value_of(goal.guess, objects) if isinstance(answer, Vec2) else typed
    if goal.answer is None or answer is None or isinstance(answer, bool):
        return Finding(False, "There is no vector or number to predict as the scene stands.")
    if guess is None:
        return Finding(False, "There is no guess to check.")
    if _within(guess, answer, goal.tolerance):
        return Finding(True, "That is right.")
    # A mistake that happens to give the right answer here explains nothing.
    matches = [
        (mistake, value)
        for mistake, value in mistaken_answers(goal.answer, objects)
        if _within(guess, value, goal.tolerance) and not _within(value, answer, 0)
    ]
    if matches:
        mistake = min(matches, key=lambda match: round(_gap(guess, match[1]) / _ROUNDING))[0]
        return Finding(False, "That is what a classic mistake gives.", mistake=mistake)
    return Finding(False, _nudge(guess, answer, goal.tolerance))


def judge_quantity(goal: Make, objects: Mapping[str, Item]) -> Finding:
    value = value_of(goal.quantity, objects)
    if value is None or isinstance(value, Vec2):
        return Finding(False, f"{goal.quantity or 'This'} is not a number as the scene stands.")
    if isinstance(value, bool):
        return Finding(value, f"{goal.quantity} is {str(value).lower()}.")
    excess = _as_read(value) - goal.value
    if goal.relation == "equal":
        if isinstance(value, Radians):
            excess = degrees(wrap_angle(radians(excess)))
        met = abs(excess) <= goal.tolerance + _ROUNDING
    else:
        met = (excess if goal.relation == "at most" else -excess) <= _ROUNDING
    verdict = "" if met else ": too high" if excess > 0 else ": too low"
    return Finding(met, f"{goal.quantity} is {number(_as_read(value))}{unit_of(value)}{verdict}.")


def _as_read(value: float) -> float:
    return degrees(value) if isinstance(value, Radians) else value


def _gap(first: Value, second: Value) -> float:
    if isinstance(first, Vec2):
        return first.distance_to(second) if isinstance(second, Vec2) else inf
    return inf if isinstance(second, Vec2) else abs(_as_read(first) - _as_read(second))


def _within(first: Value, second: Value, tolerance: float) -> bool:
    return _gap(first, second) <= tolerance + _ROUNDING


def _nudge(guess: Value, answer: Value, tolerance: float) -> str:
    """What is wrong, without giving the answer away."""
    if isinstance(guess, Vec2) and isinstance(answer, Vec2):
        if _within(-guess, answer, tolerance):
            return "The length is right, but it points the opposite way."
        if _within(guess.normalized_or_zero() * answer.length, answer, tolerance):
            size = "long" if guess.length > answer.length else "short"
            return f"The direction is right, but it is too {size}."
        if isclose(guess.length, answer.length, abs_tol=tolerance):
            return "The length is right, but not the direction."
        return "Neither the length nor the direction is right yet."
    if isinstance(guess, Vec2) or isinstance(answer, Vec2):
        return "The answer is one number, not a vector."
    if isinstance(answer, Radians) and _within(Radians(wrap_angle(guess - answer)), 0.0, tolerance):
        return "The direction is right, but it is a whole turn out."
    if _within(-_as_read(guess), answer, tolerance):
        return "The size is right, but not the sign."
    return "That is not it yet."
