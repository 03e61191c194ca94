"""Scripts read, query and build a copy of the scene."""

import pytest

from carom.diagnose.check.report import Request
from carom.diagnose.check.run import MOST_CHARACTERS, MOST_LINES, run
from carom.diagnose.check.starters import STARTERS
from carom.scene.codec import decode

SCENE = """{"format": "carom", "version": 1, "objects": [
  {"kind": "ball", "name": "ball", "position": [0, 0], "velocity": [2, 0], "radius": 1},
  {"kind": "wall", "name": "wall", "start": [5, -3], "end": [5, 3]},
  {"kind": "derived", "name": "twice", "expression": "2 ball.velocity"}]}"""


def script(source):
    printed = []
    return run(Request("script", source, SCENE), printed.append), "".join(printed)


def test_a_query_prints_and_leaves_the_scene_alone():
    reply, printed = script(
        "print(*scene.at(3)['ball'].position, *scene.at(1)['ball'].position)\n"
        "print([(e.time, e.objects) for e in scene.events(3)])\n"
        "print(*scene.value('twice + (0, 1)'), len(scene), 'wall' in scene, end='')"
    )
    assert printed == "2.0 0.0 2.0 0.0\n[(2.0, ('ball', 'wall'))]\n4.0 1.0 3 True"
    assert (reply.scene, reply.crash) == (None, None)


def test_a_query_follows_the_scripts_own_edits():
    reply, printed = script(
        "import numpy\nscene.at(1)\nscene.remove('wall')\n"
        "scene.set('ball', name='puck', velocity=numpy.array([3, 0]))\n"
        "print(scene.at(3)['puck'].position.x, scene.add('point', 'puck', position=(1, 2)).name)"
    )
    assert printed == "9.0 puck2\n"
    assert decode(reply.scene).by_name()["twice"].expression == "2 puck.velocity"


def test_the_starter_builds_a_hexagon():
    reply, _ = script(STARTERS["script"])
    assert [item.kind for item in decode(reply.scene).objects] == ["wall"] * 6 + ["ball"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("scene.add('bal')", 'no kind "bal"'),
        ("scene.add('ball', position=(0, 0))", "velocity"),
        ("scene.add('point', position=(math.nan, 0))", "position"),
        ("scene.set('ball', radius=-1)", "radius"),
        ("scene.set('ball', radius=print)", "a field takes"),
        ("scene.remove('bat')", '"bat"'),
        ("scene.at(-1)", "from 0 on"),
        ("scene.value('nothing')", "nothing"),
        ("while True: scene.add('point', str(len(scene)), position=(0, 0))", "2,000 objects"),
    ],
)
def test_a_bad_step_names_its_cause_and_line_and_changes_nothing(source, cause):
    reply, _ = script("scene.title = 'Changed'\n" + source)
    assert cause in reply.crash.message
    assert (reply.crash.line, reply.scene) == (2, None)


def test_a_dangling_reference_is_refused_at_the_end():
    reply, _ = script("scene.add('pursuer', position=(0, 0), target='nobody', max_speed=1)")
    assert "nobody" in reply.crash.message
    assert reply.scene is None


@pytest.mark.parametrize("source", ["for i in range(10**5): print(i)", "print('x' * 10**7)"])
def test_output_is_capped(source):
    _, printed = script(source)
    assert printed.endswith("left out.\n")
    assert len(printed) < MOST_CHARACTERS + 100
    assert printed.count("\n") <= MOST_LINES + 1
