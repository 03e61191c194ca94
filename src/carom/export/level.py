"""Everything that the generated modules need to know about one scene in one engine."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from carom.export.engines import Engine
from carom.export.names import identifiers, variable
from carom.export.space import Space
from carom.math.vector import Vec2
from carom.scene.fields import Item, fields_of
from carom.scene.kinds import Ball, Paddle, Pursuer, Ray, Swarm, Target, Turret, Wall
from carom.scene.places import places_of
from carom.sim.contacts.body import bounces

AnItem = TypeVar("AnItem", bound=Item)


def plans(item: Item) -> bool:
    """Whether it needs more than the meeting point to find its quickest catch."""
    return isinstance(item, Pursuer) and item.guidance == "intercept" and bool(item.max_turn_deg)


class Level:
    def __init__(
        self, items: tuple[Item, ...], engine: Engine, space: Space, taken: Iterable[str]
    ) -> None:
        self.items, self.engine, self.space = items, engine, space
        self.by_name = {item.name: item for item in items}
        self.stems = identifiers(items, taken)
        #: Each object's constants, by name. One is defined when it is first asked for.
        self.constants: dict[str, dict[str, str]] = {item.name: {} for item in items}

    def each(self, *kinds: type[AnItem]) -> list[AnItem]:
        return [item for item in self.items if isinstance(item, kinds)]

    @cached_property
    def size(self) -> float:
        """About the largest coordinate in play."""
        places = (self.space.place(place) for item in self.items for place in places_of(item))
        return float(f"{max([*self.space.size, *(abs(v) for p in places for v in p)]):.2g}")

    @cached_property
    def features(self) -> set[str]:
        """The words by which the templates choose their lines."""
        pursuers = self.each(Pursuer)
        flags = {
            "single": self.engine.single,
            "y_down": self.engine.pixels,
            "paddles": self.each(Paddle),
            "surfaces": self.each(Paddle, Wall),
            "balls": self.each(Swarm) or any(map(bounces, self.items)),
            "meetings": len(self.each(Ball)) > 1,
            "target": self.each(Target),
            "pursuer": pursuers,
            "turret": self.each(Turret),
            "ray": self.each(Ray),
            "plans": any(map(plans, pursuers)),
            "accelerates": any(each.max_acceleration is not None for each in pursuers),
        }
        words = {self.engine.key, *(word for word, present in flags.items() if present)}
        return words | {p.guidance for p in pursuers} | {t.motion for t in self.each(Target)}

    @property
    def collides(self) -> bool:
        """Whether it has balls or paddles to move."""
        return bool(self.features & {"balls", "paddles"})

    @cached_property
    def ticks(self) -> bool:
        """Whether it runs on a fixed tick, as anything that steers must."""
        return bool(self.each(Pursuer, Turret)) or not all(map(bounces, self.each(Target)))

    def field(self, item: Item) -> str:
        """The arena's field for an object."""
        return variable(self.stems[item.name], item)

    def constant(self, item: Item, field: str) -> str:
        """An expression for one field of an object, in radians if it is an angle."""
        name, value = f"{self.stems[item.name]}_{field}".upper(), getattr(item, field)
        defined = self.constants[item.name]
        if not field.endswith("_deg"):
            defined[name] = self._literal(item, field)
            return name
        # A limit has no direction; any other angle is mirrored with the y axis.
        degrees = value if field.startswith("max_") else value * self.space.up
        if self.engine.degrees:
            defined[name] = self.number(degrees)
            return f"math.radians({name})"
        name = name.removesuffix("_DEG")
        defined[name] = self.number(degrees) + " * math.pi / 180.0" * bool(degrees)
        return name

    def arguments(self, item: Item, fields: str) -> str:
        return ", ".join(self.constant(item, field) for field in fields.split())

    def _literal(self, item: Item, name: str) -> str:
        value = getattr(item, name)
        match next(field.role for field in fields_of(type(item)) if field.name == name):
            case "place":
                return self.vector(self.space.place(value))
            case "places":
                return f"[{', '.join(self.vector(self.space.place(place)) for place in value)}]"
            case "arrow" | "velocity":
                return self.vector(self.space.arrow(value))
            case "length" | "speed" if value is not None:
                return self.number(value * self.space.scale)
        return repr(value) if name == "bounces" or isinstance(value, bool) else self.number(value)

    def number(self, value: float | None) -> str:
        """With all the digits that the engine can hold, short of those that scaling spoils."""
        if value is None:
            return "math.inf"
        return repr(float(f"{value:.{8 if self.engine.single else 15}g}") + 0.0)

    def vector(self, vector: Vec2) -> str:
        return f"Vector2({self.number(vector.x)}, {self.number(vector.y)})"
