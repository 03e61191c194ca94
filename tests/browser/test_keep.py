"""Autosave, files and the address, by real input."""

import json
from pathlib import Path

import pytest
from driver import PHONE, Driver, scene_of
from playwright.sync_api import Error, expect

from carom import experiments

FROZEN = Path(__file__).parents[1] / "fixtures/v1"
DOT = experiments.load("dot").title
FRAME = [[-10, -6], [10, 6]]
FILL_THE_STORE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`filler ${n++}`, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
BLOCK_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, {
  get() { throw new DOMException("Access is denied for this document.", "SecurityError"); },
});"""


def arrow(title):
    return scene_of({"kind": "vector", "name": "a", "components": [3, 2]}, title=title, frame=FRAME)


def tip(tab):
    vector = next(item for item in tab.scene()["objects"] if item["kind"] == "vector")
    return [a + b for a, b in zip(vector["tail"], vector["components"], strict=True)]


def pull(tab, to):
    tab.page.bring_to_front()
    tab.drag(tip(tab), to)
    assert tip(tab) == pytest.approx(to)


def go(tab, fragment, title):
    tab.page.evaluate("(fragment) => { location.hash = fragment; }", fragment)
    expect(tab.page.locator("#title")).to_contain_text(title)


def recent(tab):
    tab.page.get_by_role("button", name="Scenes", exact=True).click()
    expect(tab.page.get_by_role("dialog")).to_be_visible()
    return tab.page.locator(".tool-files .scene span")


def alert(tab):
    return tab.page.locator("#notice [role=alert]")


def drop(tab, path):
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        tab.devtools.send(
            "Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 400, "data": data}
        )


def test_edits_to_an_experiment_survive_reload_other_scenes_and_a_crash(open_carom):
    tab = open_carom()
    pristine = tab.scene()
    tab.page.get_by_role("button", name="Gallery").click()
    tab.page.get_by_role("dialog").get_by_role("button", name=DOT).first.click()
    expect(tab.page).to_have_url(tab.url + "#experiment=dot")
    tab.page.go_back()
    expect(tab.page.locator("#title")).to_have_text(pristine["title"])
    tab.page.evaluate("location.hash = 'experiment=vectors'")
    tab.frames()
    assert tab.page.evaluate("localStorage.length") == 0
    pull(tab, (2, -2))
    edited, place = tab.scene(), tab.to_screen((1, 1))
    assert "#" not in tab.page.url
    assert tab.reload().scene() == edited
    assert tab.to_screen((1, 1)) == pytest.approx(place)

    go(tab, "experiment=dot", DOT)
    tab.page.go_back()
    expect(tab.page.locator("#title")).to_have_text(edited["title"])
    assert tab.scene() == edited

    go(tab, "experiment=dot", DOT)
    go(tab, "experiment=vectors", pristine["title"])
    assert tab.scene() == pristine
    expect(recent(tab)).to_have_text([edited["title"]])
    tab.page.locator(".tool-files .scene").click()
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    assert tab.scene() == edited

    pull(tab, (3, -1))
    last = tab.scene()
    with tab.page.expect_event("crash"), pytest.raises(Error):
        tab.page.goto("chrome://crash")
    after = tab.new_tab()
    assert after.scene() == last
    expect(recent(after)).to_have_count(1)


def test_a_duplicated_tab_and_the_first_both_keep_their_work(carom):
    carom.load(arrow("Twins"))
    pull(carom, (4, 1))
    # As with the browser's "Duplicate", the new tab starts with a copy of the session's store.
    with carom.page.expect_popup() as popup:
        carom.page.evaluate("void open(location.href)")
    twin = Driver(popup.value, carom.url).wait_until_ready()
    assert tip(twin) == [4, 1]
    pull(twin, (-2, 3))
    carom.page.bring_to_front()
    expect(recent(carom)).to_have_text(["Twins", "Twins"])
    carom.press("Escape")
    pull(carom, (5, -1))
    assert tip(twin.reload()) == [-2, 3]
    assert tip(carom.reload()) == [5, -1]
    expect(recent(carom)).to_have_count(2)
    assert twin.problems == []


def test_files_are_saved_picked_and_dropped_and_bad_ones_change_nothing(carom, tmp_path):
    page = carom.page
    # Playwright starts to catch file choosers when one is first listened for, and does not wait
    # until it can: a key pressed straight afterwards may open the chooser unseen.
    page.on("filechooser", lambda _: None)
    carom.load(arrow("Bank <b>shot</b>"))
    pull(carom, (4, 1))
    mine = carom.scene()
    with page.expect_download() as saving:
        carom.press("Control+s")
    assert saving.value.suggested_filename == "bank-b-shot-b.carom.json"
    assert json.loads(saving.value.path().read_bytes()) == mine

    good = json.dumps(arrow("Other")).encode()
    for content, cause in [
        (good[:-5], "truncated"),
        (good.replace(b'"version": 1', b'"version": 2'), "newer"),
        (good.replace(b"components", b"component"), 'Object "a": unknown field "component"'),
        (good + b" " * 5_000_000, "too large"),
        (b'{"a": ' + b"[" * 1_000_000, "nested"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (b"", "empty"),
    ]:
        (tmp_path / "bad.carom.json").write_bytes(content)
        drop(carom, tmp_path / "bad.carom.json")
        expect(alert(carom)).to_contain_text(cause)
        expect(alert(carom)).to_contain_text("bad.carom.json")
        assert carom.scene() == mine

    (tmp_path / "other.carom.json").write_bytes(b"\xef\xbb\xbf" + good)
    drop(carom, tmp_path / "other.carom.json")
    expect(page.locator("#title")).to_have_text("Other")
    expect(alert(carom)).to_be_hidden()

    expect(recent(carom)).to_have_text(["Other", "Bank <b>shot</b>"])
    expect(page.locator(".tool-files .picture svg")).to_have_count(2)
    assert carom.axe() == []
    page.get_by_role("button", name="Delete Other").focus()
    carom.press("Enter")
    assert page.evaluate("localStorage.length") == 1
    carom.press("Enter")
    assert page.evaluate("localStorage.length") == 2
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save Other to a file").click()
    assert json.loads(saving.value.path().read_bytes())["title"] == "Other"

    page.get_by_role("button", name="New scene").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert carom.scene()["objects"] == []
    with page.expect_file_chooser() as choosing:
        carom.press("Control+o")
    choosing.value.set_files(FROZEN / "every-kind.carom.json")
    expect(page.locator("#title")).to_contain_text("Every kind")
    assert len(carom.state()["objects"]["gas"]["positions"]) == 5


def test_an_autosave_that_cannot_be_read_is_told_and_left(carom):
    key = "carom:scene:damaged"
    carom.page.evaluate("(key) => localStorage.setItem(key, '{')", key)
    carom.reload()
    expect(alert(carom)).to_contain_text("damaged")
    pull(carom, (2, -2))
    assert carom.page.evaluate("(key) => localStorage.getItem(key)", key) == "{"


def test_a_full_store_is_reported_and_nothing_is_evicted(carom):
    page = carom.page
    carom.load(arrow("Old scene, which takes up room"))
    page.evaluate(FILL_THE_STORE)
    stored = page.evaluate("Object.keys(localStorage).sort()")
    carom.load(arrow("New"))
    pull(carom, (4, 1))
    expect(alert(carom)).to_contain_text("storage is full")
    assert page.evaluate("Object.keys(localStorage).sort()") == stored

    expect(recent(carom)).to_have_count(2)
    expect(page.locator(".tool-files li").first).to_contain_text("not stored")
    page.get_by_role("button", name="Delete Old scene").click()
    expect(page.locator(".tool-files")).not_to_contain_text("not stored")
    assert tip(carom.new_tab()) == [4, 1]


def test_with_storage_blocked_work_is_held_in_memory_and_leaving_asks_first(open_carom):
    tab = open_carom(before=BLOCK_STORAGE, viewport=PHONE, touch=True, scheme="dark")
    page = tab.page
    expect(alert(tab)).to_be_hidden()
    tab.touch_drag(tip(tab), (2, -2))
    edited = tab.scene()
    expect(alert(tab)).to_contain_text("blocked")
    go(tab, "experiment=dot", DOT)

    page.get_by_role("button", name="Not saved").tap()
    expect(page.locator(".tool-files li")).to_contain_text("not stored")
    assert tab.axe() == []
    page.locator(".tool-files .scene").tap()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert tab.scene() == edited
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()
