"""The page's end of the worker that runs a user's code."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec
from js import Worker
from pyodide.ffi import create_proxy, to_js

from carom.diagnose.check.report import Crash, Reply, Request
from carom.web import packages
from carom.web.dom import options

TIME_LIMIT = 10


class Runner:
    """One worker, which serves run after run until one has to be stopped."""

    def __init__(self, started: Callable[[], object], printed: Callable[[str], None]) -> None:
        self._started, self._printed = started, printed
        self._proxies = create_proxy(self._hear), create_proxy(self._hear_error)
        self._worker: Any = None
        self._reply: asyncio.Future[Reply] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._start_worker()  # Python is then up by the time that there is code to run

    async def run(self, request: Request) -> Reply:
        if self._worker is None:
            self._start_worker()
        # A swarm is simulated with NumPy, which is too large to load for every run.
        wants_numpy = any(word in request.source + request.scene for word in ("numpy", "swarm"))
        message = [msgspec.json.encode(request).decode(), *["numpy"] * wants_numpy]
        self._reply = asyncio.get_running_loop().create_future()
        self._worker.postMessage(to_js(message))
        return await self._reply

    def stop(self, why: str) -> None:
        """End the worker. A run under way gets `why` for its reply."""
        if self._worker is not None:
            self._worker.onmessage = self._worker.onerror = None
            self._worker.terminate()
            self._worker = None
        self._finish(Reply(crash=Crash(why)))

    def destroy(self) -> None:
        self.stop("Stopped.")
        for proxy in self._proxies:
            proxy.destroy()

    def _start_worker(self) -> None:
        self._worker = Worker.new(packages.address("static/worker.js"), options(type="module"))
        self._worker.onmessage, self._worker.onerror = self._proxies

    def _hear(self, event: Any) -> None:
        kind, text = event.data
        if kind == "started":
            why = f"Stopped at the time limit of {TIME_LIMIT} s. Is there an endless loop?"
            self._timer = asyncio.get_running_loop().call_later(TIME_LIMIT, self.stop, why)
            self._started()
        elif kind == "output":
            self._printed(text)
        elif kind == "reply":
            self._finish(msgspec.json.decode(text, type=Reply))
        else:
            self.stop(f"Python could not go on ({text[:200]}). Run starts it afresh.")

    def _hear_error(self, event: Any) -> None:
        event.preventDefault()
        self.stop("Python could not be started. Check your connection, and run again.")

    def _finish(self, reply: Reply) -> None:
        if self._timer:
            self._timer.cancel()
        if self._reply:
            self._reply.set_result(reply)
        self._reply = self._timer = None
