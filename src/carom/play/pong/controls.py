"""Keys, mouse and fingers, turned into what each person wants of their paddle."""

from carom.editor.gestures import Pointer
from carom.editor.shortcuts import Key
from carom.picture.camera import Camera
from carom.play.pong.court import LEFT, RIGHT, Court
from carom.play.pong.players import Person

#: By their place on the keyboard, whatever its layout: the side, the slide and the tilt.
_KEYS = {
    "KeyW": (LEFT, 1, 0),
    "KeyS": (LEFT, -1, 0),
    "KeyA": (LEFT, 0, 1),
    "KeyD": (LEFT, 0, -1),
    "ArrowUp": (RIGHT, 1, 0),
    "ArrowDown": (RIGHT, -1, 0),
    "ArrowLeft": (RIGHT, 0, 1),
    "ArrowRight": (RIGHT, 0, -1),
}
#: A sideways drag of this many pixels tilts a paddle all the way.
_FULL_TILT = 60.0


class Controls:
    """A lone player has all the keys and the whole court; two have a half each."""

    def __init__(self, court: Court, players: int) -> None:
        self.people = [Person(court) for _ in range(players)]
        self._middle = (court.low.x + court.high.x) / 2
        self._held: set[str] = set()
        #: For each pointer that is down: whose it is, and the x in pixels where it came down.
        self._grips: dict[int, tuple[Person, float]] = {}

    def key(self, key: Key) -> bool:
        """Whether it is one of the game's keys."""
        if key.code not in _KEYS or (key.down and key.ctrl):
            return False
        (self._held.add if key.down else self._held.discard)(key.code)
        person = self._on(_KEYS[key.code][0])
        pressed = [_KEYS[code] for code in self._held if self._on(_KEYS[code][0]) is person]
        person.slide = sum({slide for _, slide, _ in pressed})
        person.tilt = sum({tilt for _, _, tilt in pressed})
        if person.slide:
            person.y = None
        return True

    def pointer(self, pointer: Pointer, camera: Camera) -> None:
        x, y = camera.to_world(pointer.pixel)
        nearest = self._on(LEFT if x < self._middle else RIGHT)
        if pointer.phase == "down":
            self._grips[pointer.id] = nearest, pointer.pixel.x
        person, origin = self._grips.get(pointer.id, (nearest, None))
        if pointer.phase in ("down", "move"):
            person.y = y
            if origin is not None:
                person.tilt = (origin - pointer.pixel.x) / _FULL_TILT
        elif self._grips.pop(pointer.id, None):
            person.tilt = 0.0

    def release(self) -> None:
        self._held.clear()
        self._grips.clear()
        for person in self.people:
            person.slide, person.tilt, person.y = 0.0, 0.0, None

    def _on(self, side: int) -> Person:
        return self.people[min(side, len(self.people) - 1)]
