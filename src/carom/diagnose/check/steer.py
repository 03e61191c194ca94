"""The inputs on which a user's `steer` is tried."""

from collections.abc import Iterator
from math import degrees, isfinite, radians
from random import Random
from typing import Any, ClassVar

from carom import Limits, Mover, steer, wrap_angle
from carom.diagnose.check.subject import (
    ROUNDING,
    Answer,
    Family,
    Inputs,
    Subject,
    Unreadable,
    members,
    read_number,
    read_vector,
)
from carom.math import mistakes
from carom.math.mistakes import Mistake
from carom.math.vector import ZERO, Vec2
from carom.picture import numbers
from carom.scene.fields import Colour, Item
from carom.scene.kinds.geometry import Point, Vector

#: Of the distance covered. A thousand straight steps along an arc pass; sixty a second do not.
DRIFT = 2e-3
_EXPECTED = "a Mover, (position, heading, speed), (heading, speed) or a heading"
_USUAL: Inputs = {
    "position": ZERO,
    "heading": 0.0,
    "speed": 1.0,
    "max_speed": 100.0,
    "max_turn": 1.0,
    "max_acceleration": 5.0,
}
_ANGLES = ("heading", "wanted_heading", "max_turn")


def _case(dt: float, **given: Any) -> Inputs:
    case = _USUAL | {role: v if isinstance(v, Vec2) else float(v) for role, v in given.items()}
    return {"wanted_heading": case["heading"], "wanted_speed": case["speed"], "dt": dt} | case


def _frames(changing_speed: bool) -> Iterator[Inputs]:
    """Single frames of a game, short enough for any second-order method of moving."""
    chance = Random(0)
    for _ in range(30):
        x, y, heading, wanted = (round(chance.uniform(-3.1, 3.1), 2) for _ in range(4))
        speed, wanted_speed = chance.randint(20, 100), chance.randint(0, 100)
        yield _case(
            0.02,
            position=Vec2(x, y),
            heading=heading,
            wanted_heading=wanted,
            speed=speed,
            wanted_speed=wanted_speed if changing_speed else speed,
            max_turn=chance.randint(1, 6),
        )


def _mover(inputs: Inputs) -> Mover:
    return Mover(inputs["position"], inputs["heading"], inputs["speed"])


def _limits(inputs: Inputs) -> Limits:
    return Limits(inputs["max_speed"], inputs["max_turn"], inputs["max_acceleration"])


_TURNING: dict[str, Any] = {"aspects": ("heading",)}
_SPEEDING: dict[str, Any] = {"aspects": ("speed",), "needs": ("wanted_speed", "max_acceleration")}
_FAMILIES = (
    Family(
        "a turn at the limit",
        (_case(0.5, wanted_heading=3), _case(0.25, heading=1, wanted_heading=-2, max_turn=2)),
        (mistakes.LIMIT_PER_FRAME,),
        **_TURNING,
    ),
    Family(
        "the end of a turn",
        (
            _case(0.25, wanted_heading=0.5, max_turn=2),
            _case(0.5, wanted_heading=0.5, max_turn=2),
            _case(0.5, heading=1, wanted_heading=0.75, max_turn=2),
        ),
        (mistakes.FULL_RATE, mistakes.CLAMPED_ERROR),
        edge=mistakes.CLAMPED_ERROR,
        spoils=True,
        **_TURNING,
    ),
    Family(
        "a turn across ±180°",
        (
            _case(0.1, heading=3, wanted_heading=-3, max_turn=1),
            _case(0.1, heading=-3, wanted_heading=3, max_turn=1),
        ),
        (mistakes.UNWRAPPED_TURN,),
        edge=mistakes.UNWRAPPED_TURN,
        **_TURNING,
    ),
    Family(
        "a change of speed at the limit",
        (_case(0.5, wanted_speed=10), _case(0.5, speed=10, wanted_speed=2)),
        (mistakes.LIMIT_PER_FRAME,),
        **_SPEEDING,
    ),
    Family(
        "a stop",
        (
            _case(1, heading=1, speed=5, wanted_speed=0),
            _case(0.5, heading=-2, speed=0),
            _case(0.5, heading=1, speed=0, wanted_heading=3),
        ),
        edge=mistakes.HEADING_LOST,
        needs=("speed",),
        spoils=True,
        **_TURNING,
    ),
    Family(
        "the end of a change of speed",
        (_case(2, wanted_speed=0), _case(2, wanted_speed=4), _case(0.5, speed=3, wanted_speed=2)),
        (mistakes.SPEED_OVERSHOOT,),
        edge=mistakes.SPEED_OVERSHOOT,
        spoils=True,
        **_SPEEDING,
    ),
    Family(
        "the top speed",
        (_case(2, speed=8, wanted_speed=15, max_speed=10),),
        needs=("wanted_speed", "max_acceleration", "max_speed"),
        aspects=("speed",),
    ),
    Family(
        "a straight line",
        (_case(2, speed=3), _case(0.5, position=Vec2(1, 2), heading=2, speed=4)),
        needs=("position", "speed"),
    ),
    Family(
        "an arc",
        (
            _case(1, speed=100, wanted_heading=3, max_turn=2),
            _case(0.5, heading=1, speed=10, wanted_heading=-2, max_turn=2),
            _case(1, speed=10, wanted_heading=1, max_turn=2),
        ),
        edge=mistakes.STRAIGHT_STEPS,
        needs=("position", "speed"),
    ),
    Family(
        "the distance covered while the speed changes",
        (_case(1, speed=0, wanted_speed=10), _case(2, speed=10, wanted_speed=5)),
        edge=mistakes.ONE_SPEED,
        needs=("position", "wanted_speed", "max_acceleration"),
    ),
    Family("any headings", tuple(_frames(changing_speed=False))),
    Family(
        "any headings and speeds",
        tuple(_frames(changing_speed=True)),
        needs=("wanted_speed", "max_acceleration"),
    ),
)


