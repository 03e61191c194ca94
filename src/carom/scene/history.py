"""Undo and redo."""

from collections import deque

from carom.scene.document import Scene

#: Scenes share the objects that they have in common, so even this many steps take little memory.
MOST_STEPS = 1000


class History:
    """The scenes that finished gestures have left. `present` is the last of them."""

    def __init__(self, scene: Scene) -> None:
        self.present = scene
        self.past: deque[Scene] = deque(maxlen=MOST_STEPS)
        self.future: list[Scene] = []

    def push(self, scene: Scene) -> bool:
        """Make `scene` the present, and say whether that was a step."""
        if scene is self.present or scene == self.present:
            return False
        self.past.append(self.present)
        self.present = scene
        self.future.clear()
        return True

    def undo(self) -> Scene:
        if self.past:
            self.future.append(self.present)
            self.present = self.past.pop()
        return self.present

    def redo(self) -> Scene:
        if self.future:
            self.past.append(self.present)
            self.present = self.future.pop()
        return self.present
