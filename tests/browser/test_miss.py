"""The tool that explains a miss, in the page."""

import pytest
from driver import PHONE

from carom import intercept

TARGET = {"kind": "target", "name": "<b>t</b>", "position": [0, 150]}
MISSILE = {
    "kind": "pursuer",
    "name": "missile",
    "position": [0, 0],
    "target": "<b>t</b>",
    "max_speed": 400,
    "max_turn_deg": 120,
    "catch_radius": 12,
    "guidance": "chase",
}
FRAME = [[-600, -450], [600, 450]]
# Only bounds a failure: on a busy machine, a frame's slice of work is a small one.
PATIENCE_MS = 60_000


def open_tool(carom):
    carom.page.click("[popovertarget=menu]")
    carom.page.click("#menu [data-value=miss]")
    return carom.page.locator(".tool-miss")


def wait_for(tool, selector, text):
    tool.locator(selector, has_text=text).wait_for(timeout=PATIENCE_MS)


def wait_for_catch(carom):
    caught = "async () => JSON.parse(await carom.state()).events.length"
    while not carom.evaluate(caught):
        assert carom.state()["time"] < 6
        carom.frames(10)
    return carom.state()["events"][0]["time"]


def test_an_orbiting_missile_is_explained_mapped_and_mended(carom):
    tool = open_tool(carom)
    wait_for(tool, ".offer", "no pursuer or turret")
    carom.load({"objects": [TARGET, MISSILE], "frame": FRAME})
    wait_for(tool, ".verdict", "inside its turning circle")
    assert "radius of 191" in tool.locator(".verdict").inner_text()
    assert tool.locator("[data-action=moves] option").first.inner_text() == "<b>t</b>"
    assert tool.locator(".charts svg").count() == 3

    wait_for(tool, ".progress", "% of the starts")
    assert all(red > green for red, green, _ in carom.pixels((60, -230), radius=1))
    assert all(green > red for red, green, _ in carom.pixels((-330, -230), radius=1))
    wait_for(tool, ".remedies li", "Least turn rate 283°/s")
    assert carom.axe() == []

    tool.locator("[data-value=turn]").click()
    assert carom.item("missile")["max_turn_deg"] == 283
    assert wait_for_catch(carom) == pytest.approx(0.63, abs=0.01)
    wait_for(tool, ".verdict", "It hits after 0.63 s")
    carom.press("Control+z")
    assert carom.item("missile")["max_turn_deg"] == 120

    # A pan is no click; a click plays the start of its cell.
    carom.drag((450, -330), (480, -330))
    assert carom.item(TARGET["name"])["position"] == [0, 150]
    wait_for(tool, ".progress", "% of the starts")
    carom.click((500, 60))
    assert carom.item(TARGET["name"])["position"] == pytest.approx([500, 60], abs=8)
    assert wait_for_catch(carom) == pytest.approx((503.6 - 12) / 400, abs=0.03)

    tool.locator("[data-action=seconds]").fill("99")
    carom.press("Enter")
    assert "from 0.1 to 30 s" in carom.page.inner_text("#notice")
    assert tool.locator("[data-action=seconds]").input_value() == "5"


def test_a_turret_is_diagnosed_by_touch_on_a_phone(open_carom):
    carom = open_carom(viewport=PHONE, touch=True, scheme="dark")
    gun = {"kind": "turret", "name": "gun", "position": [0, 0], "target": "<b>t</b>"}
    runner = TARGET | {"velocity": [0, 100]}
    carom.load({"objects": [runner, gun | {"shot_speed": 80, "catch_radius": 0}], "frame": FRAME})
    tool = open_tool(carom)
    wait_for(tool, ".verdict", "too slow")
    # It must make up 150 in 5 s on a target that does 100.
    wait_for(tool, ".remedies li", "Least shot speed 130")
    assert carom.axe() == []
    carom.tap((30, -300))
    start = carom.item(TARGET["name"])["position"]
    assert start == pytest.approx([30, -300], abs=12)
    meeting = intercept((0, 0), 80, start, (0, 100))
    wait_for(tool, ".verdict", f"It hits after {meeting.time:.2f} s")
