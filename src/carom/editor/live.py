"""Carries an edit of the document over to the scene as it is running."""

from collections.abc import Iterator, Mapping
from math import remainder

from msgspec.structs import replace

from carom.scene.codec import SceneError, revise
from carom.scene.codec.rules import particles
from carom.scene.document import Changes, Scene
from carom.scene.fields import Item
from carom.scene.kinds.bodies import Paddle
from carom.sim.inputs import AnyInput, Put, Remove
from carom.sim.state import State


def inputs_for(
    before: Scene, after: Scene, touched: Changes, state: State, sweep: float
) -> list[AnyInput]:
    """The input that gives the running objects just the fields that the edit changed or `touched`.

    The rest keep their present values: a ball whose radius is edited flies on from where it is.
    A paddle takes `sweep` seconds to reach a new pose.
    """
    new = after.by_name()
    puts = [_storable(put, new) for put in _puts(before, after, touched, state, sweep)]
    return _in_order(state, new, puts)


def inputs_back_to(objects: Mapping[str, Item], scene: Scene, state: State) -> list[AnyInput]:
    """The input that makes the running objects `objects` again, as they stood for `scene`."""
    written = scene.by_name()
    puts = [
        _storable(Put(time=state.time, item=item), written)
        for name, item in objects.items()
        if name in written and state.objects.get(name) != item
    ]
    return _in_order(state, objects, puts)


def _in_order(state: State, staying: Mapping[str, Item], puts: list[Put]) -> list[AnyInput]:
    """What makes room comes first, so that the scene is within its limits after each input."""

    def grows(put: Put) -> bool:
        running = state.objects.get(put.item.name)
        return running is None or particles(put.item) > particles(running)

    removals = [Remove(time=state.time, name=name) for name in state.objects if name not in staying]
    return [*removals, *sorted(puts, key=grows)]


def _storable(put: Put, written: Mapping[str, Item]) -> Put:
    """An object that has flown past the limits of a file starts again, or no link could hold it."""
    try:
        revise(put.item, {})
    except SceneError:
        return Put(time=put.time, item=written[put.item.name])
    return put


def _puts(
    before: Scene, after: Scene, touched: Changes, state: State, sweep: float
) -> Iterator[Put]:
    old, new = before.by_name(), after.by_name()
    if len(old) == len(new):
        # An object that has another name in the same place was renamed, and flies on too.
        for was, now in zip(before.objects, after.objects, strict=True):
            if was.name not in new and type(was) is type(now):
                old.setdefault(now.name, was)
    for name, item in new.items():
        source = old.get(name)
        running = state.objects.get(source.name) if source else None
        if running and particles(running) > particles(item):
            # Its shrinking may have been dropped by a scrub, and others may need the room.
            running = None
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
