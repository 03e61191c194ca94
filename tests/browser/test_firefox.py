"""The main flows in Firefox, on the built site under a subpath of `python -m http.server`."""

import pytest
from firefox import firefox
from hosts import plain_host

from carom.site import folder

VECTOR = {"kind": "vector", "name": "a", "components": [3, 1]}
FLOOR = {"kind": "wall", "name": "floor", "start": [-10, 0], "end": [10, 0]}
BALL = {"kind": "ball", "name": "ball", "position": [0, 4.1], "velocity": [1, -4]}
SWARM = {"kind": "swarm", "name": "gas", "count": 200, "speed": 1, "region": [[0, 1], [4, 4]]}


def edits(tab):
    tab.load({"objects": [VECTOR, {**VECTOR, "name": "b", "components": [-3, 3]}]})
    blank = set(tab.pixels((1, 1.5)))
    tab.drag((3, 1), (2, 3))
    assert tab.item("a")["components"] == pytest.approx([2, 3], abs=0.05)
    assert set(tab.pixels((1, 1.5))) - blank
    tab.press("Control+z")
    assert tab.item("a")["components"] == [3, 1]
    tab.press("Control+Shift+z")
    assert tab.item("a")["components"] == pytest.approx([2, 3], abs=0.05)


def keeps_and_shares(tab, url):
    scene, link = tab.scene(), tab.link()
    assert tab.reload().scene() == scene
    tab.visit(f"{url}#experiment=paddle")
    assert tab.scene() != scene
    assert tab.visit(link).scene() == scene


def plays(tab):
    tab.load({"objects": [FLOOR, BALL]})
    tab.click_on("#play")
    tab.wait_for("JSON.parse(await carom.state()).events.length")
    tab.seek(2)
    state = tab.state()
    assert state["objects"]["ball"]["position"] == pytest.approx([2, 4.1])
    assert state["events"][0]["time"] == pytest.approx(1)


def catches(tab, url):
    objects = tab.visit(f"{url}#experiment=intercept").scene()["objects"]
    tab.click(next(item["position"] for item in objects if item["kind"] == "pursuer"))
    tab.wait_for("document.querySelector('#working math')?.getBoundingClientRect().width")
    tab.seek(30)
    assert "catch" in {event["kind"] for event in tab.state()["events"]}


def works_offline(tab, url):
    tab.visit(url).load({"objects": [FLOOR, SWARM]})
    tab.seek(1)
    speeds = [x * x + y * y for x, y in tab.state()["objects"]["gas"]["velocities"]]
    assert speeds == pytest.approx([1] * 200)
    for selector in ('[popovertarget="menu"]', '#menu [data-value="code"]', '[data-action="run"]'):
        tab.click_on(selector)
    tab.wait_for("document.querySelector('.tool-code').textContent.includes('Classic mistake')")


def test_main_flows(program, site, tmp_path):
    folder.write(site, tmp_path / "www" / "carom")
    (tmp_path / "profile").mkdir()
    with firefox(program("firefox-esr", "firefox"), tmp_path / "profile") as tab:
        with plain_host(tmp_path / "www") as host:
            url = f"{host}carom/"
            tab.visit(url)
            edits(tab)
            keeps_and_shares(tab, url)
            plays(tab)
            catches(tab, url)
            tab.wait_for("navigator.serviceWorker.controller?.state === 'activated'")
        works_offline(tab, url)
        assert tab.problems == []
