"""The form that turns the present scene into a challenge."""

import asyncio
from typing import Any, ClassVar

from msgspec.structs import replace

from carom.editor.properties import Notation, rows_of
from carom.picture.numbers import exact
from carom.play.challenges.draft import NEEDS, Draft
from carom.play.challenges.judge import judging
from carom.play.challenges.wording import is_typed, stated
from carom.scene.challenge import MOST_GOALS, AnyGoal, settings_of
from carom.scene.codec import SceneError
from carom.scene.document import Scene
from carom.scene.expressions import parse_number
from carom.web.dom import choices, escape, icon
from carom.web.tool import Tool

_KINDS = {
    "predict": "Predict a vector or number",
    "make": "Make a number come out",
    "reach": "Reach a zone",
    "catch": "Catch in time",
}
_FIELDS = {
    "answer": "Answer",
    "guess": "Solver's guess",
    "tolerance": "Give or take",
    "quantity": "Number",
    "relation": "Must be",
    "value": "Value",
    "mover": "Object",
    "zone": "Zone",
    "catcher": "Catcher",
    "seconds": "Within seconds",
    "least_bounces": "Least bounces",
    "most_bounces": "Most bounces",
}
_TEXTS = {"prompt": "Task", "clue": "Clue", "explanation": "Explanation, shown once solved"}


