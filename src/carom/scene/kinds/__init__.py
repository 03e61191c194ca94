"""Every kind of object that a scene can hold."""

from typing import get_args

from carom.scene.fields import Item
from carom.scene.kinds.bodies import Ball, Paddle, Swarm, Wall
from carom.scene.kinds.geometry import Derived, Note, Point, Protractor, Ray, Ruler, Vector, Zone
from carom.scene.kinds.movers import Pursuer, Target, Turret
from carom.scene.kinds.space import Space

__all__ = [
    "KINDS",
    "AnyItem",
    "Ball",
    "Derived",
    "Note",
    "Paddle",
    "Point",
    "Protractor",
    "Pursuer",
    "Ray",
    "Ruler",
    "Space",
    "Swarm",
    "Target",
    "Turret",
    "Vector",
    "Wall",
    "Zone",
]

AnyItem = (
    Vector
    | Derived
    | Point
    | Ball
    | Wall
    | Paddle
    | Swarm
    | Ray
    | Zone
    | Target
    | Pursuer
    | Turret
    | Ruler
    | Protractor
    | Note
    | Space
)

KINDS: dict[str, type[Item]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyItem)}
