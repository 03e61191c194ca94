"""Balls among surfaces, from one contact to the next.

A queue holds what is foreseen for each ball. Only a ball that has just been hit is planned again,
so time in which nothing happens costs nothing. Ties in the queue go by name, never by the order of
the scene.
"""

from collections.abc import Collection
from functools import partial
from heapq import heapify, heappop, heappush
from math import inf

from carom.math.contact import circle_terms, time_to_circle, time_to_enter_box
from carom.math.vector import Vec2
from carom.scene.places import Box
from carom.sim.contacts.body import Body
from carom.sim.contacts.course import FEW, MARGIN, Course
from carom.sim.contacts.crowd import Crowd
from carom.sim.contacts.impacts import settle, stall, tight_gap
from carom.sim.contacts.surface import Surface
from carom.sim.contacts.tolerances import CREEP, TIE
from carom.sim.contacts.touch import Touch, keep_out_of_skin, touch_ball, touch_surface
from carom.sim.state import Event
from carom.sim.twins import twin_of

#: ROAM is the end of the stretch that a ball has claimed in the crowd.
ZONE, SURFACE, BALL, ROAM = range(4)
#: A heap of overlapping balls is taken this many contacts at a time, so that no step is long.
MOST_AT_ONCE = 1024

#: Time, what kind of thing is met, the body, what it meets, and the versions of both.
Entry = tuple[float, int, str, str, int, int]


