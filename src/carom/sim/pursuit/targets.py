"""How targets move."""

from math import hypot, inf, radians

from msgspec.structs import replace

from carom.math.arrival import Leg
from carom.math.elementwise import FLOATS, Functions, Reals
from carom.math.steering import Limits
from carom.math.vector import ZERO, Vec2
from carom.scene.kinds.movers import Target
from carom.sim.pursuit.actor import Actor, Surroundings
from carom.sim.pursuit.guidance import turn_to
from carom.sim.pursuit.paths import Curve, Flight, Path, Tour, line, tour
from carom.sim.pursuit.ticks import tick_after

# A target with no speed of its own reaches the pointer in this time, however far it is.
_POINTER_LAG = 0.1


def own_path(target: Target, time: float, first_stop: int = 0) -> Path:
    """The path of a target, for as long as nothing else has a say in it."""
    position, velocity, speed = target.position, target.velocity, target.velocity.length
    if target.motion == "pointer":
        return line(time, position, ZERO)
    if speed and target.motion == "waypoints" and target.waypoints:
        stops = target.waypoints[first_stop:] + target.waypoints[:first_stop] * target.loop
        return tour(time, position, speed, stops, target.loop)
    if speed and target.motion in ("circle", "weave") and target.turn_deg:
        period = target.period if target.motion == "weave" else inf
        return Curve(time, *position, speed, velocity.heading, radians(target.turn_deg), period)
    return line(time, position, velocity)


def flight_limits(target: Target) -> Limits:
    return Limits(target.velocity.length, abs(radians(target.turn_deg)))


def flee(xp: Functions, x: Reals, y: Reals, heading: Reals) -> Reals:
    """The turn that heads straight away from a threat at (x, y) from here."""
    return turn_to(xp, -x, -y, heading)


class TargetActor(Actor):
    """A `bounce` target is moved by the world, which hands its path over leg by leg."""

    def __init__(self, target: Target, time: float, before: Actor | None) -> None:
        self.item, self.speed, self.stopped = target, target.velocity.length, False
        self.first_stop = 0
        if isinstance(before, TargetActor) and before.item.motion == target.motion:
            # An edit in play must not send it back to its first waypoint, or cost it its speed.
            if isinstance(before.path, Tour) and target.waypoints:
                ahead, count = before.first_stop + before.path.leg(time)[0], len(target.waypoints)
                self.first_stop = ahead % count if target.loop else min(ahead, count - 1)
            self.speed = self.speed or before.speed * (target.motion == "pointer")
        super().__init__(target, target.position, own_path(target, time, self.first_stop), time)

    def decide(self, time: float, around: Surroundings) -> None:
        self.until = inf
        if self.stopped:
            return
        x, y, vx, vy = self.path.at(time)
        if self.item.motion == "pointer" and around.pointer is not None:
            speed = self.speed or around.pointer.distance_to((x, y)) / _POINTER_LAG
            if speed:
                self.take(tour(time, Vec2(x, y), speed, (around.pointer,), loop=False))
        elif self.item.motion == "flee" and self.speed:
            threats = [around.paths[name].at(time) for name in around.hunters.get(self.name, ())]
            if threats:
                tx, ty, _, _ = min(threats, key=lambda pose: hypot(pose[0] - x, pose[1] - y))
                heading, speed = Vec2(vx, vy).heading, self.speed
                legs = (Leg(inf, flee(FLOATS, tx - x, ty - y, heading), speed),)
                self.take(Flight(time, x, y, speed, heading, speed, flight_limits(self.item), legs))
                self.until = tick_after(time)
            elif isinstance(self.path, Flight):
                self.take(line(time, (x, y), Vec2(vx, vy)))

    def stop(self, time: float) -> None:
        # Stopping it again would give it a new path, which its hunters would take for a swerve.
        if self.item.stop_when_caught and not self.stopped:
            self.item = replace(self.item_at(time), velocity=ZERO)
            self.take(line(time, self.item.position, ZERO))
            self.stopped, self.until = True, time

    def item_at(self, time: float) -> Target:
        x, y, vx, vy = self.path.at(time)
        if (x, y) == self.item.position and (not self.path.top_speed or time == self.path.start):
            return self.item
        return replace(self.item, position=Vec2(x, y), velocity=Vec2(vx, vy))
