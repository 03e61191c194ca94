"""Hands a picture to static/paint.js, leaving out the layers that it already has."""

from collections.abc import Callable
from typing import Any

import msgspec
from pyodide.ffi import create_proxy
from pyscript.js_modules import canvas

from carom.picture.colours import PALETTE
from carom.picture.marks import Layer, Picture


class Canvas:
    def __init__(self, frame: Callable[[float], None]) -> None:
        """`frame` is called, with the time in milliseconds, in each frame that is asked for."""
        canvas.start(msgspec.json.encode(PALETTE).decode(), create_proxy(frame))
        # Holding the layers keeps their ids from being used again.
        self._sent: dict[int, Layer] = {}
        self._arrays: list[Any] = []
        self._encoder = msgspec.json.Encoder(enc_hook=self._set_aside)
        self._mailbox = bytearray()
        self._show = canvas.show
        self.invalidate: Callable[[], None] = canvas.invalidate

    async def first_painted(self) -> None:
        await canvas.painted

    def show(self, picture: Picture, density: float) -> None:
        layers = {id(layer): layer for layer in picture.layers}
        message = {
            "width": picture.width,
            "height": picture.height,
            "density": density,
            "shift": picture.shift,
            "order": list(layers),
            "fresh": {key: layers[key] for key in layers.keys() - self._sent.keys()},
        }
        self._arrays, self._sent = [], {}
        json = self._encoder.encode(message)
        if len(json) > len(self._mailbox):
            self._mailbox = bytearray(2 * len(json))
            canvas.lend(self._mailbox)
        self._mailbox[: len(json)] = json
        self._show(len(json), *self._arrays)
        self._sent = layers

    def _set_aside(self, value: Any) -> Any:
        if not value.ndim:
            return value.item()
        self._arrays.append(value)
        return len(self._arrays) - 1
