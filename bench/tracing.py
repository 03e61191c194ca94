"""The page under Chromium's tracing: what each frame costs the main thread."""

import bisect
import json
import statistics
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from carom.site.current import current_site

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from chromium import launch
from driver import DESKTOP, Driver
from hosts import hosted

CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
SCRIPT = {"EventDispatch", "FireAnimationFrame", "TimerFire", "RunMicrotasks"}
RENDERING = {"HitTest", "UpdateLayoutTree", "Layout", "PrePaint", "Paint", "Layerize"}
#: Long enough for the tools to have loaded in the background.
SETTLE_MS = 3000


class Frame(NamedTuple):
    """Milliseconds of the main thread's CPU time."""

    script: float
    #: Script, style, layout and paint.
    work: float
    #: Everything, such as routing input and handing layers to the compositor.
    total: float


@contextmanager
def opened(fragment=""):
    site = current_site()
    with sync_playwright() as playwright, hosted(lambda: site) as server:
        size = {"width": DESKTOP[0], "height": DESKTOP[1]}
        page = launch(playwright).new_page(viewport=size, service_workers="block")
        carom = Driver(page, server.url)
        # Playwright's first locator adds listeners to the page, which would be timed as Carom's.
        page.goto(f"{server.url}#{fragment}")
        carom.scene()
        page.wait_for_timeout(SETTLE_MS)
        yield carom
        assert not carom.problems, carom.problems


def metrics(carom):
    """Chromium's counters by name, once `Performance.enable` has been sent."""
    found = carom.devtools.send("Performance.getMetrics")["metrics"]
    return {metric["name"]: metric["value"] for metric in found}


class Trace(NamedTuple):
    """The events of the page's main thread and of the worker that paints, in order of time."""

    main: list
    painter: list

    @property
    def pictures(self):
        """When each picture was painted, in microseconds."""
        calls = [e for e in self.painter if e["name"] == "FunctionCall"]
        return [e["ts"] for e in calls if e["args"]["data"].get("functionName") == "repaint"]

    @property
    def rate(self):
        """Pictures a second. A page with no painter makes one in each animation frame."""
        times = self.pictures or [e["ts"] for e in self.main if e["name"] == "FireAnimationFrame"]
        return 1e6 * (len(times) - 1) / (times[-1] - times[0])

    @property
    def painting(self):
        """The painter's milliseconds of CPU time for a picture, on average."""
        tasks = [e["tdur"] for e in self.painter if e["name"] == "RunTask"]
        return sum(tasks) / 1000 / len(self.pictures)


def trace(page, action):
    browser = page.context.browser
    browser.start_tracing(page=page, categories=CATEGORIES)
    action()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    timed = sorted((e for e in events if "tdur" in e), key=lambda e: e["ts"])

    def of_thread(name):
        threads = {(e["pid"], e["tid"]) for e in events if e["args"].get("name") == name}
        return [e for e in timed if (e["pid"], e["tid"]) in threads]

    return Trace(of_thread("CrRendererMain"), of_thread("DedicatedWorker thread"))


def frames(events):
    """A frame is every task since the last one drawn, up to the end of the one that draws it."""
    tasks = [e for e in events if e["name"] == "RunTask"]
    starts = [task["ts"] for task in tasks]
    drawing = [
        tasks[bisect.bisect_right(starts, e["ts"]) - 1]
        for e in events
        if e["name"] == "FireAnimationFrame"
    ]
    ends = sorted({task["ts"] + task["dur"] for task in drawing})
    sums = [[0.0, 0.0, 0.0] for _ in range(len(ends) + 1)]
    covered = 0
    for event in events:
        row, cost = sums[bisect.bisect_left(ends, event["ts"])], event["tdur"] / 1000
        if event["name"] == "RunTask":
            row[2] += cost
        elif event["name"] in SCRIPT | RENDERING and event["ts"] >= covered:
            covered = event["ts"] + event["dur"]
            row[0] += cost * (event["name"] in SCRIPT)
            row[1] += cost
    return [Frame(*row) for row in sums[1:-1]]


def percentile(frames, part, rank):
    return statistics.quantiles([getattr(frame, part) for frame in frames], n=100)[rank - 1]
