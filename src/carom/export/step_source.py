"""Writes the functions that move a level on, in the order that Carom does things."""

from collections.abc import Iterator

from carom.export.level import Level, plans
from carom.scene.fields import Item
from carom.scene.kinds import Ball, Paddle, Pursuer, Target, Turret, Vector
from carom.sim.contacts.body import bounces

_STEP = '''def step(arena: Arena, dt: float) -> None:
    """Call this every frame, with the seconds since the last."""
    '''
_MOVING = "move_balls(arena.balls, arena.surfaces, {})"
_TICKING = """arena.spare_time += dt
    # A frame that rounding leaves a little short still gets its tick.
    while arena.spare_time > 0.999 * TICK:
        arena.spare_time -= TICK
        play_tick(arena)"""


def step_source(level: Level) -> list[str]:
    if not level.ticks:
        return [_STEP + (_MOVING.format("dt") if level.collides else "arena.time += dt")]
    hunts = [
        (hunter, quarry)
        for hunter in level.each(Pursuer, Turret)
        if hasattr(quarry := _quarry(level, hunter), "position") and quarry
    ]
    quarries = {quarry.name: quarry for _, quarry in hunts}.values()
    sights = [line for quarry in quarries for line in _sight(level, quarry, hunts)]
    lines = ["# Hunters go by where things stood as the tick began."] * bool(sights) + sights
    for target in level.each(Target):
        lines += _roam(level, target, [hunter for hunter, quarry in hunts if quarry is target])
    lines += [_MOVING.format("TICK")] * level.collides
    lines += filter(None, (_hunt(level, hunter) for hunter in level.each(Pursuer, Turret)))
    for hunter, quarry in hunts:
        lines += _catch(level, hunter, quarry)
    body = "".join(f"\n    {line}" for line in lines or ["return"])
    return [f"def play_tick(arena: Arena) -> None:{body}", _STEP + _TICKING]


def _quarry(level: Level, hunter: Item) -> Item | None:
    return level.by_name.get(getattr(hunter, "target", None) or "")


def _moves(item: Item) -> bool:
    return isinstance(item, Ball | Paddle | Pursuer | Target)


def _at(level: Level, item: Item) -> str:
    return f"arena.{level.field(item)}"


def _position(level: Level, item: Item) -> str:
    has_field = _moves(item) or isinstance(item, Turret)
    return f"{_at(level, item)}.position" if has_field else level.constant(item, "position")


def _was(level: Level, item: Item) -> str:
    return f"{level.stems[item.name]}_was" if _moves(item) else _position(level, item)


def _velocity(level: Level, item: Item) -> str:
    return f"{level.stems[item.name]}_velocity" if _moves(item) else "Vector2()"


def _steady(level: Level, item: Item) -> str:
    """Whether a hunter can count on this object's velocity."""
    curves = isinstance(item, Target) and (
        item.motion == "flee" or (item.motion in ("circle", "weave") and item.turn_deg)
    )
    steers = isinstance(item, Pursuer) and _quarry(level, item) is not None
    return f"{_velocity(level, item)}.length() == 0" if curves or steers else "True"


def _sight(level: Level, quarry: Item, hunts: list[tuple[Item, Item]]) -> Iterator[str]:
    if not _moves(quarry):
        return
    laws = {getattr(hunter, "guidance", "turret") for hunter, other in hunts if other is quarry}
    if laws != {"steer"}:
        yield f"{_was(level, quarry)} = {_position(level, quarry)}"
    if laws - {"chase", "arrive"}:
        at = _at(level, quarry)
        velocity = f"velocity_of({at})" if isinstance(quarry, Pursuer) else f"{at}.velocity"
        yield f"{_velocity(level, quarry)} = {velocity}"


def _roam(level: Level, target: Target, hunters: list[Item]) -> Iterator[str]:
    at, motion = _at(level, target), target.motion
    if motion in ("circle", "weave"):
        arguments = level.arguments(target, "turn_deg" + " period" * (motion == "weave"))
        yield f"{motion}({at}, {arguments}, TICK)"
    elif motion == "waypoints" and target.waypoints:
        # Stops that are all in one place leave nothing to go round.
        loop = level.constant(target, "loop") if len({*target.waypoints}) > 1 else "False"
        yield f"patrol({at}, {level.constant(target, 'waypoints')}, {loop}, TICK)"
    elif motion == "flee":
        threats = f"{level.stems[target.name]}_threats"
        yield f"{threats}: list[Vector2] = []"
        for hunter in hunters:
            yield f"if not {_at(level, hunter)}.caught:"
            yield f"    {threats}.append({_position(level, hunter)})"
        yield f"flee({at}, {threats}, {level.constant(target, 'turn_deg')}, TICK)"
    elif not bounces(target):
        yield f"glide({at}, TICK)"


def _hunt(level: Level, hunter: Item) -> str:
    at, quarry = _at(level, hunter), _quarry(level, hunter)
    law = hunter.guidance if isinstance(hunter, Pursuer) else None
    if law == "steer" and isinstance(quarry, Vector):
        return f"match_velocity({at}, {level.constant(quarry, 'components')})"
    if quarry is None or not hasattr(quarry, "position"):
        return f"steer({at}, 0.0, {at}.speed, TICK)" if law else ""
    if law == "steer":
        return f"match_velocity({at}, {_velocity(level, quarry)})"
    if law in ("chase", "arrive"):
        return f"{law}({at}, {_was(level, quarry)})"
    sight = f"{at}, {_was(level, quarry)}, {_velocity(level, quarry)}"
    if law == "proportional":
        return f"navigate({sight}, {level.constant(hunter, 'gain')})"
    if law and not plans(hunter):
        return f"lead({sight})"
    return f"{'intercept' if law else 'run_turret'}({sight}, {_steady(level, quarry)})"


def _catch(level: Level, hunter: Item, quarry: Item) -> Iterator[str]:
    if isinstance(hunter, Pursuer) and hunter.guidance == "steer":
        return
    was, now = _was(level, quarry), _position(level, quarry)
    check = "check_catch" if isinstance(hunter, Pursuer) else "move_shots"
    call = f"{check}({_at(level, hunter)}, {was}, {now})"
    if not (isinstance(quarry, Target) and quarry.stop_when_caught):
        yield call
        return
    share = f"{level.stems[hunter.name]}_share"
    yield f"{share} = {call}"
    yield f"if {share} <= 1:"
    yield f"    {now} = {was} + ({now} - {was}) * {share}"
    yield f"    {_at(level, quarry)}.velocity = Vector2()"
