"""Takes the README's screenshot: `.venv/bin/python docs/screenshot.py`."""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from carom.site.current import current_site

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from chromium import launch
from driver import Driver
from hosts import hosted

site = current_site()
with sync_playwright() as playwright, hosted(lambda: site) as server:
    page = launch(playwright).new_page(viewport={"width": 1360, "height": 820})
    carom = Driver(page, server.url).visit("experiment=intercept")
    carom.click(carom.item("roadrunner")["position"])
    page.locator("#working math").first.wait_for()
    page.mouse.move(0, 0)
    carom.frames()
    page.screenshot(path=Path(__file__).with_suffix(".png"))