class Steer(Subject):
    name = "steer"
    spellings: ClassVar = {
        "dt": "^(dt|t|delta|(delta)?time|deltat|seconds|elapsed|(time)?step)$",
        "limits": "^(limits|lims?|config)$",
        "max_acceleration": "acc",
        "max_turn": "turn|rate|omega|angular|limit",
        "max_speed": "(max|top).*speed",
        "wanted_speed": "(want|desir|target|goal|new).*speed",
        "wanted_heading": "want|desir|target|goal|new",
        "position": "pos|^p$",
        "x": "^x$",
        "y": "^y$",
        "speed": "speed|^[sv]$",
        "heading": "heading|angle|current|theta|rotation|facing|^h$",
        "mover": "mover|agent|ship|state|^m$",
    }
    layouts = (
        ("mover", "wanted_heading", "wanted_speed", "limits", "dt"),
        ("heading", "wanted_heading", "max_turn", "dt"),
    )
    implied: ClassVar = {
        "mover": ("position", "heading", "speed"),
        "limits": ("max_speed", "max_turn", "max_acceleration"),
        "x": ("position",),
    }
    aspects = ("heading", "speed", "position")
    essential = ("heading", "wanted_heading", "max_turn", "dt")

    def families(self) -> tuple[Family, ...]:
        return _FAMILIES

    def supply(self, role: str, inputs: Inputs) -> Any:
        if role in ("x", "y"):
            return getattr(inputs["position"], role)
        return {"mover": _mover, "limits": _limits}.get(role, lambda _: inputs[role])(inputs)

    def right(self, inputs: Inputs) -> Answer:
        wanted = inputs["wanted_heading"], inputs["wanted_speed"]
        after = steer(_mover(inputs), *wanted, _limits(inputs), inputs["dt"])
        return {"heading": after.heading, "speed": after.speed, "position": after.position}

    def read(self, value: Any, inputs: Inputs) -> Answer:
        parts = _parts(value)
        if "heading" not in parts:
            raise Unreadable(_EXPECTED)
        return {
            aspect: (read_vector if aspect == "position" else read_number)(part, _EXPECTED)
            for aspect, part in parts.items()
        }

    def wrong(self, mistake: Mistake, inputs: Inputs, aspect: str) -> Iterator[Any]:
        limit = inputs["max_turn" if aspect == "heading" else "max_acceleration"]
        return mistake.answers(inputs[aspect], inputs[f"wanted_{aspect}"], limit, inputs["dt"])

    def agree(self, aspect: str, given: Any, right: Any, inputs: Inputs) -> bool:
        if aspect == "heading":
            return isfinite(given - right) and abs(wrap_angle(given - right)) <= ROUNDING
        if aspect == "position":
            return bool(abs(given - right) <= ROUNDING + DRIFT * abs(right - inputs["position"]))
        return super().agree(aspect, given, right, inputs)

    def tell(self, answer: Answer) -> str:
        return ", ".join(
            f"{aspect} {(numbers.pair if aspect == 'position' else numbers.number)(value, 3)}"
            for aspect, value in answer.items()
        )

    def objects(self, inputs: Inputs, right: Answer, given: Answer) -> Iterator[Item]:
        start: Vec2 = inputs["position"]
        wanted = {"heading": inputs["wanted_heading"], "speed": inputs["wanted_speed"]}
        rows: list[tuple[str, Colour, Answer]] = [
            ("before", "blue", {aspect: inputs[aspect] for aspect in wanted}),
            ("wanted", "muted", wanted),
            ("right", "green", right),
            ("yours", "red", given),
        ]
        for row, (name, colour, answer) in enumerate(rows):
            if "position" in answer:
                yield Point(name=name, position=answer["position"], colour=colour)
            elif right.keys() == {"speed"} and answer:  # side by side, as they all point one way
                arrow, tail = Vec2(answer["speed"], 0.0), Vec2(0.0, -float(row))
                yield Vector(name=name, components=arrow, tail=tail, colour=colour)
            elif "heading" in answer:  # each of its own length, since some may coincide
                size = (right.get("position", start) - start).length / 16 or 1.0
                arrow = Vec2.from_angle(answer["heading"], size * (6 - row))
                yield Vector(name=name, components=arrow, tail=start, colour=colour)


class SteerInDegrees(Steer):
    convention = (
        "It was called with degrees, which suit it better; Carom's own steer takes radians."
    )

    def supply(self, role: str, inputs: Inputs) -> Any:
        return super().supply(role, inputs | {angle: degrees(inputs[angle]) for angle in _ANGLES})

    def read(self, value: Any, inputs: Inputs) -> Answer:
        answer = super().read(value, inputs)
        return answer | {"heading": radians(answer["heading"])}

    def tell(self, answer: Answer) -> str:
        return super().tell({a: degrees(v) if a == "heading" else v for a, v in answer.items()})


def _parts(value: Any) -> Answer:
    """The heading, and the speed and position if they are there, in any of the usual shapes."""
    if named := members(value, "heading", "speed", "position"):
        return named
    match value:
        case [x, y, heading, speed]:
            return {"position": (x, y), "heading": heading, "speed": speed}
        case [int() | float() as x, int() | float() as y, heading]:
            return {"position": (x, y), "heading": heading}
        case [int() | float() as heading, speed, position]:
            return {"heading": heading, "speed": speed, "position": position}
        case [int() | float() as heading, speed]:
            return {"heading": heading, "speed": speed}
        case [*parts]:
            return dict(zip(("position", "heading", "speed"), parts, strict=False))
    return {"heading": value}
