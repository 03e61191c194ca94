"""Interrupted typing and dragging, markup in a scene's text, and faults in Carom itself."""

import csv
from html.parser import HTMLParser
from xml.etree import ElementTree

from driver import PHONE
from in_page import run_python

FRAME = [[-10, -6], [10, 6]]
A = {"kind": "vector", "name": "a", "components": [3, 4]}
B = {"kind": "vector", "name": "b", "tail": [-6, -2], "components": [2, 0]}
HEN = {"kind": "target", "name": "hen", "position": [5, -3], "velocity": [0, 1]}
MARKUP = "\"'></textarea><xmp x=1>&lt;"
TOOLS = ["code", "export", "files", "gallery", "miss", "share", "teacher", "tunnelling"]


def box(carom, label):
    return carom.page.locator("#inspector").get_by_label(label, exact=True)


def type_with_tabs(carom, text):
    for key in text:
        carom.page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


def half_type(carom, label, text):
    box(carom, label).click()
    carom.press("Control+a")
    type_with_tabs(carom, text)


def slow_click(carom, element):
    """Frames pass between a person's press and release."""
    element.hover()
    carom.page.mouse.down()
    carom.frames()
    carom.page.mouse.up()
    carom.frames()


def names(carom):
    return [item["name"] for item in carom.scene()["objects"]]


def open_tool(carom, name):
    button = carom.page.locator(f'#top [data-action="tool"][data-value="{name}"]:visible').first
    if not button.count():
        carom.page.click('[popovertarget="menu"]')
    button.click()
    carom.page.wait_for_selector(f".tool-{name} > .body > *:visible")
    carom.frames()


def download(carom, name):
    with carom.page.expect_download() as arrival:
        carom.page.get_by_role("button", name=name).click()
    return arrival.value.path().read_text("utf-8-sig")


def test_interrupted_typing_goes_where_it_was_meant_to(carom):
    page = carom.page
    carom.load({"objects": [A, B, HEN], "frame": FRAME})
    carom.click((1.5, 2))
    half_type(carom, "Components x", "7\t8")
    carom.click((-5, -2))
    assert (carom.item("a")["components"], carom.item("b")["components"]) == ([7, 8], [2, 0])

    half_type(carom, "Tail x", "1\n")
    carom.frames()
    carom.press("Control+z")
    assert (carom.item("b")["tail"], box(carom, "Tail x").input_value()) == ([-6, -2], "−6")

    half_type(carom, "Name of the vector", "wind")
    slow_click(carom, box(carom, "Polar"))
    assert box(carom, "Components r").input_value() == "2"
    half_type(carom, "Name of the vector", "gale")
    slow_click(carom, page.locator('#objects [data-value="hen"]'))
    assert names(carom) == ["a", "gale", "hen"]
    assert page.inner_text('#objects [aria-selected="true"] b') == "hen"

    box(carom, "Polar").click()
    half_type(carom, "Position x", "oops\t2\n")
    carom.frames()
    assert box(carom, "Position x").input_value() == "5"
    assert not page.locator("[aria-invalid]").count()
    page.get_by_text("More settings").click()
    box(carom, "Waypoints Add").focus()
    for _ in range(3):
        carom.press("Enter")
    assert len(carom.item("hen")["waypoints"]) == 3

    page.get_by_label("Play", exact=True).click()
    half_type(carom, "Position y", "-4")
    carom.frames(14)
    carom.press("Enter")
    assert carom.item("hen")["position"] == [5, -4]

    half_type(carom, "Velocity x", "9")
    carom.load({"objects": [HEN], "frame": FRAME})
    assert carom.item("hen")["velocity"] == [0, 1]
    page.get_by_text("Edit the text").click()
    page.get_by_label("Title", exact=True).click()
    type_with_tabs(carom, "Hens\tA hint\tStill being written")
    scene = carom.reload().scene()
    told = [scene[field] for field in ("title", "hint", "description")]
    assert told == ["Hens", "A hint", "Still being written"]


def test_interrupted_drags_end(carom):
    page = carom.page
    carom.load({"objects": [A], "frame": FRAME})
    wall = page.locator("#palette").get_by_text("Wall").bounding_box()
    carom.drag_pixels((wall["x"] + 9, wall["y"] + 9), carom.to_screen((-4, 0)), release=False)
    carom.press("Escape")
    carom.hover((-5, 1))
    page.mouse.up()
    assert names(carom) == ["a"]

    # The release goes to a context menu, and the page next sees a move with no button down.
    carom.drag((3, 4), (5, 2), release=False)
    for x, y in map(carom.to_screen, [(6, 0), (7, -1)]):
        carom.devtools.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": x, "y": y})
    carom.frames()
    assert carom.item("a")["components"] == [5, 2]
    page.mouse.up()

    page.locator("#handles button").first.focus()
    carom.press("Control+d", "ArrowUp")
    assert carom.item("a") | {"components": [5, 2], "tail": [0, 0]} == carom.item("a")


def test_a_finger_selects_several(open_carom):
    carom = open_carom(viewport=PHONE, touch=True)
    carom.load({"objects": [A, B, HEN], "frame": FRAME})
    carom.page.get_by_label("Select several").tap()
    carom.tap((3, 4))
    carom.tap((5, -3))
    carom.page.get_by_role("button", name="Details").tap()
    carom.page.get_by_label("Delete").tap()
    assert names(carom) == ["b"]
    # A sideways swipe over the bar, which a browser would take for Back.
    carom.swipe(((20, 28), (380, 28)), steps=10)
    carom.page.wait_for_timeout(500)
    assert carom.page.url.startswith(carom.url)


