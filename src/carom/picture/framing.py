"""Which part of the world shows a scene."""

from collections.abc import Collection, Iterable

from carom.math.vector import Vec2
from carom.picture.camera import Camera, round_up
from carom.scene.document import Scene
from carom.scene.fields import Item
from carom.scene.places import bounds, places_of

EMPTY = (Vec2(-10.0, -6.0), Vec2(10.0, 6.0))
#: The room left on each side, as a part of the larger extent.
_MARGIN = 0.1
#: As parts of the view's shorter side: where arrows start to be shortened, and to what at most.
_LONGEST_ARROW = 0.8
_SHORTENED_ARROW = 0.4


def region_of(objects: Iterable[Item], room: float = _MARGIN) -> tuple[Vec2, Vec2]:
    """A region round these objects, with room to spare."""
    points: list[Vec2] = []
    arrow_tips: list[Vec2] = []
    for item in objects:
        if item.hidden:
            continue
        places = places_of(item)
        reach = getattr(item, "radius", 0) + getattr(item, "length", 0) / 2
        points += [place + Vec2(side, side) for place in places for side in (-reach, reach)]
        if velocity := getattr(item, "velocity", None):
            arrow_tips.append(places[0] + velocity)
    if not points:
        return EMPTY
    low, high = bounds(points)
    size = max(high - low)
    if len(points) == 2:
        # A lone object gives no sense of scale.
        size = max(8 * size, EMPTY[1].y)
        low, high = low - Vec2(size, size) / 2, high + Vec2(size, size) / 2
    # Velocity arrows are taken in unless they would dwarf the scene.
    middle = (low + high) / 2
    low, high = bounds([low, high, *(t for t in arrow_tips if t.distance_to(middle) < 1.5 * size)])
    margin = (max(high - low) or 10.0) * room
    return low - Vec2(margin, margin), high + Vec2(margin, margin)


def framed(scene: Scene, camera: Camera | None = None) -> Camera:
    """`camera`, moved to show the scene as it opens."""
    return (camera or Camera()).showing(scene.frame or region_of(scene.objects))


def arrow_seconds(objects: Collection[Item], camera: Camera) -> float:
    """How much travel velocity arrows show: a second's, unless that would leave the view."""
    speeds = [getattr(item, "max_speed", 0.0) for item in objects]
    speeds += [velocity.length for item in objects if (velocity := getattr(item, "velocity", None))]
    views = max(speeds, default=0.0) * camera.scale / min(camera.width, camera.height)
    return 1.0 if views < _LONGEST_ARROW else 1 / round_up(views / _SHORTENED_ARROW)
