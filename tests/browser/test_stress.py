"""Seeded random use of the page. CAROM_SEEDS=10 runs ten seeds in place of one."""

import os
import random

import pytest
from driver import DESKTOP, PHONE
from in_page import heap_bytes

from carom import experiments
from carom.scene.codec import decode, encode

SEEDS = range(int(os.environ.get("CAROM_SEEDS", 1)))
SCENES = ["vectors", "paddle", "missile", "planes", "pong", "challenge-bank", "turret", "steering"]
STEPS = 50
#: Python's heap in the page. It never shrinks, so its last size is its largest.
MOST_BYTES = 300e6
KEYS = [
    *"[]{}lhsrpnf+-.,aoi",
    *["Space", "Space", "Tab", "Tab", "Shift+Tab", "Escape", "Delete", "F2", "ArrowUp"],
    *["Shift+ArrowLeft", "Control+a", "Control+d", "Control+c", "Control+x", "Control+v"],
    *["Control+z", "Control+z", "Control+y"],
]
TEXTS = ["0", "-1", "2,5", "90", "1e-9", "999", "2e6", "", "a + b", "<b>", "é"]
# These leave the page, or wait for a file or a run that the next step would not.
ELSEWHERE = ["open", "run", "csv"]
PLACES = """(selector) => [...document.querySelectorAll(selector)].flatMap((element) => {
  const box = element.getBoundingClientRect();
  const at = [box.x + box.width / 2, box.y + box.height / 2];
  const seen = element.contains(document.elementFromPoint(...at)) || element.closest("#handles");
  return seen ? [at] : [];
})"""
# A hidden tab says so and gets no frames. Headless Chromium never hides one.
HIDE = """async () => {
  const tell = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    window.dispatchEvent(new Event(hidden ? "blur" : "focus"));
  };
  tell(true);
  for (const end = Date.now() + 150; Date.now() < end; );
  tell(false);
}"""


class Monkey:
    def __init__(self, carom, seed, touch):
        self.carom, self.page, self.touch = carom, carom.page, touch
        self.dice = random.Random(f"{seed} {touch}")
        self.moves = [self.drag] * 5 + [self.keys] * 4 + [self.click] * 5 + [self.type] * 3
        self.moves += [self.drop, self.drop, self.scrub, self.zoom, self.resize, self.hide]
        self.moves += [self.load, self.tool]

    def place(self, selector):
        """The middle of one of these elements that can be reached, or else anywhere."""
        places, size = self.carom.evaluate(PLACES, selector), self.page.viewport_size
        anywhere = self.dice.uniform(0, size["width"]), self.dice.uniform(60, size["height"])
        return self.dice.choice(places or [anywhere])

    def on_canvas(self):
        box = self.page.locator("#canvas").bounding_box()
        return [box[a] + self.dice.random() * box[b] for a, b in (("x", "width"), ("y", "height"))]

    def carry(self, start, end):
        if self.touch:
            return self.carom.swipe((start, end), steps=2)
        self.carom.drag_pixels(start, end, steps=2, release=False)
        if self.dice.random() < 0.3:
            self.dice.choice([self.keys, self.hide, self.load])()
            self.page.mouse.move(*self.on_canvas())
        return self.page.mouse.up()

    def press_on(self, selector):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.place(selector))

    def drag(self):
        handle = self.dice.random() < 0.8
        self.carry(self.place("#handles button") if handle else self.on_canvas(), self.on_canvas())

    def drop(self):
        if self.touch:
            self.press_on('[data-value="palette"]')
        self.carry(self.place("#palette button"), self.on_canvas())

    def scrub(self):
        x, y = self.place("#scrubber")
        self.carry((x, y), (x + self.dice.uniform(-150, 50), y))

    def keys(self):
        self.carom.press(*self.dice.choices(KEYS, k=3))

    def click(self):
        wanted = "".join(f':not([data-action="{action}"])' for action in ELSEWHERE)
        self.press_on(f":is(button, summary, [role=option], [type=checkbox]){wanted}")

    def type(self):
        self.press_on("#objects [role=option]")
        self.carom.frames()
        self.press_on("input:not([type=range]), textarea")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(self.dice.choice(TEXTS))
        self.carom.press(*self.dice.choice([["Enter"], ["Tab"], ["Escape"], []]))

    def zoom(self):
        if self.touch:
            fingers = [(self.on_canvas(), self.on_canvas()) for _ in range(2)]
            return self.carom.swipe(*fingers, steps=2)
        self.page.mouse.move(*self.on_canvas())
        return self.page.mouse.wheel(0, self.dice.uniform(-900, 900))

    def resize(self):
        width, height = self.dice.choice([PHONE, (844, 390), (320, 480), (1024, 768), DESKTOP])
        self.page.set_viewport_size({"width": width, "height": height})

    def hide(self):
        self.carom.evaluate(HIDE)

    def load(self):
        self.carom.load(encode(experiments.load(self.dice.choice(SCENES))))

    def tool(self):
        self.press_on('[popovertarget="menu"]')
        self.press_on('#top [data-action="tool"]')

    def step(self):
        move = self.dice.choice(self.moves)
        # Shown if the test fails.
        print(move.__name__)
        move()
        self.carom.frames(1)
        if self.page.locator("dialog[open]").count() and self.dice.random() < 0.5:
            self.carom.press("Escape")


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "finger"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_use_raises_nothing_and_loses_nothing(open_carom, seed, touch):
    carom = open_carom(viewport=PHONE if touch else DESKTOP, touch=touch)
    monkey, scenes = Monkey(carom, seed, touch), set()
    monkey.load()
    for _ in range(STEPS):
        monkey.step()
        # A page that has hung fails here, at the driver's time limit.
        text = carom.page.wait_for_function("carom.scene()").json_value()
        assert encode(decode(text)) == text
        assert not carom.problems
        scenes.add(text)
    assert len(scenes) > 3
    assert heap_bytes(carom) < MOST_BYTES
    carom.evaluate("document.activeElement.blur()")
    before = carom.scene()
    assert carom.reload().scene() == before
