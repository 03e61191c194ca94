"""Pong in the sandbox: while the sandbox plays, so does the match."""

from math import inf, nextafter

from carom.editor.sandbox import Sandbox
from carom.play.pong.controls import Controls
from carom.play.pong.court import RIGHT, court_of
from carom.play.pong.match import Match
from carom.play.pong.players import SKILLS, Computer, Player


class Session:
    """For one version of the scene, on one timeline. Raises `CourtError` if it is unplayable."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox, self._scene = sandbox, sandbox.scene
        court = court_of(sandbox.scene)
        self.game = game = court.game
        self.controls = Controls(court, game.players)
        players: list[Player] = [*self.controls.people]
        self.computer = None
        if game.players == 1:
            self.computer = Computer(court, RIGHT, SKILLS[game.difficulty])
            players.append(self.computer)
        self.match = Match(sandbox.timeline, court, players, game.winning_score)
        sandbox.playback.driver = self._drive

    @property
    def current(self) -> bool:
        return self._sandbox.scene is self._scene and self._sandbox.timeline is self.match.timeline

    @property
    def replaying(self) -> bool:
        """Whether the present lies before the point that the match has reached."""
        return self.match.timeline.time < self._sandbox.playback.furthest

    @property
    def wants_rematch(self) -> bool:
        """Play stops at the winning goal, so playing after it means that Play was pressed again."""
        return self.current and self._sandbox.playback.playing and self.match.winner is not None

    def take_over(self) -> None:
        """Play on from the present, in place of what happened after it."""
        self._sandbox.playback.furthest = self.match.timeline.time

    def inspect(self) -> bool:
        """Pause on the last bounce, or on the one before that on show. False if there is none."""
        sandbox, time = self._sandbox, self.match.timeline.time
        bounce = self.match.last_bounce(time if sandbox.event else nextafter(time, inf))
        if bounce:
            sandbox.playback.seek(bounce.time)
            sandbox.select([])
            sandbox.event = bounce
        return bounce is not None

    def _drive(self, wanted: float) -> None:
        playback, timeline = self._sandbox.playback, self.match.timeline
        if not self.current or self.match.winner is not None:
            return
        if self.replaying:
            timeline.seek(min(wanted, playback.furthest))
        else:
            self.match.play(wanted)
        if self.match.winner is not None:
            playback.playing = False
