"""Writing to the page: safely, and only what has changed."""

from collections.abc import Iterable, Mapping
from typing import Any

from js import CSS, Object, ResizeObserver, document
from pyodide.ffi import create_proxy, to_js

# `html.escape` would have the first screen wait for the table of every named entity.
_ESCAPES = {ord(character): f"&#{ord(character)};" for character in "&<>\"'"}


def escape(text: str) -> str:
    """Text that stays text, inside an element or a quoted attribute."""
    return text.translate(_ESCAPES)


def icon(name: str) -> str:
    """A Lucide icon. Write its name as a literal in the call: the build looks for them there."""
    return use(f"#icon-{name}")


def use(symbol: str) -> str:
    return f'<svg class="icon" aria-hidden="true"><use href="{symbol}"/></svg>'


def choices(labels: Mapping[Any, str], chosen: object) -> str:
    """The options of a `<select>`, from each value's label."""
    return "".join(
        f'<option value="{escape(str(value))}"{" selected" * (value == chosen)}>'
        f"{escape(label)}</option>"
        for value, label in labels.items()
    )


def options(**fields: Any) -> Any:
    """A plain JavaScript object."""
    return to_js(fields, dict_converter=Object.fromEntries)


class Slot:
    """An element that remembers what was written to it, since each write costs a layout."""

    __slots__ = ("_node", "_written", "element")

    def __init__(self, element: Any) -> None:
        self.element = document.getElementById(element) if isinstance(element, str) else element
        self._written: dict[str, object] = {}

    def html(self, markup: str) -> bool:
        """Set the content, and say whether it changed. Keyboard focus stays on the same control."""
        if self._written.get("innerHTML") == markup:
            return False
        focused = document.activeElement
        inside = bool(self.element.contains(focused)) and self.element != focused
        twin = _selector_of(focused) if inside else ""
        self._written.pop("text", None)
        self.set("innerHTML", markup)
        if twin and (again := self.element.querySelector(twin)):
            again.focus()
        return True

    def text(self, text: str) -> bool:
        """Changing a text node costs less layout than replacing it, as `textContent` does."""
        if self._written.get("text") == text:
            return False
        if "text" not in self._written:
            self._written.pop("innerHTML", None)
            self._node = document.createTextNode("")
            self.element.replaceChildren(self._node)
        self._written["text"] = self._node.data = text
        return True

    def set(self, name: str, value: object) -> None:
        """Set a property, such as `hidden` or `disabled`."""
        if self._written.get(name, self) != value:
            self._written[name] = value
            setattr(self.element, name, value)

    def attribute(self, name: str, value: str) -> bool:
        if self._written.get(name) == value:
            return False
        self._written[name] = value
        self.element.setAttribute(name, value)
        return True

    def find(self, selector: str) -> "Slot":
        return Slot(self.element.querySelector(selector))

    def all(self, selector: str) -> "list[Slot]":
        return [Slot(element) for element in self.element.querySelectorAll(selector)]


class Fences:
    """Gives elements' parents their heights, so that a change inside one lays out nothing else."""

    def __init__(self) -> None:
        self._observer = ResizeObserver.new(create_proxy(self._fit))
        self._elements: list[Any] = []
        self._held = False

    def keep(self, elements: Iterable[Any]) -> None:
        """From now on, for just these. Each must be an only child."""
        self._observer.disconnect()
        self._elements = list(elements)
        for element in self._elements:
            self._observer.observe(element)

    def hold(self, held: bool) -> None:
        """While held they only grow, so that text which wraps and unwraps does not shake a page."""
        if self._held and not held:
            self.keep(self._elements)
        self._held = held

    def _fit(self, entries: Any, _observer: Any) -> None:
        for entry in entries:
            box, style = entry.contentRect, entry.target.parentElement.style
            least = float(style.height.removesuffix("px") or 0) if self._held else 0
            # One that is hidden has no width, and keeps its height for when it comes back.
            if box.width and box.height >= least:
                style.cssText = f"contain:strict;height:{box.height}px"


def _selector_of(element: Any) -> str:
    return "".join(
        f'[{name}="{CSS.escape(value)}"]'
        for name in ("id", "name", "data-action", "data-value")
        if (value := element.getAttribute(name))
    )
