"""Every bounce of a swarm in one window of time, worked out ahead in a few passes over arrays.

Arrays settle the ordinary case, one particle on one surface. A particle in a corner, a wedge or a
pinch finishes the window as a ball of its own, so each of those rules is written once.
"""

from collections.abc import Iterator
from math import inf

import numpy as np

from carom.math.contact import into_frame, separation, sweep_speed
from carom.math.elementwise import TINY
from carom.sim.contacts.body import Body
from carom.sim.contacts.impacts import LANDING
from carom.sim.contacts.rattle import Rattle
from carom.sim.contacts.table import Table
from carom.sim.contacts.tolerances import FASTEST, PARTICLE_HOP, RATTLES, SQUEEZED, SUNK, TIE, TIGHT
from carom.sim.state import Event
from carom.sim.swarm.obstacles import Floats, Indices, Obstacles
from carom.sim.swarm.search import waits

#: The rows of a leg of flight. It starts at TIME. STRUCK is the time of the particle's last
#: contact, and RATTLE counts its latest short flights, or is CRUSHED.
X, Y, VX, VY, TIME, STRUCK, RATTLE, PARTICLE, BOUNCES = range(9)
CRUSHED = -1.0

#: This few particles are quicker finished as balls than by another round over arrays.
STRAGGLERS = 10
#: Particles are taken in blocks that fit the processor's cache, and bound a pause of the page.
BLOCK = 16_384
MOST_PAIRS = 2_000_000
#: In units of one bounce of a ball: the work of a round, and of each particle and pair in it.
ROUND_WORK, PARTICLE_WORK, PAIR_WORK = 20.0, 0.001, 0.01


