"""A challenge in the making. It suggests what to open and hide until the teacher says otherwise."""

from typing import Any

from msgspec.structs import replace

from carom import Vec2
from carom.picture.context import colour_of
from carom.picture.framing import framed
from carom.play.challenges.wording import is_typed, value_of
from carom.scene.challenge import MOST_GOALS, AnyGoal, Catch, Challenge, Make, Predict, Reach
from carom.scene.codec import SceneError, check
from carom.scene.document import Scene
from carom.scene.edits import fresh_name
from carom.scene.expressions import Radians, evaluate_all, references
from carom.scene.fields import Colour
from carom.scene.kinds.geometry import Derived, Vector

GOALS: dict[str, type[AnyGoal]] = {"predict": Predict, "make": Make, "reach": Reach, "catch": Catch}

#: What a scene must hold for each kind of goal.
NEEDS = {
    "predict": "a derived vector or number",
    "make": "a derived number",
    "reach": "a zone, and a ball, target or pursuer",
    "catch": "a pursuer or turret",
}
#: The field that a solver would expect to drag.
_HANDLE = {
    "vector": "components",
    "point": "position",
    "ball": "velocity",
    "target": "velocity",
    "pursuer": "heading_deg",
    "turret": "heading_deg",
}
#: A finger can place a tip to about a quarter of a grid square, and an angle to about 2 degrees.
_GRID_SQUARES = 0.25
_DEGREES = 2.0
_GUESS_COLOURS: tuple[Colour, ...] = ("pink", "red", "purple", "gold", "sky")


