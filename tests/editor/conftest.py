import json

import pytest

from carom import Vec2
from carom.editor.editor import Editor
from carom.editor.gestures import Pointer
from carom.editor.sandbox import Sandbox
from carom.picture.camera import Camera
from carom.scene.codec import decode


class Desk:
    """An editor at 50 pixels a unit, driven in world coordinates."""

    def __init__(self, scene):
        self.sandbox = Sandbox(scene, Camera(width=1000, height=600))
        self.sandbox.show((Vec2(-10, -6), Vec2(10, 6)))
        self.editor = Editor(self.sandbox)
        self.editor.picture()

    def __getitem__(self, name):
        return self.sandbox.scene.by_name()[name]

    def send(self, phase, world, **options):
        self.editor.pointer(Pointer(phase, self.sandbox.camera.to_screen(world), **options))
        self.editor.picture()

    def click(self, world, **options):
        for phase in ("move", "down", "up"):
            self.send(phase, world, **options)

    def drag(self, start, end, *, release=True, **options):
        self.send("move", start, **options)
        self.send("down", start, **options)
        for part in (0.5, 1):
            self.send("move", Vec2.of(start).lerp(end, part), **options)
        if release:
            self.send("up", end, **options)


@pytest.fixture
def desk():
    def open_desk(*objects, **fields):
        text = json.dumps({"format": "carom", "version": 1, "objects": objects, **fields})
        return Desk(decode(text))

    return open_desk
