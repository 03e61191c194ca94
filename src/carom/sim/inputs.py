"""What a user or a game does to a running scene. A timeline records these and replays them."""

from carom.math.vector import Vec2
from carom.scene.document import StoredItem
from carom.scene.fields import Amount, Name, Record


class Input(Record, frozen=True, kw_only=True, tag_field="kind", omit_defaults=True):
    time: Amount
    #: It is one change with the input before it, of the same time: nothing happens between them.
    joined: bool = False


class Put(Input, frozen=True, kw_only=True, tag="put"):
    """From now on the object of this name is `item`, whether or not there was one.

    With `over`, a paddle sweeps from where it stands to the pose of `item` in that many seconds
    (through the plain difference of `angle_deg`) and hits what it passes.
    """

    item: StoredItem
    over: Amount = 0.0


class Remove(Input, frozen=True, kw_only=True, tag="remove"):
    name: Name


class PointAt(Input, frozen=True, kw_only=True, tag="point"):
    """The pointer is here, for the targets that follow it."""

    position: Vec2


AnyInput = Put | Remove | PointAt
