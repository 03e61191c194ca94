"""The moving experiments do what their text says."""

from math import radians

import pytest

from carom import Vec2, experiments
from carom.scene import edits
from carom.sim.timeline import Timeline


def played(slug, label, seconds):
    scene = experiments.load(slug)
    preset = next(preset for preset in scene.presets if preset.label == label)
    timeline = Timeline(edits.changed(scene, preset.changes))
    return list(timeline.run(seconds)), timeline.state().objects


@pytest.mark.parametrize(
    ("label", "rise", "spin"),
    [("Coming to meet it", 0.5, 20), ("Smash", 1.5, 45), ("No rebound", -0.75, -24)],
)
def test_a_ball_gains_twice_the_speed_of_the_surface(label, rise, spin):
    events, _ = played("spinning-paddles", label, 2.01)
    rebounds = {event.objects[0]: event.impact.outgoing.y for event in events}
    surfaces = {"a": 0, "b": rise, "c": radians(spin) * 1.8}
    assert rebounds == pytest.approx({name: 1.5 + 2 * up for name, up in surfaces.items()})


def test_the_ship_takes_up_the_wanted_velocity_and_keeps_its_heading_when_it_stops():
    ship = played("steering", "Ship", 5)[1]["ship"]
    assert Vec2.from_angle(radians(ship.heading_deg), ship.speed).isclose((-1, 2))
    ship = played("steering", "Stop", 5)[1]["ship"]
    assert (ship.speed, ship.heading_deg) == (0, pytest.approx(-20))


@pytest.mark.parametrize(
    ("label", "arrives"),
    [("Far ahead", 1), ("Inside the circle", 1), ("Cannot slow down", 1), ("Just chase it", 0)],
)
def test_only_the_boat_that_chases_is_left_orbiting(label, arrives):
    assert len(played("arriving", label, 20)[0]) == arrives


def test_intercept_wins_the_race_and_chase_comes_last():
    events, _ = played("race", "Straight", 10)
    assert [event.objects[0] for event in events] == ["intercept", "proportional", "chase"]


@pytest.mark.parametrize("label", ["Steady", "Slow barrel", "Slow shots"])
def test_the_turret_hits_a_drone_that_flies_straight(label):
    assert any(event.kind == "catch" for event in played("turret", label, 8)[0])
