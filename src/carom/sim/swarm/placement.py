"""Where a swarm's particles start.

Only integer arithmetic and correctly rounded operations are used, so a seed gives the same bits on
every platform and in every version of NumPy, whose own generators promise no such thing.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from carom.math.contact import into_frame, overhang
from carom.scene.kinds.bodies import Swarm
from carom.scene.places import box_of
from carom.sim.contacts.course import MARGIN, Course
from carom.sim.contacts.surface import Surface
from carom.sim.swarm.obstacles import Floats, Indices, Obstacles

#: A particle that falls on a surface is drawn again, this many times at most. It then starts
#: overlapping, which happens only if surfaces cover nearly all of the region.
REDRAWS = 100
#: The pairs of a particle and a surface that are tested at once, which bounds the memory.
MOST_PAIRS = 2_000_000
#: Draws for places count up from 0, and those for directions from here.
DIRECTION_DRAWS = 1024


def place(swarm: Swarm, obstacles: Obstacles, time: float) -> tuple[Floats, Floats]:
    """Positions, spread evenly over the region and clear of the surfaces, and velocities."""
    left, bottom, right, top = box_of(swarm.region)
    corner, size = np.array([[left], [bottom]]), np.array([[right - left], [top - bottom]])
    shares, directions = _first_draws(swarm.seed, swarm.count)
    positions = corner + size * shares
    if obstacles.surfaces:
        block = MOST_PAIRS // len(obstacles.surfaces)
        for first in range(0, swarm.count, block):
            which = np.arange(first, min(first + block, swarm.count))
            x, y = positions[:, first : first + block]
            for draw in range(1, REDRAWS + 1):
                covered = which[_covered(x, y, obstacles, time)]
                if not covered.size or (draw > 1 and covered.size == which.size > REDRAWS):
                    break
                which = covered
                x, y = positions[:, which] = corner + size * _uniform(swarm.seed, which, draw)
    return positions, swarm.speed * directions


def in_the_way(swarm: Swarm, course: Course, time: float) -> Iterator[Surface]:
    """All the surfaces that could cover a particle as it starts."""
    left, bottom, right, top = box_of(swarm.region)
    for surface in course.surfaces.values():
        x, y, ux, uy = surface.pose(time)
        reach = surface.half + swarm.radius + MARGIN * (surface.size + surface.pace * time)
        across, up = surface.arm * abs(ux) + reach, surface.arm * abs(uy) + reach
        if left - across <= x <= right + across and bottom - up <= y <= top + up:
            yield surface


def _covered(x: Floats, y: Floats, obstacles: Obstacles, time: float) -> Indices:
    particle, surface = obstacles.index(time, time).pairs(x, y, x, y)
    px, py, _, _ = obstacles.pivot(surface, time)
    ux, uy = obstacles.axis(surface, time)
    along, aside = into_frame(x[particle] - px, y[particle] - py, ux, uy)
    beyond = overhang(along, obstacles.low[surface], obstacles.high[surface])
    covered = np.zeros(x.size, dtype=bool)
    covered[particle[beyond * beyond + aside * aside < obstacles.reach[surface] ** 2]] = True
    return np.flatnonzero(covered)


# A drag at time 0 places the swarm afresh for every frame.
@lru_cache(maxsize=4)
def _first_draws(seed: int, count: int) -> tuple[Floats, Floats]:
    """Places in the unit square, and unit directions from points of the unit disc."""
    everyone = which = np.arange(count)
    directions = np.empty((2, count))
    draw = DIRECTION_DRAWS
    while which.size:
        points = 2.0 * _uniform(seed, which, draw) - 1.0
        lengths = np.sqrt(points[0] * points[0] + points[1] * points[1])
        good = (lengths <= 1.0) & (lengths > 0.0)
        directions[:, which[good]] = points[:, good] / lengths[good]
        which, draw = which[~good], draw + 1
    return _uniform(seed, everyone, 0), directions


def _uniform(seed: int, particles: Indices, draw: int) -> Floats:
    """Two numbers in [0, 1) for each particle: SplitMix64 of a counter that names the draw."""
    axes = np.array([[0], [1]], dtype=np.uint64)
    z = (particles.astype(np.uint64) << 1 | axes) + np.uint64((seed << 40 | draw << 24) % 2**64)
    z = (z + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> 27) * np.uint64(0x94D049BB133111EB)
    return np.asarray((z ^ z >> 31) >> 11, dtype=np.float64) * 2.0**-53
