"""The two-dimensional vector."""

from typing import NamedTuple


class Vec2(NamedTuple):
    x: float
    y: float
