"""What version 1 wrote must always open, and mean the same. Never rewrite these fixtures."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from carom.keeping.address import Address
from carom.keeping.link import unpack
from carom.keeping.shelf import Shelf
from carom.scene.codec import decode, encode
from carom.sim.report import report

FROZEN = Path(__file__).parents[1] / "fixtures/v1"
NAMES = ["every-kind", "game", "challenge"]
LINKS = json.loads((FROZEN / "links.json").read_bytes())
VIEW = ((-12, -7), (12, 7))


def assert_holds(now, then):
    """Later versions may add fields, but not lose or change one."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def assert_is(scene, name):
    saved = json.loads((FROZEN / f"saved/{name}.carom.json").read_bytes())
    assert_holds(json.loads(encode(scene)), saved | {"version": scene.version})


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("folder", [".", "saved"], ids=["with defaults", "as saved"])
def test_files(folder, name):
    assert_is(decode((FROZEN / folder / f"{name}.carom.json").read_bytes()), name)


@pytest.mark.parametrize("name", NAMES)
def test_links(name):
    snapshot = unpack(Address.read(LINKS[name]).scene)
    assert_is(snapshot.scene, name)
    assert (snapshot.view, snapshot.time) == (VIEW, 0)


def test_a_link_with_recorded_input():
    snapshot = unpack(Address.read(LINKS["played"]).scene)
    timeline = snapshot.timeline()
    assert "spot" in timeline.state().objects
    timeline.seek(snapshot.time)
    state = json.loads(report(timeline))
    assert "spot" not in state["objects"]
    assert state["objects"]["ball"] == {"position": [1, 0], "velocity": [2, 0]}
    bounce = {"time": pytest.approx(1), "kind": "bounce", "objects": ["ball", "floor"]}
    assert bounce in state["events"]


def test_autosaves():
    kept = json.loads((FROZEN / "local-storage.json").read_bytes())
    store = SimpleNamespace(get=kept.get, names=kept.keys)
    for entry, name in zip(Shelf(store, store).entries(), NAMES, strict=True):
        assert_is(entry.snapshot().scene, name)
        assert entry.snapshot().view == VIEW
