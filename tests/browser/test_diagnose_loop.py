"""Why does my ball go through the paddle? As a user would find out."""

import pytest
from driver import PHONE
from playwright.sync_api import expect

RED = (0xC2, 0x2F, 0x1C)


def open_tool(carom, press="click"):
    getattr(carom.page.locator('[popovertarget="menu"]'), press)()
    getattr(carom.page.locator('#menu [data-value="tunnelling"]'), press)()
    return carom.page.locator(".tool-tunnelling")


def test_a_pixel_sized_ball_that_goes_through_is_explained_and_mended(carom):
    tool = open_tool(carom)
    tool.get_by_role("button", name="Open the example").click()
    verdict = tool.get_by_role("status")
    expect(verdict).to_contain_text("Tunnelling at frame 9")
    expect(verdict).to_contain_text("The ball moves 25 px a frame across a band 16 px wide")
    assert carom.axe() == []

    tool.get_by_role("button", name="Show frame 9").click()
    assert carom.state()["time"] == pytest.approx(9 / 60)
    assert carom.state()["objects"]["ball"]["velocity"][0] < 0
    # The loop's ball is at -215 + 9 * 25, inside a red ring.
    assert RED in carom.pixels((10, 30), radius=30)
    tool.get_by_role("button", name="Previous frame").click()
    expect(tool).to_contain_text("at frame 8")

    expect(tool).to_contain_text("Fewest that mend this shot: 2 substeps")
    expect(tool).to_contain_text("any timing and angle takes 3 substeps")
    tool.get_by_role("button", name="Try 2 substeps").click()
    expect(verdict).to_contain_text("Nothing goes wrong")
    assert RED not in carom.pixels((10, 30), radius=30)

    tool.get_by_label("Game loop").select_option("sweep")
    expect(verdict).to_contain_text("Missed moving surface")
    expect(verdict).to_contain_text("turns 12° a frame")

    tool.get_by_label("Game loop").select_option("overlap")
    rate = tool.get_by_label("Tick rate")
    rate.fill("0")
    rate.press("Enter")
    expect(carom.page.get_by_role("alert")).to_contain_text("must be from 1 to 1,000")
    expect(rate).to_have_value("60")
    rate.fill("64")  # frame 9 now falls at x = -4, inside the band
    rate.press("Enter")
    expect(verdict).to_contain_text("only by luck")

    rate.fill("60")
    rate.press("Enter")
    carom.seek(0)
    carom.page.get_by_role("button", name="Fit").click()
    carom.drag((-215, 30), (-215, 100))
    expect(verdict).to_contain_text("Nothing to hit")


def test_sticking_is_told_apart_and_mended_on_a_phone(open_carom):
    carom = open_carom(viewport=PHONE, touch=True, scheme="dark")
    ball = {"kind": "ball", "position": [0.9, 0], "velocity": [60, 0], "radius": 1}
    wall = {"kind": "wall", "name": "<b>", "start": [5, -9], "end": [5, 9], "restitution": 0.5}
    carom.load({"objects": [ball | {"name": "ball"}, wall]})
    tool = open_tool(carom, "tap")
    verdict = tool.get_by_role("status")
    expect(verdict).to_contain_text("Sticking at frame 5")
    expect(verdict).to_contain_text("leaving “<b>”")
    assert carom.axe() == []
    tool.get_by_label("Bounce only when approaching").tap()
    expect(verdict).not_to_contain_text("Sticking")


def test_the_classic_mistakes_follow_a_drag(open_carom):
    carom = open_carom("experiment=mistakes")
    wrong = carom.page.get_by_role("option", name="wrong derived")
    carom.page.get_by_role("button", name="Normal not of length 1").click()
    expect(wrong).to_contain_text("(3.00, 28.00)")
    carom.drag((0, -1), (0, -2))
    expect(wrong).to_contain_text("(3.00, 4.00)")
