"""Pong's scoreboard, buttons and settings."""

from typing import Any, get_args

from msgspec.structs import replace

from carom import Vec2
from carom.editor.gestures import Pointer
from carom.editor.shortcuts import Key
from carom.picture.context import colour_of
from carom.picture.pen import Pen
from carom.play.pong.court import CourtError
from carom.play.pong.session import Session
from carom.scene.game import Difficulty
from carom.web.dom import Slot, choices, escape, icon
from carom.web.tool import Tool

#: The ball's arrow shows this many seconds of its flight; a longer one would cross the court.
_ARROW_SECONDS = 0.15
#: A rally is worth counting aloud from this many strokes.
_LONG_RALLY = 4
_LENGTHS = (3, 5, 7, 11, 21)

_HELP = """
<table><thead><tr><td></td><th>Slide</th><th>Tilt</th></tr></thead><tbody>
<tr><th>Left</th><td><kbd>W</kbd> <kbd>S</kbd></td><td><kbd>A</kbd> <kbd>D</kbd></td></tr>
<tr><th>Right, or alone</th>
<td><kbd>↑</kbd> <kbd>↓</kbd></td><td><kbd>←</kbd> <kbd>→</kbd></td></tr>
<tr><th>Mouse or finger</th><td>up and down</td><td>drag sideways</td></tr>
</tbody></table>
<label class="tick"><input type="checkbox" data-action="forecast">
Show the computer's forecast</label>
"""


