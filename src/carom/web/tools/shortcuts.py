"""The shortcut sheet."""

from carom.editor.shortcuts import SHORTCUTS
from carom.web.dom import escape
from carom.web.tool import Tool


class Shortcuts(Tool):
    title = "Keyboard shortcuts"
    place = "dialog"

    async def open(self) -> None:
        groups = [
            f"<div><h3>{group}</h3><dl>"
            + "".join(
                f"<div><dt>{escape(shortcut.title)}</dt><dd>"
                + " ".join(f"<kbd>{escape(chord)}</kbd>" for chord in shortcut.keys)
                + "</dd></div>"
                for shortcut in shortcuts
            )
            + "</dl></div>"
            for group, shortcuts in SHORTCUTS.items()
        ]
        self.panel.attribute("tabindex", "0")
        self.panel.html(
            f'<div class="columns">{"".join(groups)}</div>'
            '<p class="quiet">On a Mac, use ⌘ for Ctrl and Option for Alt.</p>'
        )


TOOL = Shortcuts
