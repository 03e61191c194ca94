"""Objects that chase and are chased."""

from typing import Annotated, Literal

from carom.scene.fields import (
    ADVANCED,
    ORIGIN,
    Amount,
    Angle,
    Heading,
    Item,
    Length,
    Place,
    Positive,
    Reference,
    Route,
    TurnLimit,
    Velocity,
)

Motion = Literal["straight", "waypoints", "circle", "weave", "flee", "bounce", "pointer"]
Guidance = Literal["intercept", "chase", "proportional"]


class Target(Item, frozen=True, kw_only=True, tag="target"):
    """Something to chase. Every motion keeps the speed of `velocity`."""

    position: Place
    velocity: Velocity = ORIGIN
    motion: Motion = "straight"
    waypoints: Annotated[Route, ADVANCED] = ()
    turn_deg: Annotated[Angle, ADVANCED] = 60.0
    period: Annotated[Positive, ADVANCED] = 2.0
    stop_when_caught: Annotated[bool, ADVANCED] = False
    icon: Annotated[Literal["plain", "roadrunner"], ADVANCED] = "plain"


class Pursuer(Item, frozen=True, kw_only=True, tag="pursuer"):
    """Chases `target` within its limits, and stops where it catches it. A null limit is instant."""

    position: Place
    target: Reference
    max_speed: Amount
    guidance: Guidance = "intercept"
    heading_deg: Heading = 0.0
    max_turn_deg: TurnLimit = None
    max_acceleration: Amount | None = None
    catch_radius: Length = 0.1
    speed: Annotated[Amount, ADVANCED] = 0.0
    min_speed: Annotated[Amount, ADVANCED] = 0.0
    show_triangle: Annotated[bool, ADVANCED] = True
    show_region: Annotated[bool, ADVANCED] = False
    icon: Annotated[Literal["plain", "coyote"], ADVANCED] = "plain"

    def problem(self) -> tuple[str, str] | None:
        if self.min_speed > self.max_speed:
            return "min_speed", f"is more than max_speed ({self.max_speed:g})"
        return None


class Turret(Item, frozen=True, kw_only=True, tag="turret"):
    """Turns to lead `target`, and fires from `muzzle` along its barrel every `reload` seconds."""

    position: Place
    target: Reference
    shot_speed: Amount
    heading_deg: Heading = 0.0
    max_turn_deg: TurnLimit = None
    catch_radius: Length = 0.1
    muzzle: Annotated[Length, ADVANCED] = 0.0
    reload: Annotated[Positive, ADVANCED] = 1.0
