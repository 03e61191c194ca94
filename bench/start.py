"""Cold start of Carom beside a bare PyScript page of the same versions, from the same host.

Each load has a browser of its own, so nothing is cached. The host gzips as GitHub Pages does.
"""

import argparse
import gzip
import statistics
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath

from playwright.sync_api import sync_playwright

from carom.site.checkout import read_tree
from carom.site.current import current_site
from carom.site.parts import node_modules
from carom.site.server import MEDIA_TYPES

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from chromium import launch
from driver import DESKTOP, PATIENCE_MS
from hosts import running

LINKS = {
    "loopback": None,
    "10 Mbit/s, 40 ms": {"latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 1e6},
}
BARE_PAGE = b"""<!doctype html>
<html><head><link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script></head>
<body><script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js; js.document.documentElement.dataset.state = "ready"
</script></body></html>
"""
WATCH = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
  .observe({ type: "layout-shift" });
window.readyAt = new Promise((resolve) => {
  new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") resolve(performance.now());
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
});
"""
MEASURE = """async () => {
  const ready = await readyAt;
  await new Promise((resolve) => setTimeout(resolve, 300));
  const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const before = files.filter((file) => file.startTime < ready && file.name.startsWith("http"));
  return {
    ready,
    bytes: before.reduce((sum, file) => sum + (file.transferSize && file.encodedBodySize), 0),
    paint: performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? NaN,
    shift,
  };
}"""


def bare_site():
    folders = {"pyscript": "@pyscript/core/dist", "pyodide": "pyodide"}
    return {"index.html": BARE_PAGE} | {
        f"{name}/{path}": content
        for name, folder in folders.items()
        for path, content in read_tree(node_modules() / folder).items()
        if not path.endswith(".map")
    }


def gzipping_host(sites):
    """Everything is gzipped, archives too, so that the bytes counted are the fewest possible."""
    files = {
        f"/{name}/{path}": gzip.compress(content, compresslevel=6)
        for name, site in sites.items()
        for path, content in site.items()
    }

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            if self.path not in files:
                self.send_error(404)
                return
            suffix = PurePosixPath(self.path).suffix
            self.send_response(200)
            self.send_header("Content-Type", MEDIA_TYPES.get(suffix, "application/octet-stream"))
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(files[self.path])))
            self.end_headers()
            self.wfile.write(files[self.path])

        def log_message(self, *_):
            pass

    class Host(ThreadingHTTPServer):
        request_queue_size = 64

        def handle_error(self, *_):
            """The browser is closed while Carom is still fetching what it needs later."""

    return Host(("127.0.0.1", 0), Handler)


def cold_load(playwright, url, link):
    with launch(playwright) as browser:
        page = browser.new_page(viewport={"width": DESKTOP[0], "height": DESKTOP[1]})
        page.add_init_script(WATCH)
        if link:
            devtools = page.context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", {"offline": False, **link})
        # A browser is busy with its own start for a moment, which no visitor waits through.
        page.wait_for_timeout(3000)
        page.goto(url, wait_until="commit")
        page.wait_for_selector("html[data-state=ready]", state="attached", timeout=PATIENCE_MS)
        return page.evaluate(MEASURE)


def report(link, loads):
    def median(site, key):
        return statistics.median(load[key] for load in loads[site])

    def compare(what, key, unit, scale):
        ours, bare = median("carom", key), median("bare", key)
        print(f"| {what} | {ours / scale:.2f} {unit} | {bare / scale:.2f} {unit} ", end="")
        print(f"| {ours / bare:.2f} |")

    compare(f"Cold start, {link}", "ready", "s", 1e3)
    print(f"| First picture, {link} | {median('carom', 'paint'):.0f} ms | | |")
    if LINKS[link] is None:
        compare("Gzipped bytes before ready", "bytes", "MB", 1e6)
        print(f"| Layout shift | {median('carom', 'shift'):.4f} | | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=21)
    runs = parser.parse_args().runs
    sites = {"carom": current_site(), "bare": bare_site()}
    print(f"| Start-up (median of {runs}) | Carom | Bare PyScript | Ratio |\n|---|---|---|---|")
    with running(gzipping_host(sites)) as host, sync_playwright() as playwright:
        for link, conditions in LINKS.items():
            loads = {name: [] for name in sites}
            for _ in range(runs):
                for name in sites:
                    url = f"http://127.0.0.1:{host.server_port}/{name}/index.html"
                    loads[name].append(cold_load(playwright, url, conditions))
            report(link, loads)


if __name__ == "__main__":
    main()
