"""Settles the contacts of one instant: bounces, joint bounces, jams and crushes."""

from collections.abc import Callable
from math import hypot

from carom.math.contact.impulses import DEPENDENT, solve_impulses
from carom.math.vector import Vec2
from carom.sim.contacts.body import Body
from carom.sim.contacts.rattle import Rattle
from carom.sim.contacts.surface import Surface
from carom.sim.contacts.tolerances import (
    CREEP,
    FASTEST,
    GIVE,
    MOST_JOINT,
    PACKS,
    ROOM,
    SPIT,
    STALLS,
    TIGHT,
)
from carom.sim.contacts.touch import Touch
from carom.sim.state import Event

#: Everything that a body touches now, with each ball among them brought up to the present.
Surroundings = Callable[[Body], list[Touch]]

#: A hop lands at up to twice the speed it left with, since the paddle's push grows under it.
LANDING = 3.0


def settle(touches: list[Touch], time: float, around: Surroundings) -> list[Event]:
    """Change velocities so that none of these contacts still approaches."""
    if len(touches) == 1:
        return _settle_group(touches, time, around)
    events = []
    for group in _groups(touches):
        for part in [group] if len(group) <= MOST_JOINT else [[touch] for touch in group]:
            live = [t for t in part if t.rate() < 0.0 and not any(b.crushed for b in t.bodies())]
            if live:
                events += _settle_group(live, time, around)
    return events


def tight_gap(body: Body, blur: float) -> float:
    """A gap or a flight under this is none."""
    return TIGHT * body.room + 4.0 * blur


def stall(body: Body, time: float, around: Surroundings) -> list[Event]:
    """Count a step that may have got `body` nowhere. If they never end, stop it; then crush it."""
    body.rattle = body.rattle or Rattle()
    stalls = body.rattle.stall(time)
    if stalls > STALLS:
        body.vx = body.vy = 0.0
    return [_crush(body, time, around)] if stalls > 2 * STALLS else []


def _groups(touches: list[Touch]) -> list[list[Touch]]:
    """The contacts, split into sets that share no ball."""
    by_body: dict[str, list[Touch]] = {}
    for touch in touches:
        for body in touch.bodies():
            by_body.setdefault(body.name, []).append(touch)
    groups = []
    while by_body:
        group = by_body.pop(next(iter(by_body)))
        for touch in group:  # It grows as it is read.
            for body in touch.bodies():
                group += by_body.pop(body.name, ())
        groups.append(list(dict.fromkeys(group)))
    return groups


def _settle_group(touches: list[Touch], time: float, around: Surroundings) -> list[Event]:
    changes, listed = [], []
    for touch in touches:
        rate = touch.rate()
        parting, resting = _judge(touch, -rate, time)
        changes.append(parting - rate)
        if not resting:
            listed.append((touch, Vec2(touch.body.vx, touch.body.vy)))
    jammed = None
    for touch in touches:
        for body in touch.bodies():
            body.struck = time
            if body.rattle and body.rattle.jammed:
                jammed = body
    if jammed or not _part(touches, changes):
        return _jam(jammed or touches[0].body, time, around)
    events = [touch.bounce(time, incoming) for touch, incoming in listed]
    for touch in touches:
        body = touch.body
        if hypot(body.vx, body.vy) > FASTEST:
            events.append(_crush(body, time, around))
    return events


def _judge(touch: Touch, approach: float, time: float) -> tuple[float, bool]:
    """The speed at which a contact should part, and whether it only carries on an earlier one."""
    body, other = touch.body, touch.other
    if isinstance(other, Body):
        _note(other, body.name, touch, approach, time)
    elif other.pace:
        body.room = max(body.radius, ROOM * other.breadth)
    last, before = body.partners
    tight = _note(body, other.name, touch, approach, time)
    parting = touch.restitution * approach
    if body.rattle is None or other.name not in (last, before):
        return parting, False
    resting = approach < LANDING * touch.lift or (tight and touch.restitution < 1.0)
    return max(parting, touch.lift), resting


def _note(body: Body, partner: str, touch: Touch, approach: float, time: float) -> bool:
    """Keep count of a body's rattle. True if it has had no flight since its last contact."""
    flight = approach * (time - body.struck)
    tight = flight <= tight_gap(body, touch.blur)
    last = body.partners[0]
    if flight > body.room and not tight:
        body.rattle = None
    else:
        body.rattle = body.rattle or Rattle()
        # Hops ahead of one paddle are a push, which ends by itself.
        if partner != last or not touch.lift:
            lossy = touch.restitution < 1.0
            body.rattle.note(hypot(body.vx, body.vy), touch.press(), tight=tight, lossy=lossy)
    if partner != last:
        body.partners = partner, last
    return tight


