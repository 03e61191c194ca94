"""The `scene` that a user's script reads and builds."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from carom.scene import edits
from carom.scene.codec import SceneError, check, parse, revise
from carom.scene.document import MOST_OBJECTS, Scene
from carom.scene.expressions import Value, evaluate
from carom.scene.fields import Item
from carom.scene.kinds import KINDS
from carom.sim.state import Event, State
from carom.sim.timeline import Timeline


class ScriptScene:
    """A working copy of the page's scene. The page takes it only if the script ends well.

    >>> scene = ScriptScene(Scene())
    >>> ball = scene.add("ball", position=(0, 0), velocity=(2, 0))
    >>> scene.at(1.5)["ball"].position
    Vec2(x=3.0, y=0.0)
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._objects = scene.by_name()
        self._timeline: Timeline | None = None
        self.title = scene.title

    def __getitem__(self, name: str) -> Item:
        if name not in self._objects:
            raise SceneError(f'The scene has no object called "{name}".')
        return self._objects[name]

    def __contains__(self, name: object) -> bool:
        return name in self._objects

    def __iter__(self) -> Iterator[Item]:
        return iter(list(self._objects.values()))

    def __len__(self) -> int:
        return len(self._objects)

    def __repr__(self) -> str:
        return f"<scene with {', '.join(self._objects) or 'no objects'}>"

    def add(self, kind: str, name: str | None = None, **fields: Any) -> Item:
        """Add an object with the fields of a scene file. A name that is taken gets a number."""
        if kind not in KINDS:
            raise SceneError(f'There is no kind "{kind}". The kinds are {", ".join(KINDS)}.')
        if len(self) >= MOST_OBJECTS:
            raise SceneError(f"A scene holds at most {MOST_OBJECTS:,} objects.")
        name = edits.fresh_name(name or kind, self._objects)
        text = msgspec.json.encode({"name": name, **_plain(fields)})
        return self._put(parse(text, KINDS[kind], f'Object "{name}"'))

    def set(self, name: str, /, **fields: Any) -> Item:
        """Give new values to some fields of an object."""
        if "name" in fields:
            new = fields.pop("name")
            self._take(edits.renamed(self.document(), name, new))
            name = new
        return self._put(revise(self[name], _plain(fields)))

    def remove(self, *names: str) -> None:
        self._take(edits.removed(self.document(), [self[name].name for name in names]))

    def clear(self) -> None:
        """Start again from an empty scene."""
        self._take(Scene())
        self.title = ""

    def at(self, seconds: float) -> dict[str, Item]:
        """Every object, by name, as it is after playing for this long."""
        return self.state(seconds).objects

    def state(self, seconds: float) -> State:
        """All that the simulation knows at this time, the particles of swarms included."""
        return self._played(seconds).state()

    def events(self, seconds: float) -> list[Event]:
        """The bounces, catches and other events up to this time."""
        return self._played(seconds).events(0, seconds)

    def value(self, expression: str) -> Value:
        """An expression such as `a + 2b`, as a derived object would evaluate it."""
        outcome = evaluate(expression, self._objects)
        if outcome.value is None:
            raise SceneError(outcome.problem)
        return outcome.value

    def document(self) -> Scene:
        """The scene as it stands. Only now must its objects' references to each other hold."""
        return check(replace(self._scene, title=self.title, objects=tuple(self._objects.values())))

    def _played(self, seconds: float) -> Timeline:
        if not 0 <= seconds < float("inf"):
            raise ValueError(f"a time is a number of seconds from 0 on, not {seconds}")
        if self._timeline is None or seconds < self._timeline.earliest:
            self._timeline = Timeline(self.document())
        self._timeline.seek(seconds)
        return self._timeline

    def _put(self, item: Item) -> Item:
        self._objects[item.name], self._timeline = item, None
        return item

    def _take(self, scene: Scene) -> None:
        self._scene, self._objects, self._timeline = scene, scene.by_name(), None


def _plain(fields: dict[str, Any]) -> dict[str, Any]:
    """With NumPy's numbers and arrays as Python's."""

    def convert(value: Any) -> Any:
        if not hasattr(value, "tolist"):
            raise TypeError(f"a field takes numbers, pairs or text, not a {type(value).__name__}")
        return value.tolist()

    plain: dict[str, Any] = msgspec.to_builtins(fields, enc_hook=convert)
    return plain
