"""Fixtures that open the built site, under a subpath, in headless Chromium."""

import pytest
from chromium import launch
from driver import DESKTOP, Driver
from hosts import hosted
from playwright.sync_api import sync_playwright

from carom.site.current import current_site


@pytest.fixture(scope="session")
def site():
    """The built site: contents by path."""
    return current_site()


@pytest.fixture(scope="session")
def site_url(site):
    with hosted(lambda: site) as server:
        yield server.url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def open_carom(browser, site_url):
    """Opens the page in a new profile, and fails the test if the page reports a problem.

    `before` is JavaScript to run ahead of the page's own. With `visit=False` the tab is left
    blank. Other keywords go to Playwright's `new_context`.
    """
    drivers = []

    def open_page(
        fragment="",
        *,
        viewport=DESKTOP,
        touch=False,
        scheme="light",
        before=None,
        url=site_url,
        visit=True,
        **options,
    ):
        context = browser.new_context(
            viewport={"width": viewport[0], "height": viewport[1]},
            has_touch=touch,
            is_mobile=touch,
            color_scheme=scheme,
            **{"service_workers": "block", **options},
        )
        if before:
            context.add_init_script(before)
        drivers.append(Driver(context.new_page(), url))
        return drivers[-1].visit(fragment) if visit else drivers[-1]

    yield open_page
    problems = [problem for driver in drivers for problem in driver.problems]
    for driver in drivers:
        driver.page.context.close()
    assert not problems, "\n".join(problems)


@pytest.fixture
def carom(open_carom):
    """The page as a first visit on a desktop finds it."""
    return open_carom()
