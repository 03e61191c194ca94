"""The court that a scene's game describes, measured once."""

from typing import NamedTuple

from carom import Vec2
from carom.scene.document import Scene
from carom.scene.game import Game
from carom.scene.kinds.bodies import Ball, Paddle
from carom.scene.kinds.geometry import Zone
from carom.scene.places import bounds

LEFT, RIGHT = 0, 1
#: Pong's rules, and its players' decisions, run on this clock and not on the display's.
TICKS = 60
#: How far a paddle tilts either way from its angle in the scene.
MOST_TILT_DEG = 30.0


class CourtError(ValueError):
    """Why a scene cannot be played, in words for whoever edited it."""


class Side(NamedTuple):
    #: As it stands in the scene.
    paddle: Paddle
    goal: str
    #: The sign of x towards the opponent.
    forward: int
    #: The range of the paddle's pivot.
    lowest: float
    highest: float


class Court(NamedTuple):
    game: Game
    #: As it stands in the scene, about to be served.
    ball: Ball
    sides: tuple[Side, Side]
    #: The corners of a box round both goals.
    low: Vec2
    high: Vec2

    @property
    def height(self) -> float:
        return self.high.y - self.low.y

    def holds(self, point: Vec2) -> bool:
        return self.low.x <= point.x <= self.high.x and self.low.y <= point.y <= self.high.y


def court_of(scene: Scene) -> Court:
    """Raises `CourtError`."""
    game, objects = scene.game, scene.by_name()
    if game is None:
        raise CourtError("This scene has no game.")
    cast = {part: objects.get(getattr(game, part)) for part in game.parts}
    match tuple(cast.values()):
        case Ball() as ball, Paddle() as left, Paddle() as right, Zone() as west, Zone() as east:
            if not ball.velocity.x:
                raise CourtError(
                    f"To be served, {ball.name} needs a velocity to the left or right."
                )
            if left.position.x >= right.position.x:
                raise CourtError(f"{left.name} must stand to the left of {right.name}.")
            sides = _side(left, west, 1), _side(right, east, -1)
            return Court(game, ball, sides, *bounds([*west.region, *east.region, ball.position]))
    lost = next(part for part, item in cast.items() if item is None).replace("_", " ")
    raise CourtError(f"The game has lost its {lost}. Undo brings it back.")


def _side(paddle: Paddle, goal: Zone, forward: int) -> Side:
    low, high = bounds(goal.region)
    reach = min(paddle.length + paddle.thickness, high.y - low.y) / 2
    return Side(paddle, goal.name, forward, low.y + reach, high.y - reach)
