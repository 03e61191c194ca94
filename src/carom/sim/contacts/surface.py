"""A wall or a paddle in steady motion, as a ball meets it."""

from functools import lru_cache
from math import cos, hypot, inf, radians, remainder, sin, sqrt

from msgspec import Struct
from msgspec.structs import replace

from carom.math.contact import (
    circle_terms,
    direction,
    into_frame,
    time_to_segment,
    time_to_turning_segment,
)
from carom.math.vector import Vec2
from carom.scene.document import MOST_OBJECTS
from carom.scene.kinds.bodies import Paddle, Wall
from carom.sim.contacts.tolerances import CREEP, SEARCH, SHORTEST, SKIN


class Surface(Struct, frozen=True, kw_only=True, eq=False):
    """A segment from `low` to `high` along `u` from a pivot, grown by `half` all round."""

    item: Wall | Paddle
    name: str
    #: The pose below is that of the time `since`. A sweep ends at `until`.
    since: float = 0.0
    until: float = inf
    x: float
    y: float
    ux: float
    uy: float
    angle_deg: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    spin_deg: float = 0.0
    #: In radians a second; 0 for a round bumper, whose turning no ball can feel.
    spin: float = 0.0
    low: float
    high: float
    half: float = 0.0
    restitution: float
    #: From the pivot to the farther end.
    arm: float
    #: The size of its coordinates and the speed of its fastest point, which set its skin.
    size: float
    pace: float = 0.0

    @property
    def breadth(self) -> float:
        """From tip to tip."""
        return self.high - self.low + 2.0 * self.half

    def pose(self, time: float) -> tuple[float, float, float, float]:
        """The pivot and the unit direction at `time`."""
        elapsed = time - self.since
        ux, uy = self.ux, self.uy
        if self.spin:
            angle = self.spin * elapsed
            ux, uy = into_frame(ux, uy, cos(angle), -sin(angle))
        return self.x + self.vx * elapsed, self.y + self.vy * elapsed, ux, uy

    def skin(self, x: float, y: float, time: float) -> float:
        """The least reach that rounding cannot cross, for a ball at this place and time."""
        return SKIN * (self.size + abs(x) + abs(y) + self.pace * time)

    def item_at(self, time: float) -> Wall | Paddle:
        """The object as it stands at `time`. In a sweep it states its own spin and velocity."""
        item, elapsed = self.item, time - self.since
        if isinstance(item, Wall) or (self.until == inf and not elapsed):
            return item
        if not (self.vx or self.vy or self.spin_deg):
            return item
        angle = self.angle_deg + self.spin_deg * elapsed
        if self.spin_deg and self.until == inf:
            angle = -remainder(-angle, 360.0) + 0.0
            angle = 180.0 if angle == -180.0 else angle
        position = Vec2(self.x + self.vx * elapsed, self.y + self.vy * elapsed)
        return replace(item, position=position, angle_deg=angle)

    def time_to_hit(
        self, x: float, y: float, vx: float, vy: float, radius: float, time: float, horizon: float
    ) -> float:
        """How long after `time` a ball meets it. Anything past `horizon` may come back as inf."""
        creep = CREEP * (abs(vx) + abs(vy) + self.pace)
        skin = self.skin(x, y, time)
        reach = radius + self.half
        if reach < skin:
            reach = skin
        if self.pace:
            horizon = min(horizon, self.until - time)
            px, py, ux, uy = self.pose(time)
            vx -= self.vx
            vy -= self.vy
        else:
            px, py, ux, uy = self.x, self.y, self.ux, self.uy
        x, y = into_frame(x - px, y - py, ux, uy)
        vx, vy = into_frame(vx, vy, ux, uy)
        if -skin < 2.0 * y < skin:
            creep = 0.0  # Half way through the skin, even a creep must be stopped.
        if self.spin:
            return self._time_to_turn_into(x, y, vx, vy, reach, horizon, skin, creep)
        wait = time_to_segment(x, y, vx, vy, self.low, self.high, reach, creep)
        return wait if wait <= horizon else inf

    def _time_to_turn_into(
        self,
        x: float,
        y: float,
        vx: float,
        vy: float,
        reach: float,
        horizon: float,
        skin: float,
        creep: float,
    ) -> float:
        """Search only while the ball is in the disc that the paddle sweeps."""
        rim = self.arm + reach + skin
        speed_squared, along, discriminant = circle_terms(x, y, vx, vy, rim)
        enter = 0.0
        if discriminant > 0.0 and speed_squared:
            root = sqrt(discriminant)
            enter = max(0.0, (-along - root) / speed_squared)
            horizon = min(horizon, (root - along) / speed_squared)
        elif hypot(x, y) > rim:
            return inf
        if enter > horizon:
            return inf
        if enter:
            ux, uy = cos(self.spin * enter), sin(self.spin * enter)
            x, y = into_frame(x + vx * enter, y + vy * enter, ux, uy)
            vx, vy = into_frame(vx, vy, ux, uy)
            skin += SKIN * self.pace * enter
        spin, low, high = self.spin, self.low, self.high
        return enter + time_to_turning_segment(
            x, y, vx, vy, spin, low, high, max(reach, skin), horizon - enter, SEARCH * skin, creep
        )


