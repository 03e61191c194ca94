"""The engines that Carom writes code for, and their conventions."""

from typing import NamedTuple

from carom.export.languages.csharp import MonoGameCSharp, UnityCSharp
from carom.export.languages.gdscript import GDScript
from carom.export.languages.javascript import JavaScript
from carom.export.languages.python import Python
from carom.export.languages.statements import Statements


class Engine(NamedTuple):
    key: str
    title: str
    language: type[Python] | type[Statements]
    #: The file of each generated module: `motion`, `level` and `replay`.
    files: dict[str, str]
    #: Files that need no rewriting, and their templates.
    extras: dict[str, str]
    #: Commands that run the replay test.
    test: tuple[str, ...]
    #: The lines that end the `replay` module, if it runs by itself.
    runner: tuple[str, ...] = ()
    #: Pixels from the top left with y down, or else the scene's own units with y up.
    pixels: bool = True
    degrees: bool = False
    #: Whether its vectors hold 32-bit floats.
    single: bool = False


_CSHARP_FILES = {"motion": "Motion.cs", "level": "Level.cs", "replay": "Test/Replay.cs"}
_CSHARP_TEST = ("mcs -out:replay_test.exe Motion.cs Level.cs Test/*.cs", "mono replay_test.exe")

ENGINES = {
    engine.key: engine
    for engine in (
        Engine(
            "pygame",
            "pygame",
            Python,
            {"motion": "motion.py", "level": "level.py", "replay": "replay_test.py"},
            {"demo.py": "demo.py"},
            ("python replay_test.py",),
            ("", "", 'if __name__ == "__main__":', "    raise SystemExit(not reproduces_carom())"),
            degrees=True,
        ),
        Engine(
            "javascript",
            "JavaScript",
            JavaScript,
            {"motion": "motion.mjs", "level": "level.mjs", "replay": "replay_test.mjs"},
            {"vector.mjs": "vector.mjs"},
            ("node replay_test.mjs",),
            ("", "process.exitCode = reproducesCarom() ? 0 : 1;"),
        ),
        Engine(
            "unity",
            "Unity (C#)",
            UnityCSharp,
            _CSHARP_FILES,
            {"Test/ReplayTest.cs": "ReplayTest.cs"},
            _CSHARP_TEST,
            pixels=False,
            degrees=True,
            single=True,
        ),
        Engine(
            "monogame",
            "MonoGame (C#)",
            MonoGameCSharp,
            _CSHARP_FILES,
            {"Test/ReplayTest.cs": "ReplayTest.cs"},
            _CSHARP_TEST,
            single=True,
        ),
        Engine(
            "gdscript",
            "Godot (GDScript)",
            GDScript,
            {"motion": "motion.gd", "level": "level.gd", "replay": "replay.gd"},
            {"replay_test.gd": "replay_test.gd"},
            ("godot --headless -s replay_test.gd",),
            single=True,
        ),
    )
}

#: A language that serves several engines is exported for each of them, a folder apiece.
FAMILIES = {"csharp": ("unity", "monogame")}
