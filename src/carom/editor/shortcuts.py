"""The keys: one table serves both the dispatch and the shortcut sheet."""

from typing import NamedTuple


class Key(NamedTuple):
    """One key event. `key` is the browser's name for it, such as `a`, `ArrowUp` or a space."""

    key: str
    down: bool = True
    ctrl: bool = False
    shift: bool = False
    code: str = ""


class Shortcut(NamedTuple):
    title: str
    #: Each way to press it, and the action that it starts. With no action, it is only listed.
    keys: dict[str, str]


_ARROWS = {"←": "ArrowLeft", "→": "ArrowRight", "↑": "ArrowUp", "↓": "ArrowDown"}
_NAMES = {" ": "Space", "Escape": "Esc"} | {name: sign for sign, name in _ARROWS.items()}

SHORTCUTS: dict[str, list[Shortcut]] = {
    "Edit": [
        Shortcut("Next or previous handle", {"Tab": "", "Shift+Tab": ""}),
        Shortcut(
            "Move the handle, selection or view (Shift: further)",
            {sign: f"nudge {name}" for sign, name in _ARROWS.items()},
        ),
        Shortcut("Turn the selection", {"[": "turn 15", "]": "turn -15"}),
        Shortcut("Shrink or grow the selection", {"{": "scale 0.8", "}": "scale 1.25"}),
        Shortcut("Add an object", {"A": "focus palette"}),
        Shortcut("List of objects", {"O": "focus objects"}),
        Shortcut("Type exact values", {"I": "focus inspector"}),
        Shortcut("Rename", {"F2": "focus name"}),
        Shortcut("Select all", {"Ctrl+A": "select-all"}),
        Shortcut("Select several", {"Shift+click": "", "Shift+drag": ""}),
        Shortcut("Cancel the drag, or deselect", {"Esc": "escape"}),
        Shortcut("Duplicate", {"Ctrl+D": "duplicate"}),
        Shortcut("Cut, copy, paste", {"Ctrl+X": "", "Ctrl+C": "", "Ctrl+V": ""}),
        Shortcut("Delete", {"Delete": "delete", "Backspace": "delete"}),
        Shortcut("Lock, hide", {"L": "toggle locked", "H": "toggle hidden"}),
        Shortcut("Undo", {"Ctrl+Z": "undo"}),
        Shortcut("Redo", {"Ctrl+Shift+Z": "redo", "Ctrl+Y": "redo"}),
        Shortcut("Drag without snapping", {"Alt+drag": ""}),
        Shortcut("Snapping on or off", {"S": "snapping"}),
    ],
    "Time": [
        Shortcut("Play or pause", {"Space": "play"}),
        Shortcut("Reset", {"R": "reset"}),
        Shortcut("Step back or forward", {",": "step -1", ".": "step 1"}),
        Shortcut("Previous or next event", {"P": "jump back", "N": "jump forward"}),
    ],
    "View": [
        Shortcut("Zoom in", {"+": "zoom 1.25", "=": "zoom 1.25"}),
        Shortcut("Zoom out", {"-": "zoom 0.8"}),
        Shortcut("Fit the scene", {"F": "fit"}),
    ],
    "Scenes": [
        Shortcut("Gallery", {"G": "tool gallery"}),
        Shortcut("Save to a file", {"Ctrl+S": "save"}),
        Shortcut("Open a file", {"Ctrl+O": "open"}),
        Shortcut("This sheet", {"?": "tool shortcuts"}),
    ],
}

_ACTIONS = {
    chord: action
    for shortcuts in SHORTCUTS.values()
    for shortcut in shortcuts
    for chord, action in shortcut.keys.items()
}


def action_for(key: Key) -> str:
    """The action that a key starts, with its argument after a space, or an empty string.

    >>> action_for(Key("Z", ctrl=True, shift=True)), action_for(Key("[")), action_for(Key("q"))
    ('redo', 'turn 15', '')
    """
    name = _NAMES.get(key.key) or (key.key.upper() if len(key.key) == 1 else key.key)
    if key.ctrl:
        name = f"Ctrl+Shift+{name}" if key.shift else f"Ctrl+{name}"
    elif key.shift and name in _ARROWS:
        return f"{_ACTIONS[name]} far"
    return _ACTIONS.get(name, "")
