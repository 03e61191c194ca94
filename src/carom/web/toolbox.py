"""Loads tools, gives each its place in the page, and takes it away again."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any

from js import document

from carom.web import packages
from carom.web.dom import Slot, escape, icon
from carom.web.tool import Tool

if TYPE_CHECKING:
    from carom.web.app import App


class Toolbox:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._open: dict[str, Tool] = {}
        self._elements: dict[str, tuple[Any, Any]] = {}

    def __iter__(self) -> Iterator[Tool]:
        return iter(list(self._open.values()))

    def get(self, name: str) -> Tool | None:
        return self._open.get(name)

    def owning(self, element: Any) -> Tool | None:
        frame = element.closest("[data-tool]")
        return self._open.get(frame.dataset.tool) if frame else None

    async def open(self, name: str) -> Tool | None:
        """Open a tool, or bring it into view. None if it was closed again before it was ready."""
        await packages.need("tools")
        kind: type[Tool] = import_module(f"carom.web.tools.{name}").TOOL
        if name not in self._elements:
            for other in self:
                if other.place == kind.place and kind.place in ("side", "dialog"):
                    self.close(other.name)
            elements = self._elements[name] = self._build(name, kind)
            self._publish()
            tool = kind(self._app, name, Slot(elements[0].lastElementChild), Slot(elements[1]))
            try:
                await tool.open()
            except BaseException:
                self.close(name)
                raise
            if self._elements.get(name) is not elements:
                tool.close()
                return None
            self._open[name] = tool
        frame = self._elements[name][0]
        if kind.place == "dialog" and not frame.open:
            frame.showModal()
        elif kind.place == "side":
            self._app.show_sheet("side")
            frame.focus()
        self._app.invalidate()
        return self._open.get(name)

    def close(self, name: str) -> None:
        if tool := self._open.pop(name, None):
            tool.close()
        for element in self._elements.pop(name, ()):
            if element.tagName == "DIALOG":
                element.close()
                self._app.notices.come_home()
            elif element.contains(document.activeElement):
                document.getElementById("stage").focus()
            element.remove()
        self._publish()
        self._app.invalidate()

    def _publish(self) -> None:
        """For style sheets: `:has()` on the page's root would restyle it all in every frame."""
        document.documentElement.dataset.tools = " ".join(self._elements)

    def _build(self, name: str, kind: type[Tool]) -> tuple[Any, Any]:
        frame = document.createElement("dialog" if kind.place == "dialog" else "section")
        frame.className, frame.tabIndex = f"tool tool-{name}", -1
        frame.setAttribute("aria-label", kind.title)
        closer = (
            f'<button class="plain" data-action="close-tool" data-value="{name}"'
            f' aria-label="Close" title="Close">{icon("x")}</button>'
        )
        closer *= kind.place in ("side", "dialog")
        frame.innerHTML = (
            f'<div class="heading"><h2>{escape(kind.title)}</h2>{closer}</div>'
            '<div class="body"></div>'
        )
        bar = document.createElement("div")
        bar.className = f"bar bar-{name}"
        frame.dataset.tool = bar.dataset.tool = name
        home = {"dialog": "dialogs", "working": "working"}.get(kind.place, "tools")
        document.getElementById(home).append(frame)
        document.getElementById("bars").append(bar)
        return frame, bar
