"""When each of many particles meets a surface: `time_to_turning_segment`, on arrays.

One search serves every kind of surface. Where nothing turns, its safe step is Newton's method on a
convex distance, which reaches a flat face in one step.
"""

from math import inf

import numpy as np

from carom.math.contact import circle_terms, into_frame, safe_step, separation, sweep_speed
from carom.math.elementwise import TINY
from carom.sim.contacts.course import MARGIN
from carom.sim.contacts.tolerances import CREEP, SEARCH
from carom.sim.swarm.obstacles import Floats, Indices, Obstacles

#: This few searches are quicker finished one by one than by another pass over arrays.
STRAGGLERS = 12
#: Those that are left after this many passes are skimming a surface, which the scalar search knows.
MOST_PASSES = 40


def waits(obstacles: Obstacles, surface: Indices, flights: Floats, end: float) -> Floats:
    """For pairs of a surface and a flight (x, y, vx, vy, time): the wait, or inf if past `end`."""
    found = np.full(surface.size, inf)
    pair, rows = _within_discs(obstacles, surface, flights, end)
    for _ in range(MOST_PASSES):
        if pair.size <= STRAGGLERS:
            break
        wait, horizon, x, y, vx, vy, speed, spin, low, high, reach, tolerance, creep = rows
        angle, turn = spin * wait, abs(spin)
        ux, uy = np.cos(angle), np.sin(angle)
        x, y = into_frame(x + vx * wait, y + vy * wait, ux, uy)
        vx, vy = into_frame(vx, vy, ux, uy)
        _, distance, rate = separation(x, y, vx, vy, spin, low, high)
        gap = distance - reach
        hit = (gap <= tolerance) & (rate < creep)
        found[pair[hit]] = wait[hit]
        step = safe_step(np.maximum(gap, tolerance), rate, turn * sweep_speed(x, y, speed, turn))
        wait += np.minimum(step, 1.0 / (turn + TINY))
        going = ((wait <= horizon) & ~hit).nonzero()[0]
        pair, rows = pair[going], rows[:, going]
    stragglers = zip(pair.tolist(), flights[:, pair].T.tolist(), rows[0].tolist(), strict=True)
    for i, (fx, fy, fvx, fvy, time), safe in stragglers:
        found[i] = safe + obstacles.surfaces[surface[i]].time_to_hit(
            fx + fvx * safe,
            fy + fvy * safe,
            fvx,
            fvy,
            obstacles.radius,
            time + safe,
            end - time - safe,
        )
    return found


def _within_discs(
    obstacles: Obstacles, surface: Indices, flights: Floats, end: float
) -> tuple[Indices, Floats]:
    """The pairs whose flight crosses the surface's disc, set out in the surface's own frame."""
    x, y, vx, vy, time = flights
    px, py, sx, sy = obstacles.pivot(surface, time)
    rim = obstacles.rim[surface] + MARGIN * (abs(x) + abs(y) + obstacles.fastest * end)
    speed_squared, along, discriminant = circle_terms(x - px, y - py, vx - sx, vy - sy, rim)
    root, divisor = np.sqrt(np.maximum(discriminant, 0.0)), speed_squared + TINY
    enter = np.maximum((-along - root) / divisor, 0.0)
    leave = np.where(speed_squared > 0.0, (root - along) / divisor, inf)
    horizon = np.minimum(leave, end - time)
    pair = ((enter <= horizon) & (discriminant >= 0.0)).nonzero()[0]

    surface, (x, y, vx, vy, time) = surface[pair], flights[:, pair]
    skin = obstacles.skin(surface, x, y, end)
    creep = -CREEP * (abs(vx) + abs(vy) + obstacles.pace[surface])
    px, py, sx, sy = obstacles.pivot(surface, time)
    ux, uy = obstacles.axis(surface, time)
    x, y = into_frame(x - px, y - py, ux, uy)
    vx, vy = into_frame(vx - sx, vy - sy, ux, uy)
    creep[2.0 * abs(y) < skin] = 0.0  # Half way through the skin, even a creep must be stopped.
    spin, low, high, reach = obstacles.shapes[:, surface]
    motion = x, y, vx, vy, np.sqrt(speed_squared[pair])
    shape = spin, low, high, np.maximum(reach, skin), SEARCH * skin, creep
    return pair, np.array((enter[pair], horizon[pair], *motion, *shape))
