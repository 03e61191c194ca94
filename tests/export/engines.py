"""Runs exported replay tests in the real engines, many to a process."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from carom.export.folder import write_folder

PROGRAMS = {
    "pygame": (),
    "javascript": ("node",),
    "unity": ("mcs", "mono"),
    "monogame": ("mcs", "mono"),
    "gdscript": ("godot3-server",),
}
#: What a user types, with Debian's name for Godot.
COMMANDS = {
    "pygame": [[sys.executable, "replay_test.py"]],
    "javascript": [["node", "replay_test.mjs"]],
    "unity": [["mcs", "-warnaserror", "-out:test.exe", "-recurse:*.cs"], ["mono", "test.exe"]],
    "gdscript": [["godot3-server", "-s", "replay_test.gd"]],
}
COMMANDS["monogame"] = COMMANDS["unity"]

_PYTHON = """
import runpy, sys
for folder in sys.argv[1:]:
    sys.path.insert(0, folder)
    runpy.run_path(folder + "/replay_test.py")["reproduces_carom"]()
    del sys.path[0], sys.modules["level"]
    sys.modules.pop("motion", None)
"""
_NODE = "for (const f of process.argv.slice(1)) await import(`./${f}/replay_test.mjs`);"
_GODOT = """extends SceneTree
func _init():
\tquit()
\tfor index in range(%d):
\t\tload("res://%%d/replay.gd" %% index).reproduces_carom()
"""


def require(*programs, module=None):
    """Skips the test if something is absent, except in CI, which must have everything."""
    absent = [name for name in programs if not shutil.which(name)]
    absent += [module] if module and not find_spec(module) else []
    if absent:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{absent} not installed")


def require_engine(engine):
    require(*PROGRAMS[engine], module="pygame" if engine == "pygame" else None)


def run(command, folder):
    # Godot keeps its user data under HOME.
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": str(folder)}
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | quiet | {"PYTHONDONTWRITEBYTECODE": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
        check=False,
    )


def replay(engine, folder):
    """One export's replay test, run as its README says."""
    for command in COMMANDS[engine]:
        if (result := run(command, folder)).returncode:
            break
    return result


def verdicts(engine, projects, folder):
    """The line that each project's replay prints."""
    names = [str(index) for index in range(len(projects))]
    for name, project in zip(names, projects, strict=True):
        write_folder(project.files, folder / name)
    if engine == "pygame":
        result = run([sys.executable, "-c", _PYTHON, *names], folder)
    elif engine == "javascript":
        result = run(["node", "--input-type=module", "-e", _NODE, *names], folder)
    elif engine == "gdscript":
        (folder / "replay_test.gd").write_text(_GODOT % len(names))
        result = replay(engine, folder)
    else:
        _share_one_program(folder, names)
        result = replay(engine, folder)
    lines = re.findall("^(?:Passed|FAILED).*", result.stdout, re.MULTILINE)
    assert len(lines) == len(projects) and "SCRIPT ERROR" not in result.stdout, result.stdout[
        -3000:
    ]
    return lines


def _share_one_program(folder: Path, names):
    """Gives each C# export a namespace of its own, and all of them one `Main`."""
    for name in names:
        runner = folder / name / "Test" / "ReplayTest.cs"
        main = runner.read_text()
        runner.unlink()
        for file in (folder / name).rglob("*.cs"):
            text = re.sub(
                "(namespace|using static) Carom", rf"\g<0>{name}", file.read_text("utf-8")
            )
            file.write_text(text, "utf-8")
    every = " & ".join(f"Carom{name}.Replay.ReproducesCarom()" for name in names)
    (folder / "Main.cs").write_text(main.replace("Carom.Replay.ReproducesCarom()", every))
