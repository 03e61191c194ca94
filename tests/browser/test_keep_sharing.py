"""Links, embedding and exported pictures and tables, by real input."""

import csv
import io
from xml.etree import ElementTree

import pytest
from driver import PHONE, scene_of
from PIL import Image
from playwright.sync_api import expect

SHOT = scene_of(
    {"kind": "wall", "name": "wall", "start": [5, -9], "end": [5, 9]},
    {"kind": "ball", "name": "=é", "position": [0, 0], "velocity": [4, 0], "radius": 1},
    {"kind": "paddle", "name": "bat", "position": [-6, 4], "length": 3, "thickness": 0.6},
    {"kind": "vector", "name": "a", "components": [3, 2], "tail": [-6, -4]},
    title='A "shot" <b>',
    frame=[[-10, -6], [10, 6]],
)


def share(tab):
    tab.page.get_by_role("button", name="Share").click()
    return tab.page.get_by_role("dialog")


def fetch(tab, button):
    with tab.page.expect_download() as saving:
        tab.page.get_by_role("dialog").get_by_role("button", name=button).click()
    return saving.value.path().read_bytes()


def test_a_link_carries_scene_view_moment_and_play_to_a_phone(open_carom):
    sender = open_carom(permissions=["clipboard-read", "clipboard-write"])
    sender.load(SHOT)
    sender.seek(0.5)
    sender.drag((-6, 4), (-4, 3))
    sender.seek(2)
    sender.drag((2, -5), (-1, -4))
    scene, state = sender.scene(), sender.state()
    assert sender.item("bat")["position"] == pytest.approx([-4, 3])
    dialog = share(sender)
    dialog.get_by_role("button", name="Copy link").click()
    expect(sender.page.locator("#notice")).to_contain_text("Link copied")
    link = sender.page.evaluate("navigator.clipboard.readText()")
    assert link == sender.link()
    assert sender.axe() == []
    dialog.get_by_label("Open at 2.00 s").uncheck()
    from_the_start = dialog.get_by_role("textbox", name="Link").input_value()

    phone = open_carom(link + ").", viewport=PHONE, touch=True, scheme="dark")
    assert (phone.scene(), phone.state()) == (scene, state)
    box = phone.page.locator("#stage").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert phone.to_screen((3, -1)) == pytest.approx(middle, abs=2)
    phone.seek(0.25)
    assert phone.state()["objects"]["bat"]["position"] == [-6, 4]

    for bad, cause in [
        (link[:-40], "truncated"),
        (link.replace("scene=", "scene=x"), "damaged"),
        (phone.url + "#experiment=nothing", "no experiment"),
    ]:
        phone.page.goto(bad)
        expect(phone.page.get_by_role("alert")).to_contain_text(cause)
        assert phone.scene() == scene

    phone.page.goto(from_the_start)
    expect(phone.page.locator("#clock")).to_have_text("0.00 s")
    phone.touch_drag((-3, -2), (0, -3))
    edited = phone.scene()
    assert edited != scene
    assert phone.reload().scene() == edited

    phone.visit(link[:-40])
    expect(phone.page.get_by_role("alert")).to_contain_text("truncated")
    assert phone.scene() == edited
    share(phone)
    expect(phone.page.get_by_role("button", name="Copy link")).to_be_in_viewport()
    assert phone.axe() == []


def test_png_svg_and_csv_show_the_scene(carom):
    carom.load(SHOT)
    carom.seek(1.5)
    stage = carom.page.locator("#stage").bounding_box()
    spots = [(2, 0.5), (-6.8, 4), (7.3, 3.3)]
    on_screen = [carom.pixel(spot) for spot in spots]
    assert len(set(on_screen)) == 3
    dialog = share(carom)

    png = Image.open(io.BytesIO(fetch(carom, "PNG"))).convert("RGB")
    assert png.size == pytest.approx((2 * stage["width"], 2 * stage["height"]), abs=2)
    for spot, colour in zip(spots, on_screen, strict=True):
        x, y = carom.to_screen(spot)
        at = round(2 * (x - stage["x"])), round(2 * (y - stage["y"]))
        assert png.getpixel(at) == pytest.approx(colour, abs=4)

    svg = ElementTree.fromstring(fetch(carom, "SVG"))
    assert svg[0].text == SHOT["title"]

    dialog.get_by_label("Seconds", exact=True).fill("100000")
    dialog.get_by_role("button", name="CSV").click()
    expect(carom.page.get_by_role("alert")).to_contain_text("at most 1,000,000")
    dialog.get_by_label("Seconds", exact=True).fill("2,5")
    dialog.get_by_label("Samples a second").fill("2")
    rows = csv.DictReader(io.StringIO(fetch(carom, "CSV").decode("utf-8-sig")))
    assert [float(row["x"]) for row in rows if row["object"] == "'=é"] == [0, 2, 4, 2, 0, -2]
    assert carom.state()["time"] == 1.5


def test_an_embedded_scene_works_and_lets_its_host_scroll(open_carom):
    tab = open_carom(touch=True)
    page = tab.page
    tab.load(SHOT)
    snippet = share(tab).get_by_role("textbox", name="Embed code").input_value()
    stores = "JSON.stringify([localStorage, sessionStorage])"
    before = page.evaluate(stores)
    # The host shares the sandbox's origin, so the frame could reach the visitor's autosaves.
    host = f"""<!doctype html><meta name="viewport" content="width=device-width">
        <link rel="icon" href="data:,"><body style="height: 400vh; margin: 300px 0">{snippet}"""
    page.route("**/lesson.html", lambda route: route.fulfill(body=host, content_type="text/html"))
    page.goto(tab.url + "lesson.html")
    expect(page.locator("iframe")).to_have_attribute("title", SHOT["title"])
    inner = page.frame_locator("iframe")
    expect(inner.locator("html")).to_have_attribute("data-state", "ready", timeout=90_000)
    expect(inner.locator("#palette")).to_be_hidden()
    frame = page.frames[1]

    def at(*world):
        box = page.locator("iframe").bounding_box()
        x, y = frame.evaluate("(point) => carom.toScreen(...point)", world)
        return box["x"] + x, box["y"] + y

    def scale():
        return at(1, 0)[0] - at(0, 0)[0]

    def settled_scroll():
        last = None
        while last != (last := page.evaluate("scrollY")):
            tab.frames(6)
        return last

    unit = scale()
    assert page.evaluate("scrollY") == 0
    page.mouse.move(*at(8, -2))
    page.mouse.wheel(0, 100)
    page.wait_for_function("scrollY === 100")
    x, y = at(8, -2)
    tab.swipe(((x, y), (x, y - 60)), steps=12)
    assert (scrolled := settled_scroll()) > 100
    assert scale() == pytest.approx(unit)

    page.evaluate("scrollTo(0, 100)")
    scrolled = settled_scroll()
    tab.swipe((at(-3, -2), at(-3, 1)), steps=8)
    assert '"components": [3.0, 5.0]' in frame.evaluate("carom.scene()")
    page.mouse.move(*at(8, -2))
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    assert settled_scroll() == scrolled
    assert scale() > unit
    assert page.evaluate(stores) == before

    with page.expect_popup() as popup:
        inner.get_by_role("link", name="Open in Carom").click()
    expect(popup.value.locator("#palette button").first).to_be_visible(timeout=90_000)
    assert popup.value.evaluate("carom.scene()") == frame.evaluate("carom.scene()")
