"""The cause of a fault, in the numbers of its scene."""

from math import degrees
from typing import NamedTuple

from carom.diagnose.loop.faults import Fault, Kind
from carom.diagnose.loop.game import Nearest
from carom.diagnose.loop.run import Run
from carom.diagnose.loop.study import Study
from carom.picture.numbers import brief, counted

#: A scene has no unit. A ball of this radius or more is taken to be measured in pixels.
PIXEL_RADIUS = 2.0

TITLES: dict[Kind, str] = {
    "tunnelling": "Tunnelling",
    "sticking": "Sticking",
    "moving surface": "Missed moving surface",
}


class Diagnosis(NamedTuple):
    headline: str
    cause: str
    cure: str = ""


def diagnose(study: Study) -> Diagnosis:
    run, words = study.run, _Words(study.run)
    if fault := run.fault:
        headline = f"{TITLES[fault.kind]} at frame {run.fault_frame}"
        return Diagnosis(headline, words.cause(fault), _cure(fault, run))
    span = f"in {_figure(study.seconds)} s"
    if not run.closest:
        return Diagnosis("Nothing to hit", f"The ball meets no wall or paddle {span}.")
    if is_lucky(run):
        return Diagnosis(
            "It bounces, but only by luck",
            f"{words.crossing(run.closest)} This time a {words.step} happens to land inside; "
            f"about {1 - 1 / run.stride(run.closest):.0%} of such shots go through.",
        )
    caught = "its one contact" if run.contacts == 1 else f"all {run.contacts:,} contacts"
    lag = f" A bounce can come up to a {words.step} late, so the paths drift apart harmlessly."
    return Diagnosis(
        "Nothing goes wrong", f"The loop catches {caught} {span}.{'' if run.loop.sweeps else lag}"
    )


def is_lucky(run: Run) -> bool:
    """Whether nothing went wrong, though it would have with another timing."""
    return bool(
        not run.fault and not run.loop.sweeps and run.closest and run.stride(run.closest) > 1
    )


def substeps(count: int) -> str:
    return counted(count, "substep")


def _cure(fault: Fault, run: Run) -> str:
    if fault.kind == "sticking":
        return "Bounce only when the ball is approaching. Substeps mend sticking only by luck."
    if run.loop.sweeps:
        return "Sweep against the turning paddle, and bounce off its velocity at the contact."
    return (
        "A swept test mends it at any speed; for a paddle that turns, it must sweep the turn too."
    )


def _figure(value: float) -> str:
    return brief(value, grouped=True)


class _Words:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._unit = "px" if run.radius >= PIXEL_RADIUS else "units"
        self.step = "frame" if run.loop.substeps == 1 else "substep"

    def cause(self, fault: Fault) -> str:
        contact, step = fault.contact, self.step
        name = f"“{contact.surface.name}”"
        match fault.symptom:
            case "pulled back":
                return (
                    f"The ball is leaving {name} at {self._travel(-contact.closing)}, but still "
                    f"overlaps it by {self._length(-contact.gap)}. So it is bounced again, back in."
                )
            case "undone":
                return (
                    f"The ball overlaps two surfaces in one {step}. The first sends it away; then "
                    f"{name}, which it overlaps by {self._length(-contact.gap)}, turns it back in."
                )
            case "unturned":
                return (
                    f"The sweep holds {name} still, but it turns {self._turn(contact)}, and its "
                    f"surface there moves at {self._speed(contact.motion.length)}. The ball goes "
                    f"on {self._instead(fault)}."
                )
            case "ignored":
                ending = "It is first seen past the middle, where it seems to be leaving."
            case "astray":
                ending = (
                    "By the time it is seen, the nearest point of the surface is another one, and "
                    f"the ball leaves {self._instead(fault)}."
                )
            case "sank":
                ending = "The ball does not get clear in time, and comes out on the far side."
            case "missed" if self._run.loop.sweeps:
                ending = f"The sweep holds {name} still, and it jumps past between two {step}s."
            case "missed" if self._run.stride(contact) < 1:
                ending = f"It only clips the end of {name}, and is going by at the next {step}."
            case "missed":
                ending = f"It is clear of {name} at one {step}, and past it at the next."
        return f"{self.crossing(contact, fault.kind)} {ending}"

    def crossing(self, contact: Nearest, kind: Kind = "tunnelling") -> str:
        """How far the ball and the surface close in one step, against the width of the band."""
        surface, velocity, run = contact.surface, contact.ball.velocity, self._run
        own, push = -velocity.dot(contact.normal), contact.motion.dot(contact.normal)
        half = "half of " if run.band(surface) < 2 * (run.radius + surface.half) else ""
        thickness = f" plus the paddle's thickness of {_figure(2 * surface.half)}"
        band = (
            f"a band {self._length(run.band(surface))} wide ({half}the ball's diameter of "
            f"{_figure(2 * run.radius)}{thickness if surface.half else ''})"
        )
        if kind == "moving surface":
            turning = f"turns {self._turn(contact)}, so it " if surface.spin else ""
            ball = f" The ball {self._adds(own)}." if self._shows(own, push) else ""
            return f"“{surface.name}” {turning}moves {self._travel(push)} across {band}.{ball}"
        text = f"The ball moves {self._travel(velocity.length)} across {band}"
        if self._shows(velocity.length - own, own):
            text += f", {self._length(own * run.loop.step)} of that straight across"
        return f"{text}. The paddle {self._adds(push)}." if self._shows(push, own) else f"{text}."

    def _adds(self, speed: float) -> str:
        length = self._length(abs(speed) * self._run.loop.step)
        return f"comes {length} to meet it" if speed > 0 else f"draws back {length}"

    @staticmethod
    def _shows(part: float, whole: float) -> bool:
        return abs(part) > 0.02 * abs(whole)

    def _instead(self, fault: Fault) -> str:
        given, right = fault.given, fault.right
        speeds = ", not ".join(dict.fromkeys(self._speed(v.length) for v in (given, right)))
        angle = round(abs(degrees(right.angle_to(given)))) if right.length and given.length else 0
        return f"at {speeds}" + (f", {angle}° off course" if angle else "")

    def _length(self, length: float) -> str:
        figure = _figure(length)
        return f"{figure} {self._unit.removesuffix('s') if figure == '1' else self._unit}"

    def _speed(self, speed: float) -> str:
        return f"{_figure(speed)} {self._unit}/s"

    def _travel(self, speed: float) -> str:
        return f"{self._length(speed * self._run.loop.step)} a {self.step}"

    def _turn(self, contact: Nearest) -> str:
        return f"{_figure(abs(contact.surface.spin_deg) * self._run.loop.step)}° a {self.step}"
