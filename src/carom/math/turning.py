"""Shortest paths to a point for a mover with a turning circle.

The mover is at the origin and heads along x. Its circle, of `radius`, is on its left.
"""

from math import acos, atan2, hypot, tau

from carom.math.elementwise import Functions, Reals


def clearance(x: Reals, y: Reals, radius: Reals) -> Reals:
    """The square of the tangent from the turning circle to (x, y): negative inside the circle."""
    return x * x + y * (y - 2 * radius)


def turn_then_straight(xp: Functions, x: Reals, y: Reals, radius: float) -> tuple[Reals, Reals]:
    """The left turn, up to a whole one, after which (x, y) is dead ahead, and how far ahead."""
    run = xp.sqrt(xp.maximum(clearance(x, y, radius), 0.0))
    # Two forms of tan(turn / 2); each is 0 / 0 where the other is at its best.
    ahead = (x > 0) | (x + y > radius)
    half = xp.atan2(xp.where(ahead, y, run - x), xp.where(ahead, x + run, y - 2 * radius))
    return xp.where(half < 0, 2 * half + tau, 2 * half), run


def away_then_back(x: float, y: float, radius: float) -> tuple[float, float]:
    """For (x, y) inside the circle: the right turn, and then the left turn, that end on it."""
    # The centres of the two turns and the point make a triangle of sides 2, 1 and `reach`.
    reach = hypot(x, y + radius) / radius
    away = atan2(x, y + radius) + acos(min((3 + reach * reach) / (4 * reach), 1.0))
    return away, tau - acos(max(-1.0, min((5 - reach * reach) / 4, 1.0)))
