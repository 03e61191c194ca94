"""How a kind of object looks. Each kind registers its own drawing, in `figures/`."""

from functools import singledispatch

from carom.picture.context import Context
from carom.picture.pen import Pen
from carom.scene.fields import Item


@singledispatch
def figure(item: Item, pen: Pen, context: Context) -> None:
    """Draw `item` as it stands at this moment."""
    raise NotImplementedError(f"a {item.kind} has no figure")
