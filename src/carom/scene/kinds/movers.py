"""Objects that chase and are chased."""

from typing import Annotated, Literal

from carom.scene.fields import (
    ADVANCED,
    ORIGIN,
    AccelerationLimit,
    Amount,
    Heading,
    Item,
    Length,
    Place,
    Positive,
    Reference,
    Route,
    Speed,
    Spin,
    TurnLimit,
    Velocity,
)

Motion = Literal["straight", "waypoints", "circle", "weave", "flee", "bounce", "pointer"]
Guidance = Literal["intercept", "chase", "proportional", "arrive", "steer"]


class Target(Item, frozen=True, kw_only=True, tag="target"):
    """Something to chase. Every motion keeps the speed of `velocity`.

    `turn_deg` is how fast it turns, in degrees a second, to circle, weave or flee. A weave repeats
    every `period` seconds. With `loop` it goes round its waypoints; without, it stops at the last.
    """

    position: Place
    velocity: Velocity = ORIGIN
    motion: Motion = "straight"
    waypoints: Annotated[Route, ADVANCED] = ()
    loop: Annotated[bool, ADVANCED] = True
    turn_deg: Annotated[Spin, ADVANCED] = 60.0
    period: Annotated[Positive, ADVANCED] = 2.0
    stop_when_caught: Annotated[bool, ADVANCED] = False
    icon: Annotated[Literal["plain", "roadrunner"], ADVANCED] = "plain"


class Pursuer(Item, frozen=True, kw_only=True, tag="pursuer"):
    """Chases `target` within its limits, and stops where it catches it. A null limit is instant.

    `gain` is the constant of proportional navigation. With `arrive` it brakes to stop on the
    target. With `steer` it takes on the velocity that a vector gives, or that its target has.
    """

    position: Place
    target: Reference
    max_speed: Speed
    guidance: Guidance = "intercept"
    heading_deg: Heading = 0.0
    max_turn_deg: TurnLimit = None
    max_acceleration: AccelerationLimit = None
    catch_radius: Length = 0.1
    speed: Annotated[Speed, ADVANCED] = 0.0
    min_speed: Annotated[Speed, ADVANCED] = 0.0
    gain: Annotated[Amount, ADVANCED] = 3.0
    show_triangle: Annotated[bool, ADVANCED] = True
    show_region: Annotated[bool, ADVANCED] = False
    icon: Annotated[Literal["plain", "coyote"], ADVANCED] = "plain"

    @property
    def starts_at_full_speed(self) -> bool:
        return self.max_acceleration is None and self.guidance not in ("steer", "arrive")

    def with_top_speed(self, top: float) -> dict[str, float]:
        """The fields to change. A speed at the limit stays at it, so a fixed speed stays fixed."""
        lesser = ("speed", self.speed), ("min_speed", self.min_speed)
        tied = [field for field, speed in lesser if speed > top or 0 < speed == self.max_speed]
        return dict.fromkeys(("max_speed", *tied), top)

    def problem(self) -> tuple[str, str] | None:
        if self.min_speed > self.max_speed:
            return "min_speed", f"is more than max_speed ({self.max_speed:g})"
        return None


class Turret(Item, frozen=True, kw_only=True, tag="turret"):
    """Turns to lead `target`, and fires from `muzzle` along its barrel.

    Shots are at least `reload` seconds apart. It stops at its first hit, unless `keep_firing`.
    """

    position: Place
    target: Reference
    shot_speed: Speed
    heading_deg: Heading = 0.0
    max_turn_deg: TurnLimit = None
    catch_radius: Length = 0.1
    muzzle: Annotated[Length, ADVANCED] = 0.0
    reload: Annotated[Positive, ADVANCED] = 1.0
    keep_firing: Annotated[bool, ADVANCED] = False

    @property
    def reach(self) -> float:
        """How near to the pivot a target is hit by a shot that has yet to fly."""
        return self.muzzle + self.catch_radius
