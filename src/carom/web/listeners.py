"""The page's few permanent listeners, and the proxies that they cost."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pyodide.ffi import create_proxy

from carom.web.dom import options

if TYPE_CHECKING:
    from carom.web.app import App


def listen(
    app: "App", target: Any, kinds: str, handler: Callable[[Any], Any], *, redraw: bool = True
) -> None:
    """Hear each of the space-separated `kinds` of event, even those that do not bubble."""
    proxy = create_proxy(lambda event: app.guard(handler, event, redraw=redraw))
    for kind in kinds.split():
        capture = kind in ("close", "toggle")
        target.addEventListener(kind, proxy, options(passive=False, capture=capture))
