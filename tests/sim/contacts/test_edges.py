"""Corners, wedges, overlaps, pushes and pinches, as docs/motion.md defines them."""

import itertools
import math

import pytest
from arenas import ball, box, fence, paddle, play, start, wall
from pytest import approx

from carom.math.vector import Vec2

#: Unit-sized and pixel-sized.
sizes = pytest.mark.parametrize("k", [1, 300])
restitutions = pytest.mark.parametrize("e", [0.0, 0.5, 0.99, 1.0])


def kinds(events):
    return [event.kind for event in events]


def wedge(degrees, turn=0.0, **fields):
    """Two walls that meet at the origin and open along the heading `turn`."""
    half = math.radians(degrees) / 2
    return [
        wall((0, 0), Vec2.from_angle(turn + side * half, 1e4), name, **fields)
        for side, name in ((1, "upper"), (-1, "lower"))
    ]


@pytest.mark.parametrize("radius", [0.0, 1.0])
@pytest.mark.parametrize("turn", [0.0, 0.7])
def test_a_corner_sends_the_ball_back_the_way_it_came(radius, turn):
    def turned(x, y):
        return Vec2(x, y).rotated(turn)

    walls = wall((0, 0), turned(9, 0), "floor"), wall((0, 0), turned(0, 9), "side")
    shot = ball(turned(3 + radius, 4 + radius), turned(-3, -4), radius=radius)
    state, events = play(2, *walls, shot)
    assert state.objects["ball"].velocity == approx(turned(3, 4), abs=1e-12)
    assert [event.time for event in events] == approx([1, 1], abs=1e-9)


def test_each_wall_of_a_corner_keeps_its_own_restitution():
    walls = wall((0, 0), (9, 0), "floor", restitution=0.5), wall((0, 0), (0, 9), "side")
    state, _ = play(2, *walls, ball((4, 5), (-3, -4), radius=1))
    assert state.objects["ball"].velocity == approx((3, 2))


@pytest.mark.parametrize("degrees", [0.1, 1, 25, 60, 100, 170])
@pytest.mark.parametrize("turn", [0.0, 1.1])
def test_a_shot_down_the_middle_of_a_wedge_comes_straight_back(degrees, turn):
    axis = Vec2.from_angle(turn)
    state, _ = play(30, *wedge(degrees, turn), ball(500 * axis, -20 * axis))
    assert state.objects["ball"].velocity == approx(20 * axis, abs=1e-7)


@pytest.mark.parametrize("parts", [3, 10, 180, 1800])
def test_a_wedge_of_a_whole_part_of_a_half_turn_takes_that_many_bounces(parts):
    offset = 100 * math.tan(math.pi / parts / 2) / 3
    state, events = play(300, *wedge(180 / parts), ball((100, offset), (-1, 0), radius=0.0))
    assert len(events) == parts
    assert state.objects["ball"].velocity.length == approx(1, abs=1e-12)


@pytest.mark.parametrize("e", [0.0, 0.3, 0.9])
@pytest.mark.parametrize("degrees", [2, 30, 80])
@pytest.mark.parametrize("radius", [0.0, 0.1])
def test_a_lossy_wedge_keeps_the_ball_and_never_speeds_it_up(e, degrees, radius):
    state, events = play(
        200, *wedge(degrees, restitution=e), ball((50, 0.2), (-5, 0), radius=radius)
    )
    (x, y), velocity = state.objects["ball"].position, state.objects["ball"].velocity
    half = math.radians(degrees) / 2
    assert x * math.sin(half) - abs(y) * math.cos(half) >= radius - 1e-7
    assert velocity.length < 5 and "crush" not in kinds(events) and len(events) < 1000
    if e == 0:
        assert velocity == (0, 0) and x == approx(radius / math.sin(half), abs=1e-5)


def test_a_break_is_symmetric_whatever_the_order_of_the_objects():
    x = math.sqrt(3)
    balls = [
        ball((-4, 0), (5, 0), "cue", radius=1),
        ball((x, 1), (0, 0), "a", radius=1),
        ball((x, -1), (0, 0), "z", radius=1),
    ]
    ends = [play(2, *order)[0].objects for order in itertools.permutations(balls)]
    assert all(end == ends[0] for end in ends)
    assert ends[0]["cue"].velocity == approx((-1, 0), abs=1e-12)
    assert ends[0]["a"].velocity == approx((3, x))
    assert ends[0]["z"].velocity == approx((3, -x))


