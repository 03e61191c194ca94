"""The vector math of 2D games."""

from carom.math.angles import wrap_angle
from carom.math.arrival import Route, arrive, route_to
from carom.math.interception import Interception, Status, intercept
from carom.math.plane import Plane
from carom.math.reflection import (
    BounceParts,
    Projection,
    bounce,
    bounce_parts,
    mirror,
    projection,
)
from carom.math.steering import Limits, Mover, SteeringStep, steer, steering_step
from carom.math.vector import Vec2

__all__ = [
    "BounceParts",
    "Interception",
    "Limits",
    "Mover",
    "Plane",
    "Projection",
    "Route",
    "Status",
    "SteeringStep",
    "Vec2",
    "arrive",
    "bounce",
    "bounce_parts",
    "intercept",
    "mirror",
    "projection",
    "route_to",
    "steer",
    "steering_step",
    "wrap_angle",
]
