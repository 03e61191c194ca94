"""The outlines of objects."""

from carom.math.vector import Vec2
from carom.scene.kinds.bodies import Paddle


def paddle_ends(paddle: Paddle) -> tuple[Vec2, Vec2]:
    return paddle.ends


def box_of(region: tuple[Vec2, Vec2]) -> tuple[float, float, float, float]:
    """Left, bottom, right and top of the rectangle with these two corners."""
    (ax, ay), (bx, by) = region
    return min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)
