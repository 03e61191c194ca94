"""Goals in plain words."""

from collections.abc import Mapping

from carom import Vec2
from carom.picture.numbers import counted, exact
from carom.scene.challenge import AnyGoal, Catch, Predict, Reach
from carom.scene.expressions import Radians, Value, evaluate, spell
from carom.scene.fields import Item


def value_of(name: str | None, objects: Mapping[str, Item]) -> Value | None:
    """What an object's name means in an expression. None if it is missing or mistaken."""
    return evaluate(spell(name), objects).value if name else None


def unit_of(value: Value | None) -> str:
    return "°" if isinstance(value, Radians) else ""


def is_typed(goal: AnyGoal, objects: Mapping[str, Item]) -> bool:
    """Whether the solver answers this goal with a number, not by changing the scene."""
    return isinstance(goal, Predict) and isinstance(value_of(goal.answer, objects), float)


def stated(goal: AnyGoal, objects: Mapping[str, Item]) -> str:
    """
    >>> stated(Reach(mover="ball", zone="pocket", most_bounces=1), {})
    'Get “ball” into “pocket” within 10 s, with at most 1 bounce.'
    """
    if any(getattr(goal, part) is None for part in goal.parts if part != "guess"):
        return "This goal has lost an object that it needs."
    if isinstance(goal, Reach):
        limits = f"{exact(goal.seconds)} s{_allowed(goal)}"
        return f"Get “{goal.mover}” into “{goal.zone}” within {limits}."
    if isinstance(goal, Catch):
        catcher = objects[goal.catcher or ""]
        verb = "hit" if catcher.kind == "turret" else "catch"
        target = f"“{name}”" if (name := getattr(catcher, "target", None)) else "its target"
        return f"Make “{goal.catcher}” {verb} {target} within {exact(goal.seconds)} s."
    value = value_of(goal.answer if isinstance(goal, Predict) else goal.quantity, objects)
    margin = f", to within {exact(goal.tolerance)}{unit_of(value)}." if goal.tolerance else "."
    if isinstance(goal, Predict):
        if isinstance(value, Vec2):
            guess = f"“{goal.guess}”" if goal.guess else "a new arrow"
            return f"Predict “{goal.answer}” by moving {guess}{margin}"
        return f"Work out “{goal.answer}”{margin}"
    if isinstance(value, bool):
        return f"Make “{goal.quantity}” true."
    wanted = f"{exact(goal.value)}{unit_of(value)}"
    if goal.relation == "equal":
        return f"Make “{goal.quantity}” equal {wanted}{margin}"
    return f"Keep “{goal.quantity}” {goal.relation} {wanted}."


def _allowed(goal: Reach) -> str:
    least, most = goal.least_bounces, goal.most_bounces
    if most is None:
        return f", after at least {counted(least, 'bounce')}" if least else ""
    if least == most:
        return f", after exactly {counted(most, 'bounce')}" if most else ", with no bounce"
    return (
        f", after {least} to {counted(most, 'bounce')}"
        if least
        else f", with at most {counted(most, 'bounce')}"
    )
