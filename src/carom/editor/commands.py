"""What buttons and keys do to the selection."""

from collections.abc import Sequence
from math import degrees, radians

from msgspec.structs import replace

from carom.editor.editor import Editor
from carom.editor.gestures import slid
from carom.editor.grips import Grip
from carom.editor.handle import tidy
from carom.editor.sandbox import Sandbox
from carom.math.vector import Vec2
from carom.scene import codec, edits
from carom.scene.codec import SceneError
from carom.scene.document import Changes, Preset, Scene
from carom.scene.fields import Item
from carom.scene.places import bounds, moved, places_of, transformed

_PAN_PIXELS = 40


def delete(sandbox: Sandbox) -> None:
    _require_freedom(sandbox)
    names = [item.name for item in sandbox.selected if not item.locked]
    if sandbox.selected and not names:
        raise SceneError("That is locked. Unlock it first.")
    sandbox.require_present(names)
    sandbox.commit(edits.removed(sandbox.scene, names))


def rename(sandbox: Sandbox, old: str, new: str) -> None:
    _require_freedom(sandbox)
    sandbox.require_present([old])
    new = new.strip()
    if not new:
        raise SceneError("An object needs a name.")
    selection = [new if name == old else name for name in sandbox.selection]
    sandbox.commit(edits.renamed(sandbox.scene, old, new))
    sandbox.select(selection)


def toggle(sandbox: Sandbox, field: str) -> None:
    """Set `locked` or `hidden` on all of the selection, or clear it if all have it."""
    if items := sandbox.selected:
        value = not all(getattr(item, field) for item in items)
        sandbox.edit({item.name: {field: value} for item in items})


def copy(sandbox: Sandbox) -> str:
    """The selection as the text of a scene."""
    _require_freedom(sandbox)
    return codec.encode(Scene(objects=tuple(sandbox.selected)))


def paste(sandbox: Sandbox, text: str) -> None:
    """Add the objects of a scene's text. They may refer to objects that only this scene has."""
    if not text.lstrip("\ufeff \t\r\n").startswith("{"):
        raise SceneError("The clipboard holds no Carom objects.")
    _add_beside(sandbox, codec.parse(codec.screen(text), Scene).objects)


def duplicate(sandbox: Sandbox) -> None:
    _add_beside(sandbox, sandbox.selected)


def apply_preset(sandbox: Sandbox, preset: Preset) -> None:
    _require_freedom(sandbox)
    sandbox.reset()
    sandbox.edit(preset.changes)
    sandbox.reframe()


def describe_scene(sandbox: Sandbox, field: str, text: str) -> None:
    """Set the title, hint or description."""
    _require_freedom(sandbox)
    scene = replace(sandbox.scene, **{field: text})
    codec.check(scene)
    sandbox.commit(scene)


def transform(sandbox: Sandbox, *, turn_deg: float = 0, scale: float = 1) -> None:
    """Turn or resize one object about its pivot or tail, or several about their middle."""
    items = [item for item in sandbox.selected if not item.locked]
    if items:
        low, high = bounds(place for item in items for place in places_of(item))
        about = (low + high) / 2
        if len(items) == 1:
            about = getattr(items[0], "position", getattr(items[0], "tail", about))
        changes: Changes = {}
        for item in items:
            # Only what differs: a challenge may allow a paddle's angle but not its position.
            for field, value in transformed(item, about, radians(turn_deg), scale).items():
                if value != getattr(item, field):
                    changes.setdefault(item.name, {})[field] = value
        if changes:
            sandbox.drag(changes)


def nudge(editor: Editor, direction: Vec2, far: bool) -> None:
    """An arrow key: move the focused handle, or else the selection, or else the view."""
    sandbox = editor.sandbox
    camera = sandbox.camera
    step = camera.grid_step / (1 if far else 10)
    if grip := editor.focus and editor.grips.find(*editor.focus):
        to = _stepped(grip, direction, step, 15 if far else 1)
        sandbox.drag(grip.changes(to))
        sandbox.camera = camera.following(to)
    elif items := editor.movable(sandbox.selected):
        sandbox.drag(slid(items, direction * step))
    else:
        pixels = _PAN_PIXELS * (5 if far else 1)
        sandbox.camera = camera.panned((-direction.x * pixels, direction.y * pixels))


def _stepped(grip: Grip, direction: Vec2, step: float, step_deg: float) -> Vec2:
    """Where a key takes a handle: to the next multiple of the step, so that values come round."""
    handle = grip.handle
    if handle.shape == "dot" or handle.anchor is None:
        x, y = (
            (round(value / step) + sign) * step if sign else value
            for value, sign in zip(handle.position, direction, strict=True)
        )
        return tidy(Vec2(x, y))
    arm, more = handle.position - handle.anchor, direction.x + direction.y
    if handle.shape == "size":
        return handle.position + arm.normalized() * (more * step)
    angle = (round(degrees(arm.heading) / step_deg) + more) * step_deg
    return handle.anchor + Vec2.from_angle(radians(angle), arm.length)


def _add_beside(sandbox: Sandbox, items: Sequence[Item]) -> None:
    """Add copies, stepped aside until they cover nothing, and brought into view."""
    _require_freedom(sandbox)
    if not items:
        return
    camera = sandbox.camera
    places = [place for item in items for place in places_of(item)]
    offset = Vec2(0, 0) if any(map(camera.sees, places)) else camera.centre - places[0]
    taken = {tidy(place) for item in sandbox.state.objects.values() for place in places_of(item)}
    while tidy(places[0] + offset) in taken:
        offset += Vec2(1, -1) * (camera.grid_step / 2)
    copies = [replace(item, locked=False, **moved(item, offset)) for item in items]
    scene = edits.added(sandbox.scene, copies)
    sandbox.commit(scene)
    sandbox.select(item.name for item in scene.objects[-len(copies) :])


def _require_freedom(sandbox: Sandbox) -> None:
    if sandbox.allowed is not None:
        raise SceneError("That is switched off during a challenge or a game.")
