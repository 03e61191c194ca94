"""The experiments as the gallery shows them: a title, a line of text and a thumbnail."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from carom import Vec2, experiments
from carom.picture.camera import Camera
from carom.picture.compose import Composer
from carom.picture.context import Context, colour_of
from carom.picture.framing import arrow_seconds, framed
from carom.picture.marks import Layer, Text
from carom.picture.pen import Pen
from carom.picture.svg import elements
from carom.play.challenges.progress import fingerprint
from carom.scene.document import Scene
from carom.scene.expressions import Radians, evaluate_all
from carom.scene.kinds.bodies import Swarm
from carom.sim.timeline import Timeline

_WIDTH, _HEIGHT = 288, 180
#: Pursuers that start together look alike until they have had this long to part.
_SECONDS_IN = 2.0
#: The most seconds of work to spend on that, since a user's scene may be of any size.
_BUDGET = 0.05
#: A swarm is sketched with this many dots, so that the gallery need not wait for NumPy.
_DOTS = 150
#: Steps that spread points evenly over a square: the inverse powers of the plastic number.
_SPREAD = Vec2(0.7548776662466927, 0.5698402909980532)


class Card(NamedTuple):
    scene: Scene
    #: Under which a challenge's progress is kept.
    key: str


@cache
def card(slug: str) -> Card:
    scene = experiments.load(slug)
    return Card(scene, fingerprint(scene) if scene.challenge else "")


def challenge_after(key: str) -> str | None:
    """The slug of the built-in challenge that follows the one with this fingerprint, if any."""
    pairs = pairwise(experiments.SECTIONS["Challenges"])
    return next((following for slug, following in pairs if card(slug).key == key), None)


def thumbnail(scene: Scene) -> str:
    """Inline SVG in the page's colours, without the grid, any text, or what a challenge hides."""
    camera = framed(scene, Camera(width=_WIDTH, height=_HEIGHT))
    swarms = [item for item in scene.objects if isinstance(item, Swarm)]
    # Without its text, a plain number would be only a stray dot.
    outcomes = evaluate_all(scene.by_name())
    numbers = {name for name, it in outcomes.items() if not isinstance(it.value, Vec2 | Radians)}
    others = tuple(
        replace(item, hidden=True) if item.name in numbers else item
        for item in scene.objects
        if not isinstance(item, Swarm)
    )
    timeline = Timeline(replace(scene, objects=others))
    if sum(item.kind == "pursuer" for item in others) > 1:
        timeline.seek(_SECONDS_IN, _BUDGET)
    concealed = scene.challenge.concealed if scene.challenge else ()
    context = Context(timeline.state(), (), concealed, arrow_seconds(others, camera))
    picture = Composer().compose(camera, context, under=[lambda pen: _sketch(swarms, pen)])
    layers = [
        Layer([mark for mark in layer.marks if not isinstance(mark, Text)])
        for layer in picture.layers
        if not layer.pinned
    ]
    drawing = elements(replace(picture, layers=layers))
    return f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" aria-hidden="true">{drawing}</svg>'


def _sketch(swarms: list[Swarm], pen: Pen) -> None:
    for swarm in swarms:
        (left, bottom), (right, top) = swarm.region
        for index in range(min(swarm.count, _DOTS)):
            x, y = (0.5 + index * step for step in _SPREAD)
            place = (left + x % 1 * (right - left), bottom + y % 1 * (top - bottom))
            pen.dot(place, colour_of(swarm), size=1.5)
