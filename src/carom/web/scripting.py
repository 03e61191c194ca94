"""`window.carom`: the documented way to script the page."""

from math import isfinite
from typing import Any

from js import Array, Error, Promise
from pyodide.ffi import create_once_callable

from carom.scene import codec
from carom.scene.codec import SceneError
from carom.sim.report import report
from carom.web.app import REFUSALS, App


class Scripting:
    def __init__(self, app: App) -> None:
        self._app, self._sandbox = app, app.sandbox

    def call(self, name: str, *arguments: Any) -> Any:
        """A promise, which is rejected with the plain message if the call is refused."""
        method = getattr(self, "to_screen" if name == "toScreen" else name)

        async def settle(resolve: Any, reject: Any) -> None:
            try:
                resolve(await method(*arguments))
            except Exception as error:
                reject(Error.new(str(error)))
                if not isinstance(error, REFUSALS):
                    raise

        def begin(resolve: Any, reject: Any) -> None:
            self._app.spawn(settle(resolve, reject), redraw=name in ("load", "seek"))

        return Promise.new(create_once_callable(begin))

    async def load(self, text: Any = None) -> None:
        if not isinstance(text, str):
            raise SceneError("load() takes the text of a scene. Use JSON.stringify on an object.")
        await self._app.open(codec.decode(text))
        self._app.draw()

    async def scene(self) -> str:
        return codec.encode(self._sandbox.scene)

    async def seek(self, seconds: Any = None) -> None:
        if not (_is_number(seconds) and seconds >= 0):
            raise SceneError("seek() takes a number of seconds, 0 or more.")
        self._sandbox.event = None
        self._sandbox.playback.seek(float(seconds))
        await self._app.arrival()
        self._app.draw()

    async def state(self) -> str:
        await self._app.arrival()
        return report(self._sandbox.timeline)

    async def link(self) -> str:
        return self._app.keeper.link()

    async def to_screen(self, x: Any = None, y: Any = None) -> Any:
        if not (_is_number(x) and _is_number(y)):
            raise SceneError("toScreen() takes two numbers.")
        self._app.measure()
        box = self._app.stage.element.getBoundingClientRect()
        pixel = self._sandbox.camera.to_screen((x, y)) * self._app.magnification
        return Array.of(box.left + pixel.x, box.top + pixel.y)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and isfinite(value)
