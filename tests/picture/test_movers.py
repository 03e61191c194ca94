import math

import pytest

import carom.picture.figures  # noqa: F401 (registers the drawing of each kind)
from carom import Vec2, intercept
from carom.picture.context import Context
from carom.picture.figure import figure
from carom.picture.pen import Pen, Sheet
from carom.scene.document import Scene
from carom.scene.kinds.movers import Pursuer, Target
from carom.sim.timeline import Timeline


class Recorder(Pen):
    def __init__(self):
        super().__init__(Sheet(0, 0, 50))
        self.regions = []

    def polygon(self, points, colour, **style):
        if colour == "green":
            self.regions.append([Vec2(*point) for point in points])

    def circle(self, centre, radius, colour, **style):
        if colour == "green" and radius > 0.5:
            self.regions.append([centre + Vec2.from_angle(turn, radius) for turn in range(7)])


def drawn(velocity, time=0, concealed=(), **fields):
    target = Target(name="t", position=Vec2(4, 0), velocity=Vec2(*velocity))
    fields = {"catch_radius": 0, **fields}
    pursuer = Pursuer(name="p", position=Vec2(0, 0), target="t", max_speed=10, **fields)
    timeline, pen = Timeline(Scene(objects=(target, pursuer))), Recorder()
    timeline.seek(time)
    state = timeline.state()
    figure(state.objects["p"], pen, Context(state, concealed=concealed))
    return pen


def words(pen):
    return {label.text: (label.x / 50, -label.y / 50) for label in pen.labels}


def test_it_shows_the_meeting_the_catch_or_the_reason():
    assert words(drawn((0, 6)))["meet in 0.50 s"] == pytest.approx((4, 3))
    assert words(drawn((0, 6), time=1))["caught at 0.50 s"] == pytest.approx((4, 3))
    assert "No interception. The target is faster and is moving away." in words(drawn((11, 0)))
    assert set(words(drawn((0, 6), concealed={"p"}))) == {"p"}


@pytest.mark.parametrize("reach", [0, 1])
@pytest.mark.parametrize("speed", [6, 10, 14])
def test_the_region_is_bounded_by_meeting_points(speed, reach):
    (region,) = drawn((0, speed), show_region=True, catch_radius=reach).regions
    for point in region:
        run = point - (4, 0)
        meeting = intercept((0, 0), 10, (4, 0), run.normalized() * speed, radius=reach)
        assert any(math.isclose(root * speed, run.length, rel_tol=1e-6) for root in meeting.roots)
