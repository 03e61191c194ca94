"""Which handles are on offer, how they look, and which one is under the pointer."""

from math import pi

from msgspec import Struct

from carom.editor import handles as _registered  # noqa: F401 (the handles of each kind)
from carom.editor.handle import CLEARANCE, Handle, Zoom, handles
from carom.editor.sandbox import Sandbox
from carom.math.vector import Vec2
from carom.picture.colours import Paint
from carom.picture.context import colour_of
from carom.scene.document import Changes
from carom.scene.fields import Item
from carom.scene.places import bounds, places_of, transformed

#: In a scene with more objects, only those selected or under the pointer show their handles.
MOST_WITH_HANDLES = 30
#: The owner of the handles that turn and resize a selection of several objects. No name is empty.
GROUP = ""


class Grip(Struct, frozen=True):
    """A handle that may be dragged now."""

    owner: str
    handle: Handle
    colour: Paint

    @property
    def id(self) -> tuple[str, str]:
        return self.owner, self.handle.key

    def changes(self, to: Vec2) -> Changes:
        fields = self.handle.drag(to)
        return fields if self.owner == GROUP else {self.owner: fields}


class Grips:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._known: dict[str, tuple[Item, list[Grip]]] = {}
        self._valid_for: object = None

    def of(self, item: Item) -> list[Grip]:
        """Every handle of `item` that may be dragged, shown or not."""
        self._forget_stale()
        return self._of(item)

    def shown(self, hovered: str | None) -> list[Grip]:
        """The handles to draw. Those of the selection come last, on top."""
        sandbox = self._sandbox
        objects, selection = sandbox.state.objects, sandbox.selection
        if sandbox.allowed is not None:
            return [grip for item in sandbox.editable for grip in self.of(item)]
        self._forget_stale()
        alone = selection[0] if len(selection) == 1 else None
        grips: list[Grip] = []
        if len(objects) <= MOST_WITH_HANDLES:
            playing = sandbox.playback.playing
            grips = [
                grip
                for name, item in objects.items()
                if name not in (alone, hovered) and not (playing and _in_flight(item))
                for grip in self._of(item)
                if not grip.handle.quiet
            ]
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
            Grip(GROUP, Handle("turn", top, turn, "turn", middle), "accent"),
            Grip(GROUP, Handle("size", corner, resize, "size", middle), "accent"),
        ]

    def _forget_stale(self) -> None:
        sandbox = self._sandbox
        view = sandbox.camera.scale, sandbox.arrow_seconds, sandbox.allowed, sandbox.revision
        if view != self._valid_for:
            self._valid_for, self._known = view, {}

    def _of(self, item: Item) -> list[Grip]:
        known = self._known.get(item.name)
        if known is None or known[0] is not item:
            known = self._known[item.name] = item, self._make(item)
        return known[1]

    def _make(self, item: Item) -> list[Grip]:
        sandbox = self._sandbox
        if item.hidden or not sandbox.may_edit(item, ()):
            return []
        zoom = Zoom(1 / sandbox.camera.scale, sandbox.arrow_seconds, sandbox.camera.places)
        name, colour = item.name, colour_of(item)
        return [
            Grip(name, handle, colour)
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
