"""The view keeps up with typed values and presets, and stays clear of what covers it."""

import pytest

from carom import Vec2, experiments
from carom.editor import commands
from carom.editor.sandbox import Sandbox
from carom.picture.camera import Camera
from carom.picture.compose import picture_of
from carom.picture.marks import Text
from carom.scene.document import Scene
from carom.scene.kinds.bodies import Ball
from carom.scene.kinds.geometry import Point

HINT = (200.0, 12.0, 760.0, 84.0)


def with_ball():
    return Sandbox(Scene(objects=(Ball(name="b", position=Vec2(0, 0), velocity=Vec2(2, 1)),)))


def type_in(sandbox, **fields):
    before = sandbox.state.objects["b"]
    sandbox.edit({"b": fields})
    sandbox.keep_up(before)


@pytest.mark.parametrize(
    ("fields", "point"),
    [
        ({"position": (0, 150)}, (0, 150)),
        ({"radius": 40}, (-40, -40)),
        ({"velocity": (1500, 0)}, (150, 0)),
    ],
)
def test_a_value_that_outgrows_the_view_widens_it(fields, point):
    sandbox = with_ball()
    type_in(sandbox, **fields)
    assert sandbox.camera.sees(point)
    assert sandbox.camera.sees((0, 0))


def test_a_value_that_fits_and_a_close_look_leave_the_view_alone():
    sandbox = with_ball()
    camera = sandbox.camera
    type_in(sandbox, position=(1, 1), velocity=(9, 0))
    assert sandbox.camera == camera
    close = sandbox.camera = camera.zoomed(500)
    type_in(sandbox, radius=0.3, velocity=(10, 0))
    assert sandbox.camera == close


def test_a_preset_brings_its_longest_arrow_into_view_and_the_next_goes_back():
    sandbox = Sandbox(experiments.load("mistakes"))
    camera, presets = sandbox.camera, sandbox.scene.presets
    commands.apply_preset(sandbox, presets[2])
    assert sandbox.camera.sees(Vec2(0, -3) + Vec2(3, 28))
    commands.apply_preset(sandbox, presets[0])
    assert sandbox.camera == camera


def test_a_region_is_fitted_below_the_hint_and_a_saved_view_comes_back_the_same():
    camera = Camera(covered=(HINT,)).showing((Vec2(-1, -5), Vec2(1, 5)))
    assert [camera.to_screen((0, y)).y for y in (5, -5)] == pytest.approx([84, 600])
    again = camera.showing(camera.clear_region)
    assert (*again.centre, again.scale) == pytest.approx((*camera.centre, camera.scale))


def test_a_label_steps_out_from_under_the_hint():
    camera = Camera(covered=(HINT,))
    state = Sandbox(Scene(objects=(Point(name="here", position=camera.to_world((480, 88))),))).state
    marks = [mark for layer in picture_of(state, camera).layers for mark in layer.marks]
    (label,) = [mark for mark in marks if isinstance(mark, Text) and "here" in mark.text]
    assert label.y > HINT[3] + 8
