"""Turns pointer events into gestures, and draws the scene with its handles."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from carom.editor.gestures import DragGrip, Gesture, Marquee, MoveObjects, Pan, Pinch, Pointer
from carom.editor.grips import Grip, Grips, nearest
from carom.editor.palette import Entry, place
from carom.editor.sandbox import Sandbox
from carom.math.vector import Vec2
from carom.picture.compose import Composer, Overlay
from carom.picture.marks import Picture
from carom.picture.pen import Pen
from carom.picture.signs import handle_sign
from carom.scene.codec import SceneError
from carom.scene.fields import Item
from carom.scene.places import moved

#: In pixels, for a mouse and for a finger. A finger's 22 makes the 44 px target of the guidelines.
_GRIP_REACH = (14.0, 22.0)
_BODY_REACH = (7.0, 16.0)
#: A pointer that stays this close to where it went down is clicking, not dragging.
_CLICK_SLACK = (2.0, 6.0)


class Editor:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.composer = Composer()
        self.grips = Grips(sandbox)
        self.hovered: str | None = None
        #: The handle under the pointer and the one with the keyboard's focus, as (owner, key).
        self.hot: tuple[str, str] | None = None
        self.focus: tuple[str, str] | None = None
        self.gesture: Gesture | None = None
        #: Stands in for Shift, which a finger does not have.
        self.adding = False
        self._down: dict[int, Vec2] = {}
        self._last: Pointer | None = None
        #: Whether the last press was on something that can be dragged.
        self.grabbing = False
        #: Between a press and its first real movement: the drag that it starts, or the click it is.
        self._begin: Callable[[], Gesture] | None = None
        self._click: Callable[[], None] | None = None

    @property
    def cursor(self) -> str:
        if self.gesture:
            return self.gesture.cursor
        return "grab" if self.hot else "pointer" if self.hovered else "default"

    @property
    def pressed(self) -> bool:
        return bool(self._down)

    def picture(self, under: Iterable[Overlay] = (), over: Iterable[Overlay] = ()) -> Picture:
        sandbox = self.sandbox
        return self.composer.compose(
            sandbox.camera,
            sandbox.context,
            under=under,
            over=[*over, self._draw_handles],
            hovered=self.hovered,
        )

    def pointer(self, pointer: Pointer) -> None:
        if pointer.phase == "down":
            self._press(pointer)
        elif pointer.id not in self._down:
            self._hover(pointer)
        elif pointer.phase == "move":
            self._move(pointer)
        elif pointer.phase == "up":
            self._release(pointer)
        elif pointer.phase == "cancel":
            self.cancel()

    def focus_on(self, owner: str, key: str) -> None:
        """The keyboard has reached a handle: select its object, and bring it into view."""
        sandbox = self.sandbox
        self.focus = owner, key
        if owner and owner not in sandbox.selection:
            sandbox.select([owner])
        if grip := self.grips.find(owner, key):
            sandbox.camera = sandbox.camera.following(grip.handle.position)

    def hold(self) -> None:
        """After the scene has played on, put what is being dragged back under the pointer."""
        if self.gesture and self.gesture.holds and self._last:
            self._move(self._last)

    def cancel(self) -> None:
        """Give up the gesture under way, and take back what it did."""
        self.forget()
        self.sandbox.cancel()

    def forget(self) -> None:
        """End the gesture under way, and leave what it did."""
        self._down.clear()
        self.gesture = self._begin = self._click = self._last = None

    def carry_in(self, entry: Entry, pointer: Pointer) -> None:
        """Add objects from the palette under a pointer that is down, and go on dragging them."""
        sandbox = self.sandbox
        place(sandbox, entry, sandbox.camera.to_world(pointer.pixel), finish=False)
        items = sandbox.selected
        self._down = {pointer.id: pointer.pixel}
        self.gesture = MoveObjects(sandbox, pointer.pixel, items[0], items)

    def under(self, pointer: Pointer) -> tuple[Grip | None, Item | None]:
        """The handle and the object under a pointer. A locked object yields to any other."""
        sandbox, touch = self.sandbox, pointer.touch
        pick, slack = self.composer.pick, _BODY_REACH[touch]
        name = pick(pointer.pixel, slack, lambda item: item.locked)
        name = name or pick(pointer.pixel, slack, lambda item: False)
        grip = nearest(
            self.grips.shown(name or self.hovered),
            sandbox.camera.to_world(pointer.pixel),
            _GRIP_REACH[touch] / sandbox.camera.scale,
        )
        return grip, sandbox.state.objects.get(grip.owner if grip else name or "")

    def movable(self, items: Iterable[Item]) -> list[Item]:
        may_edit, nowhere = self.sandbox.may_edit, Vec2(0, 0)
        return [it for it in items if self.grips.of(it) and may_edit(it, moved(it, nowhere))]

    def _hover(self, pointer: Pointer) -> None:
        grip, item = None, None
        if pointer.phase == "move":
            self.sandbox.point_at(self.sandbox.camera.to_world(pointer.pixel))
            grip, item = self.under(pointer)
        self.hot = grip.id if grip else None
        self.hovered = item.name if item and not item.locked else None

    def _press(self, pointer: Pointer) -> None:
        sandbox, start = self.sandbox, pointer.pixel
        if self._down and pointer.id not in self._down:
            if len(self._down) == 1 and pointer.touch:
                fingers = self._down | {pointer.id: start}
                self.cancel()
                self._down, self.gesture = fingers, Pinch(sandbox, fingers)
            return
        sandbox.finish()
        self.forget()
        self._down[pointer.id] = start
        self._begin, self.grabbing = lambda: Pan(sandbox, start), False
        if not pointer.main:
            return
        grip, item = self.under(pointer)
        self.hot = grip.id if grip else None
        self._click = lambda: sandbox.select([item.name] if item else [])
        if pointer.shift or (self.adding and sandbox.allowed is None):
            self._click = lambda: self._toggle(item)
            # A finger cannot let go of Shift, so what it has selected can still be dragged.
            if pointer.shift or not (item.name in sandbox.selection if item else grip):
                self._begin = lambda: Marquee(sandbox, self.composer, start)
                return
        in_group = (
            item is not None and len(sandbox.selection) > 1 and item.name in sandbox.selection
        )
        if grip and not (in_group and grip.handle.key == "position"):
            if not item:
                self._click = None
            elif not self.adding:
                sandbox.select([item.name])
            self._begin, self.grabbing = lambda: DragGrip(sandbox, start, self.grips, grip), True
        elif item and self.movable([item]):
            if not in_group:
                sandbox.select([item.name])
            items = self.movable(sandbox.selected)
            self._begin, self.grabbing = lambda: MoveObjects(sandbox, start, item, items), True

    def _move(self, pointer: Pointer) -> None:
        if self._begin:
            if pointer.pixel.distance_to(self._down[pointer.id]) <= _CLICK_SLACK[pointer.touch]:
                return
            self.gesture, self._begin, self._click = self._begin(), None, None
            if self.grabbing:
                self.sandbox.require_present(item.name for item in self.sandbox.selected)
        self._down[pointer.id], self._last = pointer.pixel, pointer
        if isinstance(self.gesture, Pan) and self.sandbox.follows_pointer:
            self.sandbox.point_at(self.sandbox.camera.to_world(pointer.pixel))
        elif self.gesture:
            # Past the limits of a scene, what is dragged stays at its last legal place.
            with suppress(SceneError):
                self.gesture.move(pointer)

    def _release(self, pointer: Pointer) -> None:
        if self._click:
            self._click()
        self.forget()
        self.sandbox.finish()
        if pointer.touch:
            self.hot = self.hovered = None

    def _toggle(self, item: Item | None) -> None:
        if item:
            self.sandbox.toggle_selected(item.name)

    def _draw_handles(self, pen: Pen) -> None:
        if self.gesture:
            self.gesture.draw(pen)
        grips = self.grips.shown(self.hovered)
        if self.focus and all(grip.id != self.focus for grip in grips):
            grips += filter(None, [self.grips.find(*self.focus)])
        for grip in grips:
            handle, which = grip.handle, grip.id
            sign = handle_sign(handle.shape, grip.colour, which == self.hot, which == self.focus)
            pen.sign(handle.position, sign)
