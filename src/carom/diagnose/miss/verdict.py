"""The cause of a miss, in words and in this scene's numbers."""

from math import inf, pi, radians, sin
from typing import Literal, NamedTuple

from carom.diagnose.miss.engagement import Engagement
from carom.diagnose.miss.record import Record, Sample
from carom.math.vector import Vec2
from carom.picture.numbers import brief, exact, number
from carom.scene.kinds.movers import Pursuer, Turret
from carom.sim.jobs import Job

Cause = Literal[
    "hit", "late", "slow", "turning circle", "turn", "acceleration", "guidance", "muzzle", "dodged"
]

# A hit within this many times the time allowed is late, not a miss.
_EXTRA_TIME = 3


class Verdict(NamedTuple):
    cause: Cause
    headline: str
    detail: str = ""
    #: The centre and radius of the turning circle that holds the target.
    circle: tuple[Vec2, float] | None = None


def judge(engagement: Engagement, flight: Record) -> Job[Verdict]:
    if flight.catch_time < inf:
        return Verdict("hit", f"It hits after {number(flight.catch_time)} s.")
    hunter, seconds = engagement.hunter, engagement.seconds
    later = yield from engagement._replace(seconds=seconds * _EXTRA_TIME).catch_time()
    verdict = _turret(hunter, flight) if isinstance(hunter, Turret) else _pursuer(hunter, flight)
    if later < inf:
        detail = f"It hits after {number(later)} s, later than the {exact(seconds)} s allowed."
        if verdict.cause in ("turning circle", "dodged"):
            return verdict._replace(detail=f"{verdict.detail} {detail}")
        return Verdict("late", "It needs more time.", detail)
    nearest = f"It comes no nearer than {brief(flight.closest)}, and must come within "
    nearest += f"{brief(hunter.catch_radius)}."
    if isinstance(hunter, Turret) and not flight.shots_fired:
        return verdict
    return verdict._replace(detail=f"{verdict.detail} {nearest}")


def _too_slow(subject: str, speed: float, flight: Record, seconds: float) -> Verdict | None:
    ideal, start = flight.ideal, flight.samples[0]
    if ideal is None or (ideal.time is not None and ideal.time <= seconds):
        return None
    speeds = f"{subject} speed is {brief(speed)} and the target's is {brief(start.target_speed)}."
    if ideal.time is None:
        why = f"{ideal.status.reason} No heading leads to a meeting."
    else:
        why = f"Even the straightest way to a meeting takes {number(ideal.time)} s."
    return Verdict("slow", "It is too slow.", f"{speeds} {why}")


def _pursuer(pursuer: Pursuer, flight: Record) -> Verdict:
    last, rate = flight.samples[-1], pursuer.max_turn_deg
    if slow := _too_slow("Its top", pursuer.max_speed, flight, last.time):
        return slow
    if rate == 0:
        return Verdict("turn", "It cannot turn.", "Its turn limit is 0, so it flies straight on.")
    trapped = [s for s in flight.samples if rate and _trapped(s, rate, pursuer.catch_radius)]
    # A faster target only passes through the circle; it is not orbited.
    if trapped and rate and last.target_speed < pursuer.max_speed:
        worst = min(trapped, key=lambda sample: round(sample.distance / flight.closest, 1))
        radius, side = worst.speed / radians(rate), sin(worst.bearing - worst.heading)
        centre = worst.position + Vec2.from_angle(
            worst.heading + pi / 2, radius if side > 0 else -radius
        )
        detail = (
            f"At a speed of {brief(worst.speed)} and {brief(rate)}° a second, its tightest turn "
            f"has a radius of {brief(radius)}. The target lies inside that circle, so turning "
            "towards it only leads round it."
        )
        headline = "The target is inside its turning circle."
        return Verdict("turning circle", headline, detail, (centre, radius))
    if last.speed < pursuer.max_speed and pursuer.guidance != "arrive":
        detail = f"By the end it has reached {brief(last.speed)} of {brief(pursuer.max_speed)}."
        return Verdict("acceleration", "It speeds up too slowly.", detail)
    if pursuer.guidance != "intercept":
        habit = "only reacts to the target's drift across its view"
        habit = habit if pursuer.guidance == "proportional" else "heads for where the target is"
        detail = f"It {habit}, and not for where they could meet."
        return Verdict("guidance", "It falls behind the target.", detail)
    if rate is not None and _turned(flight) > 0.5 * radians(rate) * min(last.time, 1):
        detail = f"At {brief(rate)}° a second, the chance has gone by the time it has come round."
        return Verdict("turn", "It turns too slowly.", detail)
    detail = "It heads for where the target would be on a straight course, and the target turns."
    return Verdict("dodged", "The target changes course.", detail)


def _turret(turret: Turret, flight: Record) -> Verdict:
    if slow := _too_slow("The shot's", turret.shot_speed, flight, flight.samples[-1].time):
        return slow
    if flight.shots_fired:
        shots = (
            "Its one shot was"
            if flight.shots_fired == 1
            else f"Its {flight.shots_fired} shots were"
        )
        detail = f"{shots} aimed for a straight course. A faster shot leaves less time to turn."
        return Verdict("dodged", "The target changes course while the shot flies.", detail)
    if flight.samples[-1].distance < turret.muzzle:
        detail = f"Shots start {brief(turret.muzzle)} from the pivot, which is past the target."
        return Verdict("muzzle", "The target is nearer than the muzzle.", detail)
    rate = brief(turret.max_turn_deg or 0)
    detail = f"At {rate}° a second the barrel never catches up with the lead, so it never fires."
    return Verdict("turn", "It turns too slowly.", detail)


def _trapped(sample: Sample, rate_deg: float, reach: float) -> bool:
    """Whether the target is deeper inside a turning circle than the pursuer can reach."""
    radius = sample.speed / radians(rate_deg)
    x, y = Vec2.from_angle(sample.bearing - sample.heading, sample.distance)
    return Vec2(x, abs(y) - radius).length < radius - reach


def _turned(flight: Record) -> float:
    return max(abs(sample.heading - flight.samples[0].heading) for sample in flight.samples)
