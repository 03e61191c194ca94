"""Jobs that a game programmer comes with, done from an empty canvas in the game's own pixels."""

import sys
import zipfile
from math import radians

import engines
import pytest
from driver import PATIENCE_MS, PHONE

#: Plays the exported demo for a second and a half, then reads the level that it played.
PLAY_DEMO = """
import pygame, demo, level
arena = level.Arena()
level.Arena = lambda: arena
flip, frames = pygame.display.flip, iter(range(90, -1, -1))
pygame.display.flip = lambda: flip() if next(frames) else pygame.event.post(
    pygame.event.Event(pygame.QUIT))
demo.main()
print(arena.pursuers[0].position.distance_to(arena.targets[0].position))
"""


def start_afresh(carom):
    carom.page.get_by_role("button", name="Scenes", exact=True).click()
    carom.page.get_by_role("button", name="New scene").click()
    carom.page.get_by_text("Add an object from the palette").wait_for()


def add(carom, title, values):
    carom.page.locator("#palette").get_by_role("button", name=title, exact=True).click()
    for label, value in values.items():
        carom.page.get_by_role("textbox", name=label, exact=True).click()
        carom.page.keyboard.press("Control+a")
        carom.page.keyboard.type(str(value))
        carom.press("Enter")


def ask(carom, question):
    carom.page.get_by_role("button", name="Tools").click()
    carom.page.locator("#menu").get_by_role("button", name=question).click()


def read(carom, text):
    carom.page.locator("#tools").get_by_text(text).wait_for(timeout=PATIENCE_MS)


def in_view(carom, *points):
    box = carom.page.locator("#canvas").bounding_box()
    return all(
        0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]
        for x, y in map(carom.to_screen, points)
    )


def test_an_orbiting_missile_is_tuned_and_its_pygame_code_hits(carom, tmp_path):
    engines.require_engine("pygame")
    page, radius = carom.page, 400 / radians(120)
    start_afresh(carom)
    add(carom, "Pursuer", {"Max speed": 400, "Max turn": 120, "Catch radius": 12})
    add(carom, "Target", {"Position x": 0, "Position y": 150, "Velocity x": 0, "Velocity y": 0})
    assert in_view(carom, (-radius, 0), (radius, 2 * radius))

    ask(carom, "Why does my missile miss?")
    page.get_by_role("button", name="Try plain homing").click(timeout=PATIENCE_MS)
    read(carom, f"its tightest turn has a radius of {radius:.0f}")
    # The circle of radius r that passes 12 from the target has 150 - r = r - 12: r = 81, or 283°/s.
    page.get_by_role("button", name="least turn rate 283°/s").click(timeout=PATIENCE_MS)
    read(carom, "It hits after")

    page.locator("#tools").get_by_role("button", name="Export code").click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download all").click()
    with zipfile.ZipFile(saving.value.path()) as archive:
        archive.extractall(tmp_path)
    (folder,) = tmp_path.iterdir()
    replayed = engines.replay("pygame", folder)
    assert replayed.returncode == 0, replayed.stdout
    played = engines.run([sys.executable, "-c", PLAY_DEMO], folder)
    assert played.returncode == 0, played.stdout
    assert float(played.stdout.split()[-1]) == pytest.approx(12, abs=0.01)


def test_a_ball_that_goes_through_a_spinning_paddle_is_explained(carom):
    start_afresh(carom)
    ball = {"Radius": 4, "Velocity x": 1500, "Velocity y": 0, "Position x": -215, "Position y": 30}
    add(carom, "Ball", ball)
    add(carom, "Paddle", {"Length": 120, "Thickness": 8, "Spin": 720})
    assert in_view(carom, (-215, 30), (60, 60), (-60, -60))
    assert carom.to_screen((4, 0))[0] - carom.to_screen((-4, 0))[0] > 8

    ask(carom, "Why does my ball go through?")
    read(carom, "Tunnelling at frame 9")
    read(carom, f"moves {1500 // 60} px a frame across a band {2 * 4 + 8} px wide")
    carom.page.get_by_role("button", name="Show frame 9").click()
    carom.wait_for("JSON.parse(await carom.state()).time > 0")
    assert carom.state()["time"] == pytest.approx(9 / 60)
    carom.page.get_by_role("button", name="Try 3 substeps").click()
    carom.page.locator(".diagnosis .right").wait_for(timeout=PATIENCE_MS)


def test_on_a_phone_the_tool_and_the_working_are_a_tap_away(open_carom):
    carom = open_carom("experiment=missile", viewport=PHONE, touch=True)
    page = carom.page
    assert page.get_attribute("#details", "data-news") == "false"
    carom.tap((0, 150))
    assert page.get_attribute("#details", "data-news") == "true"
    page.locator("#presets").get_by_role("button", name="Why does my missile miss?").tap()
    read(carom, "inside its turning circle")


def test_a_low_window_fits_the_scene_below_its_presets(open_carom):
    carom = open_carom("experiment=particles", viewport=(1280, 560))
    chips = carom.page.locator("#presets").bounding_box()
    assert carom.to_screen((0, 6))[1] > chips["y"] + chips["height"]
    assert in_view(carom, (-10, -6), (10, 6))
