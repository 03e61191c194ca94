"""The points that a replay compares: how the code finds each, and where Carom has it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from carom.export.level import Level
from carom.math.interception import intercept
from carom.math.reflection import bounce
from carom.math.vector import ZERO, Vec2
from carom.scene.kinds import Paddle, Pursuer, Ray, Swarm, Target, Turret
from carom.sim.contacts.body import bounces
from carom.sim.forecast import RAY_LENGTH, trace_ray
from carom.sim.state import State

#: A ray is followed for no more reflections than this: further on, rounding can decide its path.
RAY_BOUNCES = 2


class Moment(NamedTuple):
    state: State
    #: Where each turret last hit its target.
    hits: Mapping[str, Vec2]


class Probe(NamedTuple):
    label: str
    #: An expression in `arena`.
    code: str
    #: In the engine's coordinates.
    expected: Callable[[Moment], Vec2]


def probes_of(level: Level) -> list[Probe]:
    first_particle = sum(map(bounces, level.items))
    probes: list[Probe] = []
    for item in level.items:
        probes += _probes(level, item, first_particle)
        first_particle += item.count if isinstance(item, Swarm) else 0
    return probes


def _probes(level: Level, item: Any, first_particle: int) -> Iterator[Probe]:
    name, stem, at = item.name, level.stems[item.name], f"arena.{level.field(item)}"

    def probe(label: str, code: str, read: Callable[[State], Vec2]) -> Probe:
        return Probe(label, code, lambda now: level.space.place(read(now.state)))

    def present(state: State) -> Any:
        return state.objects[name]

    def particle(index: int) -> Callable[[State], Vec2]:
        return lambda state: Vec2(*map(float, state.swarms[name].positions[:, index]))

    def oldest_shot(state: State) -> Vec2:
        # The code does nothing until its first tick, not even what is due at time 0.
        shots = state.pursuits[name].shots if state.time else ()
        return Vec2(*next(iter(shots), item).position)

    def last_hit(now: Moment) -> Vec2:
        return level.space.place(now.hits[name]) if now.state.time and name in now.hits else ZERO

    def ray_end(state: State) -> Vec2:
        *_, last, end = trace_ray(replace(item, bounces=followed), state.objects).points
        escapes = last.distance_to(end) > RAY_LENGTH / 2
        return last.move_towards(end, level.size / level.space.scale) if escapes else end

    if bounces(item) or isinstance(item, Pursuer | Target):
        yield probe(stem, f"{at}.position", lambda state: present(state).position)
    elif isinstance(item, Paddle):
        end = int(item.pivot <= 0.5)
        yield probe(f"{stem} tip", f"point_along({at}, {end}.0)", lambda s: present(s).ends[end])
    elif isinstance(item, Swarm):
        for index in range(item.count):
            code = f"arena.balls[{first_particle + index}].position"
            yield probe(f"{stem} {index + 1}", code, particle(index))
    elif isinstance(item, Turret):
        code = f"{at}.shots[0].position if len({at}.shots) > 0 else {at}.position"
        yield probe(f"{stem} shot", code, oldest_shot)
        yield Probe(f"{stem} hit", f"{at}.last_hit", last_hit)
    elif isinstance(item, Ray):
        followed, path = min(item.bounces, RAY_BOUNCES), f"{stem}_path(arena)"
        code = f"{path}[{followed + 1} if len({path}) > {followed + 1} else len({path}) - 1]"
        yield probe(stem, code, ray_end)


def known_answers(level: Level) -> list[Probe]:
    """For a scene in which nothing moves: a bounce and an interception, as large as the scene."""
    unit = level.size / 20
    velocity, normal, target = Vec2(3, -4) * unit, Vec2(0.0, 1.0), Vec2(10, 0) * unit
    v, n, t = map(level.vector, (velocity, normal, target))
    time = intercept(ZERO, 10 * unit, target, velocity).time or 0.0
    return [
        Probe("bounce", f"bounce({v}, {n}, Vector2(), 1.0)", lambda _: bounce(velocity, normal)),
        Probe(
            "interception",
            f"{v} * intercept_time({t}, {v}, {level.number(10 * unit)}, 0.0)",
            lambda _: velocity * time,
        ),
    ]
