"""A ball between two contacts."""

from math import hypot, inf
from typing import TypeGuard

from msgspec import Struct
from msgspec.structs import replace

from carom.math.vector import Vec2
from carom.scene.fields import Item
from carom.scene.kinds.bodies import Ball
from carom.scene.kinds.movers import Target
from carom.sim.contacts.rattle import Rattle
from carom.sim.contacts.tolerances import HOP, LIGHTEST, SKIN


class Body(Struct, kw_only=True, eq=False):
    """It left (x, y) at the time `since` and flies straight."""

    name: str
    x: float
    y: float
    vx: float
    vy: float
    since: float
    radius: float
    mass: float = 1.0
    #: Whether other balls hit it. Bouncing targets and particles meet only surfaces.
    solid: bool = False
    hop: float = HOP
    crushed: bool = False

    #: Changes with its flight, which voids what was foreseen of the old one.
    version: int = 0
    #: How long after `since` it meets the surfaces named in `ahead`.
    wait: float = inf
    ahead: tuple[str, ...] = ()
    #: The zones that it is known to be in.
    zones: frozenset[str] = frozenset()

    #: When it last hit something, and the last two things that it hit.
    struck: float = -inf
    partners: tuple[str, str] = ("", "")
    #: A flight shorter than this is part of a rattle.
    room: float = 0.0
    rattle: Rattle | None = None

    def place(self, time: float) -> tuple[float, float]:
        # The clock rounds, and must not carry the ball past the surface that it is about to meet.
        elapsed = min(time - self.since, self.wait)
        return self.x + self.vx * elapsed, self.y + self.vy * elapsed

    def fly(self, seconds: float, time: float) -> None:
        """Go `seconds` along the flight, and start a new one there at `time`."""
        self.x += self.vx * seconds
        self.y += self.vy * seconds
        self.since = time

    def blur(self, time: float) -> float:
        """How far rounding, of its coordinates and of the clock, may have misplaced it."""
        return SKIN * (abs(self.x) + abs(self.y) + self.radius + hypot(self.vx, self.vy) * time)

    def copy(self) -> "Body":
        return replace(self, rattle=self.rattle and replace(self.rattle))

    def item_at(self, item: Item, time: float) -> Item:
        """`item` as it is at `time`: itself, if nothing has changed."""
        assert isinstance(item, Ball | Target)
        position, velocity = self.place(time), (self.vx, self.vy)
        if position == item.position and velocity == item.velocity:
            return item
        return replace(item, position=Vec2(*position), velocity=Vec2(*velocity))


def bounces(item: Item) -> TypeGuard[Ball | Target]:
    """Whether `item` moves as a ball does."""
    return isinstance(item, Ball) or (isinstance(item, Target) and item.motion == "bounce")


def body_of(item: Item, time: float) -> Body | None:
    """The body of an object that is as `item` says at `time`, if it is one that bounces."""
    if not bounces(item):
        return None
    (x, y), (vx, vy) = item.position, item.velocity
    body = Body(name=item.name, x=x, y=y, vx=vx, vy=vy, since=time, radius=0.0)
    if isinstance(item, Ball):
        body.radius = body.room = item.radius
        body.mass, body.solid = max(item.mass, LIGHTEST), True
    return body
