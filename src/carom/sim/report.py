"""A moment as JSON, for `carom run` and for scripts that drive the page."""

from collections.abc import Iterable
from functools import cache
from math import degrees
from typing import Any

import msgspec

from carom.math.vector import Vec2
from carom.scene.expressions import Outcome, Radians, evaluate_all
from carom.scene.fields import Item, fields_of
from carom.scene.kinds.movers import Pursuer
from carom.scene.places import velocity_of
from carom.sim.state import Event, State
from carom.sim.timeline import Timeline

#: The roles of the fields that say where an object is and how it moves.
_REPORTED = ("place", "arrow", "velocity", "heading")


def report(timeline: Timeline) -> str:
    """`{"time": ..., "objects": {...}, "events": [...]}`, with a line for each object and event."""
    return report_after(timeline.events(0, timeline.time), timeline)


def report_after(events: Iterable[Event], timeline: Timeline) -> str:
    """The report once `events`, which may be a run of `timeline`, are over.

    Only its line is kept of each event, which is a small part of the event's size.
    """
    happened = [
        _json({"time": event.time, "kind": event.kind, "objects": event.objects})
        for event in events
    ]
    state = timeline.state()
    outcomes = evaluate_all(state.objects)
    objects = [
        b"%b: %b" % (_json(name), _json(_describe(item, state, outcomes.get(name))))
        for name, item in state.objects.items()
    ]
    parts = _json(state.time), _lines(objects), _lines(happened)
    return (b'{"time": %b,\n "objects": {%b},\n "events": [%b]}' % parts).decode()


def _motion_of(item: Item) -> dict[str, Any]:
    """Those of position, velocity, heading and the like that this kind of object has."""
    motion = {field: getattr(item, field) for field in _reported_fields(type(item))}
    if isinstance(item, Pursuer):
        motion["velocity"] = velocity_of(item)
    return motion


@cache
def _reported_fields(kind: type[Item]) -> tuple[str, ...]:
    return tuple(
        field.name
        for field in fields_of(kind)
        if field.role in _REPORTED or field.is_region or field.name in ("speed", "spin_deg")
    )


def _describe(item: Item, state: State, outcome: Outcome | None) -> dict[str, Any]:
    if swarm := state.swarms.get(item.name):
        return {
            "positions": swarm.positions.T.tolist(),
            "velocities": swarm.velocities.T.tolist(),
            "bounces": int(swarm.bounces),
        }
    if outcome is None:
        return _motion_of(item)
    if outcome.value is None:
        return {"value": None, "problem": outcome.problem}
    if isinstance(outcome.value, Radians):
        return {"value_deg": degrees(outcome.value)}
    if isinstance(outcome.value, Vec2):
        return {"value": outcome.value, "tail": outcome.tail}
    return {"value": outcome.value}


def _json(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _lines(entries: list[bytes]) -> bytes:
    return b"\n  " + b",\n  ".join(entries) if entries else b""
