"""Hands a file to the browser to save."""

from typing import Any

from js import URL, Array, Blob, document
from pyodide.ffi import to_js

from carom.web.dom import options

_last_address = ""


def blob(media_type: str, *parts: Any) -> Any:
    """Text, bytes or other blobs, joined outside Python's memory."""
    return Blob.new(Array.of(*map(to_js, parts)), options(type=media_type))


def download(name: str, content: Any) -> None:
    """Save the blob `content` as `name`."""
    global _last_address
    # The browser may still be reading a file after the click, so each is let go at the next.
    URL.revokeObjectURL(_last_address)
    anchor = document.createElement("a")
    anchor.href = _last_address = URL.createObjectURL(content)
    anchor.download = name
    anchor.click()
