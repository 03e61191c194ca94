"""A loop's frames, drawn over the scene beside the exact path."""

from collections.abc import Sequence
from math import ceil

from carom.diagnose.loop.game import Flight, path_between, position_at
from carom.diagnose.loop.study import Study
from carom.diagnose.loop.wording import TITLES
from carom.math.vector import Vec2
from carom.picture.pen import Pen
from carom.scene.places import bounds
from carom.sim.contacts.surface import Surface

#: The frames drawn on each side of the one that matters. All of them would be a tangle.
BEFORE, AFTER = 8, 4
#: Marks that are closer than this many pixels run together, and are left out.
_APART = 4
_NUMBERS_APART = 20


def frame_at(time: float, rate: float) -> int:
    """The frame on screen at `time`, which may be a rounding short of that frame's own time."""
    return int(round(time * rate, 6))


def key_frame(study: Study) -> int:
    """The first wrong frame, or else the one after the closest call."""
    run, contact = study.run, study.focus
    if run.fault:
        return run.fault_frame
    return ceil(contact.ball.time * run.loop.rate) if contact else 0


def region(study: Study) -> tuple[Vec2, Vec2]:
    """What to look at to see the key frame."""
    run, frame = study.run, key_frame(study)
    times = [n / run.loop.rate for n in range(max(frame - AFTER, 0), frame + AFTER + 1)]
    points = [run.position(time) for time in times]
    # The exact path too, unless it has long since drifted somewhere else.
    if position_at(study.exact, times[0]).distance_to(points[0]) <= abs(points[1] - points[0]):
        points += [position_at(study.exact, time) for time in times[: 1 - AFTER]]
    if study.focus and study.focus.surface.spin:
        points += _core(study.focus.surface, study.focus.ball.time)
    low, high = bounds(points)
    thickness = study.focus.surface.half if study.focus else 0
    margin = max(*(high - low), 20 * (run.radius + thickness)) / 5 or 1.0
    return low - Vec2(margin, margin), high + Vec2(margin, margin)


def draw_under(study: Study, pen: Pen) -> None:
    """The band that the ball should have been stopped in, and a paddle as the loop saw it."""
    run = study.run
    if not run.fault:
        return
    contact, surface = run.fault.contact, run.fault.contact.surface
    pen.capsule(*_core(surface, contact.ball.time), run.radius + surface.half, "red", opacity=0.13)
    if surface.pace:
        for step in (run.fault_step - 1, run.fault_step):
            pen.capsule(*_core(surface, step * run.loop.step), surface.half, "purple", opacity=0.25)


def draw(study: Study, pen: Pen, time: float) -> None:
    """The frames round the key frame, and those that lead up to the moment `time`."""
    run, rate, key = study.run, study.run.loop.rate, key_frame(study)
    last, now = round(run.end * rate), frame_at(time, rate)
    first, final = max(key - BEFORE, 0), min(key + AFTER, last)
    _frames(study, pen, first, final)
    if final < now <= last or now < first:
        _frames(study, pen, max(now - BEFORE, 0 if now < first else final), now)
    if 0 < now <= last:
        pen.circle(run.position(now / rate), run.radius, "purple", fill=0.55, width=2)
    ends = [position_at(path, final / rate) for path in (study.exact, run.flights)]
    gap = run.radius * pen.scale + 8
    pen.label(ends[0], "exact", "green", away=ends[0] - ends[1], bold=True)
    pen.label(ends[1], "game loop", "purple", away=(0, 1), gap=gap, bold=True)
    if run.fault:
        _fault(study, pen)


def _frames(study: Study, pen: Pen, first: int, final: int) -> None:
    run, (rate, substeps, *_) = study.run, study.run.loop
    pen.polyline(path_between(study.exact, first / rate, final / rate), "green", width=2.5)
    pen.polyline(path_between(run.flights, first / rate, final / rate), "purple", dash=5)
    numbered: list[Vec2] = []
    for frame in range(first, final + 1):
        here = run.position(frame / rate)
        pen.dot(position_at(study.exact, frame / rate), "green", size=2.5)
        pen.circle(here, max(run.radius, pen.pixels(3)), "purple", fill=0.07)
        if _is_clear(here, numbered, pen.pixels(_NUMBERS_APART)):
            numbered.append(here)
            below = run.radius * pen.scale + 14
            pen.text(here, str(frame), "purple", size=11, shift=(0, below))
        stride = here.distance_to(run.position((frame + 1) / rate)) / substeps
        if frame < final and stride > pen.pixels(_APART):
            for part in range(1, substeps):
                pen.dot(run.position((frame + part / substeps) / rate), "purple", size=2)


def _is_clear(point: Vec2, others: Sequence[Vec2], gap: float) -> bool:
    return all(point.distance_to(other) > gap for other in others)


def _fault(study: Study, pen: Pen) -> None:
    run = study.run
    assert run.fault
    contact = run.fault.contact
    # By now the loop's ball may have drifted from the exact one, so its own right way is shown.
    should = Flight(contact.ball.time, contact.ball.position, run.fault.right)
    pen.circle(should.position, run.radius, "green", dash=3)
    tip = should.position + should.velocity.normalized_or_zero() * pen.pixels(56)
    pen.arrow(should.position, tip, "green", width=2)
    wrong = run.position(run.fault_frame / run.loop.rate)
    ring = run.radius + pen.pixels(5)
    pen.circle(wrong, ring, "red", width=2.5)
    text = f"frame {run.fault_frame}: {TITLES[run.fault.kind].lower()}"
    side = contact.ball.velocity.perpendicular()  # off the path, and on the side without numbers
    away = -contact.normal + side.normalized_or_zero() * (2 if side.y > 0 else -2)
    pen.label(wrong, text, "red", away=away, gap=ring * pen.scale + 28, bold=True)


def _core(surface: Surface, time: float) -> tuple[Vec2, Vec2]:
    x, y, ux, uy = surface.pose(time)
    low, high = (Vec2(x + ux * along, y + uy * along) for along in (surface.low, surface.high))
    return low, high
