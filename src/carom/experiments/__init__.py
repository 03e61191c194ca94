"""The built-in experiments: the scene files beside this one, in the order of the gallery."""

import os

from carom.scene.codec import SceneError, decode
from carom.scene.document import Scene

#: What a first visit opens.
FIRST = "vectors"

SECTIONS: dict[str, tuple[str, ...]] = {
    "Vectors": ("vectors", "length", "headings", "dot", "cross", "planes"),
    "Bounces": ("reflection", "paddle", "spinning-paddles", "particles"),
    "Pursuit": ("steering", "arriving", "intercept", "race", "turret"),
    "What goes wrong": ("mistakes", "tunnelling", "missile"),
    "Play": ("pong",),
    # From easy to hard.
    "Challenges": (
        "challenge-sum",
        "challenge-offset",
        "challenge-bank",
        "challenge-dot",
        "challenge-square",
        "challenge-shadow",
        "challenge-mirrors",
        "challenge-turn",
        "challenge-bounce",
        "challenge-lead",
        "challenge-swing",
        "challenge-orbit",
        "challenge-cushions",
        "challenge-flipper",
    ),
}


def slugs() -> list[str]:
    """The short names of the experiments."""
    return [slug for section in SECTIONS.values() for slug in section]


def load(slug: str) -> Scene:
    """The experiment with this short name."""
    if slug not in slugs():
        raise SceneError(f'There is no experiment called "{slug[:80]}".')
    # Not pathlib or importlib.resources: the first screen would wait for their import.
    path = os.path.join(os.path.dirname(__file__), f"{slug}.carom.json")  # noqa: PTH118, PTH120
    with open(path, "rb") as file:  # noqa: PTH123
        return decode(file.read())
