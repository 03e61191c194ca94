"""A match: at each tick, the players and the referee record input on the sandbox's timeline.

All that the match decides is recorded, and all that it knows is read back from the timeline, so it
can be paused, rewound, replayed and taken up again at any moment.
"""

from collections.abc import Sequence
from math import floor

from msgspec.structs import replace

from carom import Vec2
from carom.play.pong import referee
from carom.play.pong.court import LEFT, RIGHT, TICKS, Court
from carom.play.pong.players import Player, Pose
from carom.play.pong.record import Moment, Record
from carom.scene.kinds.bodies import Ball, Paddle
from carom.sim.inputs import Put
from carom.sim.state import Event, State
from carom.sim.timeline import Timeline

#: A pose that differs by less than this, in degrees or court heights, is rounding and not a move.
_STILL = 1e-9
#: How far back to look for the last bounce.
_RECENT = 30.0


class Match:
    def __init__(
        self, timeline: Timeline, court: Court, players: Sequence[Player], winning_score: int
    ) -> None:
        self.timeline, self.court, self.players = timeline, court, players
        self._winning_score = winning_score
        self._record = Record(timeline, court)

    @property
    def moment(self) -> Moment:
        return self._record.now()

    @property
    def winner(self) -> int | None:
        score = self.moment.score
        return next((side for side in (LEFT, RIGHT) if score[side] >= self._winning_score), None)

    def last_bounce(self, before: float) -> Event | None:
        events = self._record.since(before - _RECENT)
        return next((e for e in reversed(events) if e.kind == "bounce" and e.time < before), None)

    def play(self, until: float) -> None:
        """Play on from the present, which drops whatever was recorded after it."""
        timeline = self.timeline
        for item in (self.court.ball, *(side.paddle for side in self.court.sides)):
            # Rewinding can reach a time at which an edit had taken it away.
            if item.name not in timeline.state().objects:
                timeline.record(Put(time=timeline.time, item=item))
        if timeline.inputs and timeline.inputs[-1].time > timeline.time:
            # Only recording drops later input, and it may be a while before anybody moves.
            ball = timeline.state().objects[self.court.ball.name]
            timeline.record(Put(time=timeline.time, item=ball))
        tick = floor(timeline.time * TICKS)
        while tick / TICKS <= timeline.time:
            tick += 1
        while tick / TICKS <= until:
            timeline.seek(tick / TICKS)
            if self.winner is not None:
                return
            state, moment = timeline.state(), self.moment
            self._referee(state, moment, self._record.since((tick - 1) / TICKS))
            for side in (LEFT, RIGHT):
                self._move(side, state, moment)
            tick += 1
        timeline.seek(until)

    def _move(self, index: int, state: State, moment: Moment) -> None:
        side = self.court.sides[index]
        paddle = state.objects[side.paddle.name]
        assert isinstance(paddle, Paddle)
        pose = Pose(paddle.position.y, paddle.angle_deg - side.paddle.angle_deg)
        y, tilt = self.players[index].move(pose, state, moment)
        y = min(max(y, side.lowest), side.highest)
        if abs(y - pose.y) > _STILL * self.court.height or abs(tilt - pose.tilt_deg) > _STILL:
            posed = replace(
                side.paddle,
                position=Vec2(side.paddle.position.x, y),
                angle_deg=side.paddle.angle_deg + tilt,
            )
            self.timeline.record(Put(time=state.time, item=posed, over=1 / TICKS))

    def _referee(self, state: State, moment: Moment, events: list[Event]) -> None:
        court, time = self.court, state.time
        ball = state.objects[court.ball.name]
        assert isinstance(ball, Ball)
        just_now = moment.event in events
        # The loser of a point is served the next.
        towards = -1 if moment.side == RIGHT else 1
        spot, waited = court.ball.position, time - moment.time
        limit = referee.patience(court)
        stalled = waited // limit > (waited - 1 / TICKS) // limit >= 0
        position, velocity = ball.position, ball.velocity
        if moment.is_goal and just_now:
            position, velocity = spot, Vec2(0.0, 0.0)
        elif position == spot and not velocity.length:
            if waited >= referee.SERVE_PAUSE:
                velocity = referee.serve(court, towards, time)
        elif stalled or ball.name in state.crushed or not court.holds(position):
            position, velocity = spot, referee.serve(court, towards, time)
        else:
            velocity = referee.paced(court, velocity, moment, just_now)
        if velocity is not ball.velocity:
            placed = replace(ball, position=position, velocity=velocity)
            self.timeline.record(Put(time=time, item=placed))
