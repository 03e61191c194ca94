"""Building and editing a scene with a mouse."""

from math import sqrt

import pytest
from playwright.sync_api import Error
from pytest import approx

FRAME = [[-10, -6], [10, 6]]
A = {"kind": "vector", "name": "a", "components": [3, 4]}
B = {"kind": "vector", "name": "b", "tail": [-6, -2], "components": [2, 0]}


def drop(carom, title, world):
    box = (
        carom.page.locator("#palette").get_by_role("button", name=title, exact=True).bounding_box()
    )
    carom.drag_pixels((box["x"] + 20, box["y"] + 10), carom.to_screen(world))


def type_in(carom, label, text):
    box = carom.page.locator("#inspector").get_by_label(label, exact=True)
    box.click()
    carom.press("Control+a")
    box.press_sequentially(text)
    carom.press("Enter")


def names(carom):
    return [item["name"] for item in carom.scene()["objects"]]


def test_a_bank_shot_and_a_chase_from_an_empty_canvas(open_carom):
    carom = open_carom("new")
    drop(carom, "Wall", (0, -4))
    drop(carom, "Goal zone", (6, 2))
    drop(carom, "Ball", (-6, 2))
    carom.drag((-4, 3), (-4, 0))
    drop(carom, "Pursuer", (-8, 6))
    drop(carom, "Target", (0, 4))
    assert names(carom) == ["wall", "zone", "ball", "pursuer", "target"]
    friend = carom.new_tab(carom.link())
    friend.seek(8)
    events = [(event["kind"], *event["objects"]) for event in friend.state()["events"]]
    assert events.index(("bounce", "ball", "wall")) < events.index(("enter", "ball", "zone"))
    assert "catch" in [event[0] for event in events]
    carom.page.bring_to_front()
    for _ in range(6):
        carom.page.get_by_label("Undo").click()
    assert names(carom) == []


def test_every_entry_of_the_palette_lands_where_it_is_dropped_or_clicked(open_carom):
    carom = open_carom("new")
    titles = carom.page.locator("#palette button").all_inner_texts()
    for title in titles:
        count = len(names(carom))
        drop(carom, title, (2, 2))
        carom.page.locator("#objects [role=option]").nth(count).wait_for(state="attached")
        assert len(names(carom)) == count + (4 if title == "Box" else 1)
    assert carom.item("point")["position"] == [2, 2]
    carom.page.locator("#palette").get_by_text("Ruler").click()
    assert names(carom)[-1] == "ruler2"
    carom.seek(0.5)
    assert carom.state()["time"] == 0.5


def test_the_inspector_takes_values_as_people_type_them(carom):
    carom.load({"objects": [A, B], "frame": FRAME})
    carom.click((1.5, 2))
    type_in(carom, "Components x", "1,5")
    type_in(carom, "Components y", "−2")
    assert carom.item("a")["components"] == [1.5, -2]
    carom.page.get_by_label("Polar").click()
    type_in(carom, "Components θ", "pi/4")
    assert carom.item("a")["components"] == approx([2.5 / sqrt(2)] * 2)
    carom.page.get_by_label("Radians").click()
    type_in(carom, "Components θ", "90°")
    assert carom.item("a")["components"] == approx([0, 2.5])
    for text, cause in (("1,500", "1.500 or 1500"), ("2e6", "components"), ("<b>", "not a number")):
        type_in(carom, "Components r", text)
        assert cause in carom.page.inner_text("#inspector-problem")
    assert carom.item("a")["components"] == approx([0, 2.5])

    drop(carom, "Derived", (4, 0))
    for text, shown in (("c + a", "depends on itself"), ("a + q", "q"), ("a + 2b", "(4.00, 2.50)")):
        type_in(carom, "Expression", text)
        assert shown in carom.page.inner_text('#objects [data-value="c"] .value')
    carom.click((-5, -2))
    type_in(carom, "Name of the vector", "<i>wind</i>")
    assert carom.page.inner_text('#objects [aria-selected="true"] b') == "<i>wind</i>"
    carom.page.get_by_label("Delete").click()
    assert carom.state()["objects"]["c"]["value"] == approx([4, 2.5])


def test_selecting_moving_turning_copying_locking_and_hiding(open_carom):
    carom = open_carom(permissions=["clipboard-read", "clipboard-write"])
    carom.load({"objects": [A, B], "frame": FRAME})
    carom.page.keyboard.down("Shift")
    carom.drag((-8, -4), (5, 5))
    carom.page.keyboard.up("Shift")
    carom.drag((-5, -2), (-3, -2))
    assert (carom.item("a")["tail"], carom.item("b")["tail"]) == ([2, 0], [-4, -2])
    for key, to, turned in (("turn", (-5, 1), [0, 2]), ("size", (10, 8), None)):
        box = carom.page.locator(f'#handles [data-value="{key}"]').bounding_box()
        carom.drag_pixels((box["x"] + 22, box["y"] + 22), carom.to_screen(to))
        x, y = carom.item("b")["components"]
        assert [x, y] == approx(turned, abs=1e-9) if turned else (x > 2.5 and y == 0)
        carom.press("Control+z")
    carom.press("Control+c", "Control+v", "Control+d")
    assert names(carom) == ["a", "b", "a2", "b2", "a3", "b3"]
    carom.press("Control+x", "Control+z", "Control+z", "Control+z", "Control+Shift+z")
    assert names(carom) == ["a", "b", "a2", "b2"]
    carom.press("Control+z")

    carom.click((3.5, 2))
    shown = carom.pixels((3.5, 2))
    carom.page.get_by_label("Hide").click()
    assert carom.pixels((3.5, 2)) != shown
    carom.page.get_by_label("Hide").click()
    carom.page.get_by_label("Lock").click()
    before = carom.to_screen((0, 0))
    carom.drag((5, 4), (7, 4))
    assert carom.item("a")["components"] == [3, 4]
    assert carom.to_screen((0, 0))[0] > before[0]


def test_snapping_panning_and_zooming(carom):
    carom.load({"objects": [A], "frame": FRAME})
    carom.drag((3, 4), (5.05, 2.05))
    assert carom.item("a")["components"] == [5, 2]
    carom.page.keyboard.down("Alt")
    carom.drag((5, 2), (6.1, 2.1))
    carom.page.keyboard.up("Alt")
    assert carom.item("a")["components"] == approx([6.1, 2.1], abs=0.025)

    spot, unit = carom.to_screen((-4, 2)), carom.to_screen((1, 0))[0] - carom.to_screen((0, 0))[0]
    carom.page.mouse.move(*spot)
    carom.page.mouse.wheel(0, -200)
    carom.frames(3)
    assert carom.to_screen((-4, 2)) == approx(spot, abs=1)
    assert carom.to_screen((1, 0))[0] - carom.to_screen((0, 0))[0] > 1.3 * unit
    carom.drag_pixels(spot, (spot[0] + 50, spot[1] + 30))
    assert carom.to_screen((-4, 2)) == approx((spot[0] + 50, spot[1] + 30), abs=1)
    carom.page.get_by_label("Fit the scene").click()
    assert carom.to_screen((-4, 2)) == approx(spot)


def test_a_refused_script_call_keeps_the_scene(carom):
    before = carom.scene()
    with pytest.raises(Error, match=r'"a".*components'):
        carom.load({"objects": [A | {"components": [1, 2e6]}]})
    with pytest.raises(Error, match="number of seconds"):
        carom.seek(-1)
    assert carom.scene() == before
