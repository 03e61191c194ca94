"""How long `carom build` takes, and a reload under `carom serve`, on a copy of the checkout."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from carom.site.current import current_site

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from checkouts import CAROM, copy_checkout
from chromium import launch
from driver import Driver
from hosts import started

RUNS = 5


def row(what, action, *, after=lambda: None, runs=RUNS):
    times = []
    for _ in range(runs):
        after()
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    print(f"| {what} | {statistics.median(times):.2f} s |", flush=True)


def main():
    current_site()  # fetches the third-party parts, whose download is not what is timed
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        env = copy_checkout(folder, warm=False)
        modules = sorted(folder.glob("src/carom/*/*.py"), key=lambda path: -path.stat().st_size)
        modules = [path for path in modules if path.parent.name not in ("site", "cli")]

        def build():
            subprocess.run(
                [*CAROM, "build", folder / "out"], env=env, check=True, capture_output=True
            )

        def edit(count):
            for path in modules[:count]:
                path.write_bytes(path.read_bytes() + f"_EDIT = {time.time_ns()}\n".encode())

        print(f"| Building (median of {RUNS}) | Time |\n|---|---|")
        row("First `carom build`, downloads apart (one run)", build, runs=1)
        row("`carom build`, nothing changed", build)
        row("`carom build`, one module edited", build, after=lambda: edit(1))
        row("`carom build`, ten modules edited", build, after=lambda: edit(10))
        serve = [*CAROM, "serve", "--no-browser", "--port", "0"]
        with started(serve, env=env) as url, sync_playwright() as playwright:
            tab = Driver(launch(playwright).new_page(), url).visit()

            def pause(edits):
                edit(edits)
                tab.page.wait_for_timeout(2000)

            row("Reload to ready, nothing changed", tab.reload, after=lambda: pause(0))
            row("Reload to ready, one module edited", tab.reload, after=lambda: pause(1))
            row("Reload to ready, ten modules edited", tab.reload, after=lambda: pause(10))


if __name__ == "__main__":
    main()
