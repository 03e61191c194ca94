"""Every export runs in its real engine and follows Carom."""

import re
import sys
from functools import cache

import pytest
from engines import PROGRAMS, replay, require, require_engine, run, verdicts
from scenes import AWKWARD, box, missile, random_scene, scene_of, thing

from carom import experiments
from carom.export.folder import write_folder
from carom.export.project import export

SEEDS = range(24)
#: 4.9 s. Only a large scene, or one that magnifies rounding, may have a shorter replay.
FULL_LENGTH = 294

HOSTILE_NAMES = (
    'say "hi" \\',
    "'''\"\"\"",
    "line\nbreak\r\u2028\u0085raise SystemExit(3)",
    "*/ </script> ${x} {y} %s $size",
    "class",
    "func",
    "self",
    "Motion",
    "球",
    "мяч",
    "Café",
    "cafe",
    "1",
    "match",
    "a",
    "a max",
    "\x00\u202e",
    "coding: utf-16",
    "#if single",
)


def hostile_scene():
    kinds = (
        lambda i: {"kind": "ball", "position": [i - 9, 3], "velocity": [0, 1 + i]},
        lambda i: {"kind": "target", "position": [i - 9, -3], "velocity": [1, 0]},
        lambda i: {"kind": "pursuer", "position": [0, i], "max_speed": 2, "target": "func"},
        lambda i: {"kind": "vector", "components": [1, i]},
    )
    objects = [kinds[i % 4](i) | {"name": name} for i, name in enumerate(HOSTILE_NAMES)]
    return scene_of(*box(), *objects, title=" ".join(HOSTILE_NAMES[::-1]))


@cache
def projects(engine):
    scenes = {slug: experiments.load(slug) for slug in experiments.slugs()}
    scenes |= AWKWARD | {"hostile": hostile_scene()} | {seed: random_scene(seed) for seed in SEEDS}
    return {name: export(scene, engine) for name, scene in scenes.items()}


@pytest.mark.parametrize("engine", PROGRAMS)
def test_every_scene_follows_carom(engine, tmp_path):
    require_engine(engine)
    made = projects(engine)
    lines = dict(zip(made, verdicts(engine, list(made.values()), tmp_path), strict=True))
    assert {name: line for name, line in lines.items() if not line.startswith("Passed")} == {}
    # An export shortens its replay where the code parts from Carom, which must not hide a fault.
    assert [name for name, project in made.items() if "from Carom" in project.summary[1]] == []
    moving = [name for name, project in made.items() if "nothing moves" not in project.summary[1]]
    frames = {name: int(lines[name].split()[1]) for name in moving}
    assert {name: count for name, count in frames.items() if count < 45} == {}
    assert sum(count == FULL_LENGTH for count in frames.values()) >= 0.8 * len(frames)


#: A scene, the file to spoil, and what to change in it, in any of the languages.
MUTATIONS = {
    "1% less bounce": ("paddle", "motion", r"\+ restitution\)", "+ restitution * 99 / 100)"),
    "spin ignored": ("spinning-paddles", "motion", r"(surface.spin) \* nearest", r"\1 * 0"),
    "sign of the radius": ("turret", "motion", r"- radius \* speed", "+ radius * speed"),
    "1% more turn": ("missile", "level", r"(MISSILE_?MAX_?TURN\w* = )120", r"\g<1>121"),
}


@pytest.mark.parametrize("engine", PROGRAMS)
def test_the_replay_exits_with_0_until_the_code_is_spoiled(engine, tmp_path):
    require_engine(engine)
    write_folder(projects(engine)["paddle"].files, tmp_path / "sound")
    assert replay(engine, tmp_path / "sound").returncode == 0
    for label, (slug, module, old, new) in MUTATIONS.items():
        files = dict(projects(engine)[slug].files)
        name = next(name for name in files if name.lower().startswith(module))
        files[name], changes = re.subn(old, new, files[name], flags=re.IGNORECASE)
        assert changes == 1, label
        write_folder(files, tmp_path / label)
        result = replay(engine, tmp_path / label)
        assert (result.returncode, "FAILED" in result.stdout) == (1, True), (label, result.stdout)


def test_godot_fails_a_script_that_does_not_compile(tmp_path):
    """Left to itself, Godot 3 exits with 0."""
    require_engine("gdscript")
    write_folder(projects("gdscript")["paddle"].files | {"motion.gd": "func ("}, tmp_path)
    assert replay("gdscript", tmp_path).returncode == 1