def test_newtons_cradle():
    row = [ball((0.2 * i, 0), (0, 0), f"b{i}") for i in range(30)]
    state, _ = play(1, ball((-1, 0), (2, 0)), *row)
    assert [item.velocity.x for item in state.objects.values()] == approx([0] * 30 + [2])


@pytest.mark.parametrize(("mass", "count"), [(1, 3), (100, 31), (1e4, 314), (1e6, 3141)])
def test_a_heavy_ball_and_a_wall_count_out_pi(mass, count):
    light, heavy = ball((1, 0), (0, 0), "light"), ball((2, 0), (-1, 0), "heavy", mass=mass)
    assert len(play(1000, wall((0, -1), (0, 1)), light, heavy)[1]) == count


@pytest.mark.parametrize("e", [0.0, 0.5])
def test_inelastic_collapse_ends_in_rest(e):
    light, heavy = ball((1, 0), (0, 0), "light"), ball((2, 0), (-1, 0), "heavy", mass=1e4)
    state, events = play(10, wall((0, -1), (0, 1), restitution=e), light, heavy)
    assert "crush" not in kinds(events)
    for name, x in (("light", 0.1), ("heavy", 0.3)):
        assert state.objects[name].position == approx((x, 0), abs=1e-6)
        assert state.objects[name].velocity == approx((0, 0), abs=1e-9)


@pytest.mark.parametrize("height", [0.05, 0.1, 0.0])
@pytest.mark.parametrize("other", [wall((-9, 0), (9, 0)), paddle((0, 0), 18, thickness=0.0)])
def test_a_ball_that_starts_overlapping_and_leaving_keeps_its_velocity(height, other):
    state, events = play(1, other, ball((0, height), (1, 2)))
    assert state.objects["ball"].velocity == (1, 2) and not events


def test_a_ball_that_starts_overlapping_and_approaching_bounces_once_time_moves():
    timeline = start(wall((-9, 0), (9, 0)), ball((0, 0.05), (1, -2)))
    assert timeline.state().objects["ball"].velocity == (1, -2)
    assert [event.time for event in timeline.run(1)] == [0]
    assert timeline.state().objects["ball"].position == approx((1, 2.05))


def test_balls_that_start_in_a_heap_part_with_their_energy():
    heap = [ball(Vec2.from_angle(i, 0.01 * i), Vec2.from_angle(3 * i), f"b{i}") for i in range(25)]
    state, events = play(5, *heap)
    assert sum(item.velocity.length**2 for item in state.objects.values()) == approx(25)
    assert "crush" not in kinds(events)


@pytest.mark.parametrize("place", [(0, 0), (0.01, 0), (1, 0), (0, 0.1), (-0.15, 0), (1, 0.02)])
@pytest.mark.parametrize("pivot", [0.0, 0.5])
def test_a_resting_ball_inside_a_spinning_paddle_stays_finite(place, pivot):
    state, events = play(100, paddle((0, 0), 3, spin_deg=3600, pivot=pivot), ball(place, (0, 0)))
    end = state.objects["ball"]
    assert end.position == (0, 0) if place == (0, 0) else 2 < end.position.length < 1e5
    assert "crush" not in kinds(events)


@pytest.mark.parametrize("width", [0.2, 0.15])
@pytest.mark.parametrize("turn", [0.0, 0.4])
def test_in_a_slot_no_wider_than_itself_a_ball_slides(width, turn):
    along, across = Vec2.from_angle(turn), Vec2.from_angle(turn).perpendicular()
    sides = [
        wall(side * width / 2 * across - along, side * width / 2 * across + 50 * along, f"w{side}")
        for side in (1, -1)
    ]
    state, events = play(10, *sides, ball((0, 0), 3 * along + 4 * across))
    assert state.objects["ball"].position == approx(30 * along, abs=1e-9)
    assert "crush" not in kinds(events)


@sizes
@pytest.mark.parametrize("angle", [90.0, 60.0])
def test_a_sliding_paddle_of_restitution_zero_carries_the_ball(k, angle):
    bat = paddle((0, 0), 100 * k, angle_deg=angle, velocity=(2 * k, 0), restitution=0.0)
    state, events = play(10, bat, ball((k, 0), (0, 0), radius=0.1 * k))
    normal = Vec2.from_angle(math.radians(angle - 90))
    assert state.objects["ball"].velocity == approx(2 * k * normal.x * normal, abs=1e-12 * k)
    assert kinds(events) == ["bounce"]


