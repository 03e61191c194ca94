"""Flies one pursuer from every cell at once, by the simulation's own laws, tick for tick."""

from math import inf, radians

import numpy as np

from carom.diagnose.miss.cells import Cells, Quarry, select, touch_share
from carom.math.elementwise import Reals
from carom.math.interception import lead_time
from carom.math.steering import Limits, steer_components
from carom.scene.kinds.movers import Pursuer
from carom.sim.jobs import Job
from carom.sim.pursuit.guidance import Sight, lead, wanted_turn
from carom.sim.pursuit.pursuers import at_full_speed, can_plan, limits_of, starting_speed
from carom.sim.pursuit.quickest import MOST_STEPS, Plan, advance, begin
from carom.sim.pursuit.ticks import TICK


def fly(pursuer: Pursuer, quarry: Quarry, cells: Cells, times: Reals) -> Job[None]:
    """Write each cell's catch into `times` as it comes."""
    limits, reach, speed = limits_of(pursuer), pursuer.catch_radius, starting_speed(pursuer)
    cells.heading, cells.planned, cells.first, cells.second = (
        radians(pursuer.heading_deg),
        False,
        0.0,
        0.0,
    )
    span = None
    for tick in range(quarry.ticks):
        if quarry.span(tick) != span and can_plan(pursuer, speed):
            span, cells.planned, cells.second = quarry.span(tick), False, 0.0
            if span is not None:
                plan = yield from _plans(
                    quarry.sight(tick, cells), cells.heading, speed, limits, reach
                )
                cells.planned, cells.first, cells.second = plan.time < inf, plan.first, plan.second
                last = quarry.last_of_span(tick)
                sure = plan.time <= (last - tick) * TICK
                times[cells.index[sure]] = tick * TICK + plan.time[sure]
                cells.keep(~sure & (last < quarry.ticks))
        if not len(cells):
            return
        sight = quarry.sight(tick, cells)
        if not cells.planned.all():
            turn = wanted_turn(
                np, pursuer.guidance, sight, cells.heading, speed, limits, reach, pursuer.gain
            )
            cells.first = np.where(cells.planned, cells.first, turn)
        run_x, run_y = quarry.advance(tick, cells)
        goal = speed if at_full_speed(pursuer, speed) else limits.max_speed
        dx, dy, speed = _steer(cells, speed, goal, limits)
        share = touch_share(sight.x, sight.y, run_x - dx, run_y - dy, reach)
        times[cells.index[share <= 1]] = (tick + share[share <= 1]) * TICK
        cells.keep(share > 1)
        yield


def _steer(cells: Cells, speed: float, goal: float, limits: Limits) -> tuple[Reals, Reals, float]:
    """Move through a tick of the first turn, and of the second if the first ends in it."""
    double = cells.second.any()
    opening: Reals = TICK
    if double:
        ends = np.minimum(abs(cells.first) / limits.max_turn, TICK)
        opening = np.where(cells.second != 0, ends, TICK)
    dx, dy, heading, speed = steer_components(
        np, cells.heading, speed, cells.first, goal, limits, opening
    )
    cells.first, cells.heading = cells.first - (heading - cells.heading), heading
    if double:
        more_x, more_y, cells.heading, _ = steer_components(
            np, heading, speed, cells.second, goal, limits, TICK - opening
        )
        dx, dy, cells.second = dx + more_x, dy + more_y, cells.second - (cells.heading - heading)
    cells.x, cells.y = cells.x + dx, cells.y + dy
    return dx, dy, speed


def _plans(sight: Sight, heading: Reals, speed: float, limits: Limits, reach: float) -> Job[Plan]:
    """`quickest_catch` for every cell. Each drops out of the search as soon as it is settled."""
    count, rate = len(heading), limits.max_turn
    if rate == inf:
        turn = lead(np, sight, heading, speed, limits._replace(max_speed=speed), reach)
        return Plan(lead_time(np, *sight, speed, reach), turn, np.zeros(count))
    plans = Plan(np.full(count, inf), np.zeros(count), np.zeros(count))
    search, index = begin(np, sight, heading, speed, rate, reach), np.arange(count)
    going = search.time < inf
    for _ in range(MOST_STEPS):
        search, index = select(search, going), index[going]
        if not len(index):
            break
        search, plan = advance(np, search, speed, rate, reach)
        found = plan.time < inf
        for whole, part in zip(plans, plan, strict=True):
            whole[index[found]] = part[found]
        going = ~found & (search.time < inf)
        yield
    return plans
