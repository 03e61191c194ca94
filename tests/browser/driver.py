"""Drives the built page as a user does: real pointer, touch and key input, in world coordinates."""

import io
import json
from urllib.parse import urlsplit

from PIL import Image

from carom.picture.colours import PALETTE
from carom.site.parts import node_modules

# Generous: it only bounds a failure, and a busy machine starts Python slowly.
PATIENCE_MS = 90_000
DESKTOP = (1440, 900)
PHONE = (390, 844)
FRAMES = "async (n) => { while (n--) await new Promise(requestAnimationFrame); }"


def scene_of(*objects, **fields):
    return {"format": "carom", "version": 1, "objects": list(objects), **fields}


def rgb(name, dark=False):
    return tuple(bytes.fromhex(PALETTE[name][dark][1:]))


class Driver:
    """One tab. `problems` collects console errors, uncaught errors and foreign requests."""

    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.problems = []
        self._devtools = None
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.problems.append(f"uncaught: {error}"))
        page.on("console", self._note_message)
        page.on("request", self._note_request)

    def _note_message(self, message):
        if message.type == "error":
            # Below a Python traceback comes the interpreter's own stack, which tells nothing.
            text = message.text.split("\n    at new_error")[0]
            self.problems.append(f"console: {text} {message.location['url']}")

    def _note_request(self, request):
        target = urlsplit(request.url)
        if target.scheme.startswith("http") and target.hostname != "127.0.0.1":
            self.problems.append(f"asked another origin for {request.url}")

    def visit(self, fragment=""):
        """Load the page afresh, with a fragment or at a whole address, and wait until it works."""
        url = (
            fragment if "://" in fragment else self.url + (fragment and f"#{fragment.lstrip('#')}")
        )
        if self.page.url != "about:blank":
            self.page.goto("about:blank")
        self.page.goto(url, wait_until="commit", timeout=PATIENCE_MS)
        return self.wait_until_ready()

    def reload(self):
        self.page.reload(wait_until="commit", timeout=PATIENCE_MS)
        return self.wait_until_ready()

    def outcome(self):
        """Wait for the load to end, and return "ready" or "failed"."""
        ended = "html[data-state=ready], html[data-state=failed]"
        root = self.page.wait_for_selector(ended, state="attached", timeout=PATIENCE_MS)
        return root.get_attribute("data-state")

    def wait_until_ready(self):
        if self.outcome() != "ready":
            message = self.page.text_content("#loading-message")
            raise AssertionError("\n".join([message, *self.problems]))
        return self

    def new_tab(self, fragment=""):
        """Another tab of the same browser profile; its problems are added to this one's."""
        tab = Driver(self.page.context.new_page(), self.url)
        tab.problems = self.problems
        return tab.visit(fragment)

    def evaluate(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def wait_for(self, condition):
        """The value of a JavaScript expression, which may use `await`, once it is true."""
        return self.evaluate(f"""async () => {{
          for (const end = Date.now() + {PATIENCE_MS}; Date.now() < end; ) {{
            const value = {condition};
            if (value) return value;
            await new Promise((resume) => setTimeout(resume, 50));
          }}
          throw new Error("Never true: " + {json.dumps(condition)});
        }}""")

    def screenshot(self, clip):
        for worker in self.page.workers:
            if worker.url.startswith("blob:"):
                worker.evaluate(FRAMES, 2)
        return self.page.screenshot(clip=clip, scale="css")

    def call(self, name, *args):
        return self.evaluate("([name, args]) => window.carom[name](...args)", [name, [*args]])

    def load(self, scene):
        """Open a scene, given as text or as a dict; format and version may be left out."""
        self.call("load", scene if isinstance(scene, str) else json.dumps(scene_of() | scene))
        self.frames()

    def scene(self):
        return json.loads(self.call("scene"))

    def item(self, name):
        return next(item for item in self.scene()["objects"] if item["name"] == name)

    def state(self):
        return json.loads(self.call("state"))

    def seek(self, seconds):
        self.call("seek", seconds)
        self.frames()

    def link(self):
        return self.call("link")

    def to_screen(self, world):
        return tuple(self.call("toScreen", *world))

    def frames(self, count=2):
        """Wait until what has happened so far has been drawn."""
        self.evaluate(FRAMES, count)

    def hover(self, world):
        self.page.mouse.move(*self.to_screen(world))
        self.frames()

    def click(self, world, **options):
        self.page.mouse.click(*self.to_screen(world), **options)
        self.frames()

    def drag(self, start, end, *, steps=5, release=True):
        self.drag_pixels(self.to_screen(start), self.to_screen(end), steps=steps, release=release)

    def drag_pixels(self, start, end, *, steps=5, release=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=steps)
        if release:
            self.page.mouse.up()
        self.frames()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.frames()

    def open_each_tool(self):
        """Open and close every tool that the top bar offers, and return their names."""
        buttons = self.page.locator('#top [data-action="tool"]')
        names = sorted({button.get_attribute("data-value") for button in buttons.all()})
        for name in names:
            button = buttons.and_(self.page.locator(f'[data-value="{name}"]:visible')).first
            if not button.count():
                self.page.click('[popovertarget="menu"]')
            button.click()
            self.page.wait_for_selector(f".tool-{name} > .body > *:visible")
            self.page.click(f'[data-action="close-tool"][data-value="{name}"]')
        return names

    @property
    def devtools(self):
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        return self._devtools

    def touch(self, phase, *pixels):
        """One touch event: "touchStart", "touchMove" or "touchEnd", with every finger now down."""
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(pixels)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})

    def swipe(self, *fingers, steps=5):
        """Move each finger, given as (start, end) in client pixels, at the same time."""
        for step in range(steps + 1):
            part = step / steps
            at = [[a + (b - a) * part for a, b in zip(*path, strict=True)] for path in fingers]
            self.touch("touchMove" if step else "touchStart", *at)
        self.touch("touchEnd")
        self.frames()

    def tap(self, world):
        self.page.touchscreen.tap(*self.to_screen(world))
        self.frames()

    def touch_drag(self, start, end, *, steps=5):
        self.swipe((self.to_screen(start), self.to_screen(end)), steps=steps)

    def pinch(self, world, factor, *, reach=30):
        """Spread two fingers, each `reach` pixels from a point, to `factor` times as far apart."""
        x, y = self.to_screen(world)
        self.swipe(*(((x + side, y), (x + side * factor, y)) for side in (-reach, reach)))

    def pixels(self, world, radius=2):
        """The (r, g, b) colours on screen in a square round a point, row by row."""
        self.frames()
        x, y = map(round, self.to_screen(world))
        side = 2 * radius + 1
        clip = {"x": x - radius, "y": y - radius, "width": side, "height": side}
        image = Image.open(io.BytesIO(self.screenshot(clip))).convert("RGB")
        return [image.getpixel((i, j)) for j in range(image.height) for i in range(image.width)]

    def pixel(self, world):
        return self.pixels(world, radius=0)[0]

    def axe(self):
        """What axe-core finds wrong, one line a violation."""
        self.page.evaluate((node_modules() / "axe-core" / "axe.min.js").read_text("utf-8"))
        return [
            f"{violation['id']}: {node['html'][:160]}: {node['failureSummary']}"
            for violation in self.page.evaluate("axe.run().then((result) => result.violations)")
            for node in violation["nodes"]
        ]
