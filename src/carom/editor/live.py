"""Carries an edit of the document over to the scene as it is running."""

from collections.abc import Iterator
from math import remainder

from msgspec.structs import replace

from carom.scene.document import Changes, Scene
from carom.scene.fields import Item
from carom.scene.kinds.bodies import Paddle
from carom.sim.inputs import AnyInput, Put, Remove
from carom.sim.state import State


def inputs_for(
    before: Scene, after: Scene, touched: Changes, state: State, sweep: float
) -> Iterator[AnyInput]:
    """The input that gives the running objects just the fields that the edit changed or `touched`.

    The rest keep their present values: a ball whose radius is edited flies on from where it is.
    A paddle takes `sweep` seconds to reach a new pose.
    """
    old, new = before.by_name(), after.by_name()
    if len(old) == len(new):
        # An object that has another name in the same place was renamed, and flies on too.
        for was, now in zip(before.objects, after.objects, strict=True):
            if was.name not in new and type(was) is type(now):
                old.setdefault(now.name, was)
    for name in state.objects:
        if name not in new:
            yield Remove(time=state.time, name=name)
    for name, item in new.items():
        source = old.get(name)
        running = state.objects.get(source.name) if source else None
        if source is item and running:
            continue
        if source is None or running is None or type(running) is not type(item):
            yield Put(time=state.time, item=item)
            continue
        fields = {
            field: getattr(item, field)
            for field in item.__struct_fields__
            if field in touched.get(name, ()) or getattr(item, field) != getattr(source, field)
        }
        if isinstance(running, Paddle) and sweep and fields.keys() & {"position", "angle_deg"}:
            yield Put(time=state.time, item=_swept(running, fields, sweep), over=sweep)
        elif fields:
            yield Put(time=state.time, item=replace(running, **fields))


def _swept(paddle: Paddle, fields: dict[str, object], seconds: float) -> Item:
    """The pose to reach: the short way round, and still sliding or spinning where not held."""
    ahead = replace(
        paddle,
        position=paddle.position + paddle.velocity * seconds,
        angle_deg=paddle.angle_deg + paddle.spin_deg * seconds,
    )
    goal = replace(ahead, **fields)
    turn = remainder(goal.angle_deg - ahead.angle_deg, 360)
    return replace(goal, angle_deg=ahead.angle_deg + turn)
