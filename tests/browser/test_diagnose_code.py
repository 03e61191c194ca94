"""Check my function, and scripts: typed into the real editor and run in the real worker."""

import pytest
from driver import PATIENCE_MS
from hosts import hosted
from playwright.sync_api import expect

FILL_STORAGE = """() => {
  for (let size = 2 ** 23; size >= 1; size /= 2)
    try { localStorage.setItem(`filler ${size}`, "x".repeat(size)); } catch {}
}"""


class Panel:
    def __init__(self, carom):
        self.carom, self.page = carom, carom.page
        self.tool = self.page.locator(".tool-code")
        self.editor = self.tool.get_by_role("textbox", name="Your Python code")
        self.result = self.tool.get_by_role("status")
        self.output = self.tool.locator(".output")
        self.open()

    def open(self):
        self.page.locator('[popovertarget="menu"]').click()
        self.page.locator('#menu [data-value="code"]').click()
        self.editor.wait_for()

    def button(self, name):
        return self.tool.get_by_role("button", name=name, exact=True)

    def write(self, source):
        self.editor.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, source, told):
        if source is not None:
            self.write(source)
        self.button("Run").click()
        self.says(told)

    def says(self, text):
        expect(self.result).to_contain_text(text, timeout=PATIENCE_MS)


def test_offline_a_mistake_is_named_drawn_and_mended_and_the_draft_kept(open_carom, site):
    with hosted(lambda: site) as server:
        carom = open_carom(url=server.url, scheme="dark", service_workers="allow")
        carom.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    carom.devtools.send("Network.clearBrowserCache")
    panel = Panel(carom.reload())
    panel.run(None, "Classic mistake: Normal that is not a unit vector")
    panel.says("(3.000, 28.000)")
    assert carom.axe() == []
    panel.button("Open as a scene").first.click()
    expect(carom.page.locator("#title")).to_have_text("Your bounce beside the right one")
    assert carom.item("yours")["components"] == [3, 28]
    assert (0xFF, 0x85, 0x70) in carom.pixels((1.5, 14))

    panel.button("intercept").click()
    panel.run(None, "The quadratic at equal speeds")
    panel.tool.get_by_role("button", name="Line 12").first.click()
    assert "return (-b" in carom.page.evaluate("getSelection().toString()")

    panel.button("steer").click()
    panel.run(None, "Unwrapped turn")
    # Typed key by key: the editor indents, and the page's shortcuts keep out of it.
    panel.write("def steer(h, w, rate, dt):")
    carom.page.keyboard.type("\nreturn h + max(-rate*dt, min(rate*dt, wrap_angle(w - h)))")
    carom.press("ControlOrMeta+Enter")
    panel.says("agrees with Carom on all")
    assert carom.state()["time"] == 0
    carom.press("Escape", "Tab")
    expect(panel.button("Run")).to_be_focused()

    assert "def " not in carom.call("scene")
    carom.reload()
    panel.open()
    expect(panel.editor).to_contain_text("wrap_angle(w - h)")
    expect(panel.result).to_be_hidden()
    panel.button("Start over").click()
    expect(panel.editor).to_contain_text("wanted - now")


def test_scripts_build_the_scene_and_nothing_they_do_costs_it(open_carom):
    # The page's long timers run five times as fast, to reach the time limit sooner.
    carom = open_carom(
        before="""const wait = setTimeout;
        window.setTimeout = (f, ms, ...rest) => wait(f, window.hurry && ms > 9000 ? ms / 5 : ms, ...rest);"""  # noqa: E501
    )
    before = carom.scene()
    panel = Panel(carom)
    panel.button("script").click()
    panel.run(None, "The scene has changed")
    assert [item["kind"] for item in carom.scene()["objects"]] == ["wall"] * 6 + ["ball"]
    expect(panel.output).to_contain_text("s ball wall")
    carom.page.get_by_role("button", name="Undo").click()
    assert carom.scene() == before

    panel.run("scene.clear()\nprint('<i>x</i>')\n1 / 0", "ZeroDivisionError")
    panel.says("Line 3: 1 / 0")
    expect(panel.output).to_have_text("<i>x</i>")

    panel.run("scene.clear()\nwhile True: print('again')", "Running")
    expect(panel.output).to_contain_text("more was printed")
    vector = next(item for item in before["objects"] if item["kind"] == "vector")
    tip = [a + b for a, b in zip(vector["tail"], vector["components"], strict=True)]
    carom.drag(tip, (tip[0], tip[1] + 1))
    assert carom.item(vector["name"])["components"][1] == pytest.approx(
        vector["components"][1] + 1, abs=0.1
    )
    dragged = carom.scene()
    panel.button("Stop").click()
    panel.says("Stopped.")

    carom.page.evaluate("window.hurry = true")
    panel.run("while True: pass", "time limit of 10 s")
    carom.page.evaluate("window.hurry = false")
    panel.run(
        "import fractions, statistics, numpy\n"
        "print(statistics.mean([fractions.Fraction(1, 3), 1]), numpy.hypot(3, 4))",
        "The scene is unchanged",
    )
    expect(panel.output).to_have_text("2/3 5.0")
    assert carom.scene() == dragged

    carom.page.evaluate(FILL_STORAGE)
    panel.write("# not stored" + "." * 200)
    expect(panel.tool.get_by_role("alert")).to_contain_text("storage is full")
    panel.button("Close").click()
    panel.open()
    expect(panel.editor).to_contain_text("# not stored")
