"""What a pursuer or a turret is doing and why: the values of `State.pursuits`."""

from typing import Literal

from msgspec import Struct

from carom.math.interception import Interception
from carom.math.steering import SteeringStep
from carom.math.vector import Vec2
from carom.sim.pursuit.paths import Flight

NO_TARGET = "It has no target."
NO_PLACE = "Its target has no position."


class Shot(Struct, frozen=True):
    position: Vec2
    velocity: Vec2


class Outlook(Struct, frozen=True, kw_only=True):
    """One pursuer or turret at one moment. Every time but `caught_at` is counted from now."""

    phase: Literal["idle", "pursuing", "caught"]
    #: Why it is idle or expects no catch, as a sentence; otherwise empty.
    reason: str = ""
    target_position: Vec2 | None = None
    target_velocity: Vec2 | None = None
    #: The closed form from here at full speed, as if turning and speeding up took no time.
    interception: Interception | None = None
    #: When and where it expects the catch within its limits, if the target holds its course.
    time: float | None = None
    point: Vec2 | None = None
    #: The course that it has settled on, in the scene's time; None while it steers tick by tick.
    flight: Flight | None = None
    #: The heading that it is turning to, and for a pursuer the working of a tick of that turn.
    wanted_heading: float | None = None
    step: SteeringStep | None = None
    #: Until a turret's next shot.
    fires_in: float | None = None
    shots: tuple[Shot, ...] = ()
    caught_at: float | None = None
