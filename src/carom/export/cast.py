"""A scene as exported code will play it, and a plain account of all that had to change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from carom.export.languages.lines import printable
from carom.scene.document import Scene
from carom.scene.fields import Item
from carom.scene.kinds import Ball, Paddle, Point, Pursuer, Ray, Swarm, Target, Turret, Vector, Wall
from carom.scene.kinds.geometry import Zone

#: Each particle is a line of code.
MOST_PARTICLES = 20
#: Past this many balls, trying every pair is too slow for a game.
MANY_BALLS = 50
#: In seconds. The exported weave takes a pass of its loop for each swing.
SHORTEST_PERIOD = 1e-3
_NAMES_TOLD = 8
_EXPRESSED = (Ball, Paddle, Point, Pursuer, Ray, Swarm, Target, Turret, Vector, Wall, Zone)


def playable(scene: Scene) -> tuple[tuple[Item, ...], list[str]]:
    """The objects to export, and a sentence for each thing that is lost."""
    losses: dict[str, list[str]] = defaultdict(list)
    items = []
    needed = {getattr(item, "target", None) for item in scene.objects}
    for item in scene.objects:
        changed, loss = _adapted(item)
        if loss:
            losses[loss].append(item.name)
        if isinstance(item, _EXPRESSED) or (item.name in needed and hasattr(item, "position")):
            items.append(changed)
    told = [f"{listed(names)}: {loss}" for loss, names in losses.items()]
    return tuple(items), [*told, *_wider_losses(scene)]


def listed(names: Iterable[str]) -> str:
    """Objects' names in quotes, on one line.

    >>> print(listed(["bat", "a\\nb"]))
    "bat", "a b"
    """
    quoted = [f'"{printable(name)}"' for name in names]
    more = len(quoted) - _NAMES_TOLD
    return ", ".join(quoted[:_NAMES_TOLD]) + f" and {more:,} more" * (more > 0)


def _adapted(item: Item) -> tuple[Item, str]:
    match item:
        case Swarm() if item.count > MOST_PARTICLES:
            loss = (
                f"the code has {MOST_PARTICLES} particles, not {item.count:,}. Add more like them."
            )
            return replace(item, count=MOST_PARTICLES), loss
        case Target(motion="pointer"):
            return (
                item,
                "it stands still in place of following the pointer. Move it from your input.",
            )
        case Target(motion="weave") if item.period < SHORTEST_PERIOD:
            return replace(
                item, motion="straight"
            ), "it weaves too fast to show, and goes straight."
        case Pursuer(guidance="arrive") if 0 in (
            item.max_speed,
            item.max_turn_deg,
            item.max_acceleration,
        ):
            loss = "it cannot arrive with a limit of zero, and chases instead."
            return replace(item, guidance="chase"), loss
        case Zone():
            return item, "a zone's corners are constants, but nothing reports what enters it."
    if isinstance(item, _EXPRESSED):
        return item, ""
    if item.kind == "derived":
        return item, "formulas are not exported."
    if item.kind in ("note", "ruler", "protractor", "space"):
        return item, "notes, measuring tools and diagrams are not exported."
    return item, f"a {item.kind} is not exported."


def _wider_losses(scene: Scene) -> Iterator[str]:
    if scene.game:
        yield "The game's rules, controls and computer player are not exported."
    if scene.challenge:
        yield "The challenge's goals are not exported."
    if scene.presets:
        yield "The preset buttons are not exported: the code has the scene as it stands."
    if sum(isinstance(item, Ball) for item in scene.objects) > MANY_BALLS:
        yield "Carom's grid of neighbours is not exported: with so many balls, the code is slow."