class Teacher(Tool):
    title = "Make a challenge"
    place = "dialog"
    #: A stray click closes the dialog, which must not cost what was typed into it.
    _unfinished: ClassVar[Draft | None] = None

    async def open(self) -> None:
        self.sandbox.playback.playing = False
        self._scene = self.sandbox.scene
        self._objects = self._scene.by_name()
        if Teacher._unfinished is None or Teacher._unfinished.scene is not self._scene:
            Teacher._unfinished = Draft(self._scene)
        self._draft = Teacher._unfinished
        if not self._draft.challenge.goals:
            needs = "".join(
                f"<li><b>{_KINDS[kind]}:</b> {need}.</li>" for kind, need in NEEDS.items()
            )
            self.panel.html(f"<p>First add what a goal needs to the scene.</p><ul>{needs}</ul>")
            return
        challenge = self._draft.challenge
        texts = {
            field: f'<label>{label}<textarea rows="2" data-action="text" data-live name="{field}">'
            f"{escape(getattr(challenge, field))}</textarea></label>"
            for field, label in _TEXTS.items()
        }
        remove = '<button data-action="remove">Remove the challenge</button>'
        self.panel.html(
            f'<div class="stack">{texts["prompt"]}<div class="goals stack"></div>'
            '<details class="editable"><summary></summary><div></div></details>'
            '<details class="concealed"><summary></summary><div></div></details>'
            "<details><summary>Clue and explanation</summary>"
            f'<div class="stack">{texts["clue"]}{texts["explanation"]}</div></details>'
            '<div class="buttons"><button class="primary" data-action="set">'
            "Set the challenge</button>"
            f"{remove * bool(self._scene.challenge)}</div></div>"
        )
        self._parts = {
            name: self.panel.find(name)
            for name in (
                ".goals",
                ".editable summary",
                ".editable div",
                ".concealed summary",
                ".concealed div",
            )
        }
        self._fill()

    def _fill(self) -> None:
        challenge, parts = self._draft.challenge, self._parts
        add = f'<button data-action="add-goal">{icon("plus")}Add a goal</button>'
        goals = "".join(self._goal(index, goal) for index, goal in enumerate(challenge.goals))
        parts[".goals"].html(goals + add * (len(challenge.goals) < MOST_GOALS))
        self._summarise()
        parts[".editable div"].html("".join(map(self._settings, self._objects)))
        parts[".concealed div"].html(
            "".join(_tick("conceal", n, "", n, n in challenge.concealed) for n in self._objects)
        )

    def _summarise(self) -> None:
        challenge = self._draft.challenge
        guesses = ["the guess"] * any(goal.kind == "predict" for goal in challenge.goals)
        changeable = ", ".join([*guesses, *challenge.editable]) or "nothing"
        self._parts[".editable summary"].text(f"The solver may change: {changeable}")
        hidden = ", ".join(challenge.concealed) or "nothing"
        self._parts[".concealed summary"].text(f"Values and paths hidden until solved: {hidden}")

    def _goal(self, index: int, goal: AnyGoal) -> str:
        kinds = {kind: _KINDS[kind] for kind in (goal.kind, *self._draft.possible())}
        rows = [_row("Goal", _choice(index, "kind", dict(sorted(kinds.items())), goal.kind))]
        for field, title in _FIELDS.items():
            if not hasattr(goal, field) or (field == "guess" and is_typed(goal, self._objects)):
                continue
            value = getattr(goal, field)
            if field in goal.parts:
                names = {name: name for name in self._draft.candidates(goal.kind, field)}
                blank = {"": "A new arrow" if field == "guess" else "Choose…"}
                control = _choice(
                    index,
                    field,
                    blank | names if field == "guess" or not value else names,
                    value or "",
                )
            elif field == "relation":
                control = _choice(
                    index, field, {r: r for r in ("equal", "at most", "at least")}, value
                )
            else:
                control = (
                    f'<input data-action="number" data-value="{index}" name="{field}"'
                    f' autocomplete="off" value="{"" if value is None else exact(value)}"'
                    f"{' placeholder=any' * (field == 'most_bounces')}>"
                )
            rows.append(_row(title, control))
        remove = (
            f'<button class="plain" data-action="remove-goal" data-value="{index}"'
            f' aria-label="Remove this goal">{icon("trash-2")}</button>'
        )
        return (
            f'<fieldset aria-label="Goal {index + 1}">{"".join(rows)}<div class="heading">'
            f'<p class="quiet">{escape(stated(goal, self._objects))}</p>'
            f"{remove * (len(self._draft.challenge.goals) > 1)}</div></fieldset>"
        )

    def _settings(self, name: str) -> str:
        item, allowed = self._objects[name], self._draft.challenge.editable.get(name, ())
        titles = {row.field: row.title for row in rows_of(item, Notation())}
        ticks = [
            _tick("allow", name, field, titles[field].lower(), field in allowed)
            for field in settings_of(item)
            if field in titles and (item.kind != "derived" or field in allowed)
        ]
        return f"<fieldset><legend>{escape(name)}</legend>{''.join(ticks)}</fieldset>" * bool(ticks)

    def on_text(self, box: Any) -> None:
        self._draft.write(box.name, box.value)

    def on_choice(self, menu: Any) -> None:
        self._draft.revise_goal(int(menu.dataset.value), menu.name, menu.value or None)
        self._fill()

    def on_number(self, box: Any) -> None:
        """The form is not drawn again here: that would swallow the click that ended the typing."""
        index = int(box.dataset.value)
        box.setAttribute("aria-invalid", "true")
        value: float | None = None
        if box.value.strip() or box.name != "most_bounces":
            value = parse_number(box.value, unit="deg" if "°" in box.value else None)
            value = int(value) if box.name.endswith("bounces") and value.is_integer() else value
        self._draft.revise_goal(index, box.name, value)
        box.removeAttribute("aria-invalid")
        sentence = stated(self._draft.challenge.goals[index], self._objects)
        box.closest("fieldset").querySelector(".quiet").textContent = sentence

    def on_add_goal(self, _: Any) -> None:
        self._draft.add_goal()
        self._fill()

    def on_remove_goal(self, button: Any) -> None:
        self._draft.remove_goal(int(button.dataset.value))
        self._fill()

    def on_allow(self, tick: Any) -> None:
        self._draft.allow(tick.name, tick.dataset.value, bool(tick.checked))
        self._summarise()

    def on_conceal(self, tick: Any) -> None:
        self._draft.conceal(tick.name, bool(tick.checked))
        self._summarise()

    async def on_set(self, _: Any) -> None:
        if box := self.panel.element.querySelector("[aria-invalid]"):
            box.focus()
            raise SceneError(f"“{_FIELDS[box.name]}” must be a number.")
        scene = self._draft.finished()
        await self._adopt(scene)
        if tool := self.app.tools.get("challenge"):
            tool.panel.find("details").set("open", True)
            self.app.show_sheet("side")
        for verdict in judging(scene):
            await asyncio.sleep(0)
            if verdict and verdict.solved:
                self.app.notify("The scene already meets the goals. Upset it before you share it.")

    async def on_remove(self, _: Any) -> None:
        await self._adopt(replace(self._scene, challenge=None))

    async def _adopt(self, scene: Scene) -> None:
        """Opened afresh, so that undo cannot take a solver back to before the challenge was set."""
        await self.app.open(scene)
        self.app.keeper.changed()


def _row(title: str, control: str) -> str:
    return f'<label class="row"><span>{title}</span>{control}</label>'


def _choice(index: int, field: str, options: dict[str, str], chosen: str) -> str:
    listed = choices(options, chosen)
    return f'<select data-action="choice" data-value="{index}" name="{field}">{listed}</select>'


def _tick(action: str, name: str, field: str, label: str, ticked: bool) -> str:
    return (
        f'<label class="tick"><input type="checkbox" data-action="{action}" name="{escape(name)}"'
        f' data-value="{field}"{" checked" * ticked}>{escape(label)}</label>'
    )


TOOL = Teacher
