"""Check my function: the user's own Python, tried against the library or run as a script."""

from typing import Any

from carom.diagnose.check.report import Crash, Finding, Reply, Request, Task, Verdict
from carom.diagnose.check.starters import STARTERS
from carom.keeping.shelf import StoreError
from carom.scene.codec import decode, encode
from carom.web.dom import escape, icon, options
from carom.web.storage import BrowserStore
from carom.web.tool import Tool
from carom.web.tools.code import editor
from carom.web.tools.code.runner import Runner

_KEY = "carom:code:"
_TABS = "".join(
    f'<button class="chip" data-action="task" data-value="{task}">{task}</button>'
    for task in STARTERS
)
_FORM = f"""
<div class="stack">
  <div class="buttons" role="group" aria-label="What to write">{_TABS}</div>
  <div class="editor"></div>
  <div class="buttons">
    <button class="primary" data-action="run">{icon("play")}Run</button>
    <button data-action="stop" disabled>{icon("square")}Stop</button>
    <button class="plain" data-action="starter">Start over</button>
  </div>
  <p class="quiet" id="code-keys">Ctrl+Enter runs. Esc, then Tab, leaves the editor.</p>
  <p class="unsaved problem" role="alert" hidden></p>
  <div class="result stack" role="status"></div>
  <pre class="output" tabindex="0" role="group" aria-label="Printed output" hidden></pre>
  <details class="reference"><summary>What a script can do</summary><dl>
    <dt>scene["ball"], for item in scene</dt><dd>Read objects.</dd>
    <dt>scene.add("wall", start=…, end=…)</dt><dd>Add one, with the fields of a scene file.</dd>
    <dt>scene.set("ball", radius=4)</dt><dd>Change one.</dd>
    <dt>scene.remove("ball"), scene.clear()</dt><dd>Delete one, or all.</dd>
    <dt>scene.at(2.5)["ball"].position</dt><dd>An object after so many seconds of play.</dd>
    <dt>scene.events(5)</dt><dd>The bounces and catches until then.</dd>
    <dt>scene.value("a + 2b")</dt><dd>An expression.</dd>
  </dl></details>
</div>"""

#: Drafts outlast the panel even where the browser will not store them.
_unsaved: dict[str, str] = {}


