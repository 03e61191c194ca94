"""The list of objects, with their values."""

from collections.abc import Sequence

from carom.editor.descriptions import summary
from carom.editor.editor import Editor
from carom.picture.context import Context, colour_of
from carom.scene.fields import Item
from carom.web.dom import Slot, escape, icon, options

#: With more objects than this, values wait for a drag or play to end.
_MOST_LIVE = 30
#: During play, values change once in so many frames: faster than that cannot be read.
FRAMES_A_READING = 6
#: The browser skips the blocks that are out of sight.
_ROWS_A_BLOCK = 15


class Outline:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._sandbox = editor, editor.sandbox
        self._list = Slot("objects")
        self._layout: Sequence[object] = []
        self._rows: dict[str, tuple[Slot, Slot]] = {}
        self._sources: dict[str, object] = {}
        self._selection: tuple[str, ...] = ()
        self._concealed: object = ()
        self._frames = 0
        self.element = self._list.element

    def refresh(self) -> None:
        if self._sandbox.selection != self._selection:
            self._show_selection()

    def catch_up(self) -> bool:
        sandbox, editor = self._sandbox, self._editor
        playing = sandbox.playback.playing
        self._frames += 1
        if (playing or editor.pressed) and len(sandbox.state.objects) > _MOST_LIVE:
            return False
        if playing and self._frames % FRAMES_A_READING and not editor.gesture:
            return False
        self._lay_out()
        return self._show_values()

    def choose(self, name: str, *, adding: bool) -> None:
        if adding:
            self._sandbox.toggle_selected(name)
        else:
            self._sandbox.select([name])

    def step(self, key: str, *, adding: bool) -> bool:
        """Move through the list by a key, and say whether that key does so."""
        names, selection = list(self._rows), self._sandbox.selection
        at = names.index(selection[-1]) if selection and selection[-1] in names else -1
        to = {"ArrowDown": at + 1, "ArrowUp": at - 1, "Home": 0, "End": len(names)}.get(key)
        if to is None or not names:
            return False
        name = names[min(max(to, 0), len(names) - 1)]
        kept = [other for other in selection if other != name] if adding else []
        self._sandbox.select([*kept, name])
        self._rows[name][0].element.scrollIntoView(options(block="nearest"))
        return True

    def _lay_out(self) -> None:
        items = self._sandbox.state.objects.values()
        layout = [(item.name, type(item), item.colour, item.locked, item.hidden) for item in items]
        if layout == self._layout:
            return
        before, self._layout = self._layout, layout
        context = self._sandbox.context
        if len(before) == len(layout):
            changed = [index for index, look in enumerate(layout) if look != before[index]]
            if len(changed) == 1:
                self._replace_row(changed[0], context)
                return
        self._sources, self._selection = {}, ()
        rows = [_row(index, item, context) for index, item in enumerate(items)]
        self._list.element.innerHTML = "".join(
            f'<div role="none">{"".join(rows[start : start + _ROWS_A_BLOCK])}</div>'
            for start in range(0, len(rows), _ROWS_A_BLOCK)
        )
        self._list.set("hidden", not layout)
        self._list.element.removeAttribute("aria-activedescendant")
        slots = zip(self._list.all("[role=option]"), self._list.all(".value"), strict=True)
        self._rows = dict(zip(self._sandbox.state.objects, slots, strict=True))
        self._sources = self._sources_now()

    def _replace_row(self, index: int, context: Context) -> None:
        """The other rows stay: a click on one may be what has just ended a rename."""
        rows, objects = list(self._rows.values()), context.moment.objects
        item = list(objects.values())[index]
        rows[index][0].element.outerHTML = _row(index, item, context)
        row = Slot(f"object-{index}")
        rows[index] = row, row.find(".value")
        self._rows = dict(zip(objects, rows, strict=True))
        self._selection = tuple(name for name in self._selection if name != item.name)

    def _sources_now(self) -> dict[str, object]:
        return {**self._sandbox.state.objects, **self._sandbox.context.outcomes}

    def _show_values(self) -> bool:
        context, sources = self._sandbox.context, self._sources_now()
        before = self._sources if context.concealed == self._concealed else {}
        changed = [name for name, source in sources.items() if before.get(name) is not source]
        for name in changed:
            self._rows[name][1].text(summary(context.moment.objects[name], context))
        self._sources, self._concealed = sources, context.concealed
        return bool(changed)

    def _show_selection(self) -> None:
        before, now = set(self._selection), set(self._sandbox.selection)
        for name in (before ^ now) & self._rows.keys():
            self._rows[name][0].attribute("aria-selected", str(name in now).lower())
        self._selection = selection = self._sandbox.selection
        if selection and selection[-1] in self._rows:
            row = self._rows[selection[-1]][0].element
            self._list.element.setAttribute("aria-activedescendant", row.id)


def _row(index: int, item: Item, context: Context) -> str:
    return (
        f'<div role="option" id="object-{index}" aria-selected="false" data-action="choose"'
        f' data-value="{escape(item.name)}" style="--own:var(--{colour_of(item)})">'
        f'<b>{escape(item.name)}</b><span class="unseen"> {item.kind}'
        f"{', locked' * item.locked}{', hidden' * item.hidden}: </span>"
        f"{icon('lock') * item.locked}{icon('eye-off') * item.hidden}"
        f'<span class="value">{escape(summary(item, context))}</span></div>'
    )
