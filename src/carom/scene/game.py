"""The rules of a scene that is played as Pong."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from carom.scene.cast import Cast
from carom.scene.fields import Reference

Difficulty = Literal["easy", "normal", "hard"]


class Game(Cast, frozen=True, kw_only=True):
    """A ball that enters one side's goal scores for the other.

    The ball is served from where it stands, at its speed. A paddle slides up and down as far as
    its side's goal extends. With one player, the computer plays on the right.
    """

    parts: ClassVar = {
        "ball": ("ball",),
        "left_paddle": ("paddle",),
        "right_paddle": ("paddle",),
        "left_goal": ("zone",),
        "right_goal": ("zone",),
    }

    ball: Reference
    left_paddle: Reference
    right_paddle: Reference
    left_goal: Reference
    right_goal: Reference
    winning_score: Annotated[int, Meta(ge=1, le=99)] = 7
    players: Literal[1, 2] = 1
    difficulty: Difficulty = "normal"