class Code(Tool):
    title = "Check my function"

    async def open(self) -> None:
        modules = await editor.load()
        self.panel.html(_FORM)
        self._result, self._output = self.panel.find(".result"), self.panel.find(".output")
        self._store = BrowserStore("localStorage")
        self._running = False
        self._findings: tuple[Finding, ...] = ()
        self._printed: list[str] = []
        self._runner = Runner(lambda: self._result.html("<p>Running…</p>"), self._print)
        self._editor = editor.CodeEditor(
            modules,
            self.panel.find(".editor").element,
            edited=lambda: self._keep(self._task, self._editor.text),
            run=lambda: self.app.spawn(self.on_run(None)),
        )
        self._choose(self._recall("task"))

    def close(self) -> None:
        self._runner.destroy()
        self._editor.destroy()

    def scene_opened(self) -> None:
        if self._running and self._task == "script":
            self._runner.stop("Stopped, since another scene was opened.")

    def refresh(self) -> None:
        self._output.text("".join(self._printed))
        self._output.set("hidden", not self._printed)

    # Controls

    def on_task(self, element: Any) -> None:
        self._choose(element.dataset.value)
        self._keep("task", self._task)

    def on_starter(self, _: Any) -> None:
        self._editor.replace(STARTERS[self._task])
        self.app.notify("Ctrl+Z in the editor brings your code back.")

    def on_line(self, element: Any) -> None:
        self._editor.go_to(int(element.dataset.value))

    def on_stop(self, _: Any) -> None:
        self._runner.stop("Stopped.")

    async def on_show(self, element: Any) -> None:
        await self.app.open(decode(self._findings[int(element.dataset.value)].scene))
        self.app.show_sheet("")

    async def on_run(self, _: Any) -> None:
        if self._running:
            return
        scene = encode(self.sandbox.scene) if self._task == "script" else ""
        self._printed = []
        self._result.html("<p>Starting Python…</p>")
        self._set_running(True)
        try:
            reply = await self._runner.run(Request(self._task, self._editor.text, scene))
        finally:
            self._set_running(False)
        self._result.html("")
        self._result.html(await self._take(reply))
        first = self._result.element.querySelector(".card") or self._result.element
        first.scrollIntoView(options(block="nearest"))

    async def _take(self, reply: Reply) -> str:
        if reply.crash:
            return f'<div class="card stack">{_crash(reply.crash)}</div>'
        if reply.verdict:
            self._findings = reply.verdict.findings
            return _verdict(reply.verdict)
        if reply.scene is None:
            return "<p>Done. The scene is unchanged.</p>"
        if self.sandbox.allowed is not None:
            return "<p>Done, but a script cannot change a challenge.</p>"
        scene, sandbox = decode(reply.scene), self.sandbox
        await self.app.prepare(scene)
        rebuilt = scene.by_name().keys() != sandbox.scene.by_name().keys()
        self.app.editor.forget()
        sandbox.reset()
        sandbox.commit(scene)
        if rebuilt:
            sandbox.fit()
        return "<p>Done. The scene has changed; one Undo brings it back.</p>"

    def _choose(self, wanted: str | None) -> None:
        self._task: Task = next((task for task in STARTERS if task == wanted), "bounce")
        draft = self._recall(self._task)
        self._editor.start(STARTERS[self._task] if draft is None else draft)
        for tab in self.panel.all('[data-action="task"]'):
            tab.attribute("aria-pressed", str(tab.element.dataset.value == self._task).lower())
        self.panel.find(".reference").set("hidden", self._task != "script")
        self._result.html("")
        self._printed = []

    def _set_running(self, running: bool) -> None:
        self._running = running
        self.app.invalidate()
        run, stop = (self.panel.find(f'[data-action="{name}"]') for name in ("run", "stop"))
        # A control that is disabled while it has the focus strands the keyboard.
        had_focus = (run if running else stop).element.matches(":focus")
        stop.set("disabled", not running)
        for button in (run, *self.panel.all('[data-action="task"]')):
            button.set("disabled", running)
        if had_focus:
            (stop if running else run).element.focus()

    def _print(self, text: str) -> None:
        self._printed.append(text)
        self.app.invalidate()

    # Drafts

    def _recall(self, name: str) -> str | None:
        try:
            return _unsaved[name] if name in _unsaved else self._store.get(_KEY + name)
        except StoreError:
            return None  # said when there is something to save

    def _keep(self, name: str, text: str) -> None:
        _unsaved[name], problem = text, ""
        try:
            if not self.app.keeper.embedded:
                self._store.set(_KEY + name, text)
                del _unsaved[name]
        except StoreError as error:
            problem = f"{error} Your code is kept only until this page is closed."
        warning = self.panel.find(".unsaved")
        warning.text(problem)
        warning.set("hidden", not problem)


def _crash(crash: Crash) -> str:
    message = f'<p class="problem">{escape(crash.message)}</p>'
    return message + _line(crash)


def _line(crash: Crash | None) -> str:
    if not crash or not crash.line:
        return ""
    return (
        f'<button class="line" data-action="line" data-value="{crash.line}">'
        f"Line {crash.line}: <code>{escape(crash.code)}</code></button>"
    )


def _verdict(verdict: Verdict) -> str:
    name, tried = f"Your <code>{escape(verdict.function)}</code>", f"{verdict.tried} inputs"
    summary = (
        f'<h3 class="wrong">{name} fails on {verdict.failed} of {tried}</h3>'
        if verdict.failed
        else f'<h3 class="right">{name} agrees with Carom on all {tried}</h3>'
    )
    findings = "".join(_finding(index, found) for index, found in enumerate(verdict.findings))
    return summary + findings + "".join(f'<p class="quiet">{escape(n)}</p>' for n in verdict.notes)


def _finding(index: int, finding: Finding) -> str:
    title = f"Classic mistake: {finding.title}" if finding.title else f"Wrong on {finding.about}"
    explanation = f"<p>{escape(finding.explanation)}</p>" * bool(finding.explanation)
    return (
        f'<div class="finding card stack"><h4>{escape(title)}</h4>{explanation}'
        f"<code>{escape(finding.call)}</code>"
        f'<dl><dt class="right">Right</dt><dd>{escape(finding.right)}</dd>'
        f'<dt class="wrong">Yours</dt><dd>{escape(finding.given)}</dd></dl>{_line(finding.crash)}'
        f'<div class="buttons"><button data-action="show" data-value="{index}">'
        "Open as a scene</button></div></div>"
    )


TOOL = Code
