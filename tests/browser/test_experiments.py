"""The three first experiments, by the numbers shown and the pixels drawn."""

from math import acos, cos, degrees, hypot, radians, sin, sqrt

from driver import rgb
from pytest import approx


def listed(carom, name):
    return carom.page.locator(f'#objects [data-value="{name}"] .value').inner_text()


def test_dragging_a_vector_moves_all_that_is_derived_from_it(carom):
    assert rgb("blue") in carom.pixels((3.6, 0.9))
    carom.drag((4, 1), (3, -2), release=False)
    assert {name: listed(carom, name) for name in ("a", "a + b", "a − b", "2a", "a · b")} == {
        "a": "(3.00, −2.00)",
        "a + b": "(4.00, 2.00)",
        "a − b": "(2.00, −6.00)",
        "2a": "(6.00, −4.00)",
        "a · b": "−5.00",
    }
    assert listed(carom, "unit a") == f"({3 / sqrt(13):.2f}, −{2 / sqrt(13):.2f})"
    assert listed(carom, "angle") == f"{degrees(acos(-5 / sqrt(13 * 17))):.1f}°"
    assert listed(carom, "projection") == f"(−{15 / 13:.2f}, {10 / 13:.2f})"
    carom.page.mouse.up()
    assert rgb("blue") in carom.pixels((1.8, -1.2))
    assert rgb("green") in carom.pixels((3, 1.5))
    assert rgb("blue") not in carom.pixels((3.6, 0.9))

    carom.drag((0, 0), (2, 1))
    assert (carom.item("a")["tail"], carom.item("a")["components"]) == ([2, 1], [3, -2])


def test_turning_the_paddle_turns_the_bounce(open_carom):
    carom = open_carom("experiment=paddle", scheme="dark")
    carom.drag((3 * cos(radians(15)), -2 + 3 * sin(radians(15))), (3, -2))
    assert carom.item("paddle")["angle_deg"] == 0
    assert carom.page.get_by_label("Angle", exact=True).input_value() == "0"
    assert carom.pixel((2, -2)) == rgb("blue", dark=True)
    assert carom.pixel((2, -2 + 2 * sin(radians(15)))) != rgb("blue", dark=True)

    carom.page.get_by_label("Next event").click()
    while "ball bounces off paddle" not in carom.page.inner_text("#status"):
        carom.page.get_by_label("Next event").click()
        carom.frames()
    state = carom.state()
    assert state["time"] == approx((4 + 2 - 0.45) / 3, rel=1e-9)
    assert state["objects"]["ball"]["velocity"] == approx([3.5, 3])
    carom.page.get_by_label("Reset").click()
    assert carom.state()["time"] == 0


def test_the_coyote_catches_the_roadrunner_or_is_told_why_not(open_carom):
    carom = open_carom("experiment=intercept")
    carom.drag((-6, -3), (-4, -3))
    carom.drag((-1, 3), (-2, 3))
    # The gap is 6, at right angles to the roadrunner's way.
    time = 6 / sqrt(4.5**2 - 2**2)
    meeting = (-4 + 2 * time, 3)
    carom.click((-4, -3))
    carom.page.locator("#working").get_by_text(f"{time:.2f}").first.wait_for(state="attached")
    carom.page.get_by_label("Play", exact=True).click()
    carom.page.locator("#announcer").get_by_text("coyote catches roadrunner").wait_for()
    carom.page.get_by_label("Pause", exact=True).click()
    state = carom.state()
    assert state["events"] == [
        {"time": approx(time, rel=1e-9), "kind": "catch", "objects": ["coyote", "roadrunner"]}
    ]
    for name in ("coyote", "roadrunner"):
        x, y = state["objects"][name]["position"]
        assert hypot(x - meeting[0], y - meeting[1]) < 1e-6
    assert rgb("orange") in carom.pixels(meeting, radius=14)

    carom.page.get_by_role("button", name="No real root").click()
    carom.click((-6, -3))
    assert "no real root" in carom.page.text_content("#working").lower()
    carom.seek(30)
    assert carom.state()["events"] == []