class Table:
    def __init__(self, course: Course, time: float = 0.0, until: float = inf) -> None:
        self.course = course
        self.time = time
        #: Nothing after this time need be foreseen.
        self.until = until
        self.bodies: dict[str, Body] = {}
        self.zones: dict[str, Box] = {}
        #: The bodies that must be planned before the queue can be trusted, as an ordered set.
        self.unplanned: dict[str, None] = {}
        #: The bodies whose velocity the last step may have changed.
        self.struck: list[Body] = []
        self._work = 0.0
        self._queue: list[Entry] = []
        self._tidy_at = 0
        self._versions = 0
        self._crowd: Crowd | None = None

    def copy(self) -> "Table":
        twin = twin_of(self)
        twin.bodies = {name: body.copy() for name, body in self.bodies.items()}
        twin.zones, twin.unplanned = self.zones.copy(), self.unplanned.copy()
        twin._queue = self._queue.copy()
        twin._crowd = None if self._crowd is None else self._crowd.copy()
        return twin

    def add(self, body: Body) -> None:
        body.zones = frozenset(n for n, box in self.zones.items() if _holds(box, body.x, body.y))
        self.bodies[body.name] = body
        self._void(body)
        if self._crowd is not None and len(self._crowd) > self._crowd.capacity:
            self._crowd = None
            self._restart_all()

    def remove(self, name: str) -> None:
        self._void(self.bodies.pop(name))
        self.unplanned.pop(name, None)

    def stop(self, name: str) -> None:
        body = self.bodies[name]
        self._restart(body)
        body.vx = body.vy = 0.0

    def set_zone(self, name: str, box: Box | None) -> None:
        """Add, move or remove a zone. A body that it now covers has not entered it."""
        self.zones.pop(name, None)
        self._restart_all()
        if box is not None:
            self.zones[name] = box
        for body in self.bodies.values():
            inside = box is not None and _holds(box, body.x, body.y)
            body.zones = body.zones | {name} if inside else body.zones - {name}

    def set_course(self, course: Course, names: Collection[str]) -> None:
        """Take a course in which some surfaces start afresh now. Plan again where it matters."""
        self.course, time = course, self.time
        if len(names) > FEW:
            self._restart_all()
            return
        for name in names:
            surface = course.surfaces.get(name)
            self._work += len(self.bodies) / 4
            for body in self.bodies.values():
                if body.crushed or body.name in self.unplanned:
                    continue
                if name in body.ahead or (surface and _comes_first(surface, body, time)):
                    self._restart(body)

    def plan(self) -> float:
        """Foresee what comes next for one unplanned body. Says the work since the last plan."""
        body = self.bodies[self.unplanned.popitem()[0]]
        if body.crushed:
            return 0.0
        hits = self.course.first_hits(
            body.x, body.y, body.vx, body.vy, body.radius, body.since, self.until - body.since
        )
        self._work += 1.0 + len(self.course.surfaces) / 50
        if hits:
            body.wait = hits[0][0]
            body.ahead = tuple([name for _, name in hits])
            for name in body.ahead:
                self._foresee(body.since + body.wait, SURFACE, body, name)
        if self.zones:
            self._plan_zones(body)
        if body.solid:
            self._plan_meetings(body)
        if len(self._queue) > self._tidy_at:
            self._queue = list(filter(self._stands, self._queue))
            heapify(self._queue)
            self._tidy_at = 2 * len(self._queue) + 64
        work, self._work = self._work, 0.0
        return work

    def due(self) -> float:
        """The time of the next step, once nothing is unplanned."""
        queue = self._queue
        while queue and not self._stands(queue[0]):
            heappop(queue)
        return queue[0][0] if queue else inf

    def step(self) -> list[Event]:
        """Do what happens at the time that `due` has just given."""
        queue, bodies = self._queue, self.bodies
        time = self.time = queue[0][0]
        events = []
        contacts: dict[tuple[int, str, str], None] = {}
        while queue and queue[0][0] <= time * (1.0 + TIE) and len(contacts) < MOST_AT_ONCE:
            entry = heappop(queue)
            if not self._stands(entry):
                continue
            _, kind, name, other, _, _ = entry
            body = bodies[name]
            if kind == ZONE:
                body.zones |= {other}
                events.append(Event(time, "enter", (name, other), Vec2(*body.place(time))))
            elif kind == ROAM:
                self._plan_meetings(body)
                if not contacts:
                    break  # It ties with nothing that matters, and a step should be short.
            else:
                contacts[kind, name, other] = None
        self.struck = []
        return events + self._collide(sorted(contacts), time) if contacts else events

    def _collide(self, contacts: list[tuple[int, str, str]], time: float) -> list[Event]:
        touches = []
        for kind, name, other in contacts:
            body = self.bodies[name]
            if kind == SURFACE:
                # Its own wait puts it on the surface more exactly than the clock could.
                self._strike(body, body.wait)
                surface = self.course.surfaces[other]
                touch = touch_surface(body, surface, time)
                if touch.gap < 0.0:
                    keep_out_of_skin(touch, surface, self.course, time)
            else:
                self._strike(body)
                self._strike(self.bodies[other])
                touch = touch_ball(body, self.bodies[other], time)
            if touch.gap <= tight_gap(body, touch.blur) and touch.rate() < 0.0:
                touches.append(touch)
        around = partial(self._around, time)
        if touches:
            return settle(touches, time, around)
        return stall(self.struck[0], time, around)

    def _around(self, time: float, body: Body) -> list[Touch]:
        touches = [touch_surface(body, surface, time) for surface in self.course.surfaces.values()]
        if body.solid:
            # Twice the reach is ample for a gap that counts as none, and quick to rule out.
            touches += [
                touch_ball(body, other, time)
                for other in self.bodies.values()
                if abs(other.x + other.vx * (time - other.since) - body.x)
                <= 2.0 * (body.radius + other.radius)
                and other.solid
                and not other.crushed
                and other is not body
            ]
        self._work += len(touches) / 4 + len(self.bodies) / 100
        touches = [t for t in touches if t.gap <= tight_gap(body, t.blur) and (t.nx or t.ny)]
        touches.sort(key=lambda touch: touch.other.name)
        self._work += 2 * len(touches)  # For the joint solution that follows.
        for touch in touches:
            self._strike(touch.bodies()[-1])
        return touches

    def _plan_zones(self, body: Body) -> None:
        x, y, blur = body.x, body.y, body.blur(body.since)
        self._work += len(self.zones) / 10
        for name, box in self.zones.items():
            if name in body.zones:
                if _holds(box, x, y, blur):
                    continue
                body.zones -= {name}
            wait = 0.0 if _holds(box, x, y) else time_to_enter_box(x, y, body.vx, body.vy, *box)
            if wait <= body.wait:
                self._foresee(body.since + wait, ZONE, body, name)

    def _plan_meetings(self, body: Body) -> None:
        if self._crowd is None:
            self._crowd = Crowd([other for other in self.bodies.values() if other.solid])
        stretch = self._crowd.stretch(body, self.time)
        if stretch < body.wait:
            self._foresee(max(body.since + stretch, self.time * (1.0 + 4 * TIE)), ROAM, body, "")
        near = self._crowd.claim(body, self.time, stretch)
        self._work += len(near) / 10
        for name in near:
            other = self.bodies[name]
            time = _meeting(body, other)
            if time <= (body.since + body.wait) * (1.0 + TIE):
                first, second = (body, other) if body.name < name else (other, body)
                self._foresee(time, BALL, first, second.name, second.version)

    def _foresee(self, time: float, kind: int, body: Body, other: str, version: int = 0) -> None:
        if time < inf:
            entry = max(time, self.time), kind, body.name, other, body.version, version
            heappush(self._queue, entry)

    def _stands(self, entry: Entry) -> bool:
        """Whether the flights from which an entry was foreseen are still the present ones."""
        _, kind, name, other, version, other_version = entry
        body = self.bodies.get(name)
        if body is None or body.version != version:
            return False
        return kind != BALL or (
            other in self.bodies and self.bodies[other].version == other_version
        )

    def _strike(self, body: Body, flown: float | None = None) -> None:
        if body.name not in self.unplanned:
            self.struck.append(body)
            self._restart(body, flown)

    def _restart(self, body: Body, flown: float | None = None) -> None:
        """Start a body's flight afresh from where it is now."""
        body.fly(min(self.time - body.since, body.wait) if flown is None else flown, self.time)
        self._void(body)

    def _restart_all(self) -> None:
        for body in self.bodies.values():
            self._restart(body)

    def _void(self, body: Body) -> None:
        self._versions += 1
        body.version, body.wait, body.ahead = self._versions, inf, ()
        self.unplanned[body.name] = None
        if self._crowd is not None:
            self._crowd.release(body.name)


