"""Which handles are on offer, how they look, and which one is under the pointer."""

from collections.abc import Callable
from math import pi
from typing import NamedTuple

from carom.editor import handles as _registered  # noqa: F401 (the handles of each kind)
from carom.editor.handle import CLEARANCE, Handle, Zoom, handles
from carom.editor.sandbox import Sandbox
from carom.math.vector import Vec2
from carom.picture.colours import Paint
from carom.picture.context import colour_of
from carom.picture.pen import Pen
from carom.scene.document import Changes
from carom.scene.fields import Item
from carom.scene.places import bounds, corners, places_of, transformed

#: In a scene with more objects, only those selected or under the pointer show their handles.
MOST_WITH_HANDLES = 30
#: The owner of the handles that turn and resize a selection of several objects. No name is empty.
GROUP = ""
_HALO = 11.0


class Grip(NamedTuple):
    """A handle that may be dragged now."""

    owner: str
    handle: Handle
    colour: Paint
    changes: Callable[[Vec2], Changes]

    @property
    def id(self) -> tuple[str, str]:
        return self.owner, self.handle.key

    def draw(self, pen: Pen, *, hot: bool, focused: bool) -> None:
        at, colour = self.handle.position, self.colour
        radius = pen.pixels(_HALO + 3 * hot)
        if focused:
            pen.circle(at, pen.pixels(_HALO + 6), "accent", width=2.5)
        if self.handle.shape == "dot":
            pen.circle(at, radius, colour, fill=0.28 if hot else 0.14, width=1, opacity=0.55)
        elif self.handle.shape == "turn":
            pen.dot(at, "paper", size=_HALO + 3 * hot)
            pen.circle(at, radius, colour, fill=0.2 if hot else 0.06)
            pen.arc(at, radius / 2, 0.35 * pi, 1.5 * pi, colour)
            tip = at + Vec2(radius / 2, radius * 0.2)
            wings = [tip + Vec2(side * radius * 0.3, -radius * 0.42) for side in (-1, 1)]
            pen.polygon([tip, *wings], colour, fill=1)
        else:
            square = corners((at - (radius / 2, radius / 2), at + Vec2(radius / 2, radius / 2)))
            pen.polygon(square, "paper", fill=1)
            pen.polygon(square, colour, fill=0.3 if hot else 0.06, width=1.5)


class Grips:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._known: dict[str, tuple[Item, list[Grip]]] = {}
        self._valid_for: object = None

    def of(self, item: Item) -> list[Grip]:
        """Every handle of `item` that may be dragged, shown or not."""
        sandbox = self._sandbox
        view = sandbox.camera.scale, sandbox.arrow_seconds, sandbox.allowed
        if view != self._valid_for:
            self._valid_for, self._known = view, {}
        known = self._known.get(item.name)
        if known is None or known[0] is not item:
            known = self._known[item.name] = item, self._make(item)
        return known[1]

    def shown(self, hovered: str | None) -> list[Grip]:
        """The handles to draw. Those of the selection come last, on top."""
        sandbox = self._sandbox
        objects, selection = sandbox.state.objects, sandbox.selection
        if sandbox.allowed is not None:
            return [grip for item in sandbox.editable for grip in self.of(item)]
        alone = selection[0] if len(selection) == 1 else None
        grips: list[Grip] = []
        if len(objects) <= MOST_WITH_HANDLES:
            playing = sandbox.playback.playing
            for name, item in objects.items():
                if name not in (alone, hovered) and not (playing and _in_flight(item)):
                    grips += [grip for grip in self.of(item) if not grip.handle.quiet]
        if hovered in objects and hovered != alone:
            grips += [
                grip
                for grip in self.of(objects[hovered])
                if grip.handle.shape == "dot" or not grip.handle.quiet
            ]
        return grips + (self.of(objects[alone]) if alone in objects else self.of_group())

    def find(self, owner: str, key: str) -> Grip | None:
        item = self._sandbox.state.objects.get(owner)
        grips = self.of(item) if item else self.of_group()
        return next((grip for grip in grips if grip.id == (owner, key)), None)

    def of_group(self) -> list[Grip]:
        sandbox = self._sandbox
        items = [item for item in sandbox.selected if not (item.locked or item.hidden)]
        if len(items) < 2 or sandbox.allowed is not None:
            return []
        low, high = bounds(place for item in items for place in places_of(item))
        middle, gap = (low + high) / 2, CLEARANCE / sandbox.camera.scale
        top, corner = Vec2(middle.x, high.y + 1.5 * gap), high + Vec2(gap, gap)

        def turn(to: Vec2) -> Changes:
            angle = (to - middle).heading_or(pi / 2) - pi / 2
            return {item.name: transformed(item, middle, turn=angle) for item in items}

        def resize(to: Vec2) -> Changes:
            scale = max(to.distance_to(middle), gap / 4) / corner.distance_to(middle)
            return {item.name: transformed(item, middle, scale=scale) for item in items}

        return [
            Grip(GROUP, Handle("turn", top, turn, "turn", middle), "accent", turn),
            Grip(GROUP, Handle("size", corner, resize, "size", middle), "accent", resize),
        ]

    def _make(self, item: Item) -> list[Grip]:
        sandbox = self._sandbox
        if item.hidden or not sandbox.may_edit(item, ()):
            return []
        zoom = Zoom(1 / sandbox.camera.scale, sandbox.arrow_seconds, sandbox.camera.places)

        def grip(handle: Handle) -> Grip:
            return Grip(item.name, handle, colour_of(item), lambda to: {item.name: handle.drag(to)})

        return [
            grip(handle)
            for handle in handles(item, zoom)
            if sandbox.allowed is None or sandbox.may_edit(item, handle.drag(handle.position))
        ]


def nearest(grips: list[Grip], point: Vec2, reach: float) -> Grip | None:
    """The grip nearest to `point` within `reach`; of two in one place, the one on top."""
    best = None
    for grip in grips:
        distance = grip.handle.position.distance_to(point)
        if distance <= reach:
            best, reach = grip, distance
    return best


def _in_flight(item: Item) -> bool:
    return any(getattr(item, "velocity", ())) or bool(getattr(item, "speed", 0))
