"""Who moves a paddle: a person, with keys or a pointer, or the computer."""

from itertools import pairwise
from math import degrees, inf, radians
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from carom import Limits, Mover, Vec2, arrive, steer
from carom.play.pong.court import MOST_TILT_DEG, TICKS, Court
from carom.play.pong.record import Moment
from carom.play.pong.referee import patience, scatter
from carom.scene.game import Difficulty
from carom.scene.kinds.bodies import Ball, Paddle
from carom.sim.forecast import forecast
from carom.sim.state import State

_TURN_RATE = radians(300)
#: In court heights a second. A pointer may be quicker, since the hand has already got there.
_KEY_SPEED, _POINTER_SPEED = 1.15, 3.5
_MOST_BANKS = 12


class Pose(NamedTuple):
    y: float
    #: Counter-clockwise from the paddle's angle in the scene.
    tilt_deg: float


class Player(Protocol):
    def move(self, pose: Pose, state: State, moment: Moment) -> Pose:
        """The pose to reach one tick from now."""


def _turned(tilt_deg: float, wanted_deg: float) -> float:
    wanted_deg = min(max(wanted_deg, -MOST_TILT_DEG), MOST_TILT_DEG)
    still = Mover(Vec2(0.0, 0.0), radians(tilt_deg), 0.0)
    turned = steer(still, radians(wanted_deg), 0.0, Limits(0.0, _TURN_RATE, inf), 1 / TICKS)
    return wanted_deg if turned.heading == radians(wanted_deg) else degrees(turned.heading)


class Person:
    """The page sets what is being pressed or pointed at."""

    def __init__(self, court: Court) -> None:
        self._height = court.height
        #: From -1 to 1: down to up, and clockwise to counter-clockwise.
        self.slide = self.tilt = 0.0
        #: Where a pointer wants the paddle.
        self.y: float | None = None

    def move(self, pose: Pose, state: State, moment: Moment) -> Pose:
        y = pose.y + self.slide * _KEY_SPEED * self._height / TICKS
        if self.y is not None:
            step = _POINTER_SPEED * self._height / TICKS
            y = Vec2(0.0, pose.y).move_towards((0.0, self.y), step).y
        return Pose(y, _turned(pose.tilt_deg, self.tilt * MOST_TILT_DEG))


class Skill(NamedTuple):
    #: Seconds from the opponent's stroke to its first move.
    reaction: float
    #: In court heights a second.
    speed: float
    #: Its worst misjudgement of a straight serve, in half paddles. Pace and slope add to it.
    error: float
    #: From 0, a flat paddle, to 1, a return aimed at the corner far from the opponent.
    cunning: float


SKILLS: dict[Difficulty, Skill] = {
    "easy": Skill(reaction=0.45, speed=0.5, error=1.15, cunning=0.0),
    "normal": Skill(reaction=0.25, speed=0.75, error=0.8, cunning=0.5),
    "hard": Skill(reaction=0.12, speed=1.1, error=0.58, cunning=1.0),
}
#: Seconds from rest to its top speed.
_RUN_UP = 0.15


class Plan(NamedTuple):
    #: The ball's predicted path, as far as the paddle.
    path: tuple[Vec2, ...]
    pose: Pose


class Computer:
    """Forecasts the ball with the engine, and gets there with the library's `arrive`."""

    def __init__(self, court: Court, side: int, skill: Skill) -> None:
        self._court, self._index, self._skill = court, side, skill
        self._side = court.sides[side]
        speed = skill.speed * court.height
        self._limits = Limits(speed, inf, speed / _RUN_UP)
        self._mover = Mover(Vec2(0.0, 0.0), 0.0, 0.0)
        self._planned_for: tuple[Moment, Vec2] | None = None
        self.plan = self._waiting()

    def move(self, pose: Pose, state: State, moment: Moment) -> Pose:
        ball = state.objects[self._court.ball.name]
        assert isinstance(ball, Ball)
        if ball.velocity.x * self._side.forward >= 0:
            self.plan, self._planned_for = self._waiting(), None
        elif state.time >= moment.time + self._skill.reaction:
            sighting = moment, ball.velocity
            if sighting != self._planned_for:
                self.plan, self._planned_for = self._return(ball, state, moment), sighting
        mover = Mover(Vec2(0.0, pose.y), self._mover.heading, self._mover.speed)
        wanted = min(max(self.plan.pose.y, self._side.lowest), self._side.highest)
        self._mover = arrive(mover, Vec2(0.0, wanted), self._limits, 1 / TICKS)
        return Pose(self._mover.position.y, _turned(pose.tilt_deg, self.plan.pose.tilt_deg))

    def _waiting(self) -> Plan:
        return Plan((), Pose((self._side.lowest + self._side.highest) / 2, 0.0))

    def _return(self, ball: Ball, state: State, moment: Moment) -> Plan:
        court, paddle, skill = self._court, self._side.paddle, self._skill
        others = {name: item for name, item in state.objects.items() if name != paddle.name}
        future = replace(state, objects=others)
        points = forecast(future, ball.name, bounces=_MOST_BANKS, seconds=patience(court)).points
        face = paddle.position.x + self._side.forward * (paddle.thickness / 2 + ball.radius)
        for banks, (start, end) in enumerate(pairwise(points)):
            if start.x != end.x and 0 <= (part := (face - start.x) / (end.x - start.x)) <= 1:
                meeting = start.lerp(end, part)
                pace = ball.velocity.length / court.ball.velocity.length
                # Fast and steep balls are harder to read.
                steepness = abs(ball.velocity.normalized().y)
                doubt = skill.error * pace * (1 + steepness) * paddle.length / 2
                y = meeting.y + doubt * scatter(moment.time)
                tilt = skill.cunning * self._aim(meeting, end - start, state)
                return Plan((*points[: banks + 1], meeting), Pose(y, tilt))
        return self.plan

    def _aim(self, meeting: Vec2, incoming: Vec2, state: State) -> float:
        """The tilt that sends the ball to the corner far from the opponent."""
        side = self._court.sides[1 - self._index]
        opponent = state.objects[side.paddle.name]
        assert isinstance(opponent, Paddle)
        middle = (side.lowest + side.highest) / 2
        far = side.lowest if opponent.position.y > middle else side.highest
        outgoing = (Vec2(opponent.position.x, far) - meeting).normalized_or_zero()
        # A bounce changes the velocity along the normal only.
        normal = outgoing - incoming.normalized()
        return degrees(Vec2(self._side.forward, 0.0).angle_to(normal)) if normal.length else 0.0
