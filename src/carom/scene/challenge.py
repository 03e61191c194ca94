"""The goals that a scene can state, and what its solver may change."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from carom.scene.cast import Cast, missing
from carom.scene.fields import Amount, Item, Name, Number, Record, Reference, Text

MOST_GOALS = 10
#: A try is played out while its solver waits.
LONGEST_TRY = 600.0

Deadline = Annotated[float, Meta(gt=0, le=LONGEST_TRY)]
Bounces = Annotated[int, Meta(ge=0, le=1000)]


class Goal(Cast, frozen=True, kw_only=True, tag_field="kind"):
    """Something that a try must achieve."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Reach(Goal, frozen=True, kw_only=True, tag="reach"):
    """`mover` enters `zone` within `seconds`, after so many bounces. A null most is no limit."""

    parts: ClassVar = {"mover": ("ball", "target", "pursuer"), "zone": ("zone",)}

    mover: Reference
    zone: Reference
    seconds: Deadline = 10.0
    least_bounces: Bounces = 0
    most_bounces: Bounces | None = None

    def problem(self, objects: Mapping[str, Item]) -> tuple[str, str] | None:
        if self.most_bounces is not None and self.least_bounces > self.most_bounces:
            return "least_bounces", f"is more than most_bounces ({self.most_bounces})"
        return super().problem(objects)


class Catch(Goal, frozen=True, kw_only=True, tag="catch"):
    """`catcher` catches or hits its target within `seconds`."""

    parts: ClassVar = {"catcher": ("pursuer", "turret")}

    catcher: Reference
    seconds: Deadline = 10.0


class Predict(Goal, frozen=True, kw_only=True, tag="predict"):
    """`guess` is within `tolerance` of `answer`. A number or an angle is typed: it has no guess."""

    parts: ClassVar = {"answer": ("derived", "vector", "point"), "guess": ("vector", "point")}

    answer: Reference
    guess: Reference = None
    tolerance: Amount = 0.25


class Make(Goal, frozen=True, kw_only=True, tag="make"):
    """The number `quantity` is made `value`, give or take `tolerance`. Angles are in degrees."""

    parts: ClassVar = {"quantity": ("derived",)}

    quantity: Reference
    value: Number = 0.0
    relation: Literal["equal", "at most", "at least"] = "equal"
    tolerance: Amount = 0.25


AnyGoal = Reach | Catch | Predict | Make


class Challenge(Record, frozen=True, kw_only=True):
    """A try solves the challenge when it meets every goal."""

    prompt: Text = ""
    goals: Annotated[tuple[AnyGoal, ...], Meta(min_length=1, max_length=MOST_GOALS)]
    #: The fields that the solver may change, by object.
    editable: dict[Name, tuple[Name, ...]] = field(default_factory=dict)
    #: The objects whose values, arrows, predicted paths and working are hidden until it is solved.
    concealed: tuple[Name, ...] = ()
    #: Offered to a solver who is stuck.
    clue: Text = ""
    #: Shown once it is solved.
    explanation: Text = ""

    def renamed(self, old: str, new: str | None) -> Self:
        """After the object `old` is renamed, or deleted if `new` is None."""
        now = {name: new if name == old else name for name in (*self.editable, *self.concealed)}
        return replace(
            self,
            goals=tuple(goal.renamed(old, new) for goal in self.goals),
            editable={to: fields for name, fields in self.editable.items() if (to := now[name])},
            concealed=tuple(to for name in self.concealed if (to := now[name])),
        )

    def problem(self, objects: Mapping[str, Item]) -> tuple[str, str] | None:
        """A field that does not fit these objects and why, or None."""
        for index, goal in enumerate(self.goals):
            if found := goal.problem(objects):
                return f"goals[{index}].{found[0]}", found[1]
        for part, names in (("editable", self.editable), ("concealed", self.concealed)):
            for name in names:
                if name not in objects:
                    return part, missing(name)
        for name, fields in self.editable.items():
            for setting in fields:
                if setting not in settings_of(objects[name]):
                    return "editable", f'lists "{setting}", which is not a setting of "{name}"'
        return None


def settings_of(item: Item) -> tuple[str, ...]:
    """The fields of an object that a challenge can open to its solver."""
    return tuple(name for name in item.__struct_fields__ if name not in Item.__struct_fields__)