# A drag makes a new world for every frame, in which all but one surface are as they were.
@lru_cache(maxsize=2 * MOST_OBJECTS)
def surface_of(item: Wall | Paddle, time: float = 0.0) -> Surface:
    """The surface of an object that is as `item` says at `time`."""
    if isinstance(item, Paddle):
        return _paddle(item, item, item.velocity, item.spin_deg, time, inf)
    (ax, ay), (bx, by) = item.start, item.end
    length = hypot(bx - ax, by - ay)
    ux, uy = ((bx - ax) / length, (by - ay) / length) if length > SHORTEST else (1.0, 0.0)
    x, y, arm = (ax + bx) / 2, (ay + by) / 2, length / 2
    return Surface(
        item=item,
        name=item.name,
        x=x,
        y=y,
        ux=ux,
        uy=uy,
        low=-arm,
        high=arm,
        restitution=item.restitution,
        arm=arm,
        size=abs(x) + abs(y) + length + SHORTEST,
    )


@lru_cache(maxsize=2 * MOST_OBJECTS)
def mirror_of(item: Wall | Paddle) -> Surface:
    """The surface as a ray meets it: still, and losing nothing."""
    return replace(surface_of(item), vx=0.0, vy=0.0, spin=0.0, pace=0.0, restitution=1.0)


def sweep(start: Paddle, end: Paddle, since: float, until: float) -> Surface:
    """A paddle shaped as `end`, which moves steadily from the pose of `start` to its own."""
    seconds = until - since
    (ax, ay), (bx, by) = start.position, end.position
    velocity = Vec2((bx - ax) / seconds, (by - ay) / seconds)
    return _paddle(end, start, velocity, (end.angle_deg - start.angle_deg) / seconds, since, until)


def _paddle(
    item: Paddle, pose: Paddle, velocity: Vec2, spin_deg: float, since: float, until: float
) -> Surface:
    (x, y), (vx, vy) = pose.position, velocity
    ux, uy = direction(pose.angle_deg)
    low, high = item.span
    arm = max(-low, high)
    spin = radians(spin_deg) if arm * abs(spin_deg) > SHORTEST else 0.0
    return Surface(
        item=item,
        name=item.name,
        since=since,
        until=until,
        x=x,
        y=y,
        ux=ux,
        uy=uy,
        angle_deg=pose.angle_deg,
        vx=vx,
        vy=vy,
        spin_deg=spin_deg,
        spin=spin,
        low=low,
        high=high,
        half=item.thickness / 2,
        restitution=item.restitution,
        arm=arm,
        size=abs(x) + abs(y) + item.length + item.thickness + SHORTEST,
        pace=hypot(vx, vy) + abs(spin) * arm,
    )