@sizes
@pytest.mark.parametrize("radius", [0.0, 0.1])
@pytest.mark.parametrize("spin", [2.0, 628.0])
def test_a_spinning_paddle_of_restitution_zero_flings_the_ball_as_a_rod_does_a_bead(
    k, radius, spin
):
    bat = paddle((0, 0), 20 * k, pivot=0, thickness=0, spin_deg=math.degrees(spin), restitution=0.0)
    reach = radius * k
    bead = ball(Vec2(k, reach).rotated(0.25), (0, 0), radius=reach)
    state, events = play(2.25 / spin, bat, bead)
    # Along the paddle x'' = w^2 x, and the resting ball starts with x' = w * reach.
    along = k * math.cosh(2) + reach * math.sinh(2)
    assert state.objects["ball"].position == approx(Vec2(along, reach).rotated(2.25), rel=1e-4)
    assert kinds(events) == ["bounce"]


@sizes
@restitutions
@pytest.mark.parametrize("radius", [0.0, 0.1])
@pytest.mark.parametrize("velocity", [(0, 0), (-5, 0.5)])
def test_a_ball_pinched_against_a_wall_is_crushed_as_the_gap_closes(k, e, radius, velocity):
    press = paddle((5 * k, 0), 20 * k, angle_deg=90, velocity=(-k, 0), thickness=0, restitution=e)
    victim = ball((2 * k, 0), k * Vec2.of(velocity), radius=radius * k)
    state, events = play(20, wall((0, -9 * k), (0, 9 * k)), press, victim)
    assert kinds(events).count("crush") == 1 and len(events) < 3000
    assert events[-1].objects == ("ball", "bat", "wall")
    assert events[-1].time == approx(5 - 2 * radius, abs=1e-5)
    assert state.crushed == {"ball"} and state.objects["ball"].velocity == (0, 0)
    assert state.objects["ball"].position.x == approx(radius * k, abs=1e-5 * k)


@restitutions
def test_a_flipper_that_closes_on_a_wall_spits_the_ball_out_or_crushes_it(e):
    flipper = paddle((0, 0.1), 5, pivot=0, angle_deg=40, spin_deg=-90, restitution=e)
    state, events = play(0.6, wall((-9, 0), (1e4, 0)), flipper, ball((1, 0.1), (0, 0)))
    end = state.objects["ball"].position
    assert end.y >= 0.1 - 1e-9 and (end.x > 5 or state.crushed) and len(events) < 3000


@restitutions
def test_a_paddle_that_closes_a_corner_crushes_every_ball_in_it(e):
    press = paddle((3, 3), 20, angle_deg=135, velocity=(-1, -1), restitution=e)
    balls = [ball((1 + 0.5 * i, 1), (1, i), f"b{i}") for i in range(4)]
    state, _ = play(5, *fence([(0, 0), (9, 0), (0, 9)]), press, *balls)
    assert len(state.crushed) == 4
    assert all(min(state.objects[item.name].position) > 0.0999 for item in balls)


def test_a_ball_of_no_radius_cannot_slip_through_the_corner_of_a_box():
    state, events = play(1000.25, *box(), ball((0, 0), (10, 6), radius=0.0))
    assert state.objects["ball"].position == approx((2.5, 1.5), abs=1e-6) and len(events) == 1000


def test_a_wall_of_no_length_is_a_point():
    state, _ = play(2, wall((0, 0), (0, 0)), ball((-5.8, 0.6), (5, 0), radius=1))
    assert state.objects["ball"].velocity == approx((-1.4, 4.8))


def test_a_piston_crushes_a_crowd_only_once_it_is_packed():
    piston = paddle((2, 0), 9, angle_deg=90, velocity=(-1, 0), restitution=0.0)
    crowd = [
        ball((i % 4 - 1.7, i // 4 - 1.5), Vec2.from_angle(i), f"b{i}", radius=0.25)
        for i in range(16)
    ]
    state, events = play(5, *box(2, 2), piston, *crowd)
    assert len(state.crushed) == 16
    # Two columns of eight just fit at 2.95 s, and looser packs lock a little sooner.
    assert next(event.time for event in events if event.kind == "crush") > 2.6
    assert all(max(map(abs, state.objects[item.name].position)) < 1.7501 for item in crowd)


@pytest.mark.parametrize(("columns", "rows"), [(3, 1), (20, 1), (4, 4)])
def test_balls_that_fill_a_still_box_are_never_crushed(columns, rows):
    pack = [
        ball((2 * i + 1 - columns, 2 * j + 1 - rows), Vec2.from_angle(i + j), f"b{i},{j}", radius=1)
        for i in range(columns)
        for j in range(rows)
    ]
    state, _ = play(10, *box(columns, rows), *pack)
    assert not state.crushed
    for item in pack:
        assert state.objects[item.name].position == approx(tuple(item.position), abs=1e-4)
