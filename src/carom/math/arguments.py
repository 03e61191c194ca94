"""Checks on the library's arguments, so that a NaN is named where it comes in."""

from math import isfinite

from carom.math.vector import Pair, Vec2


def finite_vector(name: str, pair: Pair) -> Vec2:
    try:
        vector = Vec2.of(pair)
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None
    if not (isfinite(vector.x) and isfinite(vector.y)):
        raise ValueError(f"{name} must be finite, not {tuple(vector)}")
    return vector


def direction(name: str, pair: Pair) -> Vec2:
    """The direction of `pair`, with a length near 1."""
    vector = finite_vector(name, pair)
    if not (vector.x or vector.y):
        raise ValueError(f"{name} is the zero vector, which has no direction")
    return vector.rescaled()


def finite(name: str, value: float) -> float:
    if not isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def amount(name: str, value: float) -> float:
    if finite(name, value) < 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return float(value)