def _holds(box: Box, x: float, y: float, margin: float = 0.0) -> bool:
    left, bottom, right, top = box
    return left - margin <= x <= right + margin and bottom - margin <= y <= top + margin


def _comes_first(surface: Surface, body: Body, time: float) -> bool:
    """Whether a body meets a new surface before the contact that it expects."""
    x, y = body.place(time)
    # Most pass well clear of its disc, which is quick to see. A drag asks this of every ball.
    dx, dy, vx, vy = x - surface.x, y - surface.y, body.vx - surface.vx, body.vy - surface.vy
    rim = surface.arm + surface.half + body.radius + MARGIN * (surface.size + abs(dx) + abs(dy))
    if circle_terms(dx, dy, vx, vy, rim)[2] < 0.0:
        return False
    left = (body.since + body.wait) * (1.0 + TIE) - time
    return surface.time_to_hit(x, y, body.vx, body.vy, body.radius, time, left) < inf


def _meeting(a: Body, b: Body) -> float:
    """When two balls meet. Reckoned from the later start, it is the same whenever it is asked."""
    start = a.since if a.since > b.since else b.since
    x = (a.x + a.vx * (start - a.since)) - (b.x + b.vx * (start - b.since))
    y = (a.y + a.vy * (start - a.since)) - (b.y + b.vy * (start - b.since))
    vx, vy = a.vx - b.vx, a.vy - b.vy
    if x * vx + y * vy >= 0.0:
        return inf
    creep = CREEP * ((abs(a.vx) + abs(a.vy)) + (abs(b.vx) + abs(b.vy)))
    return start + time_to_circle(x, y, vx, vy, a.radius + b.radius, creep)
