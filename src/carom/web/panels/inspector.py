"""Exact values of the selected object, to read and to type."""

from typing import Any

from js import document

from carom.editor import commands
from carom.editor.editor import Editor
from carom.editor.properties import Control, Notation, Row, rows_of
from carom.picture.context import colour_of
from carom.scene.codec import SceneError
from carom.scene.expressions import Mistake
from carom.scene.fields import Item, fields_with
from carom.web.dom import Slot, escape, icon
from carom.web.panels.outline import FRAMES_A_READING


class Inspector:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._sandbox = editor, editor.sandbox
        self._panel, self._problem = Slot("inspector"), Slot("inspector-problem")
        self._body = Slot("inspector-body")
        self.notation = Notation()
        self._unfolded = False
        self._source: object = None
        self._layout: object = None
        self._controls: list[tuple[Row, Control]] = []
        self._boxes: list[Slot] = []
        #: The object whose boxes are showing. What is typed goes to it, whatever is selected since.
        self._name = ""
        #: Why what was typed last was refused, until the next edit.
        self._refusal = ""
        self._revision = 0
        self._frames = 0
        self.element = self._panel.element

    def catch_up(self) -> bool:
        sandbox = self._sandbox
        items = [item for item in sandbox.selected if item.name not in sandbox.concealed]
        self._panel.set("hidden", not items)
        self._frames += 1
        waits = sandbox.playback.playing and not self._editor.gesture
        if not items or (waits and self._frames % FRAMES_A_READING):
            return False
        if self._revision != sandbox.revision:
            self._revision = sandbox.revision
            self._clear_refusal()
        source = items, self.notation, sandbox.allowed, sandbox.revision
        if changed := source != self._source:
            self._source = source
            self._show(items)
        outcome = sandbox.context.outcomes.get(self._name)
        self._problem.text(self._refusal or (outcome and outcome.problem) or "")
        return changed

    def typed(self, box: Any) -> None:
        """Take what a control holds. If it is refused, it stays there with the reason."""
        sandbox = self._sandbox
        if self._name not in sandbox.state.objects:
            return
        try:
            if box.dataset.value == "name":
                commands.rename(sandbox, self._name, box.value)
                box.value = self._name = box.value.strip()
            else:
                self._set(box.dataset.value, box)
        except (SceneError, Mistake) as error:
            self._refusal, self._revision = str(error), sandbox.revision
            box.setAttribute("aria-invalid", "true")
        else:
            self._source = None
            box.removeAttribute("aria-invalid")
            self._clear_refusal()

    def abandon(self) -> None:
        """Put back the true values in place of what has been typed."""
        self._source = self._layout = None
        for (_, control), box in zip(self._controls, self._boxes, strict=True):
            box.element.value = control.text
        if name := document.getElementById("name"):
            name.value = self._name

    def holds_typing(self, box: Any) -> bool:
        """Whether a box holds something other than the true value."""
        return bool(box.value != self._true_text(box))

    def _true_text(self, box: Any) -> str:
        label = box.dataset.value
        return next((c.text for row, c in self._controls if _label(row, c) == label), self._name)

    def _clear_refusal(self) -> None:
        """A refused value does not outstay its reason."""
        if not self._refusal:
            return
        self._refusal = ""
        for box in self._body.element.querySelectorAll("[aria-invalid]"):
            box.removeAttribute("aria-invalid")
            box.value = self._true_text(box)

    def _set(self, label: str, box: Any) -> None:
        sandbox = self._sandbox
        # Read against the object as it is now: the box may be older than the last edit or frame.
        controls = self._flatten(self._rows(sandbox.state.objects[self._name]))
        found = [pair for pair in controls if _label(*pair) == label]
        if not found:
            return
        row, control = found[0]
        text = ("on" if box.checked else "") if control.widget == "tick" else box.value
        before = sandbox.state.objects[self._name]
        sandbox.edit({self._name: {row.field: control.read(text)}})
        sandbox.keep_up(before)
        for index, pair in enumerate(self._controls):
            if _label(*pair) == label:
                # A fresh slot has forgotten what it wrote, so it writes over what was typed.
                self._boxes[index] = Slot(box)

    def _rows(self, item: Item) -> list[Row]:
        others: list[str] = []
        if fields_with(type(item), "reference"):
            objects = self._sandbox.scene.objects
            others = [it.name for it in objects if it.name != item.name and _can_be_chased(it)]
        return rows_of(item, self.notation, others)

    @staticmethod
    def _flatten(rows: list[Row]) -> list[tuple[Row, Control]]:
        return [(row, control) for row in rows for control in row.controls]

    def _show(self, items: list[Item]) -> None:
        item = items[0]
        rows = self._rows(item) if len(items) == 1 else []
        self._controls = self._flatten(rows)
        layout = (
            [(it.kind, it.colour, it.locked, it.hidden) for it in items],
            [(row.title, c.part, c.unit, c.options) for row, c in self._controls],
            self._sandbox.allowed,
        )
        name = item.name if rows else ""
        # A rename alone keeps the controls, or the click that ended it would lose its button.
        if layout != self._layout or name != self._name:
            self._layout, self._refusal = layout, ""
            if more := self._body.element.querySelector("details"):
                self._unfolded = more.open
            self._body = Slot(self._body.element)
            # A box that is removed gives up its typing, and the removal must not be interrupted.
            self._name = ""
            self._body.html(self._heading(items) + self._form(item, rows))
            self._name = name
            self._boxes = self._body.all(".row [data-action]")
        typing = self._sandbox.playback.playing and document.activeElement
        for (_, control), box in zip(self._controls, self._boxes, strict=True):
            if control.widget == "tick":
                box.set("checked", bool(control.text))
            elif not (typing and box.element == typing):
                box.set("value", control.text)

    def _heading(self, items: list[Item]) -> str:
        item, free = items[0], self._sandbox.allowed is None
        title = f"<h2>{len(items)} objects</h2>"
        if len(items) == 1:
            title = (
                '<h2 class="unseen">Inspector</h2><input id="name" data-action="type"'
                f' data-value="name" aria-label="Name of the {item.kind}" spellcheck="false"'
                f' value="{escape(item.name)}" style="color:var(--{colour_of(item)})"'
                f' autocomplete="off"{" readonly" * (not free)}>'
            )
        locked, hidden = (all(getattr(it, flag) for it in items) for flag in ("locked", "hidden"))
        buttons = [
            _button("Duplicate", icon("copy"), "duplicate"),
            _button(
                "Lock", icon("lock") if locked else icon("lock-open"), "toggle", "locked", locked
            ),
            _button("Hide", icon("eye-off") if hidden else icon("eye"), "toggle", "hidden", hidden),
            _button("Delete", icon("trash-2"), "delete"),
        ]
        return f'<div class="heading">{title}{"".join(buttons) * free}</div>'

    def _form(self, item: Item, rows: list[Row]) -> str:
        if not rows:
            return ""
        parts: dict[bool, list[str]] = {False: [], True: []}
        for row in rows:
            frozen = not self._sandbox.may_edit(item, [row.field])
            boxes = [_control(row, control, frozen) for control in row.controls]
            parts[row.advanced].append(
                f'<div class="row"><span>{row.title}</span>{"".join(boxes)}</div>'
            )
        polar, radians = self.notation
        switches = _button("Polar", "Polar", "notation", "polar", polar) + _button(
            "Radians", "Radians", "notation", "radians", radians
        )
        return (
            f'{"".join(parts[False])}<div class="foot"><div class="switches">{switches}</div>'
            f"<details{' open' * self._unfolded}><summary>More settings</summary>"
            f"{''.join(parts[True])}</details></div>"
        )


