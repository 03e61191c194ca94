"""Playing, stepping, scrubbing and resting."""

from pytest import approx

BALL = {"kind": "ball", "name": "ball", "position": [0, 0], "velocity": [2, 0], "radius": 1}
WALLS = [
    {"kind": "wall", "name": name, "start": [x, -5], "end": [x, 5]}
    for name, x in (("left", -5), ("right", 5))
]
COUNT_WAKING = """
window.wakings = 0;
for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
  const plain = window[name];
  window[name] = (call, ...rest) => plain((...args) => (wakings++, call(...args)), ...rest);
}"""


def press(carom, label):
    carom.page.get_by_label(label, exact=True).click()
    carom.frames()
    return carom.state()["time"]


def scrub(carom, part):
    box = carom.page.locator("#scrubber").bounding_box()
    y = box["y"] + box["height"] / 2
    carom.drag_pixels((box["x"] + box["width"] / 2, y), (box["x"] + box["width"] * part, y))
    return carom.state()


def test_stepping_jumping_and_scrubbing(carom):
    carom.load({"objects": [BALL, *WALLS]})
    assert press(carom, "Step forward") == approx(1 / 60)
    assert [press(carom, "Next event") for _ in range(2)] == approx([2, 6])
    assert carom.page.inner_text("#status") == "ball bounces off left at 6.000 s"
    assert press(carom, "Step back") == approx(6 - 1 / 60)
    assert press(carom, "Previous event") == approx(2)
    state = scrub(carom, 0.4)
    assert state["time"] == approx(4, abs=0.2)
    assert state["objects"]["ball"]["position"] == approx([8 - 2 * state["time"], 0])
    assert carom.page.inner_text("#clock") == f"{state['time']:.2f} s"
    carom.page.get_by_label("Playback speed").select_option("10")
    press(carom, "Play")
    carom.page.wait_for_function("parseFloat(document.getElementById('clock').textContent) > 20")
    assert carom.item("ball")["position"] == [0, 0]


def test_a_paddle_swung_during_play_is_replayed(carom):
    bat = {"kind": "paddle", "name": "bat", "position": [0, -3], "length": 4}
    resting = BALL | {"position": [1, 0], "velocity": [0, 0], "radius": 0.2}
    carom.load({"objects": [resting, bat], "frame": [[-10, -6], [10, 6]]})
    press(carom, "Play")
    carom.page.wait_for_function("parseFloat(document.getElementById('clock').textContent) > 0")
    carom.drag((0, -3), (0, 4), steps=1)
    carom.frames(6)
    press(carom, "Pause")
    played = carom.state()
    assert played["events"][0]["objects"] == ["ball", "bat"]
    assert played["objects"]["ball"]["position"][1] > 4
    assert scrub(carom, 0)["objects"]["bat"]["position"] == [0, -3]
    carom.seek(played["time"])
    assert carom.state() == played


def test_too_much_work_slows_playback_and_says_so(carom):
    tight = [
        wall | {"start": [x, -5], "end": [x, 5]}
        for wall, x in zip(WALLS, (-1.01, 1.01), strict=True)
    ]
    carom.load({"objects": [BALL | {"velocity": [10_000, 0]}, *tight]})
    carom.page.get_by_label("Play", exact=True).click()
    carom.page.get_by_text("slower than real time").wait_for()
    press(carom, "Pause")
    state = carom.state()
    assert len(state["events"]) == approx(state["time"] * 10_000 / 0.02, abs=1)


def test_a_paused_page_draws_nothing_and_runs_no_timer(open_carom):
    carom = open_carom("experiment=paddle", before=COUNT_WAKING)
    carom.drag((0, -2), (1, -1))
    carom.page.locator("#working math").first.wait_for()
    press(carom, "Play")
    press(carom, "Pause")
    # What the first screen left out is still arriving for a while.
    counts = [0]
    for _ in range(20):
        carom.page.wait_for_timeout(1500)
        counts.append(carom.page.evaluate("wakings"))
        if counts[-3:] == counts[-1:] * 3:
            break
    assert counts[-3] == counts[-1] > 0


def test_a_paused_drag_carries_a_ball_over_a_wall_without_a_bounce(carom):
    ball = {"kind": "ball", "name": "ball", "position": [-2, 0], "velocity": [2, 0], "radius": 0.5}
    wall = {"kind": "wall", "name": "wall", "start": [2.25, -4], "end": [2.25, 4]}
    carom.load({"objects": [ball, wall], "frame": [[-10, -6], [10, 6]]})
    carom.seek(1)
    carom.drag((0, 0), (2, 0), release=False)
    carom.hover((5, 0))
    carom.page.mouse.up()
    carom.seek(2)
    state = carom.state()
    assert state["objects"]["ball"] == {"position": [7, 0], "velocity": [2, 0]}
    assert state["events"] == []
