"""What a pointer does between going down and coming up. Each gesture is one undo step."""

from typing import Literal

from msgspec import Struct

from carom.editor.grips import Grip, Grips
from carom.editor.handle import tidy
from carom.editor.sandbox import Sandbox
from carom.editor.snapping import Snap, Snapper
from carom.math.vector import Vec2
from carom.picture.compose import Composer
from carom.picture.pen import Pen
from carom.scene.fields import Item
from carom.scene.places import corners, moved, places_of


class Pointer(Struct, frozen=True):
    """One pointer event. `leave` is a hovering pointer going off the canvas."""

    phase: Literal["down", "move", "up", "cancel", "leave"]
    #: From the canvas's top left corner.
    pixel: Vec2
    id: int = 0
    touch: bool = False
    shift: bool = False
    alt: bool = False
    #: Whether it is the main button, a finger or a pen, rather than the wheel's button.
    main: bool = True


class Gesture:
    """On its own, one that does nothing."""

    cursor = "grabbing"
    #: Whether it holds objects, which playing must not carry away from under the pointer.
    holds = False

    def move(self, pointer: Pointer) -> None:
        """The pointer is here now."""

    def draw(self, pen: Pen) -> None:
        """Show what is going on."""


class Pan(Gesture):
    def __init__(self, sandbox: Sandbox, start: Vec2) -> None:
        self._sandbox, self._last = sandbox, start

    def move(self, pointer: Pointer) -> None:
        self._sandbox.camera = self._sandbox.camera.panned(pointer.pixel - self._last)
        self._last = pointer.pixel


class Pinch(Gesture):
    """Two fingers keep the two points of the world that they came down on."""

    def __init__(self, sandbox: Sandbox, fingers: dict[int, Vec2]) -> None:
        self._sandbox, self._fingers = sandbox, dict(fingers)

    def move(self, pointer: Pointer) -> None:
        a, b = self._fingers.values()
        self._fingers[pointer.id] = pointer.pixel
        c, d = self._fingers.values()
        factor = max(c.distance_to(d), 1) / max(a.distance_to(b), 1)
        camera = self._sandbox.camera.zoomed(factor, (a + b) / 2)
        self._sandbox.camera = camera.panned((c + d - a - b) / 2)


class Marquee(Gesture):
    """Adds what a rectangle encloses to the selection."""

    cursor = "crosshair"

    def __init__(self, sandbox: Sandbox, composer: Composer, start: Vec2) -> None:
        self._sandbox, self._composer = sandbox, composer
        self._start = self._end = start
        self._before = sandbox.selection

    def move(self, pointer: Pointer) -> None:
        self._end = pointer.pixel
        self._sandbox.select([*self._before, *self._composer.within(self._start, self._end)])

    def draw(self, pen: Pen) -> None:
        to_world = self._sandbox.camera.to_world
        outline = corners((to_world(self._start), to_world(self._end)))
        pen.polygon(outline, "accent", fill=0.08, width=1, dash=4)


class _Carry(Gesture):
    """Carries a point that keeps its distance from the pointer, so that nothing jumps."""

    holds = True

    def __init__(self, sandbox: Sandbox, start: Vec2, point: Vec2, moving: set[str]) -> None:
        self._sandbox = sandbox
        self._offset = point - sandbox.camera.to_world(start)
        self._snapper = Snapper(sandbox.context, moving)
        self._snap = Snap(point)

    def _wanted(self, pointer: Pointer) -> tuple[Vec2, bool]:
        """Where the point would go, and whether snapping is on."""
        sandbox = self._sandbox
        point = sandbox.camera.to_world(pointer.pixel) + self._offset
        return point, sandbox.snapping and not pointer.alt

    def draw(self, pen: Pen) -> None:
        self._snap.draw(pen)


class DragGrip(_Carry):
    def __init__(self, sandbox: Sandbox, start: Vec2, grips: Grips, grip: Grip) -> None:
        super().__init__(sandbox, start, grip.handle.position, {grip.owner, *sandbox.selection})
        self._grips, self._grip = grips, grip

    def move(self, pointer: Pointer) -> None:
        sandbox, grip = self._sandbox, self._grip
        if sandbox.playback.playing and grip.owner:
            # Its object has moved on since the grab, and the handle's anchor with it.
            grip = self._grips.find(*grip.id) or grip
        point, pull = self._wanted(pointer)
        self._snap = self._snapper.handle(grip.handle, point, sandbox.camera, pull)
        sandbox.drag(grip.changes(self._snap.point))


class MoveObjects(_Carry):
    """Slides objects together. The first place of `leader` is what snaps."""

    def __init__(self, sandbox: Sandbox, start: Vec2, leader: Item, items: list[Item]) -> None:
        self._home, self._items = places_of(leader)[0], items
        super().__init__(sandbox, start, self._home, {item.name for item in items})

    def move(self, pointer: Pointer) -> None:
        point, pull = self._wanted(pointer)
        self._snap = self._snapper.point(point, self._sandbox.camera, pull)
        self._sandbox.drag(slid(self._items, self._snap.point - self._home))


def slid(items: list[Item], by: Vec2) -> dict[str, dict[str, object]]:
    """The changes that slide objects, with round numbers staying round."""
    return {
        item.name: {
            field: tidy(value) if isinstance(value, Vec2) else tuple(map(tidy, value))
            for field, value in moved(item, by).items()
        }
        for item in items
    }
