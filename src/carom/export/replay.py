"""Records Carom's trajectory for a replay test, for as long as it is a fair one."""

from collections.abc import Iterator
from itertools import count
from math import dist, inf, isnan, radians
from typing import NamedTuple

from carom.export.level import Level
from carom.export.probes import Moment, Probe
from carom.export.rehearsal import EXACT, rehearse
from carom.math.vector import Vec2
from carom.scene.kinds import Paddle, Ray, Swarm, Wall
from carom.sim.contacts.body import bounces
from carom.sim.jobs import Job
from carom.sim.timeline import Timeline

#: Frames between samples: a prime, so that samples miss the round times at which things happen.
FRAMES = 7
#: After the first. They span 4.9 s.
MOST_SAMPLES = 42
#: The pairs of things that the code may try for contact, which keeps an export to a second or two.
MOST_PAIRS = 30_000
#: The events between two samples past which the code takes a ball for pinched.
MOST_EVENTS = 500

#: Tolerances, as shares of the largest coordinate. A 32-bit position is rounded to 1e-7 of that
#: in each of 300 frames, and bounces magnify it. On a tick, a catch is found along a chord.
ROUGH, FINE = 1e-3, 1e-6
#: How many bits a rehearsal keeps to show what rounding does: fewer than the engine's 24 or 53.
SINGLE_BITS, DOUBLE_BITS = 22, 46
#: The replay ends once that rounding has grown to this share of the tolerance.
ROUNDING_SHARE = 0.1


class Replay(NamedTuple):
    samples: list[list[Vec2]]
    tolerance: float
    #: Why it is shorter than the longest, if it is.
    cut: str = ""
    #: Where the code and Carom part ways, if they do.
    departure: str = ""

    @property
    def seconds(self) -> float:
        return (len(self.samples) - 1) * FRAMES / 60


def record(level: Level, timeline: Timeline, probes: list[Probe], source: str) -> Job[Replay]:
    """Yields after each sample, so that the page can draw meanwhile."""
    replay = Replay([], _tolerance(level))
    wanted = MOST_SAMPLES if level.ticks or level.collides else 0
    affordable = min(wanted, MOST_PAIRS // (FRAMES * _pairs(level) + 1))
    exact, rough = rehearse(source, EXACT, FRAMES), _roughly(level, source)
    for moment in _moments(timeline):
        expected = [probe.expected(moment) for probe in probes]
        points = next(exact)
        rounding, (error, index) = _worst(points, next(rough))[0], _worst(points, expected)
        if replay.samples and rounding > ROUNDING_SHARE * replay.tolerance:
            return replay._replace(cut="after that, the scene magnifies rounding too much")
        if replay.samples and error > replay.tolerance / 2:
            label, time = probes[index].label, moment.state.time
            departure = f'By {time:.2f} s, "{label}" is not where Carom has it.'
            return replay._replace(cut="then the code parts from Carom", departure=departure)
        replay.samples.append(expected)
        if len(replay.samples) > affordable:
            return replay._replace(cut="the scene is large" * (affordable < wanted))
        yield
    departure = f"After {replay.seconds:.2f} s, balls bounce too often for the code to follow."
    return replay._replace(cut="then the code may part from Carom", departure=departure)


def unsure_at_start(level: Level, start: Moment, probes: list[Probe], source: str) -> list[Probe]:
    """Those that no replay can be fair to, such as a ray aimed exactly at the end of a wall."""
    most = ROUNDING_SHARE * _tolerance(level)
    found = zip(probes, next(_roughly(level, source)), strict=True)
    return [probe for probe, point in found if not dist(point, probe.expected(start)) <= most]


def _tolerance(level: Level) -> float:
    return float(f"{level.size * (ROUGH if level.engine.single or level.ticks else FINE):.2g}")


def _roughly(level: Level, source: str) -> Iterator[list[Vec2]]:
    return rehearse(source, SINGLE_BITS if level.engine.single else DOUBLE_BITS, FRAMES)


def _moments(timeline: Timeline) -> Iterator[Moment]:
    hits = {}
    most = MOST_EVENTS + len(timeline.scene.objects)
    for sample in count():
        for seen, event in enumerate(timeline.run(sample * FRAMES / 60)):
            if seen > most:
                return
            if event.kind == "catch":
                hits[event.objects[0]] = event.position
        yield Moment(timeline.state(), hits)


def _worst(found: list[Vec2], expected: list[Vec2]) -> tuple[float, int]:
    errors = (inf if isnan(error) else error for error in map(dist, found, expected))
    return max(zip(errors, count()))


def _pairs(level: Level) -> int:
    """About how many searches for a contact a frame takes."""
    balls = sum(map(bounces, level.items)) + sum(swarm.count for swarm in level.each(Swarm))
    # A search takes about one step for each radian that a paddle turns.
    turning = round(sum(abs(radians(paddle.spin_deg)) for paddle in level.each(Paddle)) / 60)
    others = len(level.each(Wall, Paddle)) + turning + balls // 4 * ("meetings" in level.features)
    reflections = sum(min(ray.bounces, 20) + 1 for ray in level.each(Ray)) // 2
    return (balls + reflections) * others + len(level.items)