class Pong(Tool):
    title = "Pong"
    place = "scene"

    async def open(self) -> None:
        self._session: Session | None = None
        self._problem = ""
        self._playing = self._forecast = False
        self._score = (0, 0)
        self.panel.html(f'<p class="score"></p>{_HELP}')
        self._reading = self.panel.find(".score")

    def close(self) -> None:
        self.sandbox.playback.driver = self.sandbox.allowed = None

    def refresh(self) -> None:
        sandbox, playback = self.sandbox, self.sandbox.playback
        if self._session and self._session.wants_rematch:
            sandbox.reset()
            playback.playing = True
        session = self._current()
        if playback.playing != self._playing:
            self._playing = playback.playing
            if playback.playing:
                sandbox.select([])
                self.app.stage.element.focus()
            elif session:
                session.controls.release()
        # In play, the pointer belongs to the paddles, and handles would only be in the way.
        sandbox.allowed = {} if session and playback.playing else None
        sandbox.arrow_seconds = _ARROW_SECONDS
        if session is None:
            self.bar.html(f'<p class="problem">{escape(self._problem)}</p>')
            return
        score = session.match.moment.score
        names = self._names(session)
        reading = f"{names[0]} {score[0]}, {names[1]} {score[1]}"
        self._reading.text(reading)
        if session.match.winner is not None or (playback.playing and score != self._score):
            self.app.announce(f"{self._result(session)} {reading}")
        self._score = score
        self.bar.html(self._buttons(session))

    def _current(self) -> Session | None:
        sandbox = self.sandbox
        if not (self._session and self._session.current):
            self._session = sandbox.playback.driver = None
            try:
                self._session = Session(sandbox)
            except CourtError as error:
                self._problem = str(error)
        return self._session

    def _names(self, session: Session) -> list[str]:
        if session.computer:
            return ["You", "Computer"]
        return [side.paddle.name.capitalize() for side in session.match.court.sides]

    def _result(self, session: Session) -> str:
        if (winner := session.match.winner) is None:
            return ""
        name = self._names(session)[winner]
        return "You win!" if name == "You" else f"{name} wins."

    def _buttons(self, session: Session) -> str:
        game, playing = session.game, self.sandbox.playback.playing
        take_over = _button("take-over", icon("gamepad-2"), "Play on from here")
        if playing:
            return f"<b>Replay</b>{take_over}" * session.replaying
        if self.sandbox.playback.furthest == 0:
            levels = {level: level.capitalize() for level in get_args(Difficulty)}
            lengths = {n: f"First to {n}" for n in sorted({*_LENGTHS, game.winning_score})}
            return (
                _button("play", icon("play"), "Serve", primary=True)
                + _choice("players", "Players", {1: "One player", 2: "Two players"}, game.players)
                + _choice("difficulty", "Difficulty", levels, game.difficulty) * (game.players == 1)
                + _choice("winning_score", "Winning score", lengths, game.winning_score)
            )
        inspect = _button(
            "inspect", icon("sigma"), "Bounce before" if self.sandbox.event else "Last bounce"
        )
        setup = _button("reset", icon("rotate-ccw"), "New match")
        if session.match.winner is not None:
            again = _button("play", icon("play"), "Play again", primary=True)
            return f"<b>{escape(self._result(session))}</b>{again}{inspect}{setup}"
        if session.replaying:
            return _button("resume", icon("play"), "Resume", primary=True) + inspect + take_over
        return _button("play", icon("play"), "Resume", primary=True) + inspect + setup

    async def on_resume(self, _: Any) -> None:
        """Back to where the match was paused, and on from there."""
        playback = self.sandbox.playback
        playback.seek(playback.furthest)
        await self.app.arrival()
        self.sandbox.event = None
        session = self._current()
        playback.playing = session is not None and session.match.winner is None

    def on_take_over(self, _: Any) -> None:
        if session := self._current():
            session.take_over()
            self.sandbox.playback.playing, self.sandbox.event = True, None
            self.app.stage.element.focus()

    def on_inspect(self, _: Any) -> None:
        if (session := self._current()) and session.inspect():
            self.app.show_sheet("side")
            self.app.draw()
            Slot("working").element.scrollIntoView()
        else:
            self.app.notify("The ball has not bounced before this.")

    def on_setting(self, choice: Any) -> None:
        value = int(choice.value) if choice.value.isdigit() else choice.value
        if session := self._current():
            game = replace(session.game, **{choice.name: value})
            self.sandbox.commit(replace(self.sandbox.scene, game=game))

    def on_forecast(self, tick: Any) -> None:
        self._forecast = bool(tick.checked)

    def key(self, key: Key) -> bool:
        session = self._current()
        return bool(session and self.sandbox.playback.playing and session.controls.key(key))

    def pointer(self, pointer: Pointer) -> bool:
        session = self._current()
        if session is None or not self.sandbox.playback.playing or self.app.editor.pressed:
            return False
        session.controls.pointer(pointer, self.sandbox.camera)
        return True

    def blur(self) -> None:
        self.sandbox.playback.playing = False

    def draw_under(self, pen: Pen) -> None:
        if (session := self._session) is None:
            return
        court, moment = session.match.court, session.match.moment
        middle, height = (court.low.x + court.high.x) / 2, court.height
        pen.line((middle, court.low.y), (middle, court.high.y), "muted", width=2, dash=8)
        size = min(max(height * pen.scale / 7, 20), 120)
        for side, points in zip(court.sides, moment.score, strict=True):
            place = Vec2(middle - side.forward * height / 6, court.high.y - height / 8)
            pen.text(place, str(points), colour_of(side.paddle), size=size, bold=True)
        if moment.rally >= _LONG_RALLY:
            place = Vec2(middle, court.low.y + height / 16)
            pen.text(place, f"rally of {moment.rally}", "muted", shift=(-48, 0))
        if moment.is_goal and moment.event and moment.side is not None:
            colour = colour_of(court.sides[moment.side].paddle)
            if not any(getattr(self.sandbox.state.objects.get(court.ball.name), "velocity", ())):
                pen.circle(moment.event.position, 3 * court.ball.radius, colour, fill=0.3, width=2)
        if self._forecast and session.computer and not session.replaying:
            colour = colour_of(court.sides[1].paddle)
            pen.polyline(session.computer.plan.path, colour, dash=5, opacity=0.7)


def _button(action: str, face: str, label: str, *, primary: bool = False) -> str:
    return f'<button data-action="{action}"{" class=primary" * primary}>{face}{label}</button>'


def _choice(field: str, label: str, options: dict[Any, str], chosen: object) -> str:
    listed = choices(options, chosen)
    return f'<select data-action="setting" name="{field}" aria-label="{label}">{listed}</select>'


TOOL = Pong
