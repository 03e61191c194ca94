"""One step of an ordinary game loop, with what exact physics would have met on the same path."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from math import hypot, inf
from typing import NamedTuple

from msgspec.structs import replace

from carom.math.contact import into_frame, overhang
from carom.math.reflection import bounce
from carom.math.vector import ZERO, Vec2
from carom.sim.contacts.surface import Surface

#: A sweep gives up on its frame after this many bounces, as games do to get out of a wedge.
MOST_SWEEPS = 16


class Loop(NamedTuple):
    """Move, then bounce off whatever overlaps: `substeps` times a frame, `rate` frames a second."""

    rate: float = 60.0
    substeps: int = 1
    #: Sweep the ball instead, against paddles that slide but do not turn during the step.
    sweeps: bool = False
    #: Bounce only a ball that is approaching. A sweep always does.
    guarded: bool = False

    @property
    def step(self) -> float:
        return 1 / (self.rate * self.substeps)

    def band(self, surface: Surface, radius: float) -> float:
        """The width of the strip in which a ball's centre must be seen for it to bounce."""
        return (radius + surface.half) * (1 if self.guarded or self.sweeps else 2)


class Flight(NamedTuple):
    """The ball flies straight on from here."""

    time: float
    position: Vec2
    velocity: Vec2

    def at(self, time: float) -> "Flight":
        return Flight(time, self.position + self.velocity * (time - self.time), self.velocity)


def position_at(path: Sequence[Flight], time: float) -> Vec2:
    return path[max(_begun(path, time) - 1, 0)].at(time).position


def path_between(path: Sequence[Flight], start: float, end: float) -> list[Vec2]:
    corners = [flight.position for flight in path[_begun(path, start) : _begun(path, end)]]
    return [position_at(path, start), *corners, position_at(path, end)]


def _begun(path: Sequence[Flight], time: float) -> int:
    return bisect_right(path, time, key=lambda flight: flight.time)


class Nearest(NamedTuple):
    """How the ball stands to a surface at one moment."""

    surface: Surface
    ball: Flight
    #: Negative in an overlap.
    gap: float
    #: Of unit length, from the surface's core towards the ball's centre.
    normal: Vec2
    #: The surface's velocity there.
    motion: Vec2
    at_end: bool

    @property
    def closing(self) -> float:
        return (self.motion - self.ball.velocity).dot(self.normal)

    def rebound(self) -> Vec2:
        return bounce(
            self.ball.velocity,
            self.normal,
            surface_velocity=self.motion,
            restitution=self.surface.restitution,
        )


class Hit(NamedTuple):
    """A bounce that the loop made."""

    contact: Nearest
    outgoing: Vec2


class Step(NamedTuple):
    #: The path, from its start; the last flight is the ball at the end of the step.
    flights: list[Flight]
    hits: list[Hit]
    #: The exact first touches along that path, earliest first.
    touches: list[Nearest]
    #: The surfaces that the ball overlaps at the end.
    overlaps: list[Nearest]


def nearest(surface: Surface, ball: Flight, radius: float) -> Nearest:
    px, py, ux, uy = surface.pose(ball.time)
    offset = ball.position - Vec2(px, py)
    x, y = into_frame(offset.x, offset.y, ux, uy)
    beyond = overhang(x, surface.low, surface.high)
    distance = hypot(beyond, y)
    if distance > surface.skin(*ball.position, ball.time) / 4:
        normal = Vec2(*into_frame(beyond / distance, y / distance, ux, -uy))
    else:  # on the core itself, it faces the way that the ball came
        across = Vec2(-uy, ux)
        normal = -across if across.dot(ball.velocity) > 0 else across
    arm = offset - normal * distance
    motion = Vec2(surface.vx, surface.vy) + arm.perpendicular() * surface.spin
    return Nearest(surface, ball, distance - radius - surface.half, normal, motion, beyond != 0)


def waits(
    surfaces: Sequence[Surface], ball: Flight, radius: float, until: float
) -> Iterator[tuple[float, Surface]]:
    """When the ball, flying straight on, meets each surface that it does meet by `until`."""
    time, (x, y), (vx, vy) = ball
    for surface in surfaces:
        wait = surface.time_to_hit(x, y, vx, vy, radius, time, until - time)
        if wait < inf:
            yield time + wait, surface


def take_step(
    loop: Loop,
    surfaces: Sequence[Surface],
    ball: Flight,
    radius: float,
    until: float,
    inside: Collection[str],
) -> Step:
    """Run the loop to `until`. The ball starts in the surfaces `inside`: those it cannot meet."""
    step = Step([ball], [], [], [])
    clear = [surface for surface in surfaces if surface.name not in inside]
    frozen = [_frozen(surface, ball.time) for surface in surfaces] if loop.sweeps else []
    for _ in range(MOST_SWEEPS):
        stop, struck = min(waits(frozen, ball, radius, until), key=_first, default=(until, None))
        for time, surface in sorted(waits(clear, ball, radius, stop), key=_first):
            step.touches.append(nearest(surface, ball.at(time), radius))
        ball = ball.at(stop)
        if struck is None:
            break
        # The frozen pose places the contact; the paddle's true motion is kept for the judge.
        seen, true = nearest(struck, ball, radius), surfaces[frozen.index(struck)]
        contact = seen._replace(surface=true, motion=nearest(true, ball, radius).motion)
        ball = _bounce(step, contact, seen.rebound())
    else:
        step.flights.append(ball._replace(velocity=ZERO))
        ball = ball._replace(time=until)
    for surface in surfaces:
        contact = nearest(surface, ball, radius)
        if contact.gap >= 0:
            continue
        step.overlaps.append(contact)
        seen = contact._replace(motion=Vec2(surface.vx, surface.vy)) if loop.sweeps else contact
        if seen.closing > 0 or not (loop.guarded or loop.sweeps):
            ball = _bounce(step, contact, seen.rebound())
    step.flights.append(ball)
    return step


def _bounce(step: Step, contact: Nearest, outgoing: Vec2) -> Flight:
    step.hits.append(Hit(contact, outgoing))
    step.flights.append(contact.ball._replace(velocity=outgoing))
    return step.flights[-1]


def _frozen(surface: Surface, time: float) -> Surface:
    """Held at the angle that it has at `time`."""
    if not surface.spin:
        return surface
    x, y, ux, uy = surface.pose(time)
    pace = hypot(surface.vx, surface.vy)
    return replace(surface, since=time, x=x, y=y, ux=ux, uy=uy, spin=0.0, pace=pace)


def _first(wait: tuple[float, Surface]) -> float:
    return wait[0]
