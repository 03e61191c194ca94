from playwright.sync_api import expect

from carom import experiments


def test_the_gallery_pictures_every_experiment_and_opens_one_by_keyboard(carom):
    page, slugs = carom.page, experiments.slugs()
    carom.press("g")
    expect(page.locator(".tool-gallery .thumbnail svg")).to_have_count(len(slugs), timeout=60_000)
    cards = page.locator(".tool-gallery .cards button")
    assert cards.all_inner_texts() == [experiments.load(slug).title for slug in slugs]
    assert carom.axe() == []
    carom.press("Tab", "Tab", "Enter")
    expect(page.locator("#title")).to_have_text(experiments.load(slugs[1]).title)
    expect(page.locator(".tool-gallery")).to_have_count(0)
