"""What can be added to a scene. Each entry is written for a view about twelve units high."""

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from carom.editor.handle import tidy
from carom.editor.sandbox import Sandbox
from carom.math.vector import Vec2
from carom.picture.camera import round_up
from carom.scene import edits
from carom.scene.codec import SceneError, revise
from carom.scene.expressions import spell
from carom.scene.fields import ORIGIN, Colour, Item, fields_with
from carom.scene.kinds import KINDS
from carom.scene.kinds.geometry import Derived, Vector
from carom.scene.kinds.movers import Target
from carom.scene.places import moved, places_of, transformed

_VECTOR_COLOURS: tuple[Colour, ...] = ("blue", "orange", "pink", "purple", "sky", "red", "gold")


class Entry(NamedTuple):
    title: str
    icon: str
    #: Objects as a file would give them, round the origin.
    objects: list[dict[str, Any]]


def _one(title: str, icon: str, kind: str, **fields: Any) -> Entry:
    name = title.split()[-1].lower()
    return Entry(title, icon, [{"kind": kind, "name": name, **fields}])


_HERE = (0, 0)
_BOX = [(-6, -4), (6, -4), (6, 4), (-6, 4)]
_SIDES = [
    {"kind": "wall", "name": name, "start": _BOX[side], "end": _BOX[(side + 1) % 4]}
    for side, name in enumerate(("floor", "right", "ceiling", "left"))
]

PALETTE: dict[str, list[Entry]] = {
    "Vectors": [
        _one("Vector", "#icon-move-up-right", "vector", components=(2, 1)),
        _one("Derived", "#icon-square-function", "derived", expression="(1, 2)"),
        _one("Point", "#icon-circle-dot", "point", position=_HERE),
        _one("3D plane", "#icon-rotate-3d", "space", position=(-3, 0), flat=(3, 0), size=0.7),
    ],
    "Bouncing": [
        _one(
            "Ball", "#icon-circle", "ball", position=_HERE, velocity=(2, 1), radius=0.2, predict=3
        ),
        _one("Wall", "#icon-minus", "wall", start=(-2, 0), end=(2, 0)),
        Entry("Box", "#icon-square", _SIDES),
        _one("Paddle", "#icon-pill", "paddle", position=_HERE, length=3, thickness=0.25),
        _one("Bumper", "#icon-disc", "paddle", position=_HERE, length=0, thickness=1.5),
        _one(
            "Swarm",
            "#icon-grip",
            "swarm",
            count=500,
            speed=3,
            region=((-2, -1), (2, 1)),
            radius=0.05,
        ),
        _one("Ray", "#icon-flashlight", "ray", position=_HERE, heading_deg=30),
        _one("Goal zone", "#icon-flag", "zone", region=((-1, -1), (1, 1))),
    ],
    "Chasing": [
        _one("Target", "#icon-target", "target", position=_HERE, velocity=(1, 1)),
        _one(
            "Pursuer",
            "#icon-rocket",
            "pursuer",
            position=_HERE,
            target=None,
            max_speed=3,
            catch_radius=0.2,
        ),
        _one(
            "Turret",
            "#icon-crosshair",
            "turret",
            position=_HERE,
            target=None,
            shot_speed=8,
            catch_radius=0.2,
        ),
    ],
    "Measuring": [
        _one("Ruler", "#icon-ruler", "ruler", start=(-2, 0), end=(2, 0)),
        _one(
            "Protractor",
            "#icon-triangle-right",
            "protractor",
            position=_HERE,
            start=(2, 0),
            end=(1, 2),
        ),
        _one("Note", "#icon-sticky-note", "note", position=_HERE, text="A note"),
    ],
}

ENTRIES = {entry.title: entry for entries in PALETTE.values() for entry in entries}


def place(sandbox: Sandbox, entry: Entry, at: Vec2 | None = None, *, finish: bool = True) -> None:
    """Add an entry's objects at a size that suits the view, and select them."""
    if sandbox.allowed is not None:
        raise SceneError("This challenge does not let you add objects.")
    camera, scene = sandbox.camera, sandbox.scene
    unit = round_up(min(camera.width, camera.height) / camera.scale / 22)
    at = _free_place(sandbox) if at is None else Vec2(*(round(v, camera.places) for v in at))
    items = []
    for written in entry.objects:
        item = msgspec.convert(written, KINDS[written["kind"]])
        rates = fields_with(type(item), "speed", "velocity")
        speeds = {field: getattr(item, field) * unit for field in rates if field in written}
        item = replace(item, **transformed(item, ORIGIN, scale=unit), **speeds)
        items.append(_introduced(revise(item, moved(item, at)), scene.objects))
    grown = edits.added(scene, items)
    arrivals = grown.objects[-len(items) :]
    if isinstance(arrivals[0], Target):
        idle = [item.name for item in scene.objects if getattr(item, "target", "") is None]
        grown = edits.changed(grown, {name: {"target": arrivals[0].name} for name in idle})
    sandbox.commit(grown, finish=finish)
    sandbox.select(item.name for item in arrivals)


def _introduced(item: Item, others: tuple[Item, ...]) -> Item:
    """With the name, colour or partner that someone adding it to these objects would expect."""
    vectors = [other.name for other in others if isinstance(other, Vector)]
    if isinstance(item, Vector | Derived):
        taken = {other.name for other in others}
        letter = next((letter for letter in "abcdfghkmnpqrstuvw" if letter not in taken), "v")
        item = replace(item, name=letter)
    if isinstance(item, Vector):
        return replace(item, colour=_VECTOR_COLOURS[len(vectors) % len(_VECTOR_COLOURS)])
    if isinstance(item, Derived) and vectors:
        names = [spell(name) for name in vectors[-2:]]
        return replace(item, expression=" + ".join(names) if names[1:] else f"2 * {names[0]}")
    for field in fields_with(type(item), "reference"):
        quarry = [it.name for kind in ("ball", "target") for it in others if it.kind == kind]
        item = replace(item, **{field: quarry[-1] if quarry else None})
    return item


def _free_place(sandbox: Sandbox) -> Vec2:
    """A grid crossing near the middle of the view on which nothing stands."""
    camera = sandbox.camera
    step = camera.grid_step
    taken = {
        (round(x / step), round(y / step))
        for item in sandbox.state.objects.values()
        for x, y in places_of(item)
    }
    column, row = (round(value / step) for value in camera.centre)
    spots = [(column + dx, row + dy) for dy in (0, -2, 2) for dx in (0, -2, 2)]
    x, y = next((spot for spot in spots if spot not in taken), spots[0])
    return tidy(Vec2(x * step, y * step))
