"""Drives a stock Firefox over WebDriver BiDi, which Playwright does only for the very newest."""

import base64
import itertools
import json
import subprocess
import time
from contextlib import contextmanager

from driver import DESKTOP, PATIENCE_MS, Driver
from websockets.sync.client import connect

PATIENCE = PATIENCE_MS / 1000
# WebDriver's codes for the keys that have no character.
KEYS = {"Control": "\ue009", "Shift": "\ue008", "Enter": "\ue007", "Space": " "}


@contextmanager
def firefox(program, profile):
    """One tab of a new headless Firefox."""
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    announcement = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (announcement.exists() and announcement.stat().st_size):
                assert process.poll() is None and time.monotonic() < deadline, "no Firefox"
                time.sleep(0.1)
            port = json.loads(announcement.read_bytes())["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()


class FirefoxTab(Driver):
    """The driver's calls to `window.carom`, its drags, keys and pixels, without Playwright."""

    def __init__(self, socket):
        self.problems = []
        self._socket = socket
        self._ids = itertools.count()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        self._to_tab("setViewport", viewport={"width": DESKTOP[0], "height": DESKTOP[1]})

    def _send(self, method, **params):
        request = next(self._ids)
        self._socket.send(json.dumps({"id": request, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != request:
            if message["params"]["level"] == "error":
                self.problems.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def _to_tab(self, command, **params):
        return self._send(f"browsingContext.{command}", context=self._tab, **params)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])
        self.frames()

    def evaluate(self, function, argument=None):
        call = f"(async () => ({function})({json.dumps(argument)}))()"
        answer = self._send(
            "script.evaluate",
            expression=f"{call}.then((value) => JSON.stringify(value ?? null))",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def screenshot(self, clip):
        shot = self._to_tab("captureScreenshot", clip={"type": "box", **clip})
        return base64.b64decode(shot["data"])

    def visit(self, url):
        for address in ("about:blank", url):
            self._to_tab("navigate", url=address, wait="complete")
        return self.wait_until_ready()

    def reload(self):
        self._to_tab("reload", wait="complete")
        return self.wait_until_ready()

    def wait_until_ready(self):
        self.scene()  # this waits for the page, and fails with it
        # Firefox logs an error for each download that is cut off by leaving the page.
        self.wait_for("performance.getEntries().some(({ name }) => name.includes('python-rest'))")
        return self

    def drag_pixels(self, start, end, *, steps=5, release=True):
        first, last = ({"type": "pointerMove", "x": x, "y": y} for x, y in (start, end))
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        self._perform("pointer", [first, down, {**last, "duration": 17 * steps}, *[up] * release])

    def click(self, world):
        self.drag(world, world, steps=0)

    def click_on(self, selector):
        found = f"document.querySelector({json.dumps(selector)})"
        self.wait_for(f"{found}?.checkVisibility()")
        self.evaluate(f"() => {found}.scrollIntoView({{ block: 'nearest' }})")
        box = self.evaluate(f"() => {found}.getBoundingClientRect()")
        centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.drag_pixels(centre, centre, steps=0)

    def press(self, *keys):
        actions = []
        for chord in keys:
            codes = [KEYS.get(key, key) for key in (chord.split("+") if chord != "+" else chord)]
            actions += [{"type": "keyDown", "value": code} for code in codes]
            actions += [{"type": "keyUp", "value": code} for code in reversed(codes)]
        self._perform("key", actions)
