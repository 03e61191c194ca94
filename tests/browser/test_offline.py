"""Use without a connection, and the change from one deployment to the next.

The host is a real `python -m http.server`, and going offline is really stopping it.
"""

import json
from urllib.parse import quote

import pytest
from hosts import plain_host

from carom.site import folder
from carom.site.assemble import assemble, sources

SUBPATH = "maths/année 2"
SWARM = {"kind": "swarm", "name": "gas", "count": 50, "speed": 1, "region": [[0, 0], [4, 4]]}


def edition(name):
    """A deployment whose Python and whose lazily loaded tools both differ from any other's."""
    source = sources()
    source["carom/web/main.py"] += f"\nimport js\njs.window.edition = {name!r}\n".encode()
    source["carom/web/tools/edition.py"] = f"NAME = {name!r}".encode()
    return assemble(source)


def wait_until_saved(tab, site):
    """Wait until the service worker in charge is that of `site`."""
    version = json.loads(site["sw.js"].split(b"=", 1)[1].split(b";\n", 1)[0])["version"]
    tab.wait_for(f"(await caches.keys()).some((name) => name.endsWith('{version}'))")
    settled = "({ installing, waiting, active }) => !installing && !waiting && active.state"
    tab.wait_for(f"({settled})(await navigator.serviceWorker.ready) === 'activated'")


def forget_downloads(tab):
    """Leave the service worker as the only source of files."""
    tab.devtools.send("Network.clearBrowserCache")


def missing(tab, site):
    """The assets of `site` that this tab cannot get."""
    assets = [path for path in site if path.startswith("assets/")]
    probe = """async (paths) => {
      const found = await Promise.all(paths.map((path) => fetch(path).catch(() => null)));
      return paths.filter((_, index) => !found[index]?.ok);
    }"""
    return tab.page.evaluate(probe, assets)


def test_after_one_visit_everything_works_offline(open_carom, site, tmp_path):
    folder.write(site, tmp_path / SUBPATH)
    with plain_host(tmp_path) as host:
        tab = open_carom(url=f"{host}{quote(SUBPATH)}/", service_workers="allow")
        wait_until_saved(tab, site)
    forget_downloads(tab)

    tab.visit("experiment=intercept")
    assert "pursuer" in {item["kind"] for item in tab.scene()["objects"]}
    assert {"code", "export", "gallery", "miss"} < set(tab.open_each_tool())
    tab.load({"objects": [SWARM]})
    tab.seek(1)
    assert len(tab.state()["objects"]["gas"]["positions"]) == 50
    assert missing(tab, site) == []


@pytest.fixture(scope="module")
def editions():
    return edition("old"), edition("new")


def test_a_new_deployment_replaces_the_old_but_not_under_an_open_tab(
    open_carom, editions, tmp_path
):
    old, new = editions
    folder.write(old, tmp_path)
    with plain_host(tmp_path) as host:
        old_tab = open_carom(url=host, service_workers="allow")
        wait_until_saved(old_tab, old)
        folder.write(new, tmp_path)
        new_tab = old_tab.new_tab()
        assert new_tab.page.evaluate("edition") == "new"
        wait_until_saved(new_tab, new)
    forget_downloads(new_tab)

    assert old_tab.page.evaluate("edition") == "old"
    assert missing(old_tab, old) == []
    old_tab.page.close()
    new_tab.wait_for("(await navigator.locks.query()).held.length === 1")
    assert new_tab.reload().page.evaluate("edition") == "new"
    assert missing(new_tab, new) == []
    new_tab.wait_for("(await caches.keys()).length === 1")


def test_a_deployment_that_is_not_whole_does_not_replace_one_that_is(
    open_carom, editions, tmp_path
):
    old, new = editions
    folder.write(old, tmp_path)
    with plain_host(tmp_path) as host:
        tab = open_carom(url=host, service_workers="allow")
        wait_until_saved(tab, old)
        folder.write({path: new[path] for path in new if "carom-tools-" not in path}, tmp_path)
        outcome = """async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          while (installing.state === "installing") {
            await new Promise((resume) => (installing.onstatechange = resume));
          }
          return installing.state;
        }"""
        assert tab.page.evaluate(outcome) == "redundant"
    forget_downloads(tab)

    assert tab.reload().page.evaluate("edition") == "old"
    assert missing(tab, old) == []
