"""Sends clicks, typing, keys, the clipboard and dropped files to whoever they are for."""

from typing import Any

from js import document, window

from carom.editor import commands
from carom.editor.shortcuts import Key, action_for
from carom.web import packages
from carom.web.actions import Actions
from carom.web.app import App
from carom.web.listeners import listen
from carom.web.tool import Tool

_FIELDS = "input, select, textarea, [contenteditable]"
_TEXT_FIELDS = "input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable]"
_PRESSABLE = "button:not(#handles *), summary, a, input[type=checkbox], input[type=radio], select"


class Routing:
    def __init__(self, app: App) -> None:
        self._app, self._actions = app, Actions(app)
        self._pointed: Tool | None = None
        listen(app, document, "click change input submit", self._on_control)
        listen(app, document, "keydown keyup", self._on_key)
        listen(app, document, "focusin focusout", self._on_focus)
        listen(app, document, "pointerover", self._on_point, redraw=False)
        listen(app, document, "copy cut paste", self._on_clipboard)
        listen(app, document, "dragover drop", self._on_drop, redraw=False)
        listen(app, document, "close", lambda event: self._on_close(event.target))
        listen(app, window, "hashchange", lambda _: app.keeper.navigated())
        listen(app, window, "blur", self._on_blur)
        listen(app, window, "pagehide", self._on_leaving)

    def _act(self, action: str, value: str) -> object:
        return getattr(self._actions, action.replace("-", "_"))(value)

    def _on_control(self, event: Any) -> object:
        app, kind = self._app, event.type
        if kind == "click" and event.target.tagName == "DIALOG":
            self._on_backdrop(event)
        element = event.target.closest("[data-action]")
        if not element:
            return None
        wanted = "change" if element.matches(_FIELDS) else "click"
        wanted = "submit" if element.tagName == "FORM" else wanted
        if kind != ("input" if element.hasAttribute("data-live") else wanted):
            return None
        if kind == "submit":
            event.preventDefault()
        if menu := element.closest("[popover]"):
            menu.hidePopover()
        action, value = element.dataset.action, element.getAttribute("data-value") or ""
        if method := getattr(app.tools.owning(element), f"on_{action.replace('-', '_')}", None):
            return method(element)
        if action == "type":
            app.inspector.typed(element)
        elif action == "choose":
            held = event.shiftKey or event.ctrlKey or event.metaKey
            app.outline.choose(value, adding=held or app.editor.adding)
        elif action == "describe":
            commands.describe_scene(app.sandbox, value, element.value)
        else:
            return self._act(action, element.value if wanted == "change" else value)
        return None

    def _on_backdrop(self, event: Any) -> None:
        box = event.target.getBoundingClientRect()
        if not (box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom):
            event.target.close()

    def _on_close(self, dialog: Any) -> None:
        if dialog.isConnected and dialog.hasAttribute("data-tool"):
            self._app.tools.close(dialog.dataset.tool)

    def _on_key(self, event: Any) -> object:
        app, target = self._app, event.target
        if not (name := getattr(event, "key", None)):
            # Autofill sends key events that have no key, nor any of the rest.
            return None
        # AltGr, which some layouts need for brackets, arrives as Ctrl with Alt.
        ctrl = (event.ctrlKey and not event.altKey) or event.metaKey
        key = Key(name, event.type == "keydown", ctrl, event.shiftKey, event.code)
        if name == "Alt" and app.editor.pressed:
            event.preventDefault()
        if not key.down and not app.editor.pressed:
            app.sandbox.finish()
        action, _, value = action_for(key).partition(" ")
        if key.down and action not in ("save", "open") and self._keeps(target, key):
            return None
        taken = [tool.key(key) for tool in app.tools]
        if any(taken) or (key.down and target.id == "objects" and self._in_list(key)):
            event.preventDefault()
        elif key.down and action and not (event.altKey and name.startswith("Arrow")):
            event.preventDefault()
            if not app.editor.pressed or action in ("escape", "play", "undo", "snapping"):
                return self._act(action, value)
        return None

    def _keeps(self, target: Any, key: Key) -> bool:
        """Whether the focused control has its own use for this key."""
        if document.querySelector("dialog[open], :popover-open"):
            return True
        if target.closest(_TEXT_FIELDS):
            inspector = self._app.inspector
            if not target.closest("#inspector"):
                return True
            if key.key == "Escape":
                inspector.abandon()
                self._app.stage.element.focus()
            # Once a value has been entered, undo is the scene's and no longer the box's.
            return action_for(key) not in ("undo", "redo") or inspector.holds_typing(target)
        if key.key in (" ", "Enter"):
            return bool(target.closest(_PRESSABLE))
        if target.tagName == "SELECT":
            return not key.ctrl
        return key.key.startswith("Arrow") and bool(target.closest(f"{_FIELDS}, .tool"))

    def _in_list(self, key: Key) -> bool:
        if key.key == "Enter":
            self._app.handle_buttons.focus_selection()
            return True
        return self._app.outline.step(key.key, adding=key.shift)

    def _on_focus(self, event: Any) -> None:
        editor, target = self._app.editor, event.target
        editor.focus = None
        if event.type == "focusin":
            if target.matches("#handles button"):
                editor.focus_on(target.name, target.dataset.value)
            self._on_point(event)

    def _on_point(self, event: Any) -> None:
        element = event.target.closest("[data-point]")
        tool = self._app.tools.owning(element) if element else None
        if self._pointed and self._pointed is not tool:
            self._pointed.point(None)
        if tool:
            tool.point(element)
        if tool or self._pointed:
            self._app.invalidate()
        self._pointed = tool

    def _on_blur(self, _: Any) -> None:
        if not self._app.editor.pressed:
            self._app.sandbox.finish()
        for tool in self._app.tools:
            tool.blur()

    def _on_leaving(self, _: Any) -> None:
        self._app.take_typing()
        self._app.sandbox.finish()

    def _on_clipboard(self, event: Any) -> object:
        sandbox = self._app.sandbox
        if document.activeElement.closest(f"{_TEXT_FIELDS}, dialog"):
            return None
        if event.type == "paste":
            event.preventDefault()
            return self._paste(event.clipboardData.getData("text/plain"))
        if sandbox.selection and window.getSelection().isCollapsed:
            event.preventDefault()
            event.clipboardData.setData("text/plain", commands.copy(sandbox))
            if event.type == "cut":
                commands.delete(sandbox)
        return None

    async def _paste(self, text: str) -> None:
        if '"swarm"' in text:
            await packages.need("numpy")
        commands.paste(self._app.sandbox, text)
        self._actions.leave_handle()

    def _on_drop(self, event: Any) -> object:
        if "Files" not in list(event.dataTransfer.types):
            return None
        event.preventDefault()
        files = list(event.dataTransfer.files) if event.type == "drop" else []
        return self._app.keeper.open_file(files[0]) if files else None
