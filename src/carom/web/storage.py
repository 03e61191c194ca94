"""The browser's key-value stores, with their failures put into words."""

from collections.abc import Callable
from typing import Any, Literal

import js
from pyodide.ffi import JsException

from carom.keeping.shelf import StoreError


class BrowserStore:
    """`localStorage` is shared by all tabs and lasts; `sessionStorage` belongs to one tab."""

    def __init__(self, name: Literal["localStorage", "sessionStorage"]) -> None:
        self._name = name

    def get(self, key: str) -> str | None:
        text = self._use(lambda store: store.getItem(key))
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        self._use(lambda store: store.setItem(key, text))

    def remove(self, key: str) -> None:
        self._use(lambda store: store.removeItem(key))

    def names(self) -> list[str]:
        return list(self._use(js.Object.keys))

    def _use(self, action: Callable[[Any], Any]) -> Any:
        try:
            # A browser that blocks storage throws even at this look-up, or gives null.
            if store := getattr(js, self._name):
                return action(store)
        except JsException as error:
            if error.name == "QuotaExceededError":
                raise StoreError("This browser's storage is full.") from None
        raise StoreError("Storage is blocked in this browser.")
