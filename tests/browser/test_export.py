"""The export tool writes in Pyodide what the command line writes, and hands it over."""

import json
import zipfile

from driver import PHONE, scene_of

from carom import experiments
from carom.export.project import export
from carom.scene.codec import decode


def open_tool(carom):
    button = '#top [data-action="tool"][data-value="export"]:visible'
    if not carom.page.locator(button).count():
        carom.page.click('[popovertarget="menu"]')
    carom.page.click(button)
    return shown(carom)


def shown(carom):
    carom.frames()
    carom.page.wait_for_selector('.tool-export [data-ready="true"]')
    return carom.page.text_content(".tool-export pre")


def test_choosing_reading_copying_and_downloading(open_carom):
    carom = open_carom("experiment=paddle", permissions=["clipboard-read", "clipboard-write"])
    page, scene = carom.page, experiments.load("paddle")
    assert open_tool(carom) == export(scene, "pygame").files["motion.py"]
    assert carom.axe() == []

    page.get_by_label("Engine").select_option("gdscript")
    scale = page.get_by_label("Pixels per unit")
    scale.fill("0")
    scale.press("Enter")
    assert "Pixels per unit must be" in page.text_content(".tool-export .problem")
    assert page.get_by_role("button", name="Download all").is_disabled()

    scale.fill("32,5")
    scale.press("Enter")
    shown(carom)
    expected = export(scene, "gdscript", 32.5).files
    page.get_by_role("button", name="level.gd").click()
    assert shown(carom) == expected["level.gd"]
    page.get_by_role("button", name="Copy", exact=True).click()
    page.locator("#notice").get_by_text("opied").wait_for()
    assert carom.wait_for("await navigator.clipboard.readText()") == expected["level.gd"]

    # Straight from typing to the button, with no pause for the code to be written.
    scale.fill("20")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download all").click()
    with zipfile.ZipFile(saving.value.path()) as archive:
        saved = {name.split("/", 1)[1]: archive.read(name).decode() for name in archive.namelist()}
    assert saving.value.suggested_filename.endswith("-gdscript.zip")
    assert saved == export(scene, "gdscript", 20).files

    page.get_by_label("Engine").select_option("unity")
    assert "using UnityEngine;" in shown(carom)
    assert scale.is_disabled()


def test_what_is_lost_is_told_as_text_on_a_phone(open_carom):
    carom = open_carom(viewport=PHONE, touch=True, scheme="dark")
    name = '<img src=x onerror="alert(1)">'
    scene = scene_of(
        {"kind": "target", "name": name, "position": [300, 0], "motion": "pointer"},
        {"kind": "pursuer", "name": "p", "position": [0, 0], "target": name, "max_speed": 400},
        {"kind": "swarm", "name": "gas", "count": 500, "speed": 9, "region": [[0, 0], [99, 99]]},
    )
    carom.load(scene)
    open_tool(carom)
    carom.page.get_by_role("button", name="level.py").tap()
    assert name in shown(carom)
    told = carom.page.locator(".tool-export .omissions li").all_text_contents()
    assert told == export(decode(json.dumps(scene)), "pygame").omissions
    assert len(told) == 2
    assert carom.page.get_by_label("Pixels per unit").input_value() == "1"
    assert not carom.page.locator(".tool-export img").count()
    assert carom.axe() == []
