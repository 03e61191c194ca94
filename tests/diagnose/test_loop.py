"""Ordinary game loops against cases worked by hand, and against a loop written out literally."""

from math import cos, degrees, hypot, radians, sin
from random import Random

import pytest

from carom import Vec2, experiments
from carom.diagnose.loop.drawing import draw, region
from carom.diagnose.loop.game import Loop, position_at
from carom.diagnose.loop.study import Study
from carom.diagnose.loop.wording import diagnose
from carom.picture.camera import Camera
from carom.picture.pen import Pen, Sheet
from carom.scene.kinds.bodies import Ball, Paddle, Wall

SWEEP = Loop(sweeps=True)


def ball(position, velocity, radius=1.0):
    return Ball(name="ball", position=Vec2(*position), velocity=Vec2(*velocity), radius=radius)


def wall(start, end, name="wall", **fields):
    return Wall(name=name, start=Vec2(*start), end=Vec2(*end), **fields)


def paddle(position=(0, 0), name="bat", **fields):
    return Paddle(name=name, position=Vec2(*position), **fields)


def box(width=10, height=6):
    corners = [(-width, -height), (width, -height), (width, height), (-width, height)]
    return [wall(corners[i - 1], corners[i], f"wall{i}") for i in range(4)]


def study(solids, moving, loop=None, seconds=5):
    return Study(solids, moving, loop or Loop(), seconds).finished()


WALL = [wall((5, -50), (5, 50))]
FLIPPER = [paddle(length=100, pivot=0, thickness=0, spin_deg=degrees(60))]
RESTING = ball(Vec2.from_angle(0.5, 80), (0, 0), 2)


def test_a_fast_ball_tunnels_and_the_exact_one_does_not():
    found = study(WALL, ball((0, 0), (600, 0)))
    assert diagnose(found).headline == "Tunnelling at frame 1"
    assert "moves 10 units a frame across a band 2 units wide" in diagnose(found).cause
    assert found.run.position(1 / 60) == pytest.approx((10, 0))
    assert position_at(found.exact, 1 / 60) == pytest.approx((-2, 0))
    # Two substeps land on x = 5 by luck; six are the first whose stride is under the band.
    assert (found.fewest, found.safe) == (2, 6)


def test_a_lucky_bounce_is_called_luck():
    told = diagnose(study(WALL, ball((-5.5, 0), (600, 0))))
    assert told.headline == "It bounces, but only by luck"
    assert "80%" in told.cause


def test_a_sweep_is_exact_among_still_and_sliding_surfaces():
    solids = [*box(), paddle((0, 3), length=3, angle_deg=20, velocity=Vec2(0.5, 0))]
    found = study(solids, ball((-4, 0), (310, 170), 0.1), SWEEP, seconds=0.5)
    assert diagnose(found).headline == "Nothing goes wrong"
    assert found.run.contacts > 10
    assert found.run.position(0.5) == pytest.approx(position_at(found.exact, 0.5), abs=1e-6)


@pytest.mark.parametrize("loop", [Loop(), SWEEP])
def test_a_flipper_that_jumps_over_a_resting_ball_is_a_missed_moving_surface(loop):
    found = study(FLIPPER, RESTING, loop)
    assert diagnose(found).headline == "Missed moving surface at frame 1"
    assert "turns 57.3° a frame, so it moves 80 px a frame" in diagnose(found).cause
    assert found.run.fault.contact.ball.time == pytest.approx(0.00791662325168)
    assert found.fewest == 2  # half of a frame's turn of 1 radian lands on the ball


def test_a_sweep_that_ignores_a_turn_gives_the_wrong_speed():
    solids = [paddle(length=10, thickness=0, spin_deg=degrees(1))]
    found = study(solids, ball((4, 1.01), (0, -5)), SWEEP)
    assert (found.run.fault.kind, found.run.fault.symptom) == ("moving surface", "unturned")
    assert "at 5 units/s, not 13 units/s" in diagnose(found).cause


def test_a_ball_that_leaves_slower_than_it_came_sticks():
    # It gets 0.9 deep, comes back 0.5 in a frame, and is still 0.4 deep.
    solids, moving = [wall((5, -9), (5, 9), restitution=0.5)], ball((0.9, 0), (60, 0))
    told = diagnose(study(solids, moving))
    assert told.headline == "Sticking at frame 5"
    assert "at 0.5 units a frame, but still overlaps it by 0.4 units" in told.cause
    assert study(solids, moving, Loop(guarded=True)).run.fault is None


def test_a_ball_that_starts_overlapping_and_leaving_sticks_whatever_the_substeps():
    found = study(WALL, ball((4.5, 0), (-6, 0)))
    assert (diagnose(found).headline, found.fewest) == ("Sticking at frame 1", None)


