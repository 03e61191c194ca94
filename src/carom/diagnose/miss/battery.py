"""Fires one turret from every cell at once, by the simulation's own laws, tick for tick."""

from math import inf, radians
from typing import NamedTuple

import numpy as np

from carom.diagnose.miss.cells import Cells, Quarry, select, touch_share
from carom.math.elementwise import Reals
from carom.scene.kinds.movers import Turret
from carom.sim.jobs import Job
from carom.sim.pursuit.aiming import aim, first_shot, on_target, reload_time, shot_life, swing
from carom.sim.pursuit.guidance import Sight
from carom.sim.pursuit.ticks import TICK
from carom.sim.pursuit.turrets import LOADED

# How many cells plan their shot between two yields.
_BATCH = 1500


class _Shots(NamedTuple):
    """Every shot in the air: the index of its cell, its barrel's direction, and its times."""

    cell: Reals
    cos: Reals
    sin: Reals
    fired: Reals
    expires: Reals


def fire(turret: Turret, quarry: Quarry, cells: Cells, times: Reals) -> Job[None]:
    """Write each cell's first hit into `times` as it comes."""
    cells.heading, cells.loaded_at, cells.fired = radians(turret.heading_deg), 0.0, False
    cells.planned, cells.turn, cells.fires_at, cells.flight = False, 0.0, inf, inf
    shots, span = _Shots(np.empty(0, int), *np.empty((4, 0))), None
    for tick in range(quarry.ticks):
        now, sight = tick * TICK, quarry.sight(tick, cells)
        afresh = (quarry.span(tick) != span) | (cells.fired & turret.keep_firing)
        span = quarry.span(tick)
        cells.planned, cells.fires_at = (
            cells.planned & ~afresh,
            np.where(afresh, inf, cells.fires_at),
        )
        if span is not None:
            yield from _plan(turret, sight, cells, np.flatnonzero(afresh), now)
        if not cells.planned.all():
            shot = aim(np, turret, sight, cells.heading, TICK)
            ready = on_target(np, turret, shot) & (cells.loaded_at <= now + TICK + LOADED)
            cells.turn = np.where(cells.planned, cells.turn, shot.turn)
            cells.flight = np.where(cells.planned, cells.flight, shot.flight)
            cells.fires_at = np.where(ready & ~cells.planned, now + TICK, cells.fires_at)
        turned = swing(np, turret, cells.turn, TICK)
        cells.heading, cells.turn = cells.heading + turned, cells.turn - turned
        cells.fired = cells.fires_at <= now + TICK
        if cells.fired.any():
            shots = _add_shots(turret, cells, shots)
            # A shot at a steady target will hit, so the turret holds its fire.
            cells.planned = cells.planned | (cells.fired & (span is not None))

        hits = _hits(turret, shots, cells, sight, quarry.advance(tick, cells), now)
        hit = hits <= np.minimum(shots.expires, now + TICK)
        np.minimum.at(times, shots.cell[hit], hits[hit])
        cells.keep(times[cells.index] == inf)
        shots = select(shots, (times[shots.cell] == inf) & (shots.expires > now + TICK))
        if not len(cells):
            return
        yield


def _plan(turret: Turret, sight: Sight, cells: Cells, which: Reals, now: float) -> Job[None]:
    for start in range(0, len(which), _BATCH):
        some = which[start : start + _BATCH]
        ready = np.maximum(cells.loaded_at[some] - now, 0.0)
        shot = first_shot(np, turret, select(sight, some), cells.heading[some], ready)
        cells.planned[some] = found = on_target(np, turret, shot)
        cells.turn[some], cells.flight[some] = shot.turn, shot.flight
        cells.fires_at[some] = np.where(found, now + shot.wait, inf)
        yield


def _add_shots(turret: Turret, cells: Cells, shots: _Shots) -> _Shots:
    firing = cells.fired
    barrel, fired, flight = cells.heading[firing], cells.fires_at[firing], cells.flight[firing]
    new = cells.index[firing], np.cos(barrel), np.sin(barrel), fired, fired + shot_life(flight)
    cells.loaded_at[firing], cells.fires_at[firing] = fired + reload_time(np, turret, flight), inf
    return _Shots(*map(np.concatenate, zip(shots, new, strict=True)))


def _hits(
    turret: Turret, shots: _Shots, cells: Cells, sight: Sight, run: tuple[Reals, Reals], now: float
) -> Reals:
    """When each shot would hit if the target kept this tick's `run`."""
    x, y, run_x, run_y = select(Sight(sight.x, sight.y, *run), cells.rows()[shots.cell])
    start = np.maximum(shots.fired, now)
    out, late = turret.muzzle + turret.shot_speed * (start - shots.fired), (start - now) / TICK
    x, y = x + run_x * late - out * shots.cos, y + run_y * late - out * shots.sin
    step = turret.shot_speed * TICK
    dx, dy = run_x - step * shots.cos, run_y - step * shots.sin
    return start + TICK * touch_share(x, y, dx, dy, turret.catch_radius)
