"""The clock on which pursuers and turrets look and decide, whatever the frame rate."""

from math import ceil, floor, inf

TICKS_A_SECOND = 60
TICK = 1 / TICKS_A_SECOND

# k / 60 * 60 may fall just short of k. This share of a tick covers that for years of play.
_ROUNDING = 1e-6


def tick_after(time: float) -> float:
    return (floor(time * TICKS_A_SECOND + _ROUNDING) + 1) / TICKS_A_SECOND


def tick_from(time: float) -> float:
    """The first tick that is not before `time`."""
    if time == inf:
        return inf
    tick = ceil(time * TICKS_A_SECOND - _ROUNDING) / TICKS_A_SECOND
    return tick if tick >= time else tick_after(time)
