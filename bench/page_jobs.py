"""The jobs of jobs.py in the page: main-thread CPU time from the input to the finished result."""

import statistics

from jobs import OBJECTS, RUNS, SECONDS, box
from tracing import metrics, opened


def measure(tab, text):
    """Milliseconds by job, for the scene `text`."""
    page, times = tab.page, {}

    def clock():
        return 1000 * metrics(tab)["ThreadTime"]

    def timed(what, job, *arguments):
        start = clock()
        result = job(*arguments)
        tab.frames()
        times.setdefault(what, []).append(clock() - start)
        return result

    def downloaded(button):
        with page.expect_download(timeout=300_000):
            page.click(f".tool-share {button}")

    def follow(link):
        page.evaluate("(link) => { location.href = link; }", link)
        tab.frames()

    def share():
        page.click('#top [data-value="share"]')
        page.wait_for_selector("dialog[open]")

    for _ in range(RUNS):
        timed("Open a file, autosave included", tab.load, text)
        link = timed("Make a link", tab.link)
        timed("Open a link", follow, link)
        page.focus("#stage")
        tab.press("Control+a", "ArrowRight", "Escape")
        timed("Undo a move of everything", tab.press, "Control+z")
        tab.seek(6 * SECONDS)
        timed(f"Scrub from {6 * SECONDS} s back to {SECONDS} s", tab.seek, SECONDS)
        timed("Open the Share dialog", share)
        timed("Save a file", downloaded, '[data-action="save"]')
        timed("PNG", downloaded, '[data-action="png"]')
        timed("SVG", downloaded, '[data-action="svg"]')
        timed(f"CSV of {SECONDS} s", downloaded, "form button")
        tab.press("Escape")
    return {what: statistics.median(each) for what, each in times.items()}


def main():
    with opened() as tab:
        tab.devtools.send("Performance.enable")
        small, large = (measure(tab, box(OBJECTS * scale)) for scale in (1, 10))
    print(f"| In the page | {OBJECTS} objects | Ten times | Ratio |\n|---|---|---|---|")
    for what, usual in small.items():
        print(f"| {what} | {usual:.0f} ms | {large[what]:.0f} ms | {large[what] / usual:.1f} |")


if __name__ == "__main__":
    main()
