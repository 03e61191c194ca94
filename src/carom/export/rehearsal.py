"""Plays exported code inside Carom, to learn how far it can be trusted before anyone runs it.

The code is in its Python form, with a vector that can round as coarsely as an engine's does.
Users' text reaches it only as comments and as the identifiers of `names`.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from carom.math.vector import Vec2

#: The bits of a Python float.
EXACT = 53


def rehearse(source: str, bits: int, frames: int) -> Iterator[list[Vec2]]:
    """What `measure` gives at the start, and after each further `frames` frames of 1/60 s."""
    # Veltkamp's split keeps the leading bits of a float.
    splitter = 2.0 ** (EXACT - bits) + 1 if bits < EXACT else 1.0

    def rounding(function: Callable[..., float]) -> Callable[..., float]:
        def rounded(*arguments: float) -> float:
            value = function(*arguments)
            return (high := value * splitter) - (high - value)

        return rounded

    rounded = {name: rounding(vars(math)[name]) for name in ("sin", "cos", "atan2")}
    names: dict[str, Any] = {
        "__name__": __name__,
        "math": SimpleNamespace(**(vars(math) | rounded)),
        "Vector2": _vector_type(splitter),
        "dataclass": dataclass,
        "field": field,
    }
    exec(compile(source, "<export>", "exec"), names)
    arena = names["Arena"]()
    while True:
        yield [Vec2(point.x, point.y) for point in names["measure"](arena)]
        for _ in range(frames):
            names["step"](arena, 1 / 60)


def _vector_type(splitter: float) -> type:
    class Vector2:
        __slots__ = ("x", "y")

        def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
            high_x, high_y = x * splitter, y * splitter
            self.x, self.y = high_x - (high_x - x), high_y - (high_y - y)

        def __add__(self, other: "Vector2") -> "Vector2":
            return Vector2(self.x + other.x, self.y + other.y)

        def __sub__(self, other: "Vector2") -> "Vector2":
            return Vector2(self.x - other.x, self.y - other.y)

        def __mul__(self, factor: float) -> "Vector2":
            return Vector2(self.x * factor, self.y * factor)

        def __truediv__(self, divisor: float) -> "Vector2":
            return Vector2(self.x / divisor, self.y / divisor)

        def dot(self, other: "Vector2") -> float:
            return self.x * other.x + self.y * other.y

        def cross(self, other: "Vector2") -> float:
            return self.x * other.y - self.y * other.x

        def length(self) -> float:
            return math.sqrt(self.x * self.x + self.y * self.y)

        def distance_to(self, other: "Vector2") -> float:
            return (self - other).length()

        def reflect(self, normal: "Vector2") -> "Vector2":
            return self - normal * (2 * self.dot(normal))

    return Vector2
