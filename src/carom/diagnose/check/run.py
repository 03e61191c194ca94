"""Runs a user's code. In the page this module is only ever imported by the worker."""

import math
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from inspect import isfunction
from io import TextIOBase
from types import ModuleType
from typing import Any

import msgspec

import carom
from carom.diagnose.check.bounce import Bounce, OneSidedBounce
from carom.diagnose.check.calling import Uncallable
from carom.diagnose.check.crashes import FILE, crash_of
from carom.diagnose.check.intercept import Intercept
from carom.diagnose.check.report import Crash, Reply, Request
from carom.diagnose.check.script import ScriptScene
from carom.diagnose.check.steer import Steer, SteerInDegrees
from carom.diagnose.check.subject import Subject
from carom.diagnose.check.verdict import judge
from carom.scene.codec import decode, encode

MOST_LINES = 500
MOST_CHARACTERS = 20_000

_SUBJECTS: dict[str, tuple[Subject, ...]] = {
    "bounce": (Bounce(), OneSidedBounce()),
    "steer": (Steer(), SteerInDegrees()),
    "intercept": (Intercept(),),
}
#: There without an import. The three functions are not: one left undefined must not pass.
_GIVEN = {
    "carom": carom,
    "math": math,
    **{name: getattr(carom, name) for name in ("Vec2", "Mover", "Limits", "wrap_angle")},
}


class _Output(TextIOBase):
    """Passes text on a line at a time, so that what came before an endless loop is seen."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show, self._held = show, ""
        self._lines, self._characters = MOST_LINES, MOST_CHARACTERS

    def write(self, text: str) -> int:
        if self._characters < 0:
            return len(text)
        for line in text[: self._characters + 1].splitlines(keepends=True):
            if self._lines <= 0 or len(line) > self._characters:
                kept = line[: self._characters] + "\n" if self._lines > 0 else ""
                self._held += f"{kept}… more was printed, and is left out.\n"
                self._characters = -1
                break
            self._held += line
            self._lines -= line.endswith("\n")
            self._characters -= len(line)
        if self._held.endswith("\n"):
            self._send()
        return len(text)

    def close(self) -> None:
        if self._held:
            self._send()

    def _send(self) -> None:
        self._show(self._held)
        self._held = ""


def respond(request: str, show: Callable[[str], object]) -> str:
    """`run`, with JSON for the request and the reply."""
    return msgspec.json.encode(run(msgspec.json.decode(request, type=Request), show)).decode()


def run(request: Request, show: Callable[[str], object]) -> Reply:
    """Run the code, and hand what it prints to `show`."""
    # A real module, since dataclasses and typing look their classes' module up by name.
    module = ModuleType("__main__")
    vars(module).update(_GIVEN)
    main, sys.modules["__main__"] = sys.modules["__main__"], module
    stream: Any = _Output(show)
    try:
        with stream, redirect_stdout(stream), redirect_stderr(stream):
            return (_script if request.task == "script" else _check)(request, vars(module))
    except Uncallable as error:
        return Reply(crash=Crash(str(error)))
    except BaseException as error:  # SystemExit too: nothing that the code does ends the worker
        return Reply(crash=crash_of(error, request.source))
    finally:
        sys.modules["__main__"] = main


def _execute(source: str, names: dict[str, Any]) -> None:
    try:
        exec(compile(source, FILE, "exec"), names)
    except SystemExit as ending:
        if ending.code:
            raise


def _script(request: Request, names: dict[str, Any]) -> Reply:
    before = decode(request.scene)
    names["scene"] = scene = ScriptScene(before)
    _execute(request.source, names)
    after = scene.document()
    return Reply(scene=None if after == before else encode(after))


def _check(request: Request, names: dict[str, Any]) -> Reply:
    _execute(request.source, names)
    own = {
        name: value
        for name, value in names.items()
        if callable(value) and value is not getattr(carom, name, None)
    }
    for name in (request.task, *_SUBJECTS):
        if name in own:
            return Reply(verdict=judge(own[name], _SUBJECTS[name], request.source))
    written = [f for f in own.values() if isfunction(f) and f.__code__.co_filename == FILE]
    if len(written) != 1:
        raise Uncallable(f"Define a function called {request.task}, and it will be checked.")
    return Reply(verdict=judge(written[0], _SUBJECTS[request.task], request.source))
