"""Challenges, solved and made with real input."""

from math import radians

import pytest
from driver import PHONE
from playwright.sync_api import expect
from solutions import TRIES

from carom import Vec2

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def choose(carom, slug):
    carom.page.get_by_role("button", name="Gallery").click()
    carom.page.locator(f'.tool-gallery [data-value="{slug}"]').click()
    expect(carom.page.locator(".tool-gallery")).to_have_count(0)
    carom.frames(3)


def handle(carom, name):
    """Where on screen the first handle of an object is."""
    box = carom.page.locator(f'#handles [name="{name}"]').first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def set_up(carom, attempt):
    """Drag what has a handle, and type the rest."""
    page = carom.page
    if isinstance(attempt, str):
        page.locator("[data-action=answer]").fill(attempt)
        return
    for name, fields in attempt.items():
        ((field, value),) = fields.items()
        item = carom.item(name)
        if field in ("components", "velocity"):
            tip = Vec2(*item.get("tail", item.get("position"))) + value
        elif field in ("angle_deg", "heading_deg"):
            tip = Vec2.from_angle(radians(value), 3) + item["position"]
        else:
            page.locator("[data-action=setting]").fill(str(value))
            continue
        carom.drag_pixels(handle(carom, name), carom.to_screen(tip), steps=2)


def verdict(carom):
    carom.page.locator(".bar-challenge form .primary").click()
    return carom.page.locator(".verdict")


def test_each_challenge_fails_a_wrong_try_passes_a_right_one_and_stays_solved(open_carom):
    carom = open_carom(viewport=(1100, 700), reduced_motion="reduce")
    page = carom.page
    choose(carom, next(iter(TRIES)))
    for slug, (wrong, words, right) in TRIES.items():
        expect(page).to_have_url(f"{carom.url}#experiment={slug}")
        expect(page.locator(".standing")).to_contain_text("Not solved yet")
        carom.frames(3)
        set_up(carom, wrong)
        expect(verdict(carom)).to_contain_text(words)
        set_up(carom, right)
        expect(verdict(carom), slug).to_contain_text("Solved!")
        if slug != list(TRIES)[-1]:
            page.get_by_role("button", name="Next challenge").click()

    carom.reload()
    expect(page.locator(".standing")).to_have_text("Solved in 2 tries.")
    page.get_by_role("button", name="Gallery").click()
    expect(page.locator(".tool-gallery .solved")).to_have_count(len(TRIES))


def test_a_shot_is_played_out_and_nothing_but_its_aim_can_be_changed(open_carom):
    carom = open_carom("experiment=challenge-bank", scheme="dark")
    page, given = carom.page, carom.scene()
    carom.drag((-5, 1), (5, 1))
    carom.press("Control+a", "Delete", "Control+d", "]", "Escape", "f")
    assert carom.scene() == given
    page.get_by_role("button", name="Clue").click()
    expect(page.locator(".verdict")).to_contain_text("equally high")

    set_up(carom, TRIES["challenge-bank"][2])
    expect(page.locator(".verdict")).to_be_empty()
    carom.press(" ")
    expect(page.locator(".verdict")).to_contain_text("after 1 bounce", timeout=60_000)
    assert carom.state()["objects"]["ball"]["position"][0] >= 4.2 - 1e-9
    assert carom.axe() == []
    page.get_by_role("button", name="Start again").click()
    assert (carom.scene(), carom.state()["time"]) == (given, 0)


def test_a_dot_product_lesson_is_made_presented_and_solved_by_touch_and_by_keys(open_carom):
    teacher = open_carom("experiment=dot", **CLIPBOARD)
    page = teacher.page
    page.get_by_role("button", name="Tools").click()
    page.get_by_role("button", name="Make a challenge").click()
    page.get_by_label("Task").fill("Where does the <b>shadow</b> of a fall on b?")
    expect(page.get_by_label("Answer")).to_have_value("shadow")
    page.get_by_label("Give or take").fill("0,3")
    assert teacher.axe() == []
    page.get_by_role("button", name="Set the challenge").click()
    expect(page.locator(".prompt")).to_have_text("Where does the <b>shadow</b> of a fall on b?")

    # The teacher tries it out, and the link is still to the unsolved challenge.
    teacher.frames(3)
    teacher.drag_pixels(handle(teacher, "guess"), teacher.to_screen((2, 0)))
    expect(verdict(teacher)).to_contain_text("Solved!")
    page.get_by_role("button", name="Copy the link").click()
    expect(page.locator("#notice")).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")

    page.get_by_role("button", name="Start again").click()
    page.get_by_role("button", name="Present", exact=True).click()
    expect(page.locator("#side")).to_be_hidden()
    assert page.locator(".prompt").evaluate("e => parseFloat(getComputedStyle(e).fontSize)") > 30
    teacher.frames(3)
    teacher.drag(teacher.item("guess")["components"], (4, 2))
    assert teacher.item("guess")["components"] == pytest.approx([4, 2], abs=0.05)
    assert teacher.axe() == []
    teacher.press("Escape")
    expect(page.locator("#side")).to_be_visible()

    pupil = open_carom(link, viewport=PHONE, touch=True)
    page = pupil.page
    expect(page.locator("#objects")).not_to_contain_text("(2.00, 0.00)")
    pupil.touch_drag(pupil.item("guess")["components"], (5, 2))
    page.get_by_role("button", name="Check", exact=True).tap()
    expect(page.locator(".verdict")).to_contain_text("Not yet")
    pupil.touch_drag(pupil.item("guess")["components"], (2, 0))
    page.get_by_role("button", name="Check", exact=True).tap()
    expect(page.locator(".verdict")).to_contain_text("Solved!")
    assert pupil.axe() == []

    pupil.visit(link)
    for _ in range(12):
        pupil.press("Tab")
        if page.evaluate("document.activeElement.name") == "guess":
            break
    for axis, wanted, keys in ((0, 2, ("Left", "Right")), (1, 0, ("Down", "Up"))):
        for _ in range(20):
            if abs(gap := wanted - pupil.item("guess")["components"][axis]) < 0.2:
                break
            pupil.press(f"{'Shift+' * (abs(gap) > 1.5)}Arrow{keys[gap > 0]}")
    pupil.press("Enter")
    expect(page.locator(".verdict")).to_contain_text("Solved!")
