"""Objects and events in words, for the list of objects and for screen readers."""

from itertools import islice

from carom.picture.context import Context
from carom.picture.figures.derived import written
from carom.picture.numbers import number, pair
from carom.scene.fields import Item, fields_of
from carom.scene.kinds.geometry import Derived, Note, Vector
from carom.sim.state import Event

_VERBS = {
    "bounce": "bounces off",
    "catch": "catches",
    "crush": "is crushed by",
    "enter": "enters",
    "fire": "fires at",
}
#: A longer announcement would still be going at the next key press.
_MOST_RESULTS = 4


def summary(item: Item, context: Context) -> str:
    """The value of an object, or where it is and how it moves."""
    if item.name in context.concealed:
        return "hidden until solved"
    if isinstance(item, Derived):
        outcome = context.outcomes[item.name]
        return str(outcome.problem) if outcome.value is None else written(outcome.value)
    if isinstance(item, Vector):
        return pair(item.components)
    if isinstance(item, Note):
        return item.text
    parts: list[str] = []
    for field in fields_of(type(item)):
        value = getattr(item, field.name)
        if field.advanced:
            continue
        if field.role == "place":
            parts.append(f"to {pair(value)}" if parts else pair(value))
        elif field.role == "places":
            parts.append(" to ".join(map(pair, value)))
        elif field.role == "heading":
            parts.append(f"at {number(value, 1)}°")
        elif field.role == "velocity":
            parts.append(f"moving {pair(value)}")
    return " ".join(parts)


def results(context: Context) -> str:
    """What an edit came to: the selection, then what is derived."""
    objects = context.moment.objects
    names = dict.fromkeys([*islice(context.selection, _MOST_RESULTS), *context.outcomes])
    told = [objects[name] for name in names if name in objects][:_MOST_RESULTS]
    return "; ".join(f"{item.name}: {summary(item, context)}" for item in told)


def event_text(event: Event) -> str:
    first, *others = event.objects
    verb = _VERBS.get(event.kind, event.kind)
    return f"{first} {verb} {' and '.join(others)} at {number(event.time, 3)} s"
