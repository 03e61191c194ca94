"""Hands a picture to static/paint.js, leaving out the layers that it already has."""

from typing import Any

import msgspec
from pyscript.js_modules import paint

from carom.picture.marks import Layer, Picture


class Canvas:
    def __init__(self) -> None:
        # Holding the layers keeps their ids from being used again.
        self._sent: dict[int, Layer] = {}
        self._arrays: list[Any] = []
        self._encoder = msgspec.json.Encoder(enc_hook=self._set_aside)
        self._paint = paint.paint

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
        text = self._encoder.encode(message).decode()
        self._paint(text, *self._arrays)
        self._sent = layers

    def _set_aside(self, value: Any) -> Any:
        if not value.ndim:
            return value.item()
        self._arrays.append(value)
        return len(self._arrays) - 1
