"""What a visitor sees while the page starts, and when it cannot."""

import gzip
import io
import json
import tarfile

import pytest
from checkouts import CAROM, copy_checkout
from hosts import hosted, started

from carom import experiments
from carom.site import folder
from carom.site.bundles import LIBRARY
from carom.site.checkout import ROOT
from carom.site.parts import node_modules, standard_library

WASM = "**/pyodide.asm.wasm"
LATER_BUNDLES = ("python-tools-", "python-rest-", "carom-tools-", "numpy-")
LAYOUT_SHIFTS = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().flatMap((shift) => shift.sources.map(({ node }) => node?.id));
}"""
BLOCK_STORAGE = """
const refuse = () => { throw new DOMException("Access is denied.", "SecurityError"); };
IDBFactory.prototype.open = refuse;
for (const name of ["localStorage", "sessionStorage", "caches"]) {
  Object.defineProperty(window, name, { get: refuse });
}
"""


def failure(tab, url):
    """The message on a page that fails to start; scripts that wait for it must be told too."""
    tab.page.goto(url, wait_until="commit")
    assert tab.outcome() == "failed"
    message = tab.page.get_by_role("alert").and_(tab.page.locator("#loading-message"))
    message.wait_for()
    assert (
        tab.page.evaluate("carom.scene().catch((error) => error.message)") == message.inner_text()
    )
    text = message.inner_text()
    tab.page.goto("about:blank")
    tab.problems.clear()
    return text


def named(site, prefix):
    return next(path for path in site if path.startswith(f"assets/{prefix}"))


def contents(bundle):
    with tarfile.open(fileobj=io.BytesIO(bundle)) as archive:
        return archive.getnames()


def test_the_scene_and_progress_show_before_python_is_up(open_carom):
    tab = open_carom(visit=False)
    held = []
    tab.page.route(WASM, lambda route: held.append(route))
    tab.page.goto(tab.url, wait_until="commit")
    tab.page.wait_for_function("document.getElementById('loading-progress')?.position > 0")
    assert tab.page.get_attribute("html", "data-state") == "loading"
    assert tab.page.is_visible("#loading-progress")
    assert tab.page.locator(".poster:visible").count() == 1
    canvas = tab.page.locator("canvas").first.bounding_box()
    tab.page.evaluate("void (window.askedEarly = carom.scene())")

    (request,) = held
    request.continue_()
    tab.wait_until_ready()
    assert json.loads(tab.page.evaluate("askedEarly")) == tab.scene()
    assert not tab.page.is_visible("#loading-progress")
    assert tab.page.locator("canvas").first.bounding_box() == canvas
    tab.frames()
    assert tab.page.evaluate(LAYOUT_SHIFTS) == []


def test_the_first_paint_suits_the_address(open_carom):
    tab = open_carom(visit=False)
    tab.page.route(WASM, lambda route: None)
    for fragment, poster, top_bar in [
        ("experiment=vectors", True, True),
        ("embed&experiment=vectors", True, False),
        ("experiment=paddle", False, True),
        ("embed&scene=abc", False, False),
    ]:
        tab.page.goto("about:blank")
        tab.page.goto(f"{tab.url}#{fragment}", wait_until="domcontentloaded")
        assert (tab.page.is_visible(".poster.wide"), tab.page.is_visible("#top")) == (
            poster,
            top_bar,
        )
    tab.page.goto("about:blank")
    tab.problems.clear()  # those pages were left in the middle of their downloads


@pytest.mark.parametrize(
    "name", ["pyodide.asm.wasm", "pyodide.mjs", "core.js", "canvas.js", "paint.js"]
)
def test_a_missing_file_is_reported(open_carom, site, name):
    rest = {path: content for path, content in site.items() if not path.endswith(f"/{name}")}
    with hosted(lambda: rest) as server:
        message = failure(open_carom(visit=False), server.url)
    assert "reload" in message and name in message


def test_a_download_cut_short_is_reported(open_carom, site):
    path = named(site, "carom-")
    damaged = {**site, path: site[path][:1000]}
    with hosted(lambda: damaged) as server:
        assert "reload" in failure(open_carom(visit=False), server.url)


def test_without_webassembly_the_page_says_so(open_carom):
    tab = open_carom(visit=False, before="delete window.WebAssembly")
    assert "needs WebAssembly" in failure(tab, tab.url)


def test_a_browser_too_old_for_pyodide_is_told_the_same(open_carom, site):
    path = next(path for path in site if path.endswith(".wasm"))
    of_a_later_version = b"\0asm\x02" + site[path][5:]
    with hosted(lambda: {**site, path: of_a_later_version}) as server:
        assert "too old" in failure(open_carom(visit=False), server.url)


def test_opened_as_a_file_the_page_says_how_to_serve_it(open_carom, site, tmp_path):
    folder.write(site, tmp_path)
    tab = open_carom(visit=False)
    assert "python -m http.server" in failure(tab, (tmp_path / "index.html").as_uri())
    assert "make run" in failure(tab, (ROOT / "index.html").as_uri())


def test_the_first_screen_needs_no_later_bundle_and_no_storage(open_carom, site):
    """This guards the derived split: here the rest never arrives."""
    tab = open_carom(visit=False, before=BLOCK_STORAGE)
    for prefix in LATER_BUNDLES:
        tab.page.route(f"**/{named(site, prefix)}", lambda route: None)
    tab.visit()
    vector = {"kind": "vector", "name": "é", "components": [3, 1]}
    derived = {"kind": "derived", "name": "twice", "expression": "2 é"}
    tab.load({"objects": [vector, derived]})
    tab.drag((3, 1), (2, 2))
    assert tab.item("é")["components"] == pytest.approx([2, 2], abs=0.05)
    with pytest.raises(Exception, match="colur"):
        tab.load({"objects": [{**vector, "colur": "red"}]})
    link = tab.link()
    for slug in ("paddle", "intercept"):
        tab.load((ROOT / f"src/carom/experiments/{slug}.carom.json").read_text("utf-8"))
        tab.seek(2)
        assert tab.state()["time"] == 2
    assert tab.visit(link).item("é")["components"] == pytest.approx([2, 2], abs=0.05)


def test_tools_wait_for_their_own_bundle_only_and_a_failed_one_is_fetched_again(open_carom, site):
    tab = open_carom(visit=False)
    tab.page.route(f"**/{named(site, 'python-rest-')}", lambda route: None)
    tools = f"**/{named(site, 'carom-tools-')}"
    tab.page.route(tools, lambda route: route.abort())
    tab.visit("experiment=intercept")
    tab.page.locator("#notice").get_by_text("Check your connection").wait_for()
    tab.page.unroute(tools)
    tab.problems.clear()
    assert "export" in tab.open_each_tool()


def test_the_bundles_hold_the_whole_standard_library_once(site):
    names = [
        name.removeprefix(f"{LIBRARY}/").replace(".pyc", ".py")
        for path in site
        if path.startswith("assets/python-")
        for name in contents(site[path])
    ]
    assert len(names) == len(set(names))
    assert standard_library().keys() <= set(names)


def test_less_is_fetched_before_ready_than_by_pyodide_alone(site):
    plan = json.loads(site["index.html"].split(b'id="carom-plan">')[1].split(b"</script>")[0])
    ours = ["index.html", *plan["downloads"], *plan["modules"]]
    shared = [path for path in ours if "/pyodide." in path]
    size = sum(len(gzip.compress(site[path], 6)) for path in ours if path not in shared)
    stock_library = (node_modules() / "pyodide" / "python_stdlib.zip").read_bytes()
    assert size < len(gzip.compress(stock_library, 6))
    for path in filter(lambda path: path.endswith(".bundle"), ours):
        assert not [name for name in contents(site[path]) if "/numpy/" in name]


def test_a_reload_under_carom_serve_picks_up_edits(open_carom, tmp_path):
    checkout = tmp_path / "Zoë's carom"
    env = copy_checkout(checkout)
    with started([*CAROM, "serve", "--no-browser", "--port", "0"], env=env) as url:
        tab = open_carom(url=url, service_workers="allow")
        tab.page.wait_for_function("navigator.serviceWorker.controller", timeout=90_000)
        assert tab.scene()["title"] == experiments.load("vectors").title

        with (checkout / "src/carom/web/main.py").open("a") as source:
            source.write("\nimport js\njs.window.edited = 6 * 7\n")
        with (checkout / "static/page.css").open("a") as source:
            source.write("\nhtml { --edited: yes }\n")
        tab.reload()
        assert tab.page.evaluate("window.edited") == 42
        style = "getComputedStyle(document.documentElement).getPropertyValue('--edited')"
        assert tab.page.evaluate(style) == "yes"
        tab.page.close()