def test_the_seam_between_two_walls_bounces_twice():
    solids = [wall((5, -9), (5, 0.01)), wall((5, -0.01), (5, 9), "other")]
    assert study(solids, ball((0.5, 0), (60, 0))).run.fault.symptom == "undone"


def test_a_guard_halves_the_band():
    moving = ball((3.9, 0), (90, 0))  # first seen at 5.4, past the middle
    assert study(WALL, moving).run.fault is None
    guarded = study(WALL, moving, Loop(guarded=True))
    assert (guarded.run.fault.kind, guarded.run.fault.symptom) == ("tunnelling", "ignored")


def test_a_point_never_meets_a_line_but_a_sweep_does():
    moving = ball((4.013, 0), (0.3, 9), 0)
    found = study(WALL, moving)
    assert (found.run.fault.kind, found.fewest, found.safe) == ("tunnelling", None, None)
    assert study(WALL, moving, SWEEP).run.fault is None


@pytest.mark.parametrize("loop", [Loop(), Loop(substeps=3), Loop(guarded=True), SWEEP])
def test_lag_and_drift_are_not_faults(loop):
    chance = Random(1)
    for _ in range(25):
        moving = ball((chance.uniform(-9, 9), 0), Vec2.from_angle(chance.uniform(0, 7), 8), 0.2)
        found = study(box(), moving, loop, seconds=10)
        assert diagnose(found).headline == "Nothing goes wrong"
        if loop.sweeps:
            assert found.run.contacts == len(found.exact) - 1


def literal(solids, moving, loop, frames):
    """The loop as a tutorial writes it. Yields the ball's position after each frame."""
    (x, y), (vx, vy), h = moving.position, moving.velocity, loop.step
    for step in range(1, frames * loop.substeps + 1):
        x, y = x + vx * h, y + vy * h
        for bat in solids:
            angle, spin = radians(bat.angle_deg + bat.spin_deg * step * h), radians(bat.spin_deg)
            ux, uy, (px, py) = cos(angle), sin(angle), bat.position
            along = max(-bat.length / 2, min(bat.length / 2, (x - px) * ux + (y - py) * uy))
            dx, dy = x - px - along * ux, y - py - along * uy
            if (distance := hypot(dx, dy)) < moving.radius + bat.thickness / 2:
                nx, ny = dx / distance, dy / distance
                rate = (vx + spin * along * uy) * nx + (vy - spin * along * ux) * ny
                vx, vy = vx - 2 * rate * nx, vy - 2 * rate * ny
        if step % loop.substeps == 0:
            yield x, y


def test_skipping_quiet_steps_changes_nothing_and_no_escape_goes_unreported():
    chance, kinds, escapes = Random(2), set(), 0
    sides = [((0, 6), 0), ((0, -6), 0), ((6, 0), 90), ((-6, 0), 90)]
    fence = [paddle(at, f"side{at}", length=12, angle_deg=angle) for at, angle in sides]
    for _ in range(150):
        solids = [*fence, paddle(length=5, spin_deg=chance.uniform(-900, 900))]
        moving = ball((4, 3), Vec2.from_angle(chance.uniform(0, 7), chance.uniform(3, 40)), 0.2)
        loop = Loop(substeps=chance.choice([1, 1, 4]))
        found = Study(solids, moving, loop, 1.5)
        run = found.run
        list(run.play(1.5))
        for frame, place in enumerate(literal(solids, moving, loop, round(run.end * 60)), 1):
            assert run.position(frame / 60) == pytest.approx(place, abs=1e-6)
            if max(map(abs, place)) > 6.25:
                escapes += 1
                assert run.fault
                assert run.fault_frame <= frame
        kinds.add(run.fault and run.fault.kind)
        assert diagnose(found).cause
    assert kinds == {None, "tunnelling", "sticking", "moving surface"}
    assert escapes


def test_the_shipped_example_is_explained_in_pixels_and_mended():
    scene = experiments.load("tunnelling")
    moving = scene.by_name()["ball"]
    found = study(scene.objects, moving)
    assert found.run.fault.kind == "tunnelling"
    assert "The ball moves 25 px a frame across a band 16 px wide" in diagnose(found).cause
    assert (found.fewest, found.safe) == (2, 3)  # (1500 + 754) / 60 / 16 is 2.35
    assert study(scene.objects, moving, Loop(substeps=2)).run.fault is None
    assert study(scene.objects, moving, SWEEP).run.fault.kind == "moving surface"
    pen = Pen(Sheet.under(Camera().showing(region(found))))
    draw(found, pen, 0)
    assert f"frame {found.run.fault_frame}: tunnelling" in [label.text for label in pen.labels]
