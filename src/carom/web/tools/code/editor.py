"""PyScript's CodeMirror, set up for Python in the page's own colours."""

from collections.abc import Callable
from typing import Any

from js import Object
from pyodide.ffi import create_proxy, to_js

from carom.web import packages
from carom.web.dom import options

# PyScript does not export the syntax tags, so each is known by its colour in the default style.
_COLOURS = {
    "#708": "purple",  # keywords
    "#219": "purple",  # True, None
    "#164": "orange",  # numbers
    "#a11": "green",  # strings
    "#00f": "blue",  # definitions
    "#940": "muted",  # comments
    "#f00": "red",  # what cannot be parsed
}
_TAB_LEAVES_FOR_MS = 10_000


async def load() -> list[Any]:
    return await packages.codemirror("core", "state", "view", "language", "commands", "python")


class CodeEditor:
    """Tab indents. Escape and then Tab leaves, so the keyboard is never trapped."""

    def __init__(
        self, modules: list[Any], parent: Any, edited: Callable[[], None], run: Callable[[], None]
    ) -> None:
        core, self._state, view, language, commands, python = modules

        def on_run(_: Any) -> bool:
            run()
            return True

        def on_key(event: Any, editor: Any) -> None:
            # CodeMirror does this itself, but not if the Escape also closed a list of completions.
            if event.key == "Escape":
                editor.setTabFocusMode(_TAB_LEAVES_FOR_MS)

        self._proxies = (
            create_proxy(on_run),
            create_proxy(lambda update: edited() if update.docChanged else None),
            create_proxy(on_key),
        )
        colours = [
            Object.assign(options(), spec, options(color=f"var(--{_COLOURS[colour]})"))
            for spec in language.defaultHighlightStyle.specs
            if (colour := getattr(spec, "color", "")) in _COLOURS
        ]
        attributes = {"aria-label": "Your Python code", "aria-describedby": "code-keys"}
        self._extensions = [
            view.keymap.of(
                to_js([options(key="Mod-Enter", run=self._proxies[0]), commands.indentWithTab])
            ),
            core.basicSetup,
            python.python(),
            language.indentUnit.of("    "),
            language.syntaxHighlighting(language.HighlightStyle.define(to_js(colours))),
            core.EditorView.contentAttributes.of(options(**attributes, tabindex="0")),
            core.EditorView.updateListener.of(self._proxies[1]),
            core.EditorView.domEventObservers(options(keydown=self._proxies[2])),
        ]
        self._view = core.EditorView.new(options(parent=parent))

    @property
    def text(self) -> str:
        return str(self._view.state.doc.toString())

    def start(self, text: str) -> None:
        """Hold another document, with an undo history of its own."""
        settings = options(doc=text, extensions=self._extensions)
        self._view.setState(self._state.EditorState.create(settings))

    def replace(self, text: str) -> None:
        """As an edit, which can be undone."""
        change = {"from": 0, "to": self._view.state.doc.length, "insert": text}
        self._view.dispatch(options(changes=change))
        self._view.focus()

    def go_to(self, number: int) -> None:
        document = self._view.state.doc
        line = document.line(min(number, document.lines))
        selection = {"anchor": line.to, "head": line.from_}
        self._view.dispatch(options(selection=selection, scrollIntoView=True))
        self._view.focus()

    def destroy(self) -> None:
        self._view.destroy()
        for proxy in self._proxies:
            proxy.destroy()
