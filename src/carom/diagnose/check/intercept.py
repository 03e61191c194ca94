"""The inputs on which a user's `intercept` is tried."""

from collections.abc import Iterator
from math import inf, isnan, nan, radians, ulp
from random import Random
from typing import Any, ClassVar

from carom import intercept
from carom.diagnose.check.subject import (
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
from carom.picture.numbers import number, pair
from carom.scene.fields import Item
from carom.scene.kinds.geometry import Point, Vector
from carom.scene.kinds.movers import Pursuer, Target

Numbers = tuple[float, float]
_EXPECTED = "a time, a meeting point, or None"


def _case(
    target: Numbers, velocity: Numbers, speed: float, pursuer: Numbers = ZERO, radius: float = 0.0
) -> Inputs:
    return {
        "pursuer": Vec2.of(pursuer),
        "speed": float(speed),
        "target": Vec2.of(target),
        "target_velocity": Vec2.of(velocity),
        "radius": radius,
    }


def _nearly_equal() -> Iterator[Inputs]:
    """Whichever way the speeds are squared, some of these differ by rounding and not by 0."""
    for angle, nudge in ((146, 0), (146, 1), (146, -1), (123, 0), (161, 2), (200, -2)):
        yield _case((100, 0), Vec2.from_angle(radians(angle), 5), 5 + nudge * ulp(5))


def _anywhere() -> Iterator[Inputs]:
    chance = Random(0)
    for size in (10, 500):
        for _ in range(30):
            x, y, vx, vy, px, py, speed = (round(chance.uniform(-size, size), 1) for _ in range(7))
            yield _case((x, y), (vx, vy), abs(speed), (px, py))


class Intercept(Subject):
    name = "intercept"
    spellings: ClassVar = {
        "radius": "rad|^r$",
        "speed": "speed|spd|^s$",
        "target_velocity": "vel|^(v|tv|vt)$",
        "target": "target|tgt|enemy|prey|roadrunner|^(t|tp|q)$",
        "pursuer": "pursuer|shooter|chaser|coyote|origin|source|start|gun|^(p|pos|position)$",
    }
    layouts = (("pursuer", "speed", "target", "target_velocity"),)
    essential = layouts[0]

    def families(self) -> tuple[Family, ...]:
        def edge(about: str, mistake: Mistake, *cases: Inputs) -> Family:
            return Family(about, cases, edge=mistake)

        return (
            Family(
                "a faster pursuer",
                (
                    _case((10, 0), (3, 0), 5),
                    _case((4, 0), (0, 6), 10),
                    _case((10, 0), (-3, 0), 5),
                    _case((7, 10), (-1, 2), 4, pursuer=(1, 2)),
                ),
                (mistakes.SIGN_OF_OFFSET, mistakes.NO_LEAD, mistakes.PAST_ROOT),
            ),
            edge("a still target", mistakes.STILL_TARGET, _case((10, 0), (0, 0), 5)),
            edge(
                "equal speeds",
                mistakes.EQUAL_SPEEDS,
                *(_case((10, 0), velocity, 5) for velocity in ((-3, 4), (3, 4), (0, 5), (-5, 0))),
            ),
            edge("nearly equal speeds", mistakes.CANCELLATION, *_nearly_equal()),
            Family(
                "a slower pursuer",
                (_case((10, 0), (-3, 0), 1), _case((10, 0), (-6, 2), 4)),
                (mistakes.LATER_ROOT,),
            ),
            edge(
                "a faster target that is leaving",
                mistakes.PAST_ROOT,
                _case((10, 0), (6, 0), 5),
                _case((10, 0), (7, 1), 4),
            ),
            edge(
                "a faster target that passes by",
                mistakes.NO_REAL_ROOT,
                _case((10, 0), (0, 6), 5),
                _case((10, 0), (-2, 6), 5),
            ),
            edge("a target just in reach", mistakes.JUST_REACHABLE, _case((1, 0), (-9, -5), 5)),
            edge(
                "a still pursuer",
                mistakes.STILL_PURSUER,
                *(_case((10, 0), velocity, 0) for velocity in ((-2, 0), (2, 0), (0, 0))),
            ),
            edge(
                "no distance to cover",
                mistakes.ALREADY_THERE,
                *(_case((0, 0), velocity, 5) for velocity in ((1, 2), (6, 0), (3, 4), (0, 0))),
            ),
            Family(
                "a catch radius",
                (
                    _case((10, 0), (3, 0), 5, radius=2.0),
                    _case((10, 0), (-4, 1), 2, radius=1.0),
                    _case((1, 0), (6, 0), 5, radius=2.0),
                ),
                needs=("radius",),
            ),
            Family("any positions and speeds", tuple(_anywhere())),
        )

    def right(self, inputs: Inputs) -> Answer:
        found = intercept(**inputs)
        return {"time": found.time, "point": found.point}

    def read(self, value: Any, inputs: Inputs) -> Answer:
        if named := members(value, "time", "t"):
            time, point = next(iter(named.values())), members(value, "point").get("point")
        elif isinstance(value, tuple | list) and not all(map(_is_number, value)):
            time = next(filter(_is_number, value), None)
            point = next(filter(_is_vector, value), None)
            if time is None and point is not None:
                time = _time_at(read_vector(point, _EXPECTED), inputs)
        elif _is_vector(value) and not isinstance(value, complex):
            time, point = _time_at(read_vector(value, _EXPECTED), inputs), value
        else:
            time, point = value, None
        # Infinity, False and exactly -1 are common ways to say "never". No case has a root of -1.
        if time is None or time is False or (time := read_number(time, _EXPECTED)) in (inf, -1):
            return {"time": None}
        if point is None:
            return {"time": time}
        return {"time": time, "point": read_vector(point, _EXPECTED)}

    def wrong(self, mistake: Mistake, inputs: Inputs, aspect: str) -> Iterator[Any]:
        return mistake.answers(**inputs)

    def tell(self, answer: Answer) -> str:
        time, point = answer["time"], answer.get("point")
        if time is None:
            return "no interception"
        if isnan(time):
            return "not a real number"
        return f"{number(time, 4)} s" + (f", at {pair(point)}" if point else "")

    def objects(self, inputs: Inputs, right: Answer, given: Answer) -> Iterator[Item]:
        start, speed, target, velocity, radius = inputs.values()
        yield Target(name="target", position=target, velocity=velocity)
        yield Pursuer(
            name="pursuer", position=start, target="target", max_speed=speed, catch_radius=radius
        )
        if right["time"] is not None:
            yield Point(name="right", position=target + velocity * right["time"], colour="green")
        if "time" in given:
            point = given.get("point", target + velocity * given["time"])
            reach = (point - start).normalized_or_zero() * speed * given["time"]
            yield Point(name="yours", position=point, colour="red")
            yield Vector(name="flown_by_then", tail=start, components=reach, colour="red")


def _time_at(point: Vec2, inputs: Inputs) -> float:
    """When the target is at `point`, or, if it is still, when the pursuer has come near enough."""
    velocity: Vec2 = inputs["target_velocity"]
    if velocity != ZERO:
        return velocity.dot(point - inputs["target"]) / velocity.dot(velocity)
    gap = max(point.distance_to(inputs["pursuer"]) - inputs["radius"], 0.0)
    return float(gap / inputs["speed"]) if inputs["speed"] else nan


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_vector(value: Any) -> bool:
    try:
        read_vector(value, _EXPECTED)
    except Unreadable:
        return False
    return True
