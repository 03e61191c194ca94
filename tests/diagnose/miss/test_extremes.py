"""Legal scenes of extreme numbers must play, draw and be diagnosed without an error or a NaN."""

import random
import re
from typing import get_args

import pytest

from carom import Vec2
from carom.diagnose.miss import plots
from carom.diagnose.miss.engagement import Engagement, hunters_of
from carom.diagnose.miss.hitmap import HitMap
from carom.diagnose.miss.record import record
from carom.diagnose.miss.verdict import judge
from carom.picture.camera import Camera
from carom.picture.compose import picture_of
from carom.picture.svg import to_svg
from carom.scene.codec import check
from carom.scene.document import Scene
from carom.scene.kinds.geometry import Zone
from carom.scene.kinds.movers import Guidance, Motion, Pursuer, Target, Turret
from carom.sim.jobs import finish
from carom.sim.timeline import Timeline

NAN = re.compile("(?<!i)nan")  # but not "discriminant"
SIZES = [0, 0, 0, 1, 1, 3, 0.5, 360, 1e4, 1e6, 1e-9, 1e-300, 5e-324]


def extreme_scene(seed):
    rng = random.Random(seed)

    def size():
        return float(rng.choice(SIZES))

    def pair():
        return Vec2(size() * rng.choice([1, -1]), size() * rng.choice([1, -1]))

    def hunter(name):
        fields = {
            "name": name,
            "position": pair(),
            "target": rng.choice("tttpg"),
            "heading_deg": size(),
        }
        return fields | {"max_turn_deg": rng.choice([None, size(), size()]), "catch_radius": size()}

    target = Target(
        name="t",
        position=pair(),
        velocity=pair(),
        motion=rng.choice([motion for motion in get_args(Motion) if motion != "bounce"]),
        waypoints=tuple(pair() for _ in range(rng.randrange(4))),
        turn_deg=size(),
        period=size() or 1,
        stop_when_caught=rng.random() < 0.3,
    )
    floor, top = sorted((size(), size()))
    pursuer = Pursuer(
        **hunter("p") | {"target": rng.choice("tttg")},
        max_speed=top,
        min_speed=floor * rng.randrange(2),
        speed=size(),
        max_acceleration=rng.choice([None, size()]),
        guidance=rng.choice(get_args(Guidance)),
        show_region=True,
    )
    turret = Turret(
        **hunter("g") | {"target": rng.choice("tp")},
        shot_speed=size(),
        muzzle=size(),
        reload=size() or 1,
        keep_firing=rng.random() < 0.5,
    )
    return check(Scene(objects=(target, pursuer, turret, Zone(name="z", region=(pair(), pair())))))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_extreme_numbers(seed):
    scene = extreme_scene(seed)
    timeline = Timeline(scene)
    for time in (0, 0.11, 0.3):
        assert timeline.seek(time)
        assert not NAN.search(repr(timeline.state()))
        assert not NAN.search(to_svg(picture_of(timeline.state(), Camera()), title=""))
    for hunter in hunters_of(scene):
        engagement = Engagement.within(scene, hunter, 0.1)
        flight = finish(record(engagement))
        assert not NAN.search(
            repr(finish(judge(engagement, flight))) + plots.charts(flight, 1, False)
        )
        region = Vec2(-3, -3), Vec2(3, 3)
        chart = HitMap(engagement, region, moves_target=engagement.movable_target, shape=(3, 1))
        finish(chart.fill())
        assert (chart.times >= 0).all()
