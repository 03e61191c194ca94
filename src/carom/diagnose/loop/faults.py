"""Judges each step of a loop against exact physics from the loop's own state.

Any loop bounces up to a step late, so its ball drifts from the exact one. Judging each step afresh
keeps that harmless drift from ever counting as a fault.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from carom.diagnose.loop.game import Hit, Loop, Nearest, Step, nearest
from carom.math.vector import Vec2

#: A change of velocity under this share of the ball's speed is one that a player would not notice.
NOTICEABLE = 0.1
#: A late bounce may be off by this share, about 30°, before it is another bounce altogether.
ASTRAY = 0.5

Kind = Literal["tunnelling", "sticking", "moving surface"]
Symptom = Literal[
    "missed",  # it touched between two tests and overlapped at neither
    "ignored",  # it overlapped, but so deeply that it seemed to be leaving
    "astray",  # it bounced, a long way from the right direction
    "sank",  # it came out on the far side
    "pulled back",  # it was bounced again on its way out
    "undone",  # two surfaces bounced it in one step, and the second undid the first
    "unturned",  # it bounced as if the paddle were not turning
]


class Fault(NamedTuple):
    symptom: Symptom
    #: The contact that the loop got wrong, with its normal on the ball's own side.
    contact: Nearest
    #: The velocities with which the ball should go on, and does.
    right: Vec2
    given: Vec2

    @property
    def kind(self) -> Kind:
        if self.symptom in ("pulled back", "undone"):
            return "sticking"
        normal, ball = self.contact.normal, self.contact.ball
        pushed = self.contact.motion.dot(normal) > -ball.velocity.dot(normal)
        return "moving surface" if pushed or self.symptom == "unturned" else "tunnelling"


def differs(first: Vec2, second: Vec2, share: float, *, incoming: Vec2) -> bool:
    return first.distance_to(second) > share * max(first.length, incoming.length)


def entries(step: Step, inside: Mapping[str, Nearest]) -> dict[str, Nearest]:
    """For each surface in play during `step`, the contact that says which side the ball is from."""
    contacts = (*inside.values(), *step.touches, *(hit.contact for hit in step.hits))
    return {contact.surface.name: contact for contact in reversed((*contacts, *step.overlaps))}


def from_side_of(entry: Nearest, contact: Nearest) -> Nearest:
    """`contact`, with its normal turned round if the ball's centre has since crossed the core."""
    crossed = contact.normal.dot(entry.normal) < 0
    return contact._replace(normal=-contact.normal) if crossed else contact


def faults(loop: Loop, step: Step, inside: Mapping[str, Nearest], radius: float) -> Iterator[Fault]:
    """What went wrong in `step`, for a ball that began it overlapping the surfaces `inside`."""
    entered = entries(step, inside)
    for index, hit in enumerate(step.hits):
        name = hit.contact.surface.name
        if loop.sweeps:
            yield from _unturned(hit, step)
        elif index or name in inside:
            yield from _pulled_back(
                hit, entered[name], "pulled back" if name in inside else "undone"
            )
    for touch in step.touches:
        yield from _mishandled(touch, step, loop)
    ball = step.flights[-1]
    overlapped = {contact.surface.name for contact in step.overlaps}
    for name, entry in entered.items():
        # A sweep is exact about a surface that does not turn.
        if name not in overlapped and (entry.surface.spin or not loop.sweeps):
            now = nearest(entry.surface, ball, radius)
            if not (now.at_end or entry.at_end) and now.normal.dot(entry.normal) < 0:
                yield Fault("sank", entry, entry.rebound(), ball.velocity)


def _unturned(hit: Hit, step: Step) -> Iterator[Fault]:
    seen = hit.contact
    if differs(seen.rebound(), hit.outgoing, NOTICEABLE, incoming=seen.ball.velocity):
        true = next((touch for touch in step.touches if touch.surface is seen.surface), seen)
        yield Fault("unturned", true, true.rebound(), hit.outgoing)


def _pulled_back(hit: Hit, entry: Nearest, symptom: Symptom) -> Iterator[Fault]:
    contact, incoming = from_side_of(entry, hit.contact), hit.contact.ball.velocity
    if contact.closing < 0 and differs(incoming, hit.outgoing, NOTICEABLE, incoming=incoming):
        yield Fault(symptom, contact, incoming, hit.outgoing)


def _mishandled(touch: Nearest, step: Step, loop: Loop) -> Iterator[Fault]:
    surface, incoming = touch.surface, touch.ball.velocity
    right, given = touch.rebound(), step.flights[-1].velocity
    if any(hit.contact.surface is surface for hit in step.hits):
        alone = len(step.hits) == 1 and not loop.sweeps
        if alone and differs(right, given, ASTRAY, incoming=incoming):
            yield Fault("astray", touch, right, given)
        return
    overlap = next((contact for contact in step.overlaps if contact.surface is surface), None)
    if not differs(right, given, NOTICEABLE, incoming=incoming):
        # A graze of an end, or a neighbouring wall did the job. If it goes through, it "sank".
        if touch.at_end or step.hits or overlap:
            return
    elif overlap and step.hits and overlap.normal.dot(touch.normal) > 0 >= overlap.closing:
        return  # in a corner, the other wall has already sent it away from this one
    symptom: Symptom = "missed"
    if overlap and loop.sweeps:
        symptom = "unturned"
    elif overlap and overlap.normal.dot(touch.normal) < 0:
        symptom = "ignored"
    yield Fault(symptom, touch, right, given)
