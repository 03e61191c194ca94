"""The worked math and the 3D view, driven by pointer, touch and keys."""

import re

import pytest
from driver import PHONE, scene_of
from playwright.sync_api import expect

FRAME = [[-6, -5], [8, 6]]
VECTORS = scene_of(
    {"kind": "vector", "name": "a", "components": [3, 4], "colour": "blue"},
    {"kind": "vector", "name": "<b>", "components": [5, 0], "colour": "orange"},
    {"kind": "derived", "name": "k", "expression": 'dot(a, "<b>")', "tail": [-4, -3]},
    frame=FRAME,
)
BOUNCE = scene_of(
    {"kind": "ball", "name": "ball", "position": [-4, 3], "velocity": [4, -3], "radius": 0},
    {"kind": "wall", "name": "floor", "start": [-5, 0], "end": [5, 0]},
    frame=FRAME,
)


def working(carom):
    """The panel's text, once it has loaded."""
    carom.page.wait_for_selector(".tool-working .steps", state="attached")
    carom.frames()
    return carom.page.text_content(".tool-working .body")


def lit(carom):
    carom.frames()
    return carom.page.locator(".tool-working .lit[tabindex]").all_text_contents()


def term(carom, text):
    found = carom.page.locator(".tool-working [tabindex]", has_text=re.compile(f"^{text}$")).first
    found.scroll_into_view_if_needed()
    return found


def test_terms_and_arrows_light_each_other(carom):
    carom.load(VECTORS)
    carom.click((-4, -3))
    assert "=3.00×5.00+4.00×0.00=15.00" in working(carom)
    assert "a·<b>" in working(carom)

    pixel = 1 / (carom.to_screen((1, 0))[0] - carom.to_screen((0, 0))[0])
    beside_a = (1.5 - 3.6 * pixel, 2 + 2.7 * pixel)
    plain = carom.pixel(beside_a)
    term(carom, "a").hover()
    red, _, blue = carom.pixel(beside_a)
    assert lit(carom) == ["a"] and red < plain[0] - 30 and blue > red + 25
    colour = term(carom, "a").evaluate("(it) => getComputedStyle(it).color")
    assert tuple(map(int, re.findall(r"\d+", colour))) in carom.pixels((1.5, 2))

    carom.hover((4.2, 0))
    assert lit(carom) == ["<b>"] and carom.pixel(beside_a) == plain
    carom.hover((-5, 5))
    assert lit(carom) == []
    term(carom, "a").focus()
    carom.press("Tab")
    assert lit(carom) == ["<b>"]
    assert carom.axe() == []


def test_the_working_is_live_and_keeps_its_elements_through_a_drag(carom):
    carom.load(VECTORS)
    carom.click((1.5, 2))
    assert "=5.00" in working(carom) and "Quadrant I:" in working(carom)
    steps = carom.page.query_selector(".tool-working .steps")
    carom.drag((3, 4), (-4, 3), release=False)
    expect(carom.page.locator(".steps")).to_contain_text("atan2(3.00,−4.00)=143.1°Quadrant II:")
    assert steps.evaluate("(it) => it.isConnected")
    carom.page.mouse.up()

    carom.load(
        scene_of(
            {"kind": "target", "name": "hare", "position": [4, 0], "velocity": [0, 3]},
            {
                "kind": "pursuer",
                "name": "dog",
                "position": [0, 0],
                "target": "hare",
                "max_speed": 5,
                "catch_radius": 0,
            },
            frame=FRAME,
        )
    )
    carom.click((0, 0))
    assert "t1=−1.00,t2=1.00" in working(carom)
    curve = carom.page.locator(".plot .curve")
    before = curve.get_attribute("d")
    carom.drag((0, 0), (1, 0), release=False)
    # The last steps are out of sight, and catch up as soon as the drag rests.
    expect(carom.page.locator(".steps")).to_contain_text("t1=−0.75,t2=0.75")
    carom.page.mouse.up()
    carom.drag((4, 3), (7, 4))
    assert "No interception" in working(carom) and "just as fast" in working(carom)
    assert curve.get_attribute("d") != before
    assert carom.page.locator(".plot .taken").get_attribute("d") == ""

    carom.load(BOUNCE)
    carom.page.get_by_role("button", name="Next event").click()
    expect(carom.page.locator(".subject")).to_have_text("ball off floor, at 1.00 s")


def test_a_bounce_by_touch_in_the_dark(open_carom):
    carom = open_carom(viewport=PHONE, touch=True, scheme="dark")
    carom.load(BOUNCE)
    carom.tap((-4, 3))
    assert "Next: ball off floor, at 1.00 s" in working(carom)
    assert "v′=vt−vn=4.000.00−0.00−3.00=4.003.00" in working(carom)
    if not carom.page.is_visible(".tool-working"):
        carom.page.tap('[data-action="sheet"][data-value="side"]')
    term(carom, "vn").tap()
    assert lit(carom) == ["vn"]
    assert carom.page.evaluate(
        "[...document.querySelectorAll('.line')].every((it) => it.scrollWidth <= it.clientWidth)"
    )
    assert carom.axe() == []


def test_the_3d_view_turns_and_its_point_follows_the_flat_one(open_carom):
    carom = open_carom("experiment=planes")
    carom.drag((9.5, 1), (10, -2))
    assert carom.item("world")["point"] == pytest.approx([2, 2, -2])
    assert "the plane flips them" in working(carom)
    carom.drag((-0.3, -4.65), (0, -5.3))
    world = carom.item("world")
    assert (world["yaw_deg"], world["pitch_deg"]) == pytest.approx((0, 90), abs=3)
    # From above, x runs to the right and z towards the bottom: the point is drawn at (2, 2).
    assert any(red > blue + 100 for red, _, blue in carom.pixels((2, 2), radius=8))
