"""The two-dimensional vector."""

from collections.abc import Iterable
from math import atan2, cos, frexp, hypot, isfinite, ldexp, pi, sin
from typing import Any, NamedTuple

#: Any two numbers: a Vec2, a tuple, a list, a pygame Vector2, a NumPy array.
Pair = Iterable[float]

# Between these lengths a product of two vectors neither overflows nor underflows.
_SHORTEST, _LONGEST = 1e-100, 1e100
_MINUS_SHORTEST, _MINUS_LONGEST, _MINUS_PI = -_SHORTEST, -_LONGEST, -pi

# Twice as fast as Vec2(x, y), which goes through a __new__ written in Python.
_new = tuple.__new__


class Vec2(NamedTuple):
    """An immutable vector. `==` is exact; `isclose` has tolerances.

    >>> 2 * Vec2(1, 2) + (0.5, 0.5)
    Vec2(x=2.5, y=4.5)
    """

    x: float
    y: float

    @staticmethod
    def of(pair: Pair) -> "Vec2":
        """Any two numbers as a Vec2 of floats."""
        try:
            x, y = pair
            return _new(Vec2, (x.__float__(), y.__float__()))
        except (TypeError, ValueError, AttributeError):
            raise TypeError(f"a vector is a pair of numbers, not {pair!r:.60}") from None

    @staticmethod
    def from_angle(heading: float, length: float = 1.0) -> "Vec2":
        """The vector of this length that points `heading` radians from the x axis."""
        return _new(Vec2, (length * cos(heading), length * sin(heading)))

    def __add__(self, other: Pair) -> "Vec2":  # type: ignore[override]
        if type(other) is Vec2:
            return _new(Vec2, (self.x + other.x, self.y + other.y))
        x, y = other if type(other) is tuple and len(other) == 2 else Vec2.of(other)
        return _new(Vec2, (self.x + x, self.y + y))

    def __radd__(self, other: Pair | int) -> "Vec2":
        if isinstance(other, int) and other == 0:  # where sum() starts
            return self
        return self + other  # type: ignore[operator]

    def __sub__(self, other: Pair) -> "Vec2":
        if type(other) is Vec2:
            return _new(Vec2, (self.x - other.x, self.y - other.y))
        x, y = other if type(other) is tuple and len(other) == 2 else Vec2.of(other)
        return _new(Vec2, (self.x - x, self.y - y))

    def __rsub__(self, other: Pair) -> "Vec2":
        x, y = Vec2.of(other)
        return _new(Vec2, (x - self.x, y - self.y))

    def __neg__(self) -> "Vec2":
        return _new(Vec2, (-self.x, -self.y))

    def __pos__(self) -> "Vec2":
        return self

    def __mul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        if type(factor) is not float and type(factor) is not int:
            factor = _number(factor)
        return _new(Vec2, (self.x * factor, self.y * factor))

    def __rmul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        if type(factor) is not float and type(factor) is not int:
            factor = _number(factor)
        return _new(Vec2, (factor * self.x, factor * self.y))

    def __truediv__(self, divisor: float) -> "Vec2":
        if type(divisor) is not float and type(divisor) is not int:
            divisor = _number(divisor)
        return _new(Vec2, (self.x / divisor, self.y / divisor))

    def __abs__(self) -> float:
        return hypot(self.x, self.y)

    @property
    def length(self) -> float:
        """
        >>> Vec2(3e-200, 4e-200).length
        5e-200
        """
        return hypot(self.x, self.y)

    @property
    def heading(self) -> float:
        """The angle from the x axis, in (-pi, pi]. The zero vector has none.

        >>> Vec2(-1, -0.0).heading == pi
        True
        """
        y = self.y
        angle = atan2(y, self.x)
        if angle != _MINUS_PI and y != 0.0:
            return angle
        if self.x or y:
            return pi if self.x < 0 else 0.0
        raise ValueError("the zero vector has no direction")

    def heading_or(self, default: float) -> float:
        """The heading, or `default` for the zero vector."""
        return self.heading if self.x or self.y else default

    def isclose(self, other: Pair, *, rel_tol: float = 1e-9, abs_tol: float = 1e-12) -> bool:
        """Whether the gap is within `abs_tol`, or within `rel_tol` of the longer vector.

        >>> Vec2(0.1 + 0.2, 0) == (0.3, 0), Vec2(0.1 + 0.2, 0).isclose((0.3, 0))
        (False, True)
        """
        if not (rel_tol >= 0 and abs_tol >= 0):
            raise ValueError("a tolerance must be 0 or more")
        that = Vec2.of(other)
        gap = self.distance_to(that)
        allowed = max(abs_tol, rel_tol * max(self.length, that.length))
        return self == that or (isfinite(gap) and gap <= allowed)

    def dot(self, other: Pair) -> float:
        """A number: positive when the two point the same way, 0 when they are perpendicular."""
        if type(other) is not Vec2:
            other = Vec2.of(other)
        return self.x * other.x + self.y * other.y

    def cross(self, other: Pair) -> float:
        """A number: positive when `other` points to the left of this vector."""
        if type(other) is not Vec2:
            other = Vec2.of(other)
        return self.x * other.y - self.y * other.x

    def angle_to(self, other: Pair) -> float:
        """The signed turn from this direction to that one, the short way.

        >>> Vec2(1, 0).angle_to((1, 1e-8))
        1e-08
        """
        if type(other) is not Vec2:
            other = Vec2.of(other)
        x, y = self.x, self.y
        u, v = other.x, other.y
        dot = x * u + y * v
        if dot > _SHORTEST and dot < _LONGEST:  # Quicker than a chain of comparisons.
            return atan2(x * v - y * u, dot)
        cross = x * v - y * u
        if (dot < _MINUS_SHORTEST and dot > _MINUS_LONGEST) or _SHORTEST < abs(cross) < _LONGEST:
            angle = atan2(cross, dot)
            return angle if angle != _MINUS_PI else pi
        return self.rescaled().angle_to(other.rescaled())

    def distance_to(self, point: Pair) -> float:
        x, y = point if type(point) is Vec2 else Vec2.of(point)
        return hypot(x - self.x, y - self.y)

    def rotated(self, angle: float) -> "Vec2":
        """Turned counter-clockwise by `angle` radians."""
        x, y, c, s = self.x, self.y, cos(angle), sin(angle)
        return _new(Vec2, (x * c - y * s, x * s + y * c))

    def perpendicular(self) -> "Vec2":
        """Turned exactly a quarter turn counter-clockwise."""
        return _new(Vec2, (-self.y, self.x))

    def normalized(self) -> "Vec2":
        """The unit vector of this direction. The zero vector has none."""
        x, y = self.x, self.y
        length = hypot(x, y)
        if not _SHORTEST < length < _LONGEST:
            return self.rescaled().normalized()
        return _new(Vec2, (x / length, y / length))

    def normalized_or_zero(self) -> "Vec2":
        return self.normalized() if self.x or self.y else ZERO

    def rescaled(self) -> "Vec2":
        """Exactly this direction, with a length near 1: scaling by a power of two never rounds."""
        x, y = self.x, self.y
        if not (isfinite(x) and isfinite(y)):
            raise ValueError(f"({x}, {y}) is not finite, so it has no direction")
        if not (x or y):
            raise ValueError("the zero vector has no direction")
        exponent = frexp(max(abs(x), abs(y)))[1]
        return _new(Vec2, (ldexp(x, -exponent), ldexp(y, -exponent)))

    def project(self, onto: Pair) -> "Vec2":
        """The part of this vector that lies along `onto`, whose length does not matter.

        >>> Vec2(1, 2).project((0, -5))
        Vec2(x=0.0, y=2.0)
        """
        x, y = onto if type(onto) is Vec2 else Vec2.of(onto)
        square = x * x + y * y
        if not 1e-6 < square < 1e12:  # leaves nearly the whole range of floats to `self`
            return self.project(Vec2(x, y).rescaled())
        share = (self.x * x + self.y * y) / square
        return _new(Vec2, (share * x + 0.0, share * y + 0.0))  # adding 0 turns -0.0 into 0.0

    def lerp(self, other: Pair, fraction: float) -> "Vec2":
        """The point `fraction` of the way to `other`: exactly this at 0, exactly that at 1."""
        x, y = other if type(other) is Vec2 else Vec2.of(other)
        rest = 1 - fraction
        return _new(Vec2, (self.x * rest + x * fraction, self.y * rest + y * fraction))

    def move_towards(self, point: Pair, step: float) -> "Vec2":
        """At most `step` nearer to `point`, never past it.

        >>> Vec2(9, 0).move_towards((10, 0), 3)
        Vec2(x=10.0, y=0.0)
        """
        if not step >= 0:
            raise ValueError(f"step must be 0 or more, not {step}")
        goal = Vec2.of(point)
        offset = goal - self
        return goal if offset.length <= step else self + offset.normalized() * step


# Above NumPy's scalars and below its arrays: float64 * Vec2 is a Vec2, array + Vec2 an array.
Vec2.__array_priority__ = -1.0  # type: ignore[attr-defined]

ZERO = Vec2(0.0, 0.0)


def _number(value: Any) -> float:
    try:
        return float(value.__float__())
    except (AttributeError, TypeError):
        raise TypeError(
            f"a vector is scaled by a number, not by {value!r:.60}; two vectors have dot and cross"
        ) from None
