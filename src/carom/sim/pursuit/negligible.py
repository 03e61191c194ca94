"""Rates so small that dividing by them overflows are taken as zero."""

from typing import Any, TypeVar

from msgspec.structs import replace

from carom.math.vector import ZERO, Vec2
from carom.scene.fields import Item, fields_with

Kind = TypeVar("Kind", bound=Item)

# A second's worth: at this rate, a day of play changes nothing by as much as 1e-7.
_NEGLIGIBLE = 1e-12


def without_negligible(item: Kind) -> Kind:
    """The very same object if it has no such rate."""
    rates = fields_with(type(item), "speed", "spin")
    fields: dict[str, Any] = {
        name: 0.0 for name in rates if 0 < abs(getattr(item, name) or 0) < _NEGLIGIBLE
    }
    velocity: Vec2 = getattr(item, "velocity", ZERO)
    if 0 < velocity.length < _NEGLIGIBLE:
        fields["velocity"] = ZERO
    if getattr(item, "period", 1.0) < _NEGLIGIBLE:
        fields["period"] = _NEGLIGIBLE
    return replace(item, **fields) if fields else item
