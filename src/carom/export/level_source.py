"""Writes the `level` module: the scene's constants, and the arena that is built from them."""

from collections.abc import Iterator

from msgspec.structs import replace

from carom.export.cast import listed
from carom.export.languages.lines import commented
from carom.export.level import Level
from carom.export.step_source import step_source
from carom.math.vector import Vec2
from carom.scene.fields import Item
from carom.scene.kinds import Ball, Paddle, Point, Pursuer, Ray, Swarm, Target, Turret, Vector, Wall
from carom.scene.kinds.geometry import Zone
from carom.sim.contacts.body import bounces
from carom.sim.pursuit.pursuers import starting_speed
from carom.sim.pursuit.targets import own_path
from carom.sim.state import State

_ONLY_CONSTANTS = {Vector: "tail components", Point: "position", Zone: "region"}


def level_source(level: Level, start: State) -> str:
    """`start` is the scene at time 0, which says where the particles are."""
    for item in level.items:
        level.arguments(item, _ONLY_CONSTANTS.get(type(item), ""))
    fields = [f"        {line}" for line in _fields(level, start)]
    head = ['    """Everything in the level, as it starts."""', "", "    def __init__(self):"]
    arena = "\n".join(["class Arena:", *head, *fields])
    functions = [*step_source(level), *(_ray_path(level, ray) for ray in level.each(Ray))]
    constants = "\n\n".join(_constants(level))
    return "\n\n\n".join(filter(None, [constants, arena, *functions])) + "\n"


def _constants(level: Level) -> Iterator[str]:
    if level.engine.pixels:
        width, height = map(level.number, level.space.size)
        yield f"# A window that shows the level.\nWIDTH = {width}\nHEIGHT = {height}"
    for item in level.items:
        if defined := level.constants[item.name]:
            lines = commented(f"The {item.kind} {listed([item.name])}.", "#")
            yield "\n".join([*lines, *(f"{name} = {value}" for name, value in defined.items())])


def _fields(level: Level, start: State) -> Iterator[str]:
    def own(items: list[Item]) -> list[str]:
        return [f"self.{level.field(item)}" for item in items]

    for item in level.items:
        if made := _made(level, item, start):
            yield f"self.{level.field(item)} = {made}"
    walls = [f"make_wall({level.arguments(w, 'start end restitution')})" for w in level.each(Wall)]
    balls = own([item for item in level.items if bounces(item)])
    for swarm in level.each(Swarm):
        balls += _particles(level, swarm, start)
    targets = [item for item in level.each(Target) if not bounces(item)]
    lists = {
        ("surfaces", "Surface"): walls + own([*level.each(Paddle)]),
        ("balls", "Ball"): balls,
        ("targets", "Target"): own([*targets]),
        ("pursuers", "Pursuer"): own([*level.each(Pursuer)]),
        ("turrets", "Turret"): own([*level.each(Turret)]),
    }
    has_table = level.features & {"balls", "surfaces", "ray"}
    for (name, kind), members in lists.items():
        if members:
            yield f"self.{name} = [{', '.join(members)}]"
        elif has_table and (name == "surfaces" or (name == "balls" and level.collides)):
            yield f"self.{name}: list[{kind}] = []"
    if level.ticks:
        yield "# The seconds left over after the last whole tick."
        yield "self.spare_time = 0.0"
    elif not level.collides:
        yield "self.time = 0.0"


def _made(level: Level, item: Item, start: State) -> str:
    """The call that makes an object, if it has a field of its own."""
    meetings = "meetings" in level.features
    match item:
        case Ball():
            return f"Ball({level.arguments(item, 'position velocity radius' + ' mass' * meetings)})"
        case Target(motion="bounce"):
            return f"Ball({level.arguments(item, 'position velocity')}, 0.0{', 0.0' * meetings})"
        case Target():
            # Some motions set off in a direction of their own.
            item = replace(item, velocity=Vec2(*own_path(item, 0.0).at(0.0)[2:]))
            return f"Target({level.arguments(item, 'position velocity')})"
        case Paddle():
            fields = "position length pivot thickness angle_deg spin_deg velocity restitution"
            return f"Surface({level.arguments(item, fields)})"
        case Pursuer():
            if hasattr(level.by_name.get(item.target or ""), "position"):
                item = replace(item, speed=starting_speed(item))
            fields = "position heading_deg speed"
            fields += " min_speed" * bool(level.features & {"arrive", "steer"})
            fields += " max_speed max_turn_deg max_acceleration catch_radius"
            return f"Pursuer({level.arguments(item, fields)})"
        case Turret():
            fields = "position heading_deg max_turn_deg shot_speed muzzle catch_radius reload"
            return f"Turret({level.arguments(item, fields + ' keep_firing')})"
    return ""


def _particles(level: Level, swarm: Swarm, start: State) -> Iterator[str]:
    particles = start.swarms[swarm.name]
    rest = level.constant(swarm, "radius") + ", 0.0" * ("meetings" in level.features)
    for at, velocity in zip(particles.positions.T, particles.velocities.T, strict=True):
        motion = level.space.place(Vec2(*at)), level.space.arrow(Vec2(*velocity))
        yield f"Ball({', '.join(map(level.vector, motion))}, {rest})"


def _ray_path(level: Level, ray: Ray) -> str:
    arguments = level.arguments(ray, "position heading_deg bounces")
    head = f"def {level.stems[ray.name]}_path(arena: Arena) -> list[Vector2]:"
    return f"{head}\n    return trace_ray({arguments}, arena.surfaces)"
