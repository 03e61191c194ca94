"""Projecting, mirroring and bouncing. There is no bare `reflect`: engines disagree on its sign."""

from typing import Any, NamedTuple

from carom.math.arguments import amount, direction, finite_vector
from carom.math.vector import ZERO, Pair, Vec2


class Projection(NamedTuple):
    """A vector split along a direction and across it."""

    unit: Vec2
    #: The signed length of `along`: the vector's dot product with `unit`.
    amount: float
    along: Vec2
    across: Vec2


class BounceParts(NamedTuple):
    """The working of a bounce. The three parts are as the surface sees them."""

    #: Of unit length, on the side that the velocity comes from.
    normal: Vec2
    #: The velocity less the surface's.
    relative: Vec2
    #: `relative` dot `normal`: never positive.
    normal_speed: float
    normal_part: Vec2
    tangent_part: Vec2
    #: The normal part afterwards: reversed, and scaled by the restitution.
    rebound: Vec2
    outgoing: Vec2


def projection(vector: Pair, onto: Pair) -> Projection:
    """`vector.project(onto)` with its working.

    >>> projection((3, 4), onto=(2, 0)).across
    Vec2(x=0.0, y=4.0)
    """
    vector, onto = finite_vector("vector", vector), direction("onto", onto)
    unit, along = onto.normalized(), vector.project(onto)
    return Projection(unit, vector.dot(unit), along, vector - along)


def mirror(vector: Pair, along: Pair) -> Vec2:
    """Flip `vector` across a line that runs in the direction `along`.

    >>> mirror(Vec2(1, 2), along=Vec2(0, 5))
    Vec2(x=-1.0, y=2.0)
    """
    vector = finite_vector("vector", vector)
    return 2 * vector.project(direction("along", along)) - vector


def bounce(
    velocity: Pair, normal: Pair, *, surface_velocity: Pair = ZERO, restitution: float = 1.0
) -> Vec2:
    """The velocity after a bounce off a surface with this normal, of any length and either sign.

    Having no side, it cannot tell coming from going: call it only for a ball that is approaching.

    >>> bounce((3, -4), normal=(0, 2))
    Vec2(x=3.0, y=4.0)
    >>> bounce((0, -5), normal=(0, 1), surface_velocity=(0, 2))
    Vec2(x=0.0, y=9.0)
    """
    return Vec2(
        *bounce_components(
            *finite_vector("velocity", velocity),
            *direction("normal", normal),
            *finite_vector("surface_velocity", surface_velocity),
            amount("restitution", restitution),
        )
    )


def bounce_parts(
    velocity: Pair, normal: Pair, *, surface_velocity: Pair = ZERO, restitution: float = 1.0
) -> BounceParts:
    """`bounce` with its working."""
    outgoing = bounce(velocity, normal, surface_velocity=surface_velocity, restitution=restitution)
    relative = Vec2.of(velocity) - surface_velocity
    unit, speed, along, across = projection(relative, normal)
    facing = ZERO - unit if speed > 0 else unit
    return BounceParts(
        facing, relative, -abs(speed), along, across, ZERO - along * restitution, outgoing
    )


def bounce_components(
    vx: Any, vy: Any, nx: Any, ny: Any, sx: Any, sy: Any, restitution: Any
) -> tuple[Any, Any]:
    """`bounce`, unchecked, for floats or NumPy arrays: velocity, normal, surface velocity."""
    # Dividing by n.n, even for a unit normal, keeps that normal's rounding out of the speed.
    push = (1 + restitution) * ((vx - sx) * nx + (vy - sy) * ny) / (nx * nx + ny * ny)
    return vx - push * nx, vy - push * ny
