"""Pong, played with keys, mouse and fingers."""

import pytest
from driver import PHONE
from playwright.sync_api import expect

SLOW = {"timeout": 90_000}


def until(carom, condition):
    """Wait for a JavaScript condition on the running `objects` and `events`."""
    carom.page.evaluate(
        f"""async () => {{
            for (const end = performance.now() + 60000; performance.now() < end; ) {{
                const {{objects, events, time}} = JSON.parse(await carom.state());
                if ({condition}) return;
                await new Promise((resolve) => setTimeout(resolve, 50));
            }}
            throw new Error(await carom.state());
        }}"""
    )


def test_a_match_against_the_computer_can_be_paused_inspected_rewound_and_lost(open_carom):
    carom = open_carom("experiment=pong", viewport=(1100, 700))
    page, score = carom.page, carom.page.locator(".score")
    page.get_by_label("Difficulty").select_option("hard")
    page.get_by_label("Winning score").select_option("3")
    given = carom.scene()
    page.get_by_role("button", name="Serve").click()
    carom.hover((-5, -3))
    until(carom, "objects.blue.position[1] < -2.9")
    page.keyboard.down("w")
    page.keyboard.down("ArrowLeft")
    until(carom, "objects.blue.position[1] > 5 && objects.blue.angle_deg > 119.9")
    until(carom, "events.some((event) => event.objects[1] == 'orange')")
    carom.press(" ")
    page.keyboard.up("w")
    page.keyboard.up("ArrowLeft")
    paused = carom.state()

    page.get_by_role("button", name="Last bounce").click()
    expect(page.locator("#working math").first).to_be_visible()
    bounces = [event for event in paused["events"] if event["kind"] == "bounce"]
    assert carom.state()["time"] == pytest.approx(bounces[-1]["time"])
    assert carom.axe() == []
    page.get_by_label("Playback speed").select_option("10")
    page.get_by_role("button", name="Resume").click()
    expect(page.locator(".bar-pong")).to_contain_text("Computer wins.", **SLOW)
    expect(score).to_contain_text("Computer 3")

    carom.seek(paused["time"])
    assert carom.state()["objects"]["ball"]["position"] == paused["objects"]["ball"]["position"]
    carom.seek(0.5)
    expect(score).to_have_text("You 0, Computer 0")
    assert carom.scene() == given
    page.get_by_role("button", name="Play on from here").click()
    expect(page.locator(".bar-pong")).to_contain_text("Computer wins.", **SLOW)
    page.get_by_label("Playback speed").select_option("0.1")
    page.get_by_role("button", name="Play again").click()
    expect(score).to_have_text("You 0, Computer 0")


def test_two_thumbs_slide_and_tilt_a_paddle_each(open_carom):
    carom = open_carom("experiment=pong", viewport=PHONE, touch=True)
    carom.page.get_by_label("Players").select_option("2")
    carom.page.get_by_role("button", name="Serve").tap()
    (lx, ly), (rx, ry) = carom.to_screen((-6, 4)), carom.to_screen((6, -2))
    carom.touch("touchStart", (lx, ly), (rx, ry))
    carom.touch("touchMove", (lx + 30, ly), (rx - 60, ry))
    until(carom, "objects.blue.angle_deg < 75.1 && objects.orange.angle_deg > 119.9")
    carom.touch("touchEnd")
    until(carom, "objects.blue.angle_deg == 90 && objects.orange.angle_deg == 90")
    objects = carom.state()["objects"]
    assert objects["blue"]["position"] == pytest.approx([-10.5, 4], abs=0.1)
    assert objects["orange"]["position"] == pytest.approx([10.5, -2], abs=0.1)
