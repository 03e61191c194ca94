"""Touch, keyboard, screen readers and small screens."""

import pytest
from driver import PHONE
from pytest import approx

TABLET = (820, 1180)
SMALL_TARGETS = """() => [...document.querySelectorAll(
    "button, select, summary, textarea, a, [role=option], input:not([type=checkbox])")]
  .filter((element) => element.checkVisibility({ visibilityProperty: true }))
  .map((element) => [element, element.getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
  .map(([element]) => element.outerHTML.slice(0, 120))"""


def focused(carom):
    return carom.page.evaluate("document.activeElement.getAttribute('aria-label')")


@pytest.mark.parametrize("viewport", [PHONE, TABLET], ids=["phone", "tablet"])
def test_touch(open_carom, viewport):
    carom = open_carom(viewport=viewport, touch=True)
    page = carom.page
    x, y = carom.to_screen((4, 1))
    to_x, to_y = carom.to_screen((5, -1))
    carom.swipe(((x + 14, y + 14), (to_x + 14, to_y + 14)))
    assert carom.item("a")["components"] == [5, -1]

    def unit():
        return carom.to_screen((1, 0))[0] - carom.to_screen((0, 0))[0]

    before, middle = unit(), carom.to_screen((5, 5))
    carom.pinch((5, 5), 2)
    assert (unit(), *carom.to_screen((5, 5))) == approx((2 * before, *middle), abs=1)

    page.get_by_role("button", name="Add", exact=True).tap()
    assert page.evaluate(SMALL_TARGETS) == []
    page.locator("#palette").get_by_text("Wall").tap()
    box = page.locator("#palette").get_by_text("Point").bounding_box()
    carom.swipe(((box["x"] + 30, box["y"] + 20), carom.to_screen((4, 4))))
    assert [item["name"] for item in carom.scene()["objects"][-2:]] == ["wall", "point"]
    assert carom.item("point")["position"] == [4, 4]
    page.get_by_role("button", name="Details").tap()
    page.get_by_text("More settings").tap()
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == viewport[0]
    assert carom.axe() == []


def test_a_scene_is_built_and_played_by_keyboard_alone(open_carom):
    carom = open_carom("new")
    carom.press("a", "Enter")
    assert focused(carom) == "a, tip: (2.00, 1.00)"
    carom.press("ArrowRight", "Shift+ArrowUp")
    assert carom.item("a")["components"] == [2.1, 2]
    assert focused(carom) == "a, tip: (2.10, 2.00)"
    assert carom.page.text_content("#announcer") == "a: (2.10, 2.00)"
    ringed = carom.pixels((2.1, 2), radius=19)
    carom.press("Tab")
    assert focused(carom) == "a, tail: (0.00, 0.00)"
    assert carom.pixels((2.1, 2), radius=19) != ringed
    carom.press("i")
    carom.page.keyboard.type("0\n")
    carom.press("Escape", *["]"] * 6, "}")
    assert carom.item("a")["components"] == approx([2.5, 0])
    carom.press("F2")
    carom.page.keyboard.type("wind\n")
    carom.press("Escape", "l", "h")
    assert (carom.item("wind")["locked"], carom.item("wind")["hidden"]) == (True, True)

    carom.press("a")
    while carom.page.evaluate("document.activeElement.textContent") != "Paddle":
        carom.press("Tab")
    carom.press("Enter", "Tab", "Shift+ArrowUp", "ArrowUp")
    assert focused(carom) == "paddle, angle: 16.0°"
    carom.press(".", ".", ",")
    assert carom.state()["time"] == approx(1 / 60)
    carom.press("Space")
    assert carom.page.get_attribute("#play", "aria-label") == "Pause"
    carom.press("r", "o", "Home", "l", "Shift+ArrowDown", "Delete")
    assert carom.scene()["objects"] == []
    carom.press("?")
    carom.page.get_by_role("dialog").get_by_text("Play or pause").wait_for()
    assert carom.axe() == []
    carom.press("Escape", "Control+z")
    assert len(carom.scene()["objects"]) == 2


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(open_carom, scheme):
    carom = open_carom("experiment=intercept", scheme=scheme, reduced_motion="reduce")
    assert carom.axe() == []
    carom.click((-6, -3))
    carom.page.get_by_text("More settings").click()
    carom.page.locator("#working math").first.wait_for()
    carom.page.get_by_role("button", name="Tools").click()
    assert carom.page.evaluate("document.getAnimations().length") == 0
    assert carom.axe() == []
