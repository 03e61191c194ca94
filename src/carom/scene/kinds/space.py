"""A look into three dimensions."""

from math import cos, radians, sin
from typing import Annotated

from msgspec import Meta

from carom.math.plane import Plane, Vec3
from carom.math.vector import Vec2
from carom.scene.fields import ADVANCED, LARGEST, Angle, Item, Length, Number, Place

Triple = tuple[Number, Number, Number]


class Space(Item, frozen=True, kw_only=True, tag="space"):
    """A 3D point and direction over a plane, seen at `position`, and their 2D images at `flat`.

    The 3D world is right-handed with y up. One of its units is drawn `size` long.
    """

    position: Place
    flat: Place
    point: Triple = (1.5, 2.0, 1.0)
    direction: Triple = (1.0, 0.5, -1.5)
    origin: Triple = (0.0, 0.0, 0.0)
    x_axis: Triple = (1.0, 0.0, 0.0)
    y_axis: Triple = (0.0, 0.0, 1.0)
    rotation_deg: Angle = 0.0
    scale: Annotated[float, Meta(ge=1 / LARGEST, le=LARGEST)] = 1.0
    flip_y: bool = False
    yaw_deg: Annotated[Angle, ADVANCED] = 30.0
    pitch_deg: Annotated[Angle, ADVANCED] = 25.0
    size: Annotated[Length, ADVANCED] = 1.0

    def problem(self) -> tuple[str, str] | None:
        if not self.size:
            return "size", "must be more than 0"
        if not any(self.x_axis):
            return "x_axis", "must not be zero"
        try:
            self.plane()
        except ValueError:
            return "y_axis", "must not be zero or parallel to x_axis"
        return None

    def plane(self) -> Plane:
        scale = (self.scale, -self.scale if self.flip_y else self.scale)
        turn = radians(self.rotation_deg)
        return Plane(self.origin, self.x_axis, self.y_axis, rotation=turn, scale=scale)

    def seen(self, direction: Vec3) -> Vec2:
        """A 3D displacement as the view shows it, without perspective."""
        x, y, z = direction
        yaw, pitch = radians(self.yaw_deg), radians(self.pitch_deg)
        across, nearer = Vec2(x, z).rotated(yaw)
        return Vec2(across, y * cos(pitch) - nearer * sin(pitch)) * self.size

    def laid_flat(self, direction: Vec2) -> Vec2:
        """A 2D displacement as the flat picture shows it: at the 3D view's size, at any scale."""
        return direction * (self.size / self.scale)
