"""What a frame does: the painter's share, and the side panel's turns during a drag."""

import io

from driver import PATIENCE_MS, rgb, scene_of
from in_page import heap_bytes, run_python
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

ARROW = {"kind": "vector", "name": "a", "components": [3, 4], "colour": "blue"}
FRAME = [[-6, -5], [8, 6]]
OPEN_TO_ALL = {"access-control-allow-origin": "*"}
TURNS = """
from types import SimpleNamespace
from carom.web.rota import Rota

log = []

class Part:
    def __init__(self, name, top=0):
        box = SimpleNamespace(top=top, bottom=top + 10)
        self.element = SimpleNamespace(getBoundingClientRect=lambda: box)
        self.name, self.shown = name, None

    def catch_up(self):
        changed, self.shown = self.shown is not moment, moment
        log[-1] += self.name * changed
        return changed

rota, parts = Rota(), [Part("a"), Part("b"), Part("c"), Part("X", 1e5), Part("Y", 1e5)]

def frame(moves, drag="drag"):
    global moment
    moment = object() if moves else moment
    log.append("")
    return rota.run(parts, drag, moment, 0.003)

for _ in range(5):
    frame(True)
while frame(False):
    pass
frame(True)
frame(False, None)
"|".join(log)
"""


def test_parts_in_sight_take_turns_and_all_catch_up_once_the_drag_rests_or_ends(carom):
    assert run_python(carom, TURNS) == "abcXY|a|b|c|a|bc|X|Y||b|acXY"


def test_a_drag_that_is_held_still_shows_true_values_and_asks_for_no_frame(carom):
    carom.load(scene_of(ARROW, frame=FRAME))
    page = carom.page
    page.wait_for_selector(".tool-working", state="attached")
    carom.drag((3, 4), (-4, 3), steps=20, release=False)
    expect(page.get_by_label("Components x")).to_have_value("−4")
    expect(page.locator("#objects .value")).to_contain_text("(−4.00, 3.00)")
    expect(page.locator(".steps")).to_contain_text("143.1°")
    carom.frames(20)
    asked = """async () => {
      const plain = requestAnimationFrame;
      let count = 0;
      window.requestAnimationFrame = (call) => (count++, plain(call));
      for (let left = 10; left--; ) await new Promise(plain);
      return count;
    }"""
    assert carom.evaluate(asked) == 0


def test_each_step_of_the_working_is_as_high_as_its_content_at_any_width(open_carom):
    carom = open_carom("experiment=intercept")
    carom.page.locator("#objects [role=option]").first.click()
    carom.page.locator("#working math").first.wait_for()
    measure = "(all) => all.map((it) => [it.clientHeight, it.firstChild.clientHeight])"
    totals = set()
    for width in (1440, 1000):
        carom.page.set_viewport_size({"width": width, "height": 900})
        carom.frames(4)
        heights = carom.page.locator(".steps > li").evaluate_all(measure)
        assert [outer - inner for outer, inner in heights] == approx([16] * len(heights), abs=1)
        totals.add(sum(outer for outer, _ in heights))
    assert len(totals) == 2


def test_steps_that_wrap_and_unwrap_in_a_drag_only_grow_and_fit_again_on_release(open_carom):
    carom = open_carom("experiment=missile")
    page = carom.page
    page.wait_for_selector(".tool-working", state="attached")
    handle = page.locator('#handles [name="target"][data-value="velocity"]')
    handle.focus()
    carom.frames()
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    measure = "(all) => all.map((it) => [it.clientHeight - 16, it.firstChild.clientHeight])"
    carom.drag_pixels((x, y), (x + 10, y), release=False)
    moments = []
    for dx, dy in [(20, 25), (0, -25), (20, 10), (0, -25)]:
        page.mouse.move(x + dx, y + dy)
        carom.frames(20)
        moments.append(page.locator(".steps > li").evaluate_all(measure))
    for step in zip(*moments, strict=True):
        room = [outer for outer, _ in step]
        assert room == sorted(room)
        assert all(outer >= inner - 1 for outer, inner in step)
    assert any(outer > inner + 10 for outer, inner in moments[-1])
    page.mouse.up()
    carom.frames(4)
    outer, inner = zip(*page.locator(".steps > li").evaluate_all(measure), strict=True)
    assert outer == approx(inner, abs=1)


def test_the_inspectors_rows_hold_their_labels_when_text_is_enlarged(carom):
    ball = {"kind": "ball", "name": "ball", "position": [0, 0], "velocity": [1, 0]}
    chaser = {"kind": "pursuer", "name": "dog", "position": [4, 4], "target": "ball"}
    carom.load(scene_of(ball, chaser | {"max_speed": 2}, frame=FRAME))
    page = carom.page
    page.add_style_tag(content=":root, #inspector * { font-size: 24px !important }")
    spill = """(rows) => rows.map((row) => row.firstChild.offsetHeight - row.offsetHeight)"""
    for option in page.locator("#objects [role=option]").all():
        option.click()
        carom.frames()
        assert max(page.locator("#inspector .row:visible").evaluate_all(spill)) <= 0


def test_hidden_steps_keep_their_heights_so_that_no_scrollbar_comes_and_goes(carom):
    carom.load(scene_of(ARROW, frame=FRAME))
    steps = carom.page.locator(".steps > li")
    measure = "(all) => all.map((it) => it.style.height)"
    carom.click((1.5, 2))
    expect(steps.first).to_be_visible()
    carom.frames(4)
    shown = steps.evaluate_all(measure)
    carom.click((-4, -3))
    expect(steps.first).to_be_hidden()
    carom.frames(4)
    assert steps.evaluate_all(measure) == shown and "0px" not in shown and all(shown)


def test_the_picture_follows_a_change_of_colour_scheme(carom):
    carom.load(scene_of(ARROW, frame=FRAME))
    for dark in (False, True, False):
        carom.page.emulate_media(color_scheme="dark" if dark else "light")
        carom.frames()
        assert rgb("blue", dark) in carom.pixels((1.5, 2))
        assert rgb("paper", dark) in carom.pixels((-3.3, -2.3))


def test_a_sandboxed_frame_is_painted_if_the_host_lets_any_origin_read(open_carom):
    tab = open_carom(visit=False)
    page = tab.page

    def allow(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | OPEN_TO_ALL)

    host = """<link rel="icon" href="data:,">
        <iframe sandbox="allow-scripts" src="./#experiment=paddle&embed" width=700 height=500>
        </iframe>"""
    page.route("**/assets/**", allow)
    page.route("**/lesson.html", lambda route: route.fulfill(body=host, content_type="text/html"))
    page.goto(tab.url + "lesson.html")
    root = page.frame_locator("iframe").locator("html")
    expect(root).to_have_attribute("data-state", "ready", timeout=PATIENCE_MS)
    picture = Image.open(io.BytesIO(tab.screenshot(None))).convert("RGB")
    assert rgb("blue") in {colour for _, colour in picture.crop((0, 0, 700, 400)).getcolors(99999)}
    page.unroute_all(behavior="wait")


def test_pictures_still_arrive_after_they_and_pythons_memory_have_grown(carom):
    points = [{"kind": "point", "name": f"p{n}", "position": [n / 100, -4]} for n in range(600)]
    carom.load(scene_of(ARROW, *points, frame=FRAME))
    before = heap_bytes(carom)
    run_python(carom, f"len(bytearray({before}))")
    assert heap_bytes(carom) > before
    carom.drag((3, 4), (-4, 3))
    assert rgb("blue") in carom.pixels((-2, 1.5))
    assert rgb("blue") not in carom.pixels((1.5, 2))
