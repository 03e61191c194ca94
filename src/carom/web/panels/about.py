"""What a scene says of itself: its title, hint, description and presets."""

from js import document

from carom.editor.sandbox import Sandbox
from carom.web.dom import Slot, escape

_EMPTY_HINT = "Add an object from the palette to begin."


class About:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._title, self._hint = Slot("title"), Slot("hint")
        self._description, self._presets = Slot("description"), Slot("presets")
        self._form = Slot("about-form")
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
        )
        self._form.set("hidden", not free)
        for field, box in self._boxes.items():
            box.set("value", getattr(scene, field))
