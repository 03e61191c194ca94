"""Predicted paths are what then happens; rays reflect off surfaces as they stand."""

import pytest
from arenas import ball, box, paddle, scattered_walls, spinners, start, wall
from pytest import approx

from carom.math.vector import Vec2
from carom.scene.kinds import Ray
from carom.sim.forecast import forecast, trace_ray
from carom.sim.inputs import Put


@pytest.mark.parametrize(
    "others", [spinners(), scattered_walls(60), [ball((4, 3), (0, 0), "another", radius=2)]]
)
def test_a_forecast_comes_true(others):
    timeline = start(*box(), *others, ball((0, 0), (5, 2.5)))
    timeline.seek(0.1)
    path = forecast(timeline.state(), "ball", bounces=5, seconds=60)
    events = [event for event in timeline.run(60) if "ball" in event.objects][:5]
    assert [event.objects for event in path.events] == [event.objects for event in events]
    assert [event.time for event in path.events] == approx([event.time for event in events])
    for point, event in zip(path.points[1:], events, strict=True):
        timeline.seek(event.time)
        assert point == approx(tuple(timeline.state().objects["ball"].position), abs=1e-6)


@pytest.mark.parametrize("order", ["abc", "cab", "bca"])
def test_balls_that_meet_are_forecast_truly_in_any_order_and_to_any_length(order):
    balls = [
        ball((-4, 0), (3, 0.2), "a", radius=1),
        ball((4, 0), (-2, 0), "b", radius=1),
        ball((0, 4), (1, -3), "c", radius=1),
    ]
    timeline, bounces = start(*box(), *balls), {"a": 2, "b": 9, "c": 5}
    paths = {name: timeline.forecast(name, bounces=bounces[name], seconds=60) for name in order}
    events = list(timeline.run(60))
    assert set(events[0].objects) <= set(order)
    for name, path in paths.items():
        own = [event for event in events if name in event.objects][: bounces[name]]
        assert [event.objects for event in path.events] == [event.objects for event in own]
        assert [event.time for event in path.events] == approx([event.time for event in own])


def test_a_forecast_ends_when_its_time_does():
    path = forecast(start(*box(), ball((0, 0), (1, 0))).state(), "ball", bounces=3, seconds=11)
    assert [point.x for point in path.points] == approx([0, 9.9, 8.8])


def test_a_forecast_of_endless_contacts_is_bounded():
    press = paddle((1, 0), 4, angle_deg=90, velocity=(-1, 0))
    state = start(wall((0, -9), (0, 9)), press, ball((0.5, 0), (3, 0))).state()
    assert len(forecast(state, "ball", bounces=50, seconds=1e6).events) == 50


def test_during_play_a_forecast_lasts_until_an_event_or_an_input():
    timeline = start(*box(), ball((0, 0), (1, 0)))

    def at(time):
        timeline.seek(time)
        return timeline.forecast("ball", bounces=1, seconds=60)

    early, later = at(1), at(2)
    assert later.events is early.events and later.points[0] == (2, 0)
    assert at(10).events[0].objects == ("ball", "side0")
    timeline.record(Put(time=0, item=wall((5, -1), (5, 1))))
    assert at(10).events[0].objects == ("ball", "wall")
    assert at(1).events[0].objects == ("ball", "side2")


def test_a_ray_ignores_motion_and_restitution():
    mirror = paddle((5, 0), 2, angle_deg=45, spin_deg=900, thickness=0, restitution=0.0)
    ray = Ray(name="ray", position=Vec2(0, 0), bounces=1)
    path = trace_ray(ray, start(*box(), mirror).state().objects)
    assert [x for point in path.points for x in point] == approx([0, 0, 5, 0, 5, 6], abs=1e-9)
    assert [event.objects for event in path.events] == [("ray", "bat")]
    assert trace_ray(ray, {}).points[-1].x > 1e6
