"""Objects that collide."""

from typing import Annotated

from msgspec import Meta

from carom.math.contact import direction
from carom.math.vector import Vec2
from carom.scene.fields import (
    ADVANCED,
    LARGEST,
    ORIGIN,
    Fraction,
    Heading,
    Item,
    Length,
    Place,
    Positive,
    Region,
    Speed,
    Spin,
    Velocity,
)

MOST_PARTICLES = 200_000


class Wall(Item, frozen=True, kw_only=True, tag="wall"):
    """A still segment, two-sided and of no thickness."""

    start: Place
    end: Place
    restitution: Fraction = 1.0


class Paddle(Item, frozen=True, kw_only=True, tag="paddle"):
    """A segment grown by half its thickness all round. Balls do not move it.

    `position` is the pivot and `pivot` its place along the length: 0 makes a flipper that points
    along the angle. Length 0 is a round bumper.
    """

    position: Place
    length: Length
    angle_deg: Heading = 0.0
    spin_deg: Spin = 0.0
    velocity: Annotated[Velocity, ADVANCED] = ORIGIN
    thickness: Length = 0.1
    pivot: Annotated[Fraction, ADVANCED] = 0.5
    restitution: Annotated[Fraction, ADVANCED] = 1.0

    @property
    def span(self) -> tuple[float, float]:
        """How far each end lies from the pivot, along the paddle's direction."""
        return -self.pivot * self.length, (1.0 - self.pivot) * self.length

    @property
    def ends(self) -> tuple[Vec2, Vec2]:
        """The ends of the core segment. The angle points from the first to the second."""
        (x, y), (ux, uy), (low, high) = self.position, direction(self.angle_deg), self.span
        return Vec2(x + low * ux, y + low * uy), Vec2(x + high * ux, y + high * uy)


class Ball(Item, frozen=True, kw_only=True, tag="ball"):
    """Hits walls, paddles and other balls. Its path is drawn `predict` bounces ahead."""

    position: Place
    velocity: Velocity
    radius: Length = 0.1
    mass: Annotated[Positive, ADVANCED] = 1.0
    predict: Annotated[int, Meta(ge=0, le=50), ADVANCED] = 0


class Swarm(Item, frozen=True, kw_only=True, tag="swarm"):
    """Particles that hit walls and paddles only. They start in `region`, placed by `seed`."""

    count: Annotated[int, Meta(ge=0, le=MOST_PARTICLES)]
    speed: Speed
    region: Region
    radius: Length = 0.1
    seed: Annotated[int, Meta(ge=-int(LARGEST), le=int(LARGEST)), ADVANCED] = 0
