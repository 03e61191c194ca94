"""What an export holds and says."""

import re

import pytest
from scenes import box, missile, scene_of, thing

from carom import experiments
from carom.export.project import export

BAT = thing("paddle", "bat", position=[1, 2], length=3, angle_deg=30, spin_deg=90)
BALL = thing("ball", "ball", position=[-4, 2], velocity=[3, -4])
TABLE = scene_of(*box(), BAT, BALL)


def functions(scene):
    return set(re.findall(r"^def (\w+)", export(scene, "pygame").files["motion.py"], re.MULTILINE))


@pytest.mark.parametrize(
    ("engine", "file", "lines"),
    [
        # The window's middle is (480, 360).
        ("pygame", "level.py", ["BAT_POSITION = Vector2(490.0, 340.0)", "BAT_SPIN_DEG = -90.0"]),
        ("pygame", "level.py", ["BALL_VELOCITY = Vector2(30.0, 40.0)", "BAT_LENGTH = 30.0"]),
        ("javascript", "level.mjs", ["BAT_ANGLE = -30 * Math.PI / 180;"]),
        ("unity", "Level.cs", ["BatPosition = new Vector2(1f, 2f);", "BatSpinDeg = 90f;"]),
        ("unity", "Motion.cs", ["Vector2.Reflect(relative, normal)", ".magnitude"]),
        ("monogame", "Level.cs", ["BatPosition = new Vector2(490f, 340f);", "-90f * MathF.PI"]),
        ("gdscript", "level.gd", ["const BAT_SPIN = -90.0 * PI / 180.0"]),
        ("gdscript", "motion.gd", ["relative.bounce(normal)"]),
    ],
)
def test_constants_and_calls_are_in_the_engines_conventions(engine, file, lines):
    text = export(TABLE, engine, 10).files[file]
    assert [line for line in lines if line not in text] == []


def test_a_scene_in_pixels_is_not_scaled_again():
    text = export(missile("chase"), "pygame").files["level.py"]
    assert "MISSILE_MAX_SPEED = 400.0\nMISSILE_MAX_TURN_DEG = 120.0\n" in text
    assert "MISSILE_CATCH_RADIUS = 12.0\n" in text
    assert "BAT_LENGTH = 120.0\n" in export(TABLE, "pygame").files["level.py"]


def test_it_holds_only_what_the_scene_needs():
    table, chase = functions(TABLE), functions(missile("chase"))
    assert {"bounce", "time_to_hit"} <= table and {"steer", "chase"} <= chase
    assert not table & {"steer", "intercept_time", "hit_ball", "circle", "trace_ray"}
    assert not chase & {"bounce", "plan_catch", "lead", "arrive", "run_turret", "cross"}
    assert "plan_catch" in functions(missile("intercept"))
    assert "plan_catch" not in functions(missile("intercept", max_turn_deg=None))
    assert "spin" not in export(scene_of(*box(), BALL), "pygame").files["motion.py"]


@pytest.mark.parametrize("slug", experiments.slugs())
def test_no_object_is_dropped_in_silence(slug):
    scene = experiments.load(slug)
    project = export(scene, "javascript")
    told = " ".join(project.omissions)
    unnamed = sum(int(count) for count in re.findall(r" and (\d+) more:", told))
    absent = [o for o in scene.objects if f'"{o.name}"' not in project.files["level.mjs"] + told]
    assert len(absent) <= unnamed
    assert ("game's rules" in told) == bool(scene.game)
    assert ("challenge's goals" in told) == bool(scene.challenge)
    assert project.files["README.md"].count("\n- ") == len(project.omissions)


def test_changed_objects_are_named_and_markup_stays_text():
    scene = scene_of(
        thing("swarm", "<b>*gas*", count=5000, speed=1, region=[[0, 0], [5, 5]]),
        thing("target", "mouse\n# me", position=[0, 0], motion="pointer"),
        title="<script>[a](b)\n## c",
    )
    project = export(scene, "pygame")
    assert project.omissions[0].startswith('"<b>*gas*": the code has 20 particles, not 5,000')
    assert project.omissions[1].startswith('"mouse # me": it stands still')
    readme = project.files["README.md"]
    assert readme.startswith("# \\<script\\>\\[a\\](b) \\#\\# c\n")
    assert '- "\\<b\\>\\*gas\\*"' in readme


def test_a_large_scene_gets_a_shorter_replay_and_says_why():
    balls = [
        thing("ball", f"b{i}", position=[i % 20 - 9.5, i // 20 - 5], velocity=[1, i % 3])
        for i in range(100)
    ]
    project = export(scene_of(*box(), *balls), "gdscript")
    assert "the scene is large" in project.summary[1]
    assert "the code is slow" in project.omissions[0]


def test_a_ray_that_rounding_can_divert_is_left_out_of_the_replay():
    """It passes the wall's end by less than a 32-bit engine can tell."""
    wall = thing("wall", "wall", start=[5, 1e-6], end=[5, 4])
    scene = scene_of(wall, thing("ray", "beam", position=[0, 0]))
    assert export(scene, "pygame").omissions == []
    assert export(scene, "unity").omissions[0].startswith('"beam": rounding can change this path')
