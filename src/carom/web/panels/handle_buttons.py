"""An unseen button over each handle, by which the keyboard and screen readers reach it."""

from carom.editor.editor import Editor
from carom.editor.grips import MOST_WITH_HANDLES, Grip
from carom.web.dom import Slot, escape


class HandleButtons:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._sandbox = editor, editor.sandbox
        self._layer = Slot("handles")
        self._ids: list[tuple[str, str]] = []
        self._buttons: list[Slot] = []

    def refresh(self) -> None:
        sandbox = self._sandbox
        if self._editor.pressed or (sandbox.playback.playing and self._ids):
            return
        grips = self._grips()
        ids = [grip.id for grip in grips]
        if ids != self._ids:
            self._ids = ids
            self._layer.html(
                "".join(
                    f'<button name="{escape(owner)}" data-value="{escape(key)}"'
                    ' aria-roledescription="handle" aria-describedby="handle-help"></button>'
                    for owner, key in ids
                )
            )
            self._buttons = self._layer.all("button")
        for grip, button in zip(grips, self._buttons, strict=True):
            name = f"{grip.owner or 'selection'}, {grip.handle.key}"
            button.attribute("aria-label", f"{name}: {grip.handle.value}")
            x, y = sandbox.camera.to_screen(grip.handle.position)
            x, y = (
                min(max(part, 0), 1)
                for part in (x / sandbox.camera.width, y / sandbox.camera.height)
            )
            button.attribute("style", f"left:{x:.2%};top:{y:.2%}")

    def focus_selection(self) -> None:
        self.refresh()
        selection = self._sandbox.selection
        for (owner, _), button in zip(self._ids, self._buttons, strict=True):
            if owner in selection[-1:]:
                button.element.focus()
                return

    def _grips(self) -> list[Grip]:
        sandbox, grips = self._sandbox, self._editor.grips
        objects = sandbox.state.objects
        items = list(objects.values()) if len(objects) <= MOST_WITH_HANDLES else sandbox.selected
        if sandbox.allowed is not None:
            items = sandbox.editable
        return [
            grip for item in items[:MOST_WITH_HANDLES] for grip in grips.of(item)
        ] + grips.of_group()
