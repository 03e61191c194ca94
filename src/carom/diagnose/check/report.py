"""What passes between the page and the worker that runs a user's code."""

from typing import Literal

from msgspec import Struct

Task = Literal["bounce", "steer", "intercept", "script"]


class Request(Struct, frozen=True):
    task: Task
    source: str
    #: The text of the scene that a script starts from.
    scene: str = ""


class Crash(Struct, frozen=True):
    """An exception, with the innermost line of the user's code that it passed through."""

    message: str
    line: int | None = None
    code: str = ""


class Finding(Struct, frozen=True, kw_only=True):
    """The simplest input on which a function goes wrong in one way."""

    #: Of the classic mistake. Both are empty if it is not one.
    title: str
    explanation: str
    about: str
    call: str
    right: str
    given: str
    crash: Crash | None
    scene: str


class Verdict(Struct, frozen=True, kw_only=True):
    function: str
    tried: int
    failed: int
    findings: tuple[Finding, ...]
    #: The conventions that the function was held to, and what was left untried.
    notes: tuple[str, ...]


class Reply(Struct, frozen=True, kw_only=True):
    crash: Crash | None = None
    verdict: Verdict | None = None
    #: The text of the scene, if a script changed it.
    scene: str | None = None
