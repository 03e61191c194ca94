"""From a 3D world to the plane in which a game's logic runs, and back."""

from collections.abc import Iterable
from math import hypot
from typing import ClassVar

from carom.math.arguments import finite, finite_vector
from carom.math.vector import Pair, Vec2

Vec3 = tuple[float, float, float]

# The sine of the angle between two directions, below which rounding decides what they span.
_PARALLEL = 1e-9


class Plane:
    """2D coordinates on a plane through `origin`, along `x_axis` and `y_axis`.

    The axes may have any length and need not be perpendicular. `rotation` turns the 2D axes
    counter-clockwise within the plane. `scale` is 2D units per 3D unit: a number, or one for each
    axis, such as (32, -32) for pixels with y down. `up` is the side that the plane is seen from;
    by default, the positive side of the world axis nearest to its normal.

    >>> Plane.XZ.point_to_2d((1, 7, 2)), Plane.XZ.point_to_3d((1, 2)), Plane.XZ.flips
    (Vec2(x=1.0, y=2.0), (1.0, 0.0, 2.0), True)
    """

    XY: ClassVar["Plane"]
    XZ: ClassVar["Plane"]

    def __init__(
        self,
        origin: Iterable[float] = (0, 0, 0),
        x_axis: Iterable[float] = (1, 0, 0),
        y_axis: Iterable[float] = (0, 1, 0),
        *,
        rotation: float = 0.0,
        scale: float | Pair = 1.0,
        up: Iterable[float] | None = None,
    ) -> None:
        self.origin = _triple("origin", origin)
        self.x_axis, self.y_axis = _unit("x_axis", x_axis), _unit("y_axis", y_axis)
        self.rotation = finite("rotation", rotation)
        self.scale = finite_vector(
            "scale", scale if isinstance(scale, Iterable) else (scale, scale)
        )
        if not (self.scale.x and self.scale.y):
            raise ValueError("scale must not be zero")
        across = _cross(self.x_axis, self.y_axis)
        area = hypot(*across)
        if area < _PARALLEL:
            raise ValueError("x_axis and y_axis are parallel, so they span no plane")
        normal = _times(across, 1 / area)
        facing = max(normal, key=abs) if up is None else _dot(normal, _unit("up", up))
        if abs(facing) < _PARALLEL:
            raise ValueError("up lies in the plane, so it names neither side")
        #: Of unit length, on the side that the plane is seen from.
        self.normal = _times(normal, 1.0 if facing > 0 else -1.0)
        #: Whether a left turn seen from that side, in a right-handed world, is a right turn in 2D.
        self.flips = (facing < 0) != ((self.scale.x < 0) != (self.scale.y < 0))
        # Each is perpendicular to the other axis, so it measures along its own even if they slant.
        self._x_measure = _times(_cross(self.y_axis, normal), 1 / area)
        self._y_measure = _times(_cross(normal, self.x_axis), 1 / area)

    def direction_to_2d(self, direction: Iterable[float]) -> Vec2:
        """A velocity or displacement: the origin plays no part, and its height is dropped."""
        vector = _triple("direction", direction)
        flat = Vec2(_dot(vector, self._x_measure), _dot(vector, self._y_measure))
        x, y = flat.rotated(-self.rotation)
        return Vec2(x * self.scale.x + 0.0, y * self.scale.y + 0.0)

    def direction_to_3d(self, direction: Pair) -> Vec3:
        x, y = finite_vector("direction", direction)
        x, y = Vec2(x / self.scale.x, y / self.scale.y).rotated(self.rotation)
        return _plus(_times(self.x_axis, x), _times(self.y_axis, y))

    def point_to_2d(self, point: Iterable[float]) -> Vec2:
        """Where the point falls on the plane."""
        return self.direction_to_2d(self._from_origin(point))

    def point_to_3d(self, point: Pair, height: float = 0.0) -> Vec3:
        """The 3D point that stands `height`, in 3D units, above this one."""
        flat = _plus(self.origin, self.direction_to_3d(finite_vector("point", point)))
        return _plus(flat, _times(self.normal, finite("height", height)))

    def height(self, point: Iterable[float]) -> float:
        """What `point_to_2d` drops: the signed distance from the plane, in 3D units."""
        return _dot(self._from_origin(point), self.normal)

    def _from_origin(self, point: Iterable[float]) -> Vec3:
        return _plus(_triple("point", point), _times(self.origin, -1.0))

    def __repr__(self) -> str:
        return (
            f"Plane({self.origin}, {self.x_axis}, {self.y_axis}, rotation={self.rotation}, "
            f"scale={tuple(self.scale)}, up={self.normal})"
        )


def _triple(name: str, values: Iterable[float]) -> Vec3:
    try:
        x, y, z = (value.__float__() for value in values)
    except (TypeError, ValueError, AttributeError):
        raise TypeError(f"{name} must be three numbers, not {values!r:.60}") from None
    return finite(name, x), finite(name, y), finite(name, z)


def _unit(name: str, values: Iterable[float]) -> Vec3:
    x, y, z = _triple(name, values)
    length = hypot(x, y, z)
    if not length:
        raise ValueError(f"{name} is the zero vector, which has no direction")
    return x / length, y / length, z / length


def _dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Vec3, b: Vec3) -> Vec3:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _plus(a: Vec3, b: Vec3) -> Vec3:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def _times(a: Vec3, factor: float) -> Vec3:
    return a[0] * factor + 0.0, a[1] * factor + 0.0, a[2] * factor + 0.0


Plane.XY = Plane()
Plane.XZ = Plane(y_axis=(0, 0, 1))
