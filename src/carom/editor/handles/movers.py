"""Handles of pursuers and turrets. A target's come from its fields."""

from math import degrees, radians

from carom.editor.handle import (
    CLEARANCE,
    Fields,
    Handle,
    Zoom,
    handles,
    heading_handle,
    place_handle,
)
from carom.math.vector import Vec2
from carom.picture.numbers import number
from carom.scene.kinds.movers import Pursuer, Turret

_BARREL_ARM = 48.0


@handles.register
def _pursuer(pursuer: Pursuer, zoom: Zoom) -> list[Handle]:
    def drag(to: Vec2) -> Fields:
        arrow = to - pursuer.position
        top = round(arrow.length / zoom.arrow_seconds, zoom.places)
        heading = round(degrees(arrow.heading_or(radians(pursuer.heading_deg))), 9)
        return {"heading_deg": heading, **pursuer.with_top_speed(top)}

    reach = max(pursuer.max_speed * zoom.arrow_seconds, CLEARANCE * zoom.pixel)
    tip = Handle(
        "heading and top speed",
        pursuer.position + Vec2.from_angle(radians(pursuer.heading_deg), reach),
        drag,
        anchor=pursuer.position,
        reading=lambda: f"{number(pursuer.max_speed)} at {number(pursuer.heading_deg, 1)}°",
    )
    turn = heading_handle(pursuer, "heading_deg", reach + CLEARANCE * zoom.pixel, quiet=True)
    return [place_handle(pursuer, "position"), tip, turn]


@handles.register
def _turret(turret: Turret, zoom: Zoom) -> list[Handle]:
    reach = max(turret.muzzle, _BARREL_ARM * zoom.pixel)
    return [place_handle(turret, "position"), heading_handle(turret, "heading_deg", reach)]
