"""Handles that turn a 3D view, and move its point from either picture."""

from math import remainder

from carom.editor.handle import Fields, Handle, Zoom, handles, place_handle
from carom.math.plane import Vec3
from carom.math.vector import Vec2
from carom.picture.camera import LARGEST_SCALE
from carom.picture.figures.space import knob, view_at
from carom.picture.numbers import number, pair
from carom.scene.kinds.space import Space

#: Seen more nearly end-on than this share of its length, a line gives a drag nothing to go by.
_END_ON = 0.1


@handles.register
def _space(space: Space, zoom: Zoom) -> list[Handle]:
    mover = place_handle(space, "flat", quiet=True)
    if space.size * LARGEST_SCALE < 1:
        return [mover]  # Its pictures are a dot at any zoom.
    plane = space.plane()
    image, height = plane.point_to_2d(space.point), plane.height(space.point)
    heading = plane.direction_to_2d(space.direction)
    flat, unit = space.flat + space.laid_flat(image), space.size / space.scale
    point, rise = space.position + space.seen(space.point), space.seen(plane.normal)

    def turn(to: Vec2) -> Fields:
        yaw, pitch = view_at(space, to)
        return {
            "yaw_deg": min(max(round(yaw), -180), 180),
            "pitch_deg": min(max(round(pitch), -90), 90),
        }

    def slide(to: Vec2) -> Fields:
        return {"point": _tidy(plane.point_to_3d((to - space.flat) / unit, height))}

    def lift(to: Vec2) -> Fields:
        raised = round(height + (to - point).dot(rise) / rise.dot(rise), 2)
        return {"point": _tidy(plane.point_to_3d(image, raised))}

    def aim(to: Vec2) -> Fields:
        change = plane.direction_to_3d((to - flat) / unit - heading)
        x, y, z = (old + new for old, new in zip(space.direction, change, strict=True))
        return {"direction": _tidy((x, y, z))}

    view = remainder(space.yaw_deg, 360), space.pitch_deg
    tip = flat + space.laid_flat(heading)
    found = [
        Handle(
            "view", knob(space, *view), turn, reading=lambda: "yaw {:g}°, pitch {:g}°".format(*view)
        ),
        Handle("2D point", flat, slide, reading=lambda: pair(image)),
        Handle("2D direction", tip, aim, anchor=flat, reading=lambda: pair(heading)),
        mover,
    ]
    if rise.length > _END_ON * space.size:
        found.append(Handle("height", point, lift, reading=lambda: number(height)))
    return found


def _tidy(triple: Vec3) -> Vec3:
    x, y, z = (round(value, 9) + 0.0 for value in triple)
    return x, y, z
