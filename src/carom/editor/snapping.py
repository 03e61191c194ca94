"""Pulls a dragged point to other tips, to the grid and to round angles when it comes close."""

from bisect import bisect
from collections.abc import Collection, Iterator
from math import degrees, radians

from msgspec import Struct

from carom.editor.handle import Handle, tidy
from carom.math.vector import Vec2
from carom.picture.camera import Camera
from carom.picture.context import Context
from carom.picture.pen import Pen
from carom.scene.places import places_of

#: In pixels: how close a point must come to another point, and to a line at a round angle.
_POINT_PULL = 7.0
_LINE_PULL = 3.5
_ANGLE_STEP_DEG = 15
#: A short arm would otherwise find a round angle everywhere.
_WIDEST_PULL_DEG = 3.0


class Snap(Struct, frozen=True):
    point: Vec2
    #: The pull that placed it: a line from here, or a point if this is `point`. None is no pull.
    origin: Vec2 | None = None

    def draw(self, pen: Pen) -> None:
        if self.origin == self.point:
            pen.circle(self.point, pen.pixels(17), "accent", width=1.5, dash=3)
        elif self.origin is not None:
            arm = self.point - self.origin
            far = self.point + arm.normalized_or_zero() * pen.pixels(60)
            pen.line(self.origin, far, "accent", width=1, dash=3)


class Snapper:
    """Made at the start of a gesture, for the objects that the gesture does not move."""

    def __init__(self, context: Context, moving: Collection[str]) -> None:
        self._tips = sorted(_tips(context, moving))

    def point(self, point: Vec2, camera: Camera, pull: bool, anchor: Vec2 | None = None) -> Snap:
        """Without a pull, the point is still rounded to as many digits as a pixel can tell."""
        if pull:
            reach, step = _POINT_PULL / camera.scale, camera.grid_step
            x, y = point
            tips = self._tips
            near = tips[bisect(tips, (x - reach,)) : bisect(tips, (x + reach,))]
            if near and point.distance_to(tip := min(near, key=point.distance_to)) < reach:
                return Snap(tip, tip)
            crossing = round(x / step) * step, round(y / step) * step
            if point.distance_to(crossing) < reach:
                return Snap(at := tidy(Vec2(*crossing)), at)
            if anchor is not None and (angle := _round_angle(point - anchor, camera)) is not None:
                length = round(point.distance_to(anchor), camera.places)
                return Snap(tidy(anchor + Vec2.from_angle(radians(angle), length)), anchor)
        places = camera.places
        return Snap(Vec2(round(point.x, places), round(point.y, places)))

    def handle(self, handle: Handle, point: Vec2, camera: Camera, pull: bool) -> Snap:
        if handle.shape == "dot" or handle.anchor is None:
            return self.point(point, camera, pull, handle.anchor)
        arm = point - handle.anchor
        if handle.shape == "size" or not arm.length:
            return Snap(point)
        pulled = _round_angle(arm, camera) if pull else None
        angle = round(degrees(arm.heading), 1) if pulled is None else pulled
        point = handle.anchor + Vec2.from_angle(radians(angle), arm.length)
        return Snap(point, None if pulled is None else handle.anchor)


def _round_angle(arm: Vec2, camera: Camera) -> float | None:
    if not arm.length:
        return None
    angle = degrees(arm.heading)
    nearest = round(angle / _ANGLE_STEP_DEG) * _ANGLE_STEP_DEG
    pull = min(degrees(_LINE_PULL / (arm.length * camera.scale)), _WIDEST_PULL_DEG)
    return nearest if abs(angle - nearest) < pull else None


def _tips(context: Context, moving: Collection[str]) -> Iterator[Vec2]:
    # A concealed answer must not give itself away by pulling the guess.
    for name, item in context.moment.objects.items():
        if not (item.hidden or name in moving or name in context.concealed):
            yield from places_of(item)
