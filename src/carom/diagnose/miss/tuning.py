"""The least turn rate and the least speed that hit, found by flying the simulation.

More is not always better: a faster missile has a wider turning circle. So values are tried upwards
in steps, and only the step in which a miss becomes a hit is bisected.
"""

from collections.abc import Callable, Iterator
from math import floor, inf, log10
from typing import Any, Literal, NamedTuple

from carom.diagnose.miss.engagement import Engagement, motion_of
from carom.scene.fields import LARGEST
from carom.scene.kinds.movers import Pursuer
from carom.sim.jobs import Job

_STEP = 1.3
# Enough to find three digits within a step.
_MOST_HALVINGS = 10
_SLOWEST_TURN, _FASTEST_TURN = 1.0, 7200.0
# Speeds are tried from this many times less than the scene's own to this many times more.
_SPEED_SPAN = 30.0

Kind = Literal["turn", "speed", "slower", "guidance"]
Fields = Callable[[float], dict[str, Any]]


class Remedy(NamedTuple):
    """A change that the simulation has seen hit."""

    kind: Kind
    #: None if nothing of this kind hits.
    value: float | None = None
    fields: dict[str, Any] | None = None
    catch_time: float = inf


def remedies(engagement: Engagement, hits: bool) -> Iterator[Job[Remedy]]:
    """A job for each kind of change that is worth trying."""
    hunter = engagement.hunter
    if not hits and isinstance(hunter, Pursuer) and hunter.guidance in ("chase", "proportional"):
        yield _lead(engagement)
    yield least_turn(engagement)
    if not hits and isinstance(hunter, Pursuer) and hunter.max_turn_deg:
        yield greatest_slower_speed(engagement)
    yield least_speed(engagement)


def least_turn(engagement: Engagement) -> Job[Remedy]:
    tries = _ladder(_SLOWEST_TURN, _FASTEST_TURN, engagement.hunter.max_turn_deg)
    return _first(engagement, "turn", tries, lambda rate: {"max_turn_deg": rate})


def least_speed(engagement: Engagement) -> Job[Remedy]:
    return _first(engagement, "speed", _speeds(engagement), _speed_fields(engagement))


def greatest_slower_speed(engagement: Engagement) -> Job[Remedy]:
    """The least slowing down that tightens the turn enough."""
    tries = [speed for speed in _speeds(engagement) if 0 < speed <= _speed_of(engagement)]
    return _first(engagement, "slower", tries[::-1], _speed_fields(engagement))


def _lead(engagement: Engagement) -> Job[Remedy]:
    fields = {"guidance": "intercept"}
    time = yield from engagement.with_fields(fields).catch_time()
    return Remedy("guidance", None, fields if time < inf else None, time)


def _speed_of(engagement: Engagement) -> float:
    hunter = engagement.hunter
    return hunter.max_speed if isinstance(hunter, Pursuer) else hunter.shot_speed


def _speed_fields(engagement: Engagement) -> Fields:
    hunter = engagement.hunter
    if isinstance(hunter, Pursuer):
        return hunter.with_top_speed
    return lambda speed: {"shot_speed": speed}


def _speeds(engagement: Engagement) -> list[float]:
    there, velocity = motion_of(engagement.target)
    usual = max(velocity.length, there.distance_to(engagement.hunter.position) / engagement.seconds)
    own = _speed_of(engagement)
    usual = usual or own or 1.0
    return _ladder(usual / _SPEED_SPAN, min(max(usual, own) * _SPEED_SPAN, LARGEST), own)


def _ladder(low: float, high: float, present: float | None) -> list[float]:
    values = {0.0, present or 0.0}
    while low < high:
        values.add(_rounded(low))
        low *= _STEP
    return sorted(values)


def _rounded(value: float) -> float:
    """To three significant digits, as a user would type it."""
    return round(value, 2 - floor(log10(value)))


def _first(engagement: Engagement, kind: Kind, tries: list[float], fields: Fields) -> Job[Remedy]:
    """The hit that is nearest to the start of `tries`, to three significant digits."""
    missed = None
    for value in tries:
        time = yield from engagement.with_fields(fields(value)).catch_time()
        if time < inf:
            break
        missed = value
    else:
        return Remedy(kind)
    for _ in range(_MOST_HALVINGS):
        if missed is None:
            break
        middle = _rounded((missed + value) / 2)
        if not min(missed, value) < middle < max(missed, value):
            break
        sooner = yield from engagement.with_fields(fields(middle)).catch_time()
        if sooner < inf:
            value, time = middle, sooner
        else:
            missed = middle
    return Remedy(kind, value, fields(value), time)
