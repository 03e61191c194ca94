"""One flight, sampled for plotting and for finding what went wrong."""

from math import inf, radians
from typing import NamedTuple

from carom.diagnose.miss.engagement import Engagement, motion_of
from carom.math.angles import wrap_angle
from carom.math.interception import Interception
from carom.math.vector import Vec2
from carom.scene.kinds.movers import Pursuer, Turret
from carom.sim.jobs import Job
from carom.sim.state import State

_SAMPLES = 150


class Sample(NamedTuple):
    time: float
    position: Vec2
    #: To the target: from a pursuer, or from a turret's nearest shot, if any is nearer than it.
    distance: float
    speed: float
    target_speed: float
    #: These two are not wrapped, so that a turn shows as one unbroken line.
    heading: float
    bearing: float


class Record(NamedTuple):
    samples: list[Sample]
    #: Infinite for a miss.
    catch_time: float
    #: The nearest that it came, between the samples too.
    closest: float
    shots_fired: int
    #: What the closed form said at the start.
    ideal: Interception | None


def record(engagement: Engagement) -> Job[Record]:
    timeline, name = engagement.timeline(), engagement.hunter.name
    catch_time = yield from engagement.catch_time()
    end, ideal = min(catch_time, engagement.seconds), timeline.state().pursuits[name].interception
    samples: list[Sample] = []
    closest = inf
    for index in range(_SAMPLES + 1 if end else 1):
        # At the catch itself, the pursuer has already stopped and the shot is gone.
        timeline.seek(end * index / _SAMPLES * (1 - 1e-9))
        sample, nearest = _sample(engagement, timeline.state(), end / _SAMPLES)
        if samples:
            heading = _near(samples[-1].heading, sample.heading)
            sample = sample._replace(
                heading=heading, bearing=_near(samples[-1].bearing, sample.bearing)
            )
        else:
            sample = sample._replace(bearing=_near(sample.heading, sample.bearing))
        samples.append(sample)
        closest = min(closest, nearest)
        yield
    fired = sum(
        event.kind == "fire" and event.objects[0] == name for event in timeline.events(0, end)
    )
    return Record(samples, catch_time, closest, fired, ideal)


def _near(before: float, angle: float) -> float:
    return before + wrap_angle(angle - before)


def _sample(engagement: Engagement, state: State, gap: float) -> tuple[Sample, float]:
    """The sample, and the nearest approach within half of `gap` after and before it."""
    hunter = state.objects[engagement.hunter.name]
    assert isinstance(hunter, Pursuer | Turret)
    there, velocity = motion_of(state.objects[engagement.target.name])
    heading, bodies = radians(hunter.heading_deg), [motion_of(hunter)]
    if isinstance(hunter, Turret):
        speed = hunter.shot_speed
        bodies += [(shot.position, shot.velocity) for shot in state.pursuits[hunter.name].shots]
    else:
        speed = hunter.max_speed if hunter.starts_at_full_speed else hunter.speed
    offset, drift = min(((there - at, velocity - v) for at, v in bodies), key=lambda o: o[0].length)
    wait = -offset.dot(drift) / drift.dot(drift) if drift.dot(drift) else 0.0
    wait = min(max(wait, -min(gap / 2, state.time)), gap / 2)
    bearing = (there - hunter.position).heading_or(heading)
    sample = Sample(
        state.time, hunter.position, offset.length, speed, velocity.length, heading, bearing
    )
    return sample, (offset + drift * wait).length
