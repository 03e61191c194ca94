"""Which part of the world shows a scene."""

from collections.abc import Collection, Iterable
from math import radians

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
#: What crosses the view in less than the first, in seconds, cannot be watched. It gets the second.
_BLINK, _GLANCE = 0.1, 0.3
#: A turning circle is taken in up to this many seconds of travel: a wider one is nearly straight.
_WIDEST_TURN = 2.0


def region_of(objects: Iterable[Item], room: float = _MARGIN) -> tuple[Vec2, Vec2]:
    """A region round these objects, with room to spare."""
    points: list[Vec2] = []
    turns: list[Vec2] = []
    arrow_tips: list[Vec2] = []
    for item in objects:
        if item.hidden:
            continue
        points += _around(item, _size(item))
        if turn := _turn(item):
            turns += _around(item, turn)
        if velocity := getattr(item, "velocity", None):
            arrow_tips.append(places_of(item)[0] + velocity)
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
    near = [tip for tip in arrow_tips if tip.distance_to(middle) < 1.5 * size]
    return _padded([low, high, *turns, *near], room)


def widened(region: tuple[Vec2, Vec2], points: Iterable[Vec2]) -> tuple[Vec2, Vec2]:
    """`region`, grown to hold any of these points that lie outside it, with room to spare."""
    low, high = bounds(region)
    outside = [p for p in points if not (low.x <= p.x <= high.x and low.y <= p.y <= high.y)]
    if not outside:
        return region
    low, high = bounds([*region, *outside])
    margin = Vec2(1, 1) * max(high - low) * _MARGIN
    return bounds([*region, *(point + margin * side for point in outside for side in (-1, 1))])


def outgrown(before: Item, after: Item, camera: Camera) -> list[Vec2]:
    """What the view must take in to keep up with a change to an object: nothing, as a rule.

    An object that did not fit before is left alone: the user has chosen to look closely.
    """
    points: list[Vec2] = []
    was, now = (_around(item, max(_size(item), _turn(item))) for item in (before, after))
    if all(map(camera.sees, was)) and not all(map(camera.sees, now)):
        points += now
    across = min(camera.width, camera.height) / camera.scale
    if _speed(before) * _BLINK <= across < _speed(after) * _BLINK:
        points += _around(after, _speed(after) * _GLANCE / 2)
    return points


def frame_of(scene: Scene) -> tuple[Vec2, Vec2]:
    """The region that a scene opens on."""
    return scene.frame or region_of(scene.objects)


def framed(scene: Scene, camera: Camera | None = None) -> Camera:
    """`camera`, moved to show the scene as it opens."""
    return (camera or Camera()).showing(frame_of(scene))


def arrow_seconds(objects: Collection[Item], camera: Camera) -> float:
    """How much travel velocity arrows show: a second's, unless that would leave the view."""
    views = max(map(_speed, objects), default=0.0) * camera.scale / min(camera.width, camera.height)
    return 1.0 if views < _LONGEST_ARROW else 1 / round_up(views / _SHORTENED_ARROW)


def _speed(item: Item) -> float:
    velocity: Vec2 | None = getattr(item, "velocity", None)
    return velocity.length if velocity else getattr(item, "max_speed", 0.0)


def _size(item: Item) -> float:
    """How far an object reaches from its places."""
    radius: float = getattr(item, "radius", 0.0) + getattr(item, "catch_radius", 0.0)
    return radius + getattr(item, "length", 0.0) / 2


def _turn(item: Item) -> float:
    """How far a pursuer's tightest turn at full speed takes it."""
    rate = radians(getattr(item, "max_turn_deg", None) or 0.0)
    return _speed(item) * min(2 / rate, _WIDEST_TURN) if rate else 0.0


def _around(item: Item, reach: float) -> list[Vec2]:
    return [place + Vec2(side, side) for place in places_of(item) for side in (-reach, reach)]


def _padded(points: list[Vec2], room: float) -> tuple[Vec2, Vec2]:
    low, high = bounds(points)
    margin = (max(high - low) or 10.0) * room
    return low - Vec2(margin, margin), high + Vec2(margin, margin)
