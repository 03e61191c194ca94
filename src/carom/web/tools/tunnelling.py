"""Why does my ball go through the paddle? An ordinary game loop, drawn beside the exact path."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

from carom.diagnose.loop import drawing
from carom.diagnose.loop.game import Loop
from carom.diagnose.loop.study import MOST_SUBSTEPS, Study
from carom.diagnose.loop.wording import diagnose, is_lucky, substeps
from carom.picture.numbers import exact
from carom.picture.pen import Pen
from carom.scene.codec import SceneError
from carom.scene.expressions import parse_number
from carom.scene.kinds.bodies import Ball
from carom.sim.jobs import work_until
from carom.web.dom import choices, escape, icon
from carom.web.tool import Tool
from carom.web.tools.offers import offer

#: Seconds of work in one frame. It is in addition to a drag's own, and to the drawing.
_BUDGET = 0.003
_LONGER_BUDGET = 0.010
#: Each number's name in a message, and its least and greatest value.
_RANGES = {
    "rate": ("The tick rate", 1, 1000),
    "substeps": ("The number of substeps", 1, MOST_SUBSTEPS),
    "seconds": ("The time to look ahead", 0.1, 60),
}


def _number_row(title: str, name: str) -> str:
    return (
        f'<label class="row"><span>{title}</span><input name="{name}" data-action="number"'
        ' inputmode="decimal" autocomplete="off"></label>'
    )


_FORM = f"""
<div class="offer stack"></div>
<div class="study stack">
  <label class="row"><span>Ball</span><select name="ball" data-action="ball"></select></label>
  <label class="row"><span>Game loop</span><select name="loop" data-action="loop">
    <option value="overlap">Overlap test each frame</option>
    <option value="substeps">Overlap test with substeps</option>
    <option value="sweep">Sweep that ignores turning</option>
  </select></label>
  {_number_row("Tick rate (Hz)", "rate")}
  {_number_row("Substeps", "substeps")}
  <div class="diagnosis card stack" role="status"></div>
  <div class="frames buttons">
    <button data-action="step" data-value="-1" aria-label="Previous frame" title="Previous frame"
      >{icon("chevron-left")}</button>
    <button data-action="show"></button>
    <button data-action="step" data-value="1" aria-label="Next frame" title="Next frame"
      >{icon("chevron-right")}</button>
    <span class="now"></span>
  </div>
  <div class="mend stack"></div>
  <label class="guard tick"><input type="checkbox" name="guarded" data-action="guard">
    Bounce only when approaching</label>
  <details><summary>More</summary><div class="stack">
    {_number_row("Look ahead (s)", "seconds")}
    <p class="quiet">The loop moves the ball, then bounces it off whatever it overlaps, allowing
    for the surface's speed. Other balls are left out.</p>
  </div></details>