def _part(touches: list[Touch], changes: list[float]) -> bool:
    """Raise each contact's rate by at least its change. False, with nothing done, in a pinch."""
    if len(touches) == 1:
        touches[0].part(changes[0])
    else:
        coupling = [[a.coupling(b) for b in touches] for a in touches]
        impulses = solve_impulses(coupling, changes)
        if impulses is None:
            return False
        before = [(body, body.vx, body.vy) for touch in touches for body in touch.bodies()]
        changes = [impulse * coupling[i][i] for i, impulse in enumerate(impulses)]
        for touch, change in zip(touches, changes, strict=True):
            touch.part(change)
        press = max(touch.press() + touch.lift for touch in touches)
        limit = SPIT * press + 2.0 * max(hypot(vx, vy) for _, vx, vy in before)
        if press > 0.0 and any(hypot(body.vx, body.vy) > limit for body, _, _ in before):
            for body, vx, vy in before:
                body.vx, body.vy = vx, vy
            return False
    for touch, change in zip(touches, changes, strict=True):
        # What is left of a dead stop is rounding, and points anywhere.
        body = touch.body
        dead = abs(body.vx - touch.sx) + abs(body.vy - touch.sy) < CREEP * change
        if dead and isinstance(touch.other, Surface):
            body.vx, body.vy = touch.sx, touch.sy
    return True


def _jam(seed: Body, time: float, around: Surroundings) -> list[Event]:
    """Let a body, and the balls packed against it, slide along all that they touch."""
    bodies = [seed]
    touches: list[Touch] = []
    for done, body in enumerate(bodies):
        for touch in around(body):
            if len(touches) < MOST_JOINT and touch.other not in bodies[:done]:
                touches.append(touch)
                if isinstance(touch.other, Body) and touch.other not in bodies:
                    bodies.append(touch.other)
        if len(touches) >= MOST_JOINT:
            break
    if not touches:
        return stall(seed, time, around)
    if _leave_wedge(seed, touches):
        return []
    pressed = max(touches, key=Touch.press)
    press = pressed.press() + pressed.lift
    whole = len(touches) < MOST_JOINT
    shortfalls = [touch.shortfall() for touch in touches]
    if press > 0.0:
        if not _part(touches, shortfalls) or (not whole and _locked(pressed.body, press, time)):
            return [_crush(pressed.body, time, around)]
        return stall(seed, time, around)
    # Nothing closes in, so standing still is always possible. That is what becomes of a pack too
    # big to solve that lies against a surface, and of a pinch that is only rounding.
    grounded = any(isinstance(touch.other, Surface) for touch in touches)
    if (grounded and not whole) or not _part(touches, shortfalls):
        for body in bodies:
            body.vx = body.vy = 0.0
    return stall(seed, time, around)


def _locked(body: Body, press: float, time: float) -> bool:
    """Whether a pack too big to solve as one keeps jamming while the paddle gets nowhere."""
    rattle = body.rattle = body.rattle or Rattle()
    if press * (time - rattle.packed_since) > GIVE * body.room:
        rattle.packs, rattle.packed_since = 0, time
    rattle.packs += 1
    return rattle.packs > PACKS


def _leave_wedge(body: Body, touches: list[Touch]) -> bool:
    """Turn a ball back at the tip of a still wedge that loses nothing, if that is where it is.

    It would come out by itself, within the wedge's angle of this, after 180 degrees over that
    angle of bounces.
    """
    if not all(
        type(t.other) is Surface and not t.other.pace and t.restitution == 1.0 for t in touches
    ):
        return False
    x, y = sum(touch.nx for touch in touches), sum(touch.ny for touch in touches)
    opening = hypot(x, y)
    if len(touches) < 2 or min(x * t.nx + y * t.ny for t in touches) <= DEPENDENT:
        return False
    scale = hypot(body.vx, body.vy) / opening
    body.vx, body.vy, body.rattle = x * scale, y * scale, None
    return True


def _crush(body: Body, time: float, around: Surroundings) -> Event:
    """Take a body out of play. The event names what held it, the fastest first."""
    holders = sorted(around(body), key=lambda touch: (-touch.press(), touch.other.name))
    body.crushed = True
    body.vx = body.vy = 0.0
    names = (body.name, *(touch.other.name for touch in holders))
    return Event(time, "crush", names, Vec2(body.x, body.y))