def _can_be_chased(item: Item) -> bool:
    return hasattr(item, "position") or item.kind == "vector"


def _button(
    label: str, face: str, action: str, value: str = "", pressed: bool | None = None
) -> str:
    state = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    return (
        f'<button class="plain" data-action="{action}" data-value="{value}" aria-label="{label}"'
        f' title="{label}"{state}>{face}</button>'
    )


def _label(row: Row, control: Control) -> str:
    """What names a control, and still names it when rows come and go above it."""
    return f"{row.title} {control.part}".strip()


def _control(row: Row, control: Control, frozen: bool) -> str:
    label = _label(row, control)
    common = (
        f'data-action="type" data-value="{label}" aria-label="{label}"'
        f' aria-describedby="inspector-problem"{" disabled" * frozen}'
    )
    if control.widget == "button":
        return f"<button {common}>{control.part}</button>"
    if control.widget == "tick":
        return f'<label class="tick"><input type="checkbox" {common}></label>'
    if control.widget == "lines":
        return f'<textarea rows="3" {common}></textarea>'
    if control.widget == "choice":
        options = [f'<option value="">{control.blank}</option>'] * bool(control.blank)
        options += [
            f'<option value="{text}">{text}</option>' for text in map(escape, control.options)
        ]
        return f"<select {common}>{''.join(options)}</select>"
    return (
        f'<label class="box"><i>{control.part}</i><input {common} placeholder="{control.blank}"'
        ' autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done">'
        f"<i>{control.unit}</i></label>"
    )
