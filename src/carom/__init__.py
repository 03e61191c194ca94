"""The vector math of 2D games."""

from carom.math.angles import wrap_angle
from carom.math.reflection import bounce, bounce_parts, mirror, projection
from carom.math.vector import Vec2

__all__ = ["Vec2", "bounce", "bounce_parts", "mirror", "projection", "wrap_angle"]