class Tags(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.found = []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def marked_up():
    """A scene with markup in every text, and a name that has it for each kind of object."""
    kinds = ["vector", "derived", "ball", "paddle", "zone", "note", "target", "pursuer", "turret"]
    name = {kind: MARKUP + kind for kind in kinds}
    chasing = {"position": [-8, 4], "target": name["target"]}
    fields = [
        {"components": [1, 2]},
        {"expression": MARKUP},
        {"position": [-4, 0], "velocity": [9, 0]},
        {"position": [0, 0], "length": 4, "angle_deg": 90},
        {"region": [[-8, -1], [-6, 1]]},
        {"position": [2, -4], "text": MARKUP},
        {"position": [-4, 4], "velocity": [0, 1]},
        chasing | {"max_speed": 9},
        chasing | {"shot_speed": 9},
    ]
    objects = [{"kind": k, "name": name[k], **f} for k, f in zip(kinds, fields, strict=True)]
    challenge = dict.fromkeys(("prompt", "clue", "explanation"), MARKUP) | {
        "goals": [{"kind": "reach", "mover": name["ball"], "zone": name["zone"]}],
        "editable": {name["ball"]: ["radius"]},
    }
    scene = dict.fromkeys(("title", "hint", "description"), MARKUP)
    presets = [{"label": MARKUP, "changes": {}}]
    return scene | {"objects": objects, "presets": presets, "frame": FRAME}, challenge


def test_markup_stays_text(open_carom):
    # It sees an element that is there for one frame, too.
    watch = """new MutationObserver(() => {
      window.leak ||= document.querySelector("xmp, [x='1']")?.parentElement.outerHTML;
    }).observe(document, { childList: true, subtree: true })"""
    carom, (scene, challenge) = open_carom(before=watch, reduced_motion="reduce"), marked_up()
    page = carom.page
    carom.load(scene)
    assert page.inner_text("#title") == page.inner_text("#presets button") == MARKUP
    for row in page.locator("#objects [role=option]").all():
        row.click()
        carom.frames()
        assert page.input_value("#name") == row.locator("b").text_content()
    half_type(carom, "Name of the turret", f"{MARKUP}ball\n")
    carom.frames()
    assert MARKUP in page.inner_text("#inspector-problem")
    carom.press("Escape", "n", "n", "n", "r")
    for name in TOOLS:
        open_tool(carom, name)
        if name in ("files", "miss", "tunnelling"):
            page.locator(f".tool-{name}").get_by_text(MARKUP).first.wait_for(state="attached")
        if name == "share":
            ((tag, attributes),) = Tags(page.input_value('[name="embed"]')).found
            assert (tag, attributes["title"]) == ("iframe", MARKUP)
            svg = ElementTree.fromstring(download(carom, "SVG"))
            assert MARKUP in svg.itertext()
            assert not svg.findall(".//{*}xmp")
            rows = csv.reader(download(carom, "CSV").splitlines())
            assert any(f"{MARKUP}ball" in row for row in rows)
        page.click(f'[data-action="close-tool"][data-value="{name}"]')

    carom.load(scene | {"challenge": challenge})
    assert page.inner_text(".prompt") == MARKUP
    page.get_by_role("button", name="Clue").click()
    page.get_by_role("button", name="Try it").click()
    page.get_by_text("Solved in 1 try").wait_for()
    open_tool(carom, "teacher")
    assert carom.evaluate("window.leak") is None


def test_a_fault_is_told_once_and_leaves_the_scene_within_reach(carom):
    page = carom.page

    def break_once_b_is_there(module, name):
        run_python(
            carom,
            f"""
import gc, {module} as home
from carom.web.app import App
gc.unfreeze()
app = next(found for found in gc.get_objects() if type(found) is App)
def failing(*arguments, sound=home.{name}, **options):
    if "b" in app.sandbox.scene.by_name():
        raise RuntimeError("<i>{name}</i>")
    return sound(*arguments, **options)
home.{name} = failing
def mend(sound=failing.__kwdefaults__["sound"]):
    home.{name} = sound
""",
        )

    page.wait_for_selector(".tool-working", state="attached")
    for module, name, canvas_works in [
        ("carom.web.tools.working", "WorkedMath.refresh", True),
        ("carom.web.tools.working", "WorkedMath.draw", True),
        ("carom.web.tools.working", "WorkedMath.work", True),
        ("carom.web.panels.inspector", "Inspector.catch_up", True),
        ("carom.picture.compose", "figure", False),
    ]:
        carom.load({"objects": [A], "frame": FRAME})
        break_once_b_is_there(module, name)
        page.locator("#palette").get_by_text("Vector", exact=True).last.click()
        assert f"<i>{name}</i>" in page.inner_text(".notice.error")
        page.get_by_label("Dismiss").click()
        if canvas_works:
            empty = carom.pixel((-4.5, -3))
            carom.drag((3, 4), (-6, -4))
            assert carom.pixel((-4.5, -3)) != empty
        assert names(carom) == ["a", "b"]
        assert not page.locator(".notice").count()
        while page.is_enabled("#undo"):
            page.click("#undo")
            carom.frames()
        assert carom.scene()["objects"] == [carom.item("a") | A]
        run_python(carom, "mend()")
        assert sum(", in _frame" in problem for problem in carom.problems) == 1
        carom.problems.clear()

    # In the handler of an event, half way through a drag.
    page.click("#redo")
    carom.drag((3, 4), (5, 2), release=False)
    break_once_b_is_there("carom.editor.gestures", "DragGrip.move")
    carom.hover((6, 1))
    page.mouse.up()
    assert "Your scene is kept" in page.inner_text(".notice.error")
    carom.problems.clear()
    assert carom.reload().item("a")["components"] == [5, 2]
