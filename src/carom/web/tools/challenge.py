"""A challenge as its solver sees it: the task over the canvas, and the verdict under it."""

from typing import Any

from js import document, window

from carom.editor.gestures import Pointer
from carom.editor.properties import Control, Notation, rows_of
from carom.editor.shortcuts import Key
from carom.experiments.cards import challenge_after
from carom.keeping.address import Address
from carom.keeping.link import Snapshot, pack
from carom.picture.pen import Pen
from carom.play.challenges.attempt import Attempt
from carom.play.challenges.finding import Finding
from carom.play.challenges.progress import Progress
from carom.play.challenges.wording import is_typed, stated, unit_of, value_of
from carom.scene.challenge import Predict
from carom.web.clipboard import copied
from carom.web.dom import escape, icon
from carom.web.storage import BrowserStore
from carom.web.tool import Tool

#: More boxes would crowd out the scene. The inspector has the rest.
_MOST_BOXES = 4
_PRESENTER_MAGNIFICATION = 1.7

_PANEL = f"""
<p class="quiet standing"></p>
<div class="buttons"><button data-action="again">{icon("rotate-ccw")}Start again</button></div>
<details><summary>For teachers</summary><div class="buttons">
<button data-action="copy-link">{icon("link")}Copy the link</button>
<button data-action="present">{icon("presentation")}Present</button>
<button data-action="reveal">{icon("eye")}Show what is hidden</button>
<button data-action="edit">{icon("pencil")}Edit the challenge</button>
</div></details>
"""
_PRESENTER_BUTTONS = (
    f'<button data-action="reveal">{icon("eye")}Show what is hidden</button>'
    f'<button data-action="present">{icon("x")}Stop presenting</button>'
)
_PUT_AWAY = (
    f'<button class="plain" data-action="put-away" aria-label="Dismiss">{icon("x")}</button>'
)