def test_gdscript_parses_as_godot_4():
    require(module="gdtoolkit")
    from gdtoolkit.parser import parser

    every = [project.files for project in projects("gdscript").values()]
    scripts = {text for files in every for name, text in files.items() if name.endswith(".gd")}
    assert all(parser.parse(script).children for script in scripts)


def test_python_is_clean(tmp_path):
    for index, project in enumerate(projects("pygame").values()):
        write_folder(project.files, tmp_path / str(index))
    rules = ["--isolated", "--no-cache", "--select=E4,E7,E9,F,W,B"]
    result = run([sys.executable, "-m", "ruff", "check", *rules, "."], tmp_path)
    assert result.returncode == 0, result.stdout


_DEMOS = """
import runpy, sys, pygame
class Clock:
    frames = 0
    def tick(self, rate):
        self.frames += 1
        if self.frames == int(sys.argv[1]):
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        return 50
pygame.time.Clock = Clock
for folder in sys.argv[2:]:
    sys.path.insert(0, folder)
    runpy.run_path(folder + "/demo.py", run_name="__main__")
    pygame.image.save(pygame.display.get_surface(), "last.bmp")
    del sys.path[0], sys.modules["level"]
    sys.modules.pop("motion", None)
"""


def test_every_demo_runs(tmp_path):
    require_engine("pygame")
    folders = [str(index) for index in range(len(projects("pygame")))]
    for folder, project in zip(folders, projects("pygame").values(), strict=True):
        write_folder(project.files, tmp_path / folder)
    result = run([sys.executable, "-c", _DEMOS, "2", *folders], tmp_path)
    assert result.returncode == 0, result.stdout


def test_the_demo_draws_a_ball_where_it_should_be(tmp_path):
    require_engine("pygame")
    import pygame

    ball = thing("ball", "ball", position=[0, 0], velocity=[2, 8], radius=1)
    write_folder(export(scene_of(*box(), ball), "pygame", 40).files, tmp_path / "0")
    assert run([sys.executable, "-c", _DEMOS, "20", "0"], tmp_path).returncode == 0
    frame = pygame.image.load(tmp_path / "last.bmp")
    # In 1 s it goes up 5 and comes down 3, to (2, 2). The origin is in the middle of the window.
    x, y = frame.get_rect().center
    assert frame.get_at((x + 80, y - 80)) == pygame.Color("skyblue")
    assert frame.get_at((x + 80, y + 80)) == frame.get_at((x, y)) == pygame.Color("gray10")


_FLIGHT = """
import level
arena, frames = level.Arena(), 0
while not arena.missile_pursuer.caught and frames < 1440:
    level.step(arena, 1 / 144)
    frames += 1
print(frames / 144, arena.missile_pursuer.position.distance_to(arena.drone_target.position))
"""


def test_a_missile_orbits_when_it_chases_and_hits_when_it_intercepts(tmp_path):
    require_engine("pygame")
    ends = {}
    for law in ("chase", "intercept"):
        write_folder(export(missile(law), "pygame").files, tmp_path / law)
        output = run([sys.executable, "-c", _FLIGHT], tmp_path / law).stdout
        ends[law] = [float(word) for word in output.splitlines()[-1].split()]
    assert ends["chase"][0] == 10 and ends["chase"][1] > 100
    assert ends["intercept"][0] < 3.2 and ends["intercept"][1] == pytest.approx(12, abs=0.05)


_DEAD_PUSH = """
import level, motion
arena = level.Arena()
for _ in range(300):
    level.step(arena, 1 / 60)
    ball = arena.ball
    assert ball.crushed or all(motion.contact_at(ball, s, 0).gap > -1e-3 for s in arena.surfaces)
print(ball.crushed)
"""


@pytest.mark.parametrize(
    ("paddle", "crushed"),
    [({"spin_deg": 90, "pivot": 0, "restitution": 0}, False), ({"velocity": [0, 3]}, True)],
)
def test_a_pushed_ball_stays_outside_and_a_pinched_one_stops(paddle, crushed, tmp_path):
    require_engine("pygame")
    bat = thing("paddle", "bat", position=[0, 0], length=5, **paddle)
    scene = scene_of(*box(), bat, thing("ball", "ball", position=[1, 1], velocity=[0, 0]))
    project = export(scene, "pygame")
    if not crushed:
        assert '"ball" is not where Carom has it' in project.omissions[0]
    write_folder(project.files, tmp_path)
    assert replay("pygame", tmp_path).returncode == 0
    assert run([sys.executable, "-c", _DEAD_PUSH], tmp_path).stdout.split()[-1] == str(crushed)
