"""What the simulation says about one moment."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from carom.math.vector import Vec2
from carom.scene.fields import Item

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Impact(Struct, frozen=True, kw_only=True):
    """One bounce, seen from the first object of its event."""

    centre: Vec2
    point: Vec2
    #: Of unit length, from the surface towards the centre.
    normal: Vec2
    incoming: Vec2
    outgoing: Vec2
    #: Of the surface at `point`; between two balls, of their centre of mass.
    surface_velocity: Vec2
    restitution: float


class Event(Struct, frozen=True):
    """A `bounce`, `crush`, `enter`, `fire` or `catch`. The moving object is named first."""

    time: float
    kind: str
    objects: tuple[str, ...]
    position: Vec2
    impact: Impact | None = None


class Particles(Struct, frozen=True):
    """A swarm at one moment. `positions` has two rows, x and y, and so has `velocities`."""

    positions: "NDArray[np.float64]"
    velocities: "NDArray[np.float64]"
    bounces: int
    crushed: int
    #: Equal for two readings only if their positions are, and quicker to compare.
    stamp: object


class State(Struct, frozen=True, kw_only=True):
    time: float
    #: Every object with its pose and velocity of this moment, in the order of the scene. One that
    #: has not changed is the very same Python object from state to state, so caches can use `is`.
    objects: dict[str, Item]
    swarms: dict[str, Particles] = {}
    #: What each pursuer and turret is doing and why, and the turret's shots.
    pursuits: Mapping[str, Any] = {}
    #: Where each target and pursuer has lately been.
    trails: Mapping[str, tuple[Vec2, ...]] = {}
    #: The balls that have been crushed. They lie where it happened, and nothing hits them.
    crushed: frozenset[str] = frozenset()
