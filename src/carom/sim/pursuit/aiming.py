"""When and where a turret fires. Like the guidance laws, it serves floats and arrays."""

from math import inf, pi, radians

from msgspec import Struct

from carom.math.elementwise import Functions, Reals, clamp
from carom.math.interception import lead_time
from carom.scene.kinds.movers import Turret
from carom.sim.pursuit.guidance import Sight, turn_to

#: A turret slows its fire so as to have about this many shots in the air, at most.
MOST_SHOTS = 24
# The moments tried while the barrel swings half a turn, and the longest that it plans to wait.
_TRIES, _LONGEST_WAIT = 24, 120.0
_HALVINGS = 44
# In radians: a barrel that is off by no more than rounding is on target.
_ON_TARGET = 1e-12


class Aim(Struct, frozen=True):
    """Turn through `turn`, and fire after `wait`."""

    wait: Reals
    turn: Reals
    #: How long the shot flies; infinite if it would miss, and then the turn is to the target.
    flight: Reals


def turn_rate(turret: Turret) -> float:
    return inf if turret.max_turn_deg is None else radians(turret.max_turn_deg)


def aim(xp: Functions, turret: Turret, sight: Sight, heading: Reals, wait: Reals) -> Aim:
    """The lead for a shot fired after `wait`, whether or not the barrel can turn so far by then."""
    vx, vy = sight.vx, sight.vy
    x, y = sight.x + vx * wait, sight.y + vy * wait
    flight = lead_time(xp, x, y, vx, vy, turret.shot_speed, turret.reach)
    behind_muzzle = x * x + y * y < max(turret.muzzle - turret.catch_radius, 0.0) ** 2
    flight = xp.where(behind_muzzle, inf, flight)
    ahead = xp.where(flight < inf, flight, 0.0)
    return Aim(wait, turn_to(xp, x + vx * ahead, y + vy * ahead, heading), flight)


def swing(xp: Functions, turret: Turret, turn: Reals, time: Reals) -> Reals:
    """How much of `turn` the barrel makes in `time`."""
    rate = turn_rate(turret)
    return turn if rate == inf else clamp(xp, turn, -rate * time, rate * time)


def on_target(xp: Functions, turret: Turret, shot: Aim) -> Reals:
    short = shot.turn - swing(xp, turret, shot.turn, shot.wait)
    return (shot.flight < inf) & (abs(short) <= _ON_TARGET)


def first_shot(xp: Functions, turret: Turret, sight: Sight, heading: Reals, ready: Reals) -> Aim:
    """The earliest shot, `ready` or more from now, that the barrel can be turned for in time."""
    rate, first = turn_rate(turret), aim(xp, turret, sight, heading, ready)
    found = on_target(xp, turret, first)
    if rate == inf or xp.all(found):
        return first
    step = min(pi / rate if rate else inf, _LONGEST_WAIT) / _TRIES
    wait, last, at_once = ready, first.turn, found
    for _ in range(_TRIES):
        wait = xp.where(found, wait, wait + step)
        turn = aim(xp, turret, sight, heading, wait).turn
        # The lead may also sweep right across the barrel between two tries.
        met = (xp.copysign(1.0, last) * turn <= rate * wait) & (abs(turn - last) < pi)
        found = found | met | (abs(turn) <= rate * wait)
        last = xp.where(found, last, turn)
        if xp.all(found):
            break
    for _ in range(_HALVINGS):
        step = step / 2
        turn = aim(xp, turret, sight, heading, wait - step).turn
        met = (xp.copysign(1.0, last) * turn <= rate * (wait - step)) & (abs(turn - last) < pi)
        wait = xp.where(met | (abs(turn) <= rate * (wait - step)), wait - step, wait)
    return aim(xp, turret, sight, heading, xp.where(at_once, ready, wait))


def shot_life(flight: Reals) -> Reals:
    """A shot that misses flies on for long enough to be seen to."""
    return 1.5 * flight + 1.0


def reload_time(xp: Functions, turret: Turret, flight: Reals) -> Reals:
    return xp.maximum(turret.reload, shot_life(flight) / MOST_SHOTS)
