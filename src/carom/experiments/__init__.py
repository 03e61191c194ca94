"""The built-in experiments: the scene files beside this one, in the order of the gallery."""

import os

from carom.scene.codec import SceneError, decode
from carom.scene.document import Scene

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


def _path(slug: str) -> str:
    # Not pathlib or importlib.resources: the first screen would wait for their import.
    return os.path.join(os.path.dirname(__file__), f"{slug}.carom.json")  # noqa: PTH118, PTH120


def slugs() -> list[str]:
    """The short names of the experiments."""
    listed = (slug for section in SECTIONS.values() for slug in section)
    return [slug for slug in listed if os.path.exists(_path(slug))]  # noqa: PTH110


def load(slug: str) -> Scene:
    """The experiment with this short name."""
    if slug not in slugs():
        raise SceneError(f'There is no experiment called "{slug[:80]}".')
    with open(_path(slug), "rb") as file:  # noqa: PTH123
        return decode(file.read())