class ChallengeTool(Tool):
    title = "Challenge"
    place = "scene"

    async def open(self) -> None:
        scene = self.sandbox.scene
        assert scene.challenge is not None
        progress = None if self.app.keeper.embedded else Progress(BrowserStore("localStorage"))
        self.attempt = Attempt(self.sandbox, scene.challenge, progress)
        self._clue = False
        #: Whether the card over the canvas has been put away until there is more to say.
        self._dismissed = False
        self._filled: object = None
        self.panel.html(_PANEL)
        self.bar.html(self._task())
        self._standing, self._verdict = self.panel.find(".standing"), self.bar.find(".verdict")
        self._reveals = [
            *self.panel.all("[data-action=reveal]"),
            self.bar.find("[data-action=reveal]"),
        ]
        self._boxes = self.bar.all("[data-action=setting]")

    def close(self) -> None:
        self._present(False)
        self.sandbox.allowed, self.sandbox.concealed = None, ()

    # The task

    def _task(self) -> str:
        challenge, objects = self.attempt.challenge, self.sandbox.scene.by_name()
        goals = " ".join(stated(goal, objects) for goal in challenge.goals)
        boxes = [
            _box(
                f"{goal.answer} =",
                f'data-action="answer" data-live data-value="{index}"',
                unit_of(value_of(goal.answer, objects)),
            )
            for index, goal in enumerate(challenge.goals)
            if isinstance(goal, Predict) and is_typed(goal, objects)
        ]
        boxes += [
            _box(label, f'data-action="setting" data-value="{index}"', control.unit)
            for index, (_, _, label, control) in enumerate(self._settings())
        ]
        clue = f'<button type="button" data-action="clue">{icon("lightbulb")}Clue</button>'
        verb = f"{icon('play')}Try it" if self.attempt.moves else f"{icon('check')}Check"
        return (
            f'<div class="task"><p class="prompt">{escape(challenge.prompt or goals)}</p>'
            f'<p class="quiet">{escape(goals) * bool(challenge.prompt)}</p></div>'
            f'<form class="buttons" data-action="check">{"".join(boxes)}'
            f'<button class="primary">{verb}</button>{clue * bool(challenge.clue)}</form>'
            f'<div class="buttons presenting">{_PRESENTER_BUTTONS}</div>'
            '<div class="verdict" role="status"></div>'
        )

    def _settings(self) -> list[tuple[str, str, str, Control]]:
        """Boxes for lone numbers, which may have no handle, and for what the inspector hides."""
        challenge, objects = self.attempt.challenge, self.sandbox.scene.by_name()
        return [
            (name, row.field, f"{name} {row.title.lower()} {control.part}".strip(), control)
            for name, fields in challenge.editable.items()
            for row in rows_of(objects[name], Notation())
            if row.field in fields and (len(row.controls) == 1 or name in challenge.concealed)
            for control in row.controls
            if control.widget == "number"
        ][:_MOST_BOXES]

    def on_answer(self, box: Any) -> None:
        self.attempt.typed[int(box.dataset.value)] = box.value

    def on_setting(self, box: Any) -> None:
        name, field, _, control = self._settings()[int(box.dataset.value)]
        self._filled = None
        self.attempt.rewind()
        self.sandbox.edit({name: {field: control.read(box.value)}})

    def on_check(self, _: Any) -> None:
        self._clue = self._dismissed = False
        self.attempt.check(animate=not window.matchMedia("(prefers-reduced-motion)").matches)

    def on_clue(self, _: Any) -> None:
        self._clue = not self._clue

    def on_put_away(self, _: Any) -> None:
        self._clue, self._dismissed = False, True
        self.app.stage.element.focus()

    def on_again(self, _: Any) -> None:
        self.attempt.start_again()
        for box in self.bar.all("[data-action=answer]"):
            box.set("value", "")

    def key(self, key: Key) -> bool:
        if key.down and key.key == "Escape" and self._presenting and not self.app.editor.pressed:
            self._present(False)
        elif key.down and key.key == "Enter" and document.activeElement.closest("#stage"):
            self.sandbox.finish()
            self.on_check(None)
        else:
            return False
        return True

    def pointer(self, pointer: Pointer) -> bool:
        if pointer.phase == "down":
            if self.attempt.running:
                self.attempt.rewind()
            # The card may be over the very place that the solver is dragging to.
            verdict = self.attempt.verdict
            self._clue, self._dismissed = False, self._dismissed or not (verdict and verdict.solved)
        return False

    # The verdict

    def work(self) -> bool:
        if self.sandbox.scene.challenge != self.attempt.challenge:
            return False
        self.attempt.follow()
        if self.attempt.running:
            self._clue = self._dismissed = False
        return self.attempt.work() or self.sandbox.playback.busy

    def refresh(self) -> None:
        attempt, scene = self.attempt, self.sandbox.scene
        if scene.challenge != attempt.challenge:
            # A script has rewritten it.
            self.app.tools.close(self.name)
            if scene.challenge:
                self.app.spawn(self.app.tools.open(self.name))
            return
        tries = f"{attempt.standing.tries} {'try' if attempt.standing.tries == 1 else 'tries'}"
        self._standing.text(
            f"Solved in {tries}." if attempt.standing.solved else f"Not solved yet: {tries} so far."
        )
        self._verdict.html(self._told())
        for button in self._reveals:
            button.set("hidden", not attempt.challenge.concealed)
            button.attribute("aria-pressed", str(attempt.revealed).lower())
        if self._filled is not scene:
            self._filled = scene
            for box, (*_, control) in zip(self._boxes, self._settings(), strict=False):
                box.element.value = control.text

    def _told(self) -> str:
        attempt, challenge = self.attempt, self.attempt.challenge
        parts = [f'<p class="problem">{escape(attempt.notice)}</p>'] * bool(attempt.notice)
        if self._clue:
            parts.append(f"<p><b>Clue.</b> {escape(challenge.clue)}</p>")
        elif self._dismissed:
            return ""
        elif attempt.verdict and attempt.verdict.solved:
            findings = " ".join(f.message for f in attempt.verdict.findings if f.time)
            parts.append(
                f'<p class="solved">{icon("circle-check")}<span><b>Solved!</b> {escape(findings)}'
                f" {escape(challenge.explanation)}</span></p>"
            )
            if following := challenge_after(attempt.key):
                parts.append(
                    f'<button class="primary" data-action="experiment" data-value="{following}">'
                    f"Next challenge{icon('arrow-right')}</button>"
                )
        elif attempt.verdict:
            parts += [_missed(finding) for finding in attempt.verdict.findings if not finding.met]
        return f"<div>{''.join(parts)}</div>{_PUT_AWAY}" if parts else ""

    def draw_under(self, pen: Pen) -> None:
        for finding in self.attempt.verdict.findings if self.attempt.verdict else ():
            pen.polyline(finding.path, "green" if finding.met else "muted", width=2, dash=4)

    # For teachers

    async def on_copy_link(self, _: Any) -> None:
        """The challenge as it was set, even if its teacher has since tried it out."""
        link = self.app.keeper.address_of(Address(scene=pack(Snapshot(self.attempt.given))))
        if await copied(link):
            self.app.notify("Link copied. It opens the challenge unsolved.")
        else:
            self.on_again(None)
            await self.app.tools.open("share")

    def on_reveal(self, _: Any) -> None:
        self.attempt.reveal(not self.attempt.revealed)

    async def on_edit(self, _: Any) -> None:
        self.on_again(None)
        await self.app.tools.open("teacher")

    def on_present(self, _: Any) -> None:
        self._present(not self._presenting)
        self.app.stage.element.focus()

    @property
    def _presenting(self) -> bool:
        return bool(document.documentElement.hasAttribute("data-presenter"))

    def _present(self, wanted: bool) -> None:
        document.documentElement.toggleAttribute("data-presenter", wanted)
        self.app.magnification = _PRESENTER_MAGNIFICATION if wanted else 1.0
        self.app.measure()


def _box(label: str, attributes: str, unit: str) -> str:
    return (
        f'<label class="box"><i>{escape(label)}</i><input {attributes} autocomplete="off"'
        f' autocapitalize="off" spellcheck="false" enterkeyhint="go"><i>{unit}</i></label>'
    )


def _missed(finding: Finding) -> str:
    words = f"<b>Not yet.</b> {escape(finding.message)}"
    if mistake := finding.mistake:
        words = f"<b>A classic mistake: {escape(mistake.title)}.</b> {escape(mistake.explanation)}"
    return f'<p class="missed">{icon("circle-x")}<span>{words}</span></p>'


TOOL = ChallengeTool
