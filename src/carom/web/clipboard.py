"""Puts text on the clipboard."""

from js import navigator
from pyodide.ffi import JsException

COPY_IT_YOURSELF = "The browser would not copy it. It is selected: copy it yourself."


async def copied(text: str) -> bool:
    """Whether the browser allowed it. A page served over plain HTTP has no clipboard at all."""
    try:
        await navigator.clipboard.writeText(text)
    except (AttributeError, JsException):
        return False
    return True
