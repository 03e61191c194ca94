"""What an export says about itself."""

import re
import textwrap

from carom.export.languages.lines import printable
from carom.export.level import Level
from carom.export.replay import FRAMES, Replay
from carom.export.tailoring import template

TERMS = "Free to use in any way, without credit."
PURPOSES = {
    "motion": "The motion that this level needs.",
    "level": "The level's constants, its objects and its step.",
    "replay": "Plays the level and compares it with Carom's own trajectory.",
}
DIFFERENCES = (
    "The code settles one contact at a time, pushes a ball along in longer hops, and finds a catch "
    "along a straight line between ticks."
)


def conventions(level: Level) -> str:
    unit = "The level's are in degrees, the rest in" if level.engine.degrees else "They are in"
    if level.engine.pixels:
        return f"Pixels, with y down. Angles grow clockwise. {unit} radians."
    return f"Units, with y up. Angles grow anticlockwise. {unit} radians."


def summary(level: Level, replay: Replay) -> list[str]:
    space, unit = level.space, "px" if level.engine.pixels else "units"
    mapping = "One unit of the scene is one unit in Unity, and the origin is the same."
    if level.engine.pixels:
        (x, y), (width, height) = space.origin, space.size
        mapping = (
            f"One unit of the scene is {space.scale:g} px, and its origin is at "
            f"({x + 0.0:.10g}, {y + 0.0:.10g}) in a window of {width:.0f} by {height:.0f}."
        )
    span = f"follows Carom for {replay.seconds:.2f} s" if replay.seconds else "checks the start"
    if not (replay.seconds or replay.cut):
        span = "checks Carom's answers (nothing moves)"
    why = f" It goes no further: {replay.cut}." * bool(replay.cut)
    return [mapping, f"The replay test {span}, to within {replay.tolerance:g} {unit}.{why}"]


def readme(level: Level, title: str, sentences: list[str], omissions: list[str]) -> str:
    engine = level.engine
    features = level.features | {"ticks"} if level.ticks else level.features
    return template(
        "README.md",
        features,
        title=_plain(" ".join(title.split())[:200] or "A Carom scene"),
        engine=engine.title,
        terms=TERMS,
        conventions=_filled(f"{conventions(level)} {sentences[0]}"),
        span=_filled(sentences[1]),
        frames=FRAMES,
        test="\n".join(engine.test),
        omissions="\n".join(f"- {_plain(line)}" for line in omissions) or "Nothing.",
        **engine.files,
    )


def _filled(text: str) -> str:
    return textwrap.fill(text, 100)


def _plain(text: str) -> str:
    """Markdown that shows as this very text."""
    return re.sub(r"([\\`*_<>\[\]&#|~$])", r"\\\1", printable(text))
