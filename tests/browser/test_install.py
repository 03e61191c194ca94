"""Carom installed as a stranger would: outside the checkout, in a new environment."""

import json
import os
import shutil
import subprocess
import sys
import venv

import pytest
from hosts import started

from carom.site.checkout import ROOT, read_tree

PINS = ["--constraint", ROOT / "requirements" / "constraints.txt"]
TYPED_USE = """
from carom import Vec2, bounce
reveal_type(bounce(Vec2(3, -4), (0, 2)).length)
"""


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(tmp_path, program):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    return next(tmp_path.glob("carom-*.whl"))


def from_git(tmp_path, program):
    program("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a Git repository")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_does_everything_without_node(source, tmp_path, program, open_carom):
    home = tmp_path / "Zoë's café"
    venv.create(home / "env")
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    pip = [sys.executable, "-m", "pip", "--python", python]
    call(*pip, "install", "--no-compile", *PINS, source(tmp_path, program))
    carom = shutil.which("carom", path=scripts)
    bare = {"cwd": home, "env": {**os.environ, "PATH": str(scripts), "PYTHONPATH": ""}}

    assert str(home) in call(python, "-c", "import carom; print(carom.__file__)", **bare)
    (home / "game.py").write_text(TYPED_USE)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python]
    assert 'float"' in call(*mypy, "game.py", cwd=home)

    ball = {"kind": "ball", "name": "é", "position": [0, 0], "velocity": [3, -1]}
    scene = {"format": "carom", "version": 1, "objects": [ball]}
    (home / "un départ.carom.json").write_text(json.dumps(scene))
    state = json.loads(call(carom, "run", "un départ.carom.json", "--seconds", "2", **bare))
    assert state["objects"]["é"]["position"] == pytest.approx([6, -2])

    call(carom, "export", "paddle", "--to", "pygame", "--out", "jeu vidéo", **bare)
    call(sys.executable, "replay_test.py", cwd=home / "jeu vidéo")

    call(carom, "build", "mon sité", **bare)
    assert {"index.html", "sw.js", "THIRD-PARTY-NOTICES.txt"} < read_tree(home / "mon sité").keys()

    with started([carom, "serve", "--no-browser", "--port", "0"], **bare) as url:
        page = open_carom(url=url)
        page.load(scene)
        page.seek(2)
        assert page.state()["objects"] == state["objects"]
        page.page.close()
