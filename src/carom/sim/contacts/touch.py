"""One contact at one instant: its geometry, and the impulse that parts it."""

from math import hypot

from msgspec import Struct

from carom.math.contact import into_frame, overhang, sweep_speed
from carom.math.vector import Vec2
from carom.sim.contacts.body import Body
from carom.sim.contacts.course import Course
from carom.sim.contacts.surface import Surface
from carom.sim.contacts.tolerances import CREEP, SUNK
from carom.sim.state import Event, Impact


class Touch(Struct, eq=False):
    body: Body
    other: Body | Surface
    #: The unit normal, from the other towards the body.
    nx: float
    ny: float
    gap: float
    #: A gap under this is rounding.
    blur: float
    restitution: float = 1.0
    #: A surface's velocity at the contact.
    sx: float = 0.0
    sy: float = 0.0
    #: The parting speed that makes one hop ahead of a turning paddle.
    lift: float = 0.0

    def bodies(self) -> tuple[Body, ...]:
        return (self.body, self.other) if isinstance(self.other, Body) else (self.body,)

    def rate(self) -> float:
        """How fast the gap grows."""
        body, other = self.body, self.other
        vx, vy = (other.vx, other.vy) if isinstance(other, Body) else (self.sx, self.sy)
        return (body.vx - vx) * self.nx + (body.vy - vy) * self.ny

    def press(self) -> float:
        """How fast a surface advances on the body."""
        return self.sx * self.nx + self.sy * self.ny

    def shortfall(self) -> float:
        """How much faster it must part to slide: nothing, for an approach that is rounding."""
        shortfall = self.lift - self.rate()
        creep = CREEP * (abs(self.body.vx) + abs(self.body.vy))
        return -creep / 4 if abs(shortfall) < creep / 2 else shortfall

    def part(self, change: float) -> None:
        """Add `change` to the rate, shared between two balls so as to keep their momentum."""
        body, other = self.body, self.other
        if isinstance(other, Body):
            total = body.mass + other.mass
            recoil = change * (body.mass / total)
            other.vx -= recoil * self.nx
            other.vy -= recoil * self.ny
            change *= other.mass / total
        body.vx += change * self.nx
        body.vy += change * self.ny

    def coupling(self, touch: "Touch") -> float:
        """What a unit impulse at `touch` adds to the rate here."""
        mobility = 0.0
        for sign, body in zip((1.0, -1.0), self.bodies(), strict=False):
            mobility += sign * ((body is touch.body) - (body is touch.other)) / body.mass
        return mobility * (self.nx * touch.nx + self.ny * touch.ny)

    def bounce(self, time: float, incoming: Vec2) -> Event:
        """The event, once the contact is settled."""
        body, other = self.body, self.other
        sx, sy = self.sx, self.sy
        if isinstance(other, Body):
            share = other.mass / (body.mass + other.mass)
            sx, sy = (
                body.vx + share * (other.vx - body.vx),
                body.vy + share * (other.vy - body.vy),
            )
        point = Vec2(body.x - body.radius * self.nx, body.y - body.radius * self.ny)
        impact = Impact(
            centre=Vec2(body.x, body.y),
            point=point,
            normal=Vec2(self.nx + 0.0, self.ny + 0.0),
            incoming=incoming,
            outgoing=Vec2(body.vx, body.vy),
            surface_velocity=Vec2(sx, sy),
            restitution=self.restitution,
        )
        return Event(time, "bounce", (body.name, other.name), point, impact)


def touch_surface(body: Body, surface: Surface, time: float) -> Touch:
    """How a body, whose flight starts at `time`, stands to a surface."""
    px, py, ux, uy = surface.pose(time)
    x, y = into_frame(body.x - px, body.y - py, ux, uy)
    beyond = overhang(x, surface.low, surface.high)
    distance = hypot(beyond, y)
    # A centre on the core itself is on neither side. With no normal it is free to leave.
    nx, ny = into_frame(beyond / distance, y / distance, ux, -uy) if distance else (0.0, 0.0)
    skin = surface.skin(body.x, body.y, time)
    gap = distance - max(body.radius + surface.half, skin)
    touch = Touch(body, surface, nx, ny, gap, skin + body.blur(time), surface.restitution)
    if surface.pace:
        spin = surface.spin
        touch.sx = surface.vx - spin * (body.y - body.radius * ny - py)
        touch.sy = surface.vy + spin * (body.x - body.radius * nx - px)
        if spin:
            speed = hypot(body.vx - surface.vx, body.vy - surface.vy)
            touch.lift = body.hop / 2 * sweep_speed(x, y, speed, abs(spin))
    return touch


def keep_out_of_skin(touch: Touch, surface: Surface, course: Course, time: float) -> None:
    """Undo the roundings by which a ball of no radius sinks into a surface that it slides on."""
    body = touch.body

    def leeway(contact: Touch, other: Surface) -> float:
        skin = other.skin(body.x, body.y, time)
        return contact.gap + max(body.radius + other.half, skin) - SUNK * skin

    step = -leeway(touch, surface)
    if step > 0.0:
        # A fast paddle's skin is thicker than a wall's, and must not push the ball through that.
        for other in course.surfaces.values():
            contact = touch_surface(body, other, time)
            if contact.nx * touch.nx + contact.ny * touch.ny < 0.0:
                step = min(step, max(leeway(contact, other), 0.0))
        body.x += touch.nx * step
        body.y += touch.ny * step


def touch_ball(body: Body, other: Body, time: float) -> Touch:
    (ax, ay), (bx, by) = body.place(time), other.place(time)
    distance = hypot(ax - bx, ay - by)
    nx, ny = ((ax - bx) / distance, (ay - by) / distance) if distance else (0.0, 0.0)
    gap = distance - (body.radius + other.radius)
    return Touch(body, other, nx, ny, gap, body.blur(time) + other.blur(time))