class Draft:
    def __init__(self, scene: Scene) -> None:
        self.scene, self._objects = scene, scene.by_name()
        self.challenge = scene.challenge or Challenge(goals=())
        self._decided = {"editable", "concealed"} if scene.challenge else set()
        if not self.challenge.goals:
            self.add_goal()

    def possible(self) -> list[str]:
        """The kinds of goal that this scene has the objects for, the likeliest first."""
        return [
            kind
            for kind in ("reach", "catch", "predict", "make")
            if all(self.candidates(kind, part) for part in GOALS[kind].parts if part != "guess")
        ]

    def candidates(self, kind: str, part: str) -> list[str]:
        """The objects that could play a part, the likeliest first."""
        kinds = GOALS[kind].parts[part]
        names = [name for of in kinds for name, item in self._objects.items() if item.kind == of]
        if part == "quantity":
            return [n for n in names if isinstance(value_of(n, self._objects), float | bool)]
        if part == "answer":
            values = {name: value_of(name, self._objects) for name in names}
            shown = sorted(names, key=lambda name: self._objects[name].hidden)
            return [name for name in shown if isinstance(values[name], Vec2 | float)]
        return names

    def add_goal(self) -> None:
        if (kinds := self.possible()) and len(self.challenge.goals) < MOST_GOALS:
            self._set_goals([*self.challenge.goals, self._fresh(kinds[0])])

    def remove_goal(self, index: int) -> None:
        self._set_goals([goal for at, goal in enumerate(self.challenge.goals) if at != index])

    def revise_goal(self, index: int, field: str, value: Any) -> None:
        """Set a field of a goal, or its `kind`."""
        goals = list(self.challenge.goals)
        if field == "kind":
            goals[index] = self._fresh(value)
        else:
            goals[index] = replace(goals[index], **{field: value})
            if field in ("answer", "quantity"):
                goals[index] = replace(goals[index], tolerance=self._tolerance(value))
        self._set_goals(goals)

    def write(self, field: str, text: str) -> None:
        """Set the prompt, clue or explanation."""
        self.challenge = replace(self.challenge, **{field: text})

    def allow(self, name: str, field: str, allowed: bool) -> None:
        editable = dict(self.challenge.editable)
        editable[name] = _toggled(editable.get(name, ()), field, allowed)
        self._decided.add("editable")
        self.challenge = replace(self.challenge, editable={n: f for n, f in editable.items() if f})

    def conceal(self, name: str, concealed: bool) -> None:
        self._decided.add("concealed")
        names = _toggled(self.challenge.concealed, name, concealed)
        self.challenge = replace(self.challenge, concealed=names)

    def finished(self) -> Scene:
        """The scene with this challenge, and a new arrow for each vector prediction without one."""
        if not self.challenge.goals:
            raise SceneError("A challenge needs a goal.")
        objects, goals = dict(self._objects), list(self.challenge.goals)
        editable = dict(self.challenge.editable)
        for index, goal in enumerate(goals):
            if isinstance(goal, Predict) and goal.answer and not is_typed(goal, objects):
                if goal.guess == goal.answer:
                    raise SceneError(f"{goal.answer} cannot be both the answer and the guess.")
                name = goal.guess or fresh_name("guess", objects)
                objects.setdefault(name, self._new_guess(name, goal.answer))
                goals[index] = replace(goal, guess=name)
                handle = _HANDLE[objects[name].kind]
                editable[name] = _toggled(editable.get(name, ()), handle, True)
        if not editable and not all(is_typed(goal, objects) for goal in goals):
            raise SceneError("Tick something that the solver may change.")
        for name in editable:
            objects[name] = replace(objects[name], locked=False, hidden=False)
        challenge = replace(self.challenge, goals=tuple(goals), editable=editable)
        return check(
            replace(self.scene, objects=tuple(objects.values()), challenge=challenge, game=None)
        )

    def _fresh(self, kind: str) -> AnyGoal:
        parts: dict[str, Any] = {
            part: next(iter(self.candidates(kind, part)), None)
            for part in GOALS[kind].parts
            if part != "guess"
        }
        if kind in ("predict", "make"):
            parts["tolerance"] = self._tolerance(*parts.values())
        return GOALS[kind](**parts)

    def _tolerance(self, name: str | None) -> float:
        if isinstance(value_of(name, self._objects), Radians):
            return _DEGREES
        return _GRID_SQUARES * framed(self.scene).grid_step

    def _new_guess(self, name: str, answer: str) -> Vector:
        """An arrow from the answer's own tail, pointing where it crosses nothing that matters."""
        outcome = evaluate_all(self._objects).get(answer)
        tail = outcome.tail if outcome else getattr(self._objects[answer], "tail", Vec2(0.0, 0.0))
        step = 2 * framed(self.scene).grid_step
        values = [value_of(other, self._objects) for other in self._objects]
        taken = [value for value in values if isinstance(value, Vec2)] or [tail]
        choices = [Vec2(x * step, y * step) for x in (1, -1) for y in (-1, 1)]
        clearest = max(choices, key=lambda choice: min(map(choice.distance_to, taken)))
        used = [colour_of(item) for item in self._objects.values()]
        colour = min(_GUESS_COLOURS, key=used.count)
        return Vector(name=name, components=clearest, tail=tail, colour=colour)

    def _set_goals(self, goals: list[AnyGoal]) -> None:
        editable: dict[str, tuple[str, ...]] = {}
        concealed: set[str] = set()
        for goal in goals:
            movable: set[str | None] = set()
            if isinstance(goal, Predict):
                concealed |= self._giving_away(goal.answer)
            elif isinstance(goal, Make):
                sources = self._sources(goal.quantity)
                movable = set([name for name in self._objects if name in sources][-1:])
            else:
                movable = {goal.mover if isinstance(goal, Reach) else goal.catcher}
                concealed |= {name for name in movable if name}
            for name in movable:
                if name and (handle := _HANDLE.get(self._objects[name].kind)):
                    editable[name] = (handle,)
        suggested = {
            "editable": editable,
            "concealed": tuple(name for name in self._objects if name in concealed),
        }
        changes = {field: it for field, it in suggested.items() if field not in self._decided}
        self.challenge = replace(self.challenge, goals=tuple(goals), **changes)

    def _reads(self) -> dict[str, set[str]]:
        return {
            name: references(item.expression) | references(item.at)
            for name, item in self._objects.items()
            if isinstance(item, Derived)
        }

    def _sources(self, name: str | None) -> set[str]:
        """The objects, not themselves derived, that `name` is worked out from."""
        reads = self._reads()
        return _closure(name, reads) - set(reads)

    def _giving_away(self, answer: str | None) -> set[str]:
        """The answer, and all that is worked out from it."""
        readers: dict[str, set[str]] = {}
        for name, read in self._reads().items():
            for source in read:
                readers.setdefault(source, set()).add(name)
        return _closure(answer, readers)


def _closure(start: str | None, links: dict[str, set[str]]) -> set[str]:
    found = {start} if start else set()
    fresh = set(found)
    while fresh:
        fresh = {linked for name in fresh for linked in links.get(name, ())} - found
        found |= fresh
    return found


def _toggled(names: tuple[str, ...], name: str, present: bool) -> tuple[str, ...]:
    others = tuple(other for other in names if other != name)
    return (*others, name) if present else others
