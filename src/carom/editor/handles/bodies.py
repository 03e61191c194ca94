"""Handles of walls, paddles and balls."""

from math import radians

from carom.editor.handle import (
    CLEARANCE,
    Handle,
    Zoom,
    handles,
    heading_handle,
    place_handle,
    velocity_handle,
)
from carom.math.vector import Vec2
from carom.picture.numbers import number
from carom.scene.fields import Item
from carom.scene.kinds.bodies import Ball, Paddle, Wall


@handles.register
def _wall(wall: Wall, zoom: Zoom) -> list[Handle]:
    return [
        place_handle(wall, "start", anchor=wall.end, quiet=True),
        place_handle(wall, "end", anchor=wall.start, quiet=True),
    ]


@handles.register
def _ball(ball: Ball, zoom: Zoom) -> list[Handle]:
    behind = Vec2.from_angle(ball.velocity.heading_or(0), -1)
    return [
        place_handle(ball, "position"),
        velocity_handle(ball, zoom),
        _size_handle(ball, "radius", ball.position, behind, 1, zoom),
    ]


@handles.register
def _paddle(paddle: Paddle, zoom: Zoom) -> list[Handle]:
    found = [place_handle(paddle, "position")]
    along = Vec2.from_angle(radians(paddle.angle_deg))
    if paddle.length:
        # Each end that is clear of the pivot turns the paddle; the longer one always does.
        shares = sorted((1 - paddle.pivot, -paddle.pivot), key=abs, reverse=True)
        for key, share in zip(("angle", "angle, other end"), shares, strict=True):
            reach = max(abs(share) * paddle.length, CLEARANCE * zoom.pixel)
            if key == "angle" or reach > CLEARANCE * zoom.pixel:
                reach = reach if share > 0 else -reach
                found.append(heading_handle(paddle, "angle_deg", reach, key=key))
        outward = along if shares[0] > 0 else -along
        found.append(_size_handle(paddle, "length", paddle.position, outward, abs(shares[0]), zoom))
    else:
        found.append(_size_handle(paddle, "thickness", paddle.position, along, 0.5, zoom))
    if paddle.velocity.length:
        found.append(velocity_handle(paddle, zoom))
    return found


def _size_handle(
    item: Item, field: str, centre: Vec2, outward: Vec2, share: float, zoom: Zoom
) -> Handle:
    """One that floats just past the `share` of a size that lies `outward` of the centre."""
    size, beyond = getattr(item, field), CLEARANCE * zoom.pixel
    return Handle(
        field,
        centre + outward * (size * share + beyond),
        lambda to: {
            field: round(
                max(((to - centre).dot(outward) - beyond) / share, zoom.pixel), zoom.places
            )
        },
        "size",
        centre,
        quiet=True,
        reading=lambda: number(size),
    )