</div>"""


class Tunnelling(Tool):
    title = "Why does my ball go through the paddle?"

    async def open(self) -> None:
        self.panel.html(_FORM)
        parts = ("offer", "study", "diagnosis", "frames", "now", "mend", "guard")
        self._parts = {name: self.panel.find(f".{name}") for name in parts}
        self._show = self.panel.find('[data-action="show"]')
        self._fields = {field.element.name: field for field in self.panel.all("[name]")}
        self._kind, self._guarded = "overlap", False
        self._numbers = {"rate": 60.0, "substeps": 4.0, "seconds": 5.0}
        self._ball_name = next((it.name for it in self.sandbox.selected if it.kind == "ball"), "")
        self.sandbox.select([])  # the arrows of its working would crowd the tool's own
        self.scene_opened()
        self._write_settings()

    def scene_opened(self) -> None:
        self._asked: tuple[object, ...] = (None,)
        self._job: Iterator[None] = iter(())
        self._newest: Study | None = None
        #: The latest study that has its paths. It stays up while the next is worked out.
        self._shown: Study | None = None
        self._told: object = None

    # Controls

    def on_ball(self, element: Any) -> None:
        self._ball_name = element.value

    def on_loop(self, element: Any) -> None:
        self._kind = element.value

    def on_guard(self, element: Any) -> None:
        self._guarded = element.checked

    def on_number(self, element: Any) -> None:
        title, least, most = _RANGES[element.name]
        try:
            value = parse_number(element.value)
            if not least <= value <= most:
                raise SceneError(f"{title} must be from {least} to {most:,}.")
            if element.name == "substeps" and not value.is_integer():
                raise SceneError(f"{title} must be a whole number.")
            self._numbers[element.name] = value
        finally:
            self._write_settings()

    def on_try(self, element: Any) -> None:
        self._kind, self._numbers["substeps"] = "substeps", float(element.dataset.value)
        self._write_settings()

    def on_show(self, _: Any) -> None:
        if study := self._shown:
            self._go_to(drawing.key_frame(study))
            self.sandbox.show(drawing.region(study))

    def on_step(self, element: Any) -> None:
        self._go_to(max(self._frame + int(element.dataset.value), 0))

    def _go_to(self, frame: int) -> None:
        if self.sandbox.timeline.inputs:  # the study is of the document, without live edits
            self.sandbox.reset()
        self.sandbox.playback.seek(frame / self._numbers["rate"])

    @property
    def _frame(self) -> int:
        return drawing.frame_at(self.sandbox.timeline.time, self._numbers["rate"])

    def _write_settings(self) -> None:
        self._fields["loop"].element.value = self._kind
        for name, value in self._numbers.items():
            self._fields[name].element.value = exact(value)

    # Frames

    def work(self) -> bool:
        self._restart_if_changed()
        deadline = perf_counter() + (_BUDGET if self.app.editor.pressed else _LONGER_BUDGET)
        busy = work_until(deadline, self._job)
        if self._newest is None or self._newest.exact:
            self._shown = self._newest
        return busy

    def _restart_if_changed(self) -> None:
        scene, numbers = self.sandbox.scene, self._numbers
        count = int(numbers["substeps"]) if self._kind == "substeps" else 1
        loop = Loop(numbers["rate"], count, self._kind == "sweep", self._guarded)
        asked = scene, loop, numbers["seconds"], self._ball_name, self.sandbox.concealed
        if asked[0] is self._asked[0] and asked[1:] == self._asked[1:]:
            return
        self._asked = asked
        balls = {item.name: item for item in scene.objects if isinstance(item, Ball)}
        ball = balls.get(self._ball_name) or next(iter(balls.values()), None)
        self._newest, self._job = None, iter(())
        if ball and not self.sandbox.concealed:
            self._newest = Study(scene.objects, ball, loop, numbers["seconds"])
            self._job = self._newest.work()
        self._fields["ball"].html(choices({name: name for name in balls}, ball and ball.name))
        self._fields["ball"].element.parentElement.hidden = len(balls) < 2
        self._fields["substeps"].element.parentElement.hidden = self._kind != "substeps"
        self._parts["guard"].set("hidden", loop.sweeps)

    def refresh(self) -> None:
        parts, study = self._parts, self._shown
        parts["study"].set("hidden", self._newest is None)
        parts["offer"].set("hidden", self._newest is not None)
        if self._newest is None:
            parts["offer"].html(offer(self.sandbox, _LACK, "tunnelling"))
        parts["now"].text(f"at frame {self._frame:,}")
        parts["frames"].set("hidden", not (study and study.focus))
        if not study:
            parts["diagnosis"].html("<p>Running the loop…</p>")
            parts["mend"].html("")
        elif self._told != (told := (study, study.tried, study.done)):
            self._told = told
            headline, cause, _ = diagnose(study)
            tone = "wrong" if study.run.fault else "lucky" if is_lucky(study.run) else "right"
            parts["diagnosis"].html(f'<h3 class="{tone}">{headline}</h3><p>{escape(cause)}</p>')
            parts["mend"].html(_mend(study))
            self._show.text(f"Show frame {drawing.key_frame(study):,}")

    def draw_under(self, pen: Pen) -> None:
        if self._shown:
            drawing.draw_under(self._shown, pen)

    def draw(self, pen: Pen) -> None:
        if self._shown:
            drawing.draw(self._shown, pen, self.sandbox.timeline.time)


_LACK = "This scene has no ball. Add a ball and a paddle with your game's sizes and speeds"


def _mend(study: Study) -> str:
    run, lines, counts = study.run, [], []
    if run.fault and not study.done:
        return f"<p>Looking for substeps that mend it: {study.tried:,} tried…</p>"
    if run.fault and study.fewest:
        lines += ["An overlap test can do it instead."] * run.loop.sweeps
        lines.append(f"Fewest that mend this shot: <strong>{substeps(study.fewest)}</strong>.")
        counts.append(study.fewest)
    elif run.fault:
        lines.append(f"No number of substeps up to {study.tried:,} mends it.")
    steps_over = is_lucky(run) or (run.fault and run.fault.kind != "sticking")
    if steps_over and study.safe and study.safe > max(counts, default=run.loop.substeps):
        lines.append(f"To catch it at any timing and angle takes {substeps(study.safe)}.")
        counts.append(study.safe)
    buttons = "".join(
        f'<button data-action="try" data-value="{count}">Try {substeps(count)}</button>'
        for count in counts
        if count <= MOST_SUBSTEPS
    )
    cure = diagnose(study).cure
    return (
        f"<p>{' '.join(lines)}</p>" * bool(lines)
        + f'<div class="buttons">{buttons}</div>' * bool(buttons)
        + f"<p>{cure}</p>" * bool(cure)
        + _EXPORT * bool(steps_over)
    )


_EXPORT = (
    '<div class="buttons"><button data-action="tool" data-value="export">'
    "Export code with an exact sweep</button></div>"
)

TOOL = Tunnelling
