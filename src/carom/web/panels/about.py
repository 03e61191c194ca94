"""What a scene says of itself: its title, hint, description and presets."""

from typing import Any

from js import document

from carom.editor.sandbox import Sandbox
from carom.picture.camera import Box
from carom.web.dom import Slot, escape, icon

_EMPTY_HINT = "Add an object from the palette to begin."
#: A description that names one of these tools gets a button for it.
_TOOLS = {"tunnelling": "Why does my ball go through?", "miss": "Why does my missile miss?"}


class About:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._title, self._hint = Slot("title"), Slot("hint")
        self._description, self._presets = Slot("description"), Slot("presets")
        self._section, self._form = Slot("about"), Slot("about-form")
        self._boxes = {box.element.dataset.value: box for box in self._form.all("[data-value]")}
        self._shown: object = None

    def refresh(self) -> None:
        scene, free = self._sandbox.scene, self._sandbox.allowed is None
        hint = scene.hint if scene.objects else _EMPTY_HINT
        shown = scene.title, hint, scene.description, scene.presets, free
        if shown == self._shown:
            return
        self._shown = shown
        document.title = f"{scene.title} · Carom" if scene.title else "Carom"
        self._title.text(scene.title or "Untitled scene")
        self._hint.text(hint)
        self._description.text(scene.description)
        self._presets.html(
            "".join(
                f'<button class="chip" data-action="preset" data-value="{index}">'
                f"{escape(preset.label)}</button>"
                for index, preset in enumerate(scene.presets if free else ())
            )
            + "".join(
                f'<button class="chip primary" data-action="tool" data-value="{name}">'
                f"{icon('wrench')}{title}</button>"
                for name, title in _TOOLS.items()
                if title in scene.description
            )
        )
        self._section.set("hidden", not (free or scene.description))
        self._form.set("hidden", not free)
        for field, box in self._boxes.items():
            box.set("value", getattr(scene, field))

    def covered(self, stage: Any, magnification: float) -> tuple[Box, ...]:
        """Where the hint, the presets and the view's buttons lie over the rectangle `stage`."""
        scene = self._sandbox.scene
        # The hint of an empty scene or a game goes as soon as there is something to see.
        lasting = ("hint", "presets") if scene.objects and not scene.game else ()
        boxes = []
        for name in (*lasting, "view"):
            box = document.getElementById(name).getBoundingClientRect()
            left, top = box.left - stage.left, box.top - stage.top
            if box.height and left >= 0 and top >= 0:
                sides = left, top, left + box.width, top + box.height
                left, top, right, bottom = (side / magnification for side in sides)
                boxes.append((left, top, right, bottom))
        return tuple(boxes)
