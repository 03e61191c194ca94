"""The inputs on which a user's `bounce` is tried."""

from collections.abc import Iterator
from math import pi
from random import Random
from typing import Any, ClassVar

from carom.diagnose.check.subject import Answer, Family, Inputs, Subject, read_vector
from carom.math import mistakes
from carom.math.mistakes import Mistake
from carom.math.reflection import bounce
from carom.math.vector import ZERO, Vec2
from carom.picture.numbers import pair
from carom.scene.fields import Item
from carom.scene.kinds.geometry import Derived, Vector

Numbers = tuple[float, float]


def _case(v: Numbers, n: Numbers, surface: Numbers = ZERO, restitution: float = 1.0) -> Inputs:
    return {
        "velocity": Vec2.of(v),
        "normal": Vec2.of(n),
        "surface_velocity": Vec2.of(surface),
        "restitution": restitution,
    }


def _families() -> tuple[Family, ...]:
    chance = Random(0)

    def vector(longest: float) -> Vec2:
        x, y = Vec2.from_angle(chance.uniform(-pi, pi), chance.uniform(0.1, 1) * longest)
        return Vec2(round(x, 2), round(y, 2))

    return (
        Family(
            "a still surface with a unit normal",
            (
                _case((1, 2), (1, 0)),
                _case((3, -4), (0, 1)),
                _case((3, -4), (0, -1)),
                _case((-5, 0), (0.6, 0.8)),
                _case((1, 2), (0.8, -0.6)),
                _case((0, -5), (0, 1)),
                _case((5, 0), (0, 1)),
                _case((0, 0), (0, 1)),
            ),
            (
                mistakes.SURFACE_FOR_NORMAL,
                mistakes.HALF_BOUNCE,
                mistakes.SENT_BACK,
                mistakes.COMPONENT_BOUNCE,
            ),
        ),
        Family(
            "a normal of any length",
            (_case((3, -4), (0, 2)), _case((1, 2), (1, -2)), _case((3, -4), (0.25, 0.5))),
            (mistakes.NOT_UNIT,),
            edge=mistakes.NOT_UNIT,
        ),
        Family(
            "a moving surface",
            (
                _case((0, -5), (0, 1), (0, 2)),
                _case((3, -4), (0, 1), (2, -1)),
                _case((0, 0), (0.6, 0.8), (5, 0)),
                _case((0, 1), (0, 1), (0, 3)),
            ),
            (mistakes.STILL_SURFACE,),
            edge=mistakes.STILL_SURFACE,
            needs=("surface_velocity",),
        ),
        Family(
            "restitution",
            (_case((3, -4), (0, 1), ZERO, 0.5), _case((-5, 0), (0.6, 0.8), ZERO, 0.0)),
            (mistakes.WRONG_RESTITUTION,),
            edge=mistakes.WRONG_RESTITUTION,
            needs=("restitution",),
        ),
        Family(
            "any velocity and normal",
            tuple(_case(vector(size), vector(size / 2)) for size in (10, 1500) for _ in range(20)),
        ),
        Family(
            "a moving surface with restitution",
            tuple(
                _case(vector(10), vector(3), vector(5), round(chance.random(), 1))
                for _ in range(30)
            ),
            needs=("surface_velocity", "restitution"),
        ),
    )


class Bounce(Subject):
    name = "bounce"
    spellings: ClassVar = {
        **{part: f"^{part}$" for part in ("vx", "vy", "nx", "ny")},
        "normal": "norm|nrm|^n$",
        "restitution": "rest|elast|bounc|coef|damp|^(e|k|cor)$",
        "surface_velocity": "surf|wall|paddle|^(s|u|w|sv|vs)$",
        "velocity": "vel|ball|incoming|^v$",
    }
    layouts = (
        ("velocity", "normal", "surface_velocity", "restitution"),
        ("velocity", "normal", "surface_velocity"),
        ("velocity", "normal"),
    )
    implied: ClassVar = {"vx": ("velocity",), "nx": ("normal",)}
    essential = ("velocity", "normal")

    def families(self) -> tuple[Family, ...]:
        return _families()

    def supply(self, role: str, inputs: Inputs) -> Any:
        if role in inputs:
            return inputs[role]
        return getattr(inputs["velocity" if role[0] == "v" else "normal"], role[1])

    def right(self, inputs: Inputs) -> Answer:
        return {"velocity": bounce(**inputs)}

    def read(self, value: Any, inputs: Inputs) -> Answer:
        return {"velocity": read_vector(getattr(value, "outgoing", value), "a pair of numbers")}

    def wrong(self, mistake: Mistake, inputs: Inputs, aspect: str) -> Iterator[Any]:
        return mistake.answers(**inputs)

    def tell(self, answer: Answer) -> str:
        return pair(answer["velocity"], 3)

    def objects(self, inputs: Inputs, right: Answer, given: Answer) -> Iterator[Item]:
        velocity, normal, surface, restitution = inputs.values()
        along = normal.normalized().perpendicular() * max(velocity.length, normal.length)
        yield Vector(name="velocity", components=velocity, tail=-velocity, colour="blue")
        yield Vector(name="normal", components=normal, colour="muted")
        options = f", {restitution:g}" if restitution != 1 else ""
        if surface != ZERO:
            options = f", surface_velocity{options}"
            yield Vector(name="surface_velocity", components=surface, tail=along, colour="purple")
        yield Derived(name="right", expression=f"bounce(velocity, normal{options})", colour="green")
        if given:
            yield Vector(name="yours", components=given["velocity"], colour="red")


class OneSidedBounce(Bounce):
    """The form that games use so that a ball does not stick."""

    convention = (
        "It leaves a velocity that already runs along the normal unchanged. That is right as long "
        "as the normal points to the ball's side; Carom's own bounce takes either sign."
    )

    def right(self, inputs: Inputs) -> Answer:
        return {"velocity": inputs["velocity"]} if _leaving(inputs) else super().right(inputs)

    def wrong(self, mistake: Mistake, inputs: Inputs, aspect: str) -> Iterator[Any]:
        for answer in super().wrong(mistake, inputs, aspect):
            yield inputs["velocity"] if _leaving(inputs) else answer


def _leaving(inputs: Inputs) -> bool:
    return bool((inputs["velocity"] - inputs["surface_velocity"]).dot(inputs["normal"]) > 0)
