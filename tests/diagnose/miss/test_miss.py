import math
import random

import numpy as np
import pytest

from carom import Vec2
from carom.diagnose.miss.engagement import Engagement
from carom.diagnose.miss.hitmap import HitMap
from carom.diagnose.miss.inquiry import Inquiry
from carom.diagnose.miss.record import record
from carom.diagnose.miss.tuning import greatest_slower_speed, least_speed, least_turn
from carom.diagnose.miss.verdict import judge
from carom.scene.document import Scene
from carom.scene.kinds.bodies import Ball, Wall
from carom.scene.kinds.movers import Pursuer, Target, Turret
from carom.sim.jobs import finish
from carom.sim.timeline import Timeline

REGION = Vec2(-10, -6), Vec2(10, 6)


def target(position=(3, 1), velocity=(0, 0), name="t", **fields):
    return Target(name=name, position=Vec2(*position), velocity=Vec2(*velocity), **fields)


def missile(**fields):
    usual = {"name": "m", "position": Vec2(0, 0), "target": "t", "max_speed": 5}
    return Pursuer(**usual | {"max_turn_deg": 100, "catch_radius": 0.3} | fields)


def gun(**fields):
    usual = {"name": "m", "position": Vec2(0, 0), "target": "t", "shot_speed": 6}
    return Turret(**usual | {"max_turn_deg": 60, "catch_radius": 0.3, "muzzle": 1} | fields)


def engage(hunter, *others, seconds=5):
    return Engagement.within(Scene(objects=(*others, hunter)), hunter, seconds)


WALLS = tuple(Wall(name=f"w{y}", start=Vec2(-99, y), end=Vec2(99, y)) for y in (-2, 3))
QUARRIES = {
    "straight": (target(velocity=(1, 2)),),
    "fast": (target(velocity=(-7, 0)),),
    "circle": (target(velocity=(0, 3), motion="circle"),),
    "weave": (target(velocity=(2, 0), motion="weave"),),
    "tour": (target(velocity=(3, 0), motion="waypoints", waypoints=(Vec2(5, 4), Vec2(1, 2))),),
    "flee": (target(velocity=(0, 2), motion="flee"),),
    "ball": (Ball(name="t", position=Vec2(3, 1), velocity=Vec2(1, 3)), *WALLS),
    "pursuer": (
        missile(name="t", target="u", position=Vec2(3, 1), max_speed=3),
        target((-4, 3), name="u"),
    ),
    "mutual": (missile(name="t", target="m", position=Vec2(3, 1), max_speed=2),),
}
HUNTERS = {
    "intercept": missile(),
    "instant": missile(max_turn_deg=None),
    "from rest": missile(max_acceleration=4),
    "chase": missile(guidance="chase"),
    "proportional": missile(guidance="proportional"),
    "turret": gun(),
    "rapid turret": gun(keep_firing=True, reload=0.3, max_turn_deg=None),
}


@pytest.mark.parametrize("quarry", QUARRIES)
@pytest.mark.parametrize("hunter", HUNTERS)
def test_the_map_agrees_with_the_simulation_of_the_whole_scene(hunter, quarry):
    engagement = engage(HUNTERS[hunter], *QUARRIES[quarry], seconds=4)
    shape = (2, 2) if quarry == "mutual" else (12, 8)
    chart = HitMap(engagement, REGION, moves_target=engagement.movable_target, shape=shape)
    finish(chart.fill())
    for cell in random.Random(hunter + quarry).sample(range(len(chart.times)), 4):
        start = chart.engagement_from(cell)
        timeline = Timeline(Scene(objects=(start.hunter, start.target, *QUARRIES[quarry][1:])))
        hits = [e.time for e in timeline.run(4) if e.kind == "catch" and e.objects[0] == "m"]
        # The map takes each tick's arc as its chord, which is off by 3e-4 at most here.
        assert chart.times[cell] == pytest.approx(min(hits, default=math.inf), abs=2e-3), cell


def test_a_chaser_misses_just_where_its_turning_circles_are():
    chart = HitMap(
        engage(missile(guidance="chase"), target(), seconds=9), REGION, moves_target=True
    )
    finish(chart.fill())
    assert (chart.columns, chart.rows) == (100, 60)
    radius = 5 / math.radians(100)
    x, y = np.array([chart.start_of(cell) for cell in range(6000)]).T
    depth = radius - 0.3 - np.hypot(x, abs(y) - radius)
    clear = abs(depth) > 1e-3
    assert ((chart.times == math.inf) == (depth > 0))[clear].all()


ORBITING = engage(
    missile(guidance="chase", max_speed=400, max_turn_deg=120, catch_radius=12), target((0, 150))
)


@pytest.mark.parametrize(
    ("engagement", "cause", "words"),
    [
        (ORBITING, "turning circle", "radius of 191"),
        (engage(missile(), target((5.3, 0))), "hit", "1.00 s"),
        (engage(missile(), target((30.3, 0))), "late", "6.00 s"),
        (engage(missile(), target((9, 0), (6, 0))), "slow", "speed is 5 and the target's is 6"),
        (engage(missile(max_turn_deg=0), target((3, 4))), "turn", "no nearer than 4"),
        (engage(missile(max_acceleration=0.1), target((9, 0), (2, 0))), "acceleration", "0.5 of 5"),
        (
            engage(missile(guidance="chase"), target((9, -9), (0, 6))),
            "guidance",
            "where the target",
        ),
        (engage(missile(max_turn_deg=20), target((-9, -9), (0, 6))), "turn", "20° a second"),
        (engage(gun(muzzle=5), target()), "muzzle", "start 5 from"),
        (engage(gun(max_turn_deg=1), target((0, 4))), "turn", "never fires"),
        (
            engage(gun(), target((9, 0), (0, 3), motion="circle", turn_deg=-60)),
            "dodged",
            "straight course",
        ),
    ],
)
def test_the_cause_is_named(engagement, cause, words):
    verdict = finish(judge(engagement, finish(record(engagement))))
    assert verdict.cause == cause
    assert words in verdict.headline + verdict.detail


def test_the_least_turn_and_speed_match_their_closed_forms():
    # The far side of the turning circle must pass within 12 of a target 150 to the side.
    radius = (150 + 12) / 2
    assert finish(least_turn(ORBITING)).value == math.ceil(math.degrees(400 / radius))
    assert finish(greatest_slower_speed(ORBITING)).value == math.floor(math.radians(120) * radius)
    ahead = engage(missile(speed=5, min_speed=5), target((10, 0), (1.234, 0)))
    remedy = finish(least_speed(ahead))
    assert remedy.fields == dict.fromkeys(("max_speed", "speed", "min_speed"), 3.18)
    assert finish(least_turn(ahead)).value == 0
    assert finish(least_turn(engage(missile(), target((9, 0), (6, 0))))).fields is None


def test_an_inquiry_keeps_its_map_when_only_the_start_moves():
    inquiry, engagement = Inquiry(), engage(missile(), target())
    inquiry.ask(engagement, REGION, True)
    while inquiry.busy:
        inquiry.work(0.01)
    chart = inquiry.map
    assert [remedy.kind for remedy in inquiry.remedies] == ["turn", "speed"]
    inquiry.ask(engagement.with_target_at(Vec2(9, 9)), REGION, True)
    assert inquiry.busy and not inquiry.busy_with("map") and inquiry.map is chart
    inquiry.ask(engagement.with_fields({"max_speed": 6}), REGION, True)
    assert inquiry.busy_with("map")
