"""The rules of a scene that is played as a game."""

from carom.scene.fields import Record


class Game(Record, frozen=True, kw_only=True):
    winning_score: int = 7