class Window:
    def __init__(self, name: str, obstacles: Obstacles, start: float, end: float) -> None:
        self.name, self.obstacles, self.start, self.end = name, obstacles, start, end
        #: How many legs have been found.
        self.count = 0
        #: The first particle to be crushed. The others are only counted.
        self.crush: Event | None = None
        self._batches = [np.empty((BOUNCES + 1, 0))]
        self._singles: list[tuple[float, ...]] = []

    def fly(self, flock: Floats) -> Iterator[float]:
        """Follow particles whose legs start the window. Pauses often, to say the work done."""
        if not self.obstacles.surfaces:
            return
        self._index = self.obstacles.index(self.start, self.end)
        block = min(BLOCK, MOST_PAIRS // len(self.obstacles.surfaces))
        for first in range(0, flock.shape[1], block):
            legs = flock[:, first : first + block]
            while legs.shape[1] > STRAGGLERS:
                legs, awkward, work = self._round(legs)
                yield work
                for *leg, jammed in awkward.T.tolist():
                    yield from self._fly_alone(leg, jammed=bool(jammed))
            for leg in legs.T.tolist():
                yield from self._fly_alone(leg, jammed=False)

    def legs(self) -> Floats:
        """Every new leg, in order of time."""
        singles = np.array(self._singles).reshape(-1, BOUNCES + 1).T
        legs = np.concatenate([*self._batches, singles], axis=1)
        return np.ascontiguousarray(legs[:, np.argsort(legs[TIME], kind="stable")])

    def _round(self, legs: Floats) -> tuple[Floats, Floats, float]:
        """Each particle's next leg, the legs that need a ball's care, and the work done."""
        x, y, vx, vy, time = legs[: TIME + 1]
        left = self.end - time
        owner, surface = self._index.pairs(x, y, x + vx * left, y + vy * left)
        work = ROUND_WORK + PARTICLE_WORK * x.size + PAIR_WORK * owner.size
        flights = legs[: TIME + 1, owner]
        wait = waits(self.obstacles, surface, flights, self.end)
        hits = np.flatnonzero((wait < inf) & (legs[RATTLE][owner] != CRUSHED))
        # The pairs come in order of particle, so each particle's hits are one run of them.
        owner, surface, wait = owner[hits], surface[hits], wait[hits]
        fresh = np.ones(owner.size, dtype=bool)
        fresh[1:] = owner[1:] != owner[:-1]
        starts = fresh.nonzero()[0]
        first = np.minimum.reduceat(wait, starts)
        before = legs[:, owner[starts]]
        latest = first + TIE * (before[TIME] + first)
        tying = wait <= latest[fresh.cumsum() - 1]
        tied = np.add.reduceat(tying, starts, dtype=np.intp) > 1
        surface = np.maximum.reduceat(surface * tying, starts)
        after, awkward, jammed = self._bounce(before, surface, first)
        awkward |= tied
        after = after[:, ~awkward]
        self._batches.append(after)
        self.count += after.shape[1]
        careful = np.concatenate([before[:, awkward], jammed[None, awkward]])
        return after[:BOUNCES], careful, work

    def _bounce(
        self, legs: Floats, surface: Indices, wait: Floats
    ) -> tuple[Floats, np.ndarray, np.ndarray]:
        """The legs after these contacts, which contacts are not ordinary, and which are jams."""
        obstacles = self.obstacles
        x, y, vx, vy, time, struck, rattle, particle = legs
        x, y, time = x + vx * wait, y + vy * wait, np.minimum(time + wait, self.end)
        spin, low, high, reach = obstacles.shapes[:, surface]
        px, py, sx, sy = obstacles.pivot(surface, time)
        ux, uy = obstacles.axis(surface, time)
        along, aside = into_frame(x - px, y - py, ux, uy)
        wx, wy = into_frame(vx - sx, vy - sy, ux, uy)
        beyond, distance, rate = separation(along, aside, wx, wy, spin, low, high)
        nx, ny = into_frame(beyond / (distance + TINY), aside / (distance + TINY), ux, -uy)
        skin = obstacles.skin(surface, x, y, time)
        none = TIGHT * obstacles.room + 4.0 * skin

        approach = np.maximum(-rate, TINY)
        flight = approach * (time - struck)
        tight, short = flight <= none, flight <= obstacles.room + none
        speed = np.sqrt(wx * wx + wy * wy)
        hopping = short & (spin != 0.0)
        lift = hopping * (PARTICLE_HOP / 2) * sweep_speed(along, aside, speed, abs(spin))
        resting = approach < LANDING * lift
        rattle = short * (rattle + (tight | ~resting))
        press = vx * nx + vy * ny + approach
        squeezed = (obstacles.pace[surface] > 0.0) & (press > 0.0) & (speed > SQUEEZED * press)
        jammed = (rattle >= RATTLES) & (tight | squeezed)

        gap = distance - np.maximum(reach, skin)
        awkward = jammed | (tight & ~hopping) | (rate >= 0.0) | (gap > none)
        awkward |= (distance < SUNK * skin) | (speed > FASTEST)
        change = approach + np.maximum(obstacles.restitution[surface] * approach, lift)
        after = x, y, vx + change * nx, vy + change * ny, time, time, rattle, particle, ~resting
        return np.array(after), awkward, jammed

    def _fly_alone(self, leg: list[float], *, jammed: bool) -> Iterator[float]:
        x, y, vx, vy, time, struck, rattle, particle = leg
        if rattle == CRUSHED:
            return
        radius, room = self.obstacles.radius, self.obstacles.room
        body = Body(name=self.name, x=x, y=y, vx=vx, vy=vy, since=time, radius=radius, room=room)
        body.hop, body.struck = PARTICLE_HOP, struck
        if rattle:
            body.rattle = Rattle(jammed=jammed)
        table = Table(self.obstacles.course, time, until=self.end)
        table.add(body)
        while not body.crushed:
            yield table.plan()
            if table.due() > self.end:
                return
            events = table.step()
            rattle = CRUSHED if body.crushed else rattle + 1.0 if body.rattle else 0.0
            bounces = sum(event.kind == "bounce" for event in events)
            motion = body.x, body.y, body.vx, body.vy, body.since
            self._singles.append((*motion, body.struck, rattle, particle, bounces))
            self.count += 1
        if self.crush is None or events[-1].time < self.crush.time:
            self.crush = events[-1]
