"""What a figure may ask about the rest of the scene. Asking is noted, to know when to redraw."""

from collections.abc import Callable, Collection
from functools import cached_property, partial
from typing import Any, TypeVar

from carom.scene.expressions import Outcome, evaluate_all
from carom.scene.fields import Colour, Item
from carom.sim.forecast import Forecast, forecast
from carom.sim.state import State

Answer = TypeVar("Answer")

#: The colour of an object that states none. Any other kind is drawn in ink.
_USUAL: dict[str, Colour] = {
    "vector": "blue",
    "derived": "green",
    "ball": "orange",
    "paddle": "blue",
    "swarm": "sky",
    "ray": "gold",
    "zone": "green",
    "target": "blue",
    "pursuer": "orange",
    "turret": "purple",
    "ruler": "muted",
    "protractor": "purple",
}


def colour_of(item: Item) -> Colour:
    return item.colour or _USUAL.get(item.kind, "ink")


class Context:
    """One moment of a scene, as its figures see it."""

    def __init__(
        self,
        state: State,
        selection: Collection[str] = (),
        concealed: Collection[str] = (),
        arrow_seconds: float = 1.0,
        forecaster: Callable[..., Forecast] | None = None,
    ) -> None:
        self.moment = state
        self._forecaster = forecaster or partial(forecast, state)
        self.selection = selection
        self.concealed = concealed
        #: A velocity is drawn as the way covered in this time, so that fast scenes fit the view.
        self.arrow_seconds = arrow_seconds
        self.asked: list[tuple[Callable[..., Any], tuple[Any, ...], Any]] = []

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        return evaluate_all(self.moment.objects)

    def ask(self, question: Callable[..., Answer], *arguments: Any) -> Answer:
        """`question(self, *arguments)`. The figure is drawn again once the answer differs."""
        answer = question(self, *arguments)
        self.asked.append((question, arguments, answer))
        return answer

    def agrees(self, asked: list[tuple[Callable[..., Any], tuple[Any, ...], Any]]) -> bool:
        for question, arguments, before in asked:
            now = question(self, *arguments)
            if now is not before and (question is _state or now != before):
                return False
        return True

    @property
    def state(self) -> State:
        """Everything. A figure that reads it is drawn again whenever anything changes."""
        return self.ask(_state)

    def forecast(self, name: str, bounces: int, seconds: float) -> Forecast:
        self.ask(_state)
        return self._forecaster(name, bounces=bounces, seconds=seconds)

    def item(self, name: str | None) -> Item | None:
        return self.ask(_item, name)

    def outcome(self, name: str) -> Outcome:
        """The value of the derived object `name`."""
        return self.ask(_outcome, name)

    def is_selected(self, name: str) -> bool:
        return self.ask(_is_selected, name)

    def is_concealed(self, name: str) -> bool:
        """Whether a challenge hides what is computed about `name`: its value or its future."""
        return self.ask(_is_concealed, name)


def _state(context: Context) -> State:
    return context.moment


def _item(context: Context, name: str) -> Item | None:
    return context.moment.objects.get(name)


def _outcome(context: Context, name: str) -> Outcome:
    return context.outcomes[name]


def _is_selected(context: Context, name: str) -> bool:
    return name in context.selection


def _is_concealed(context: Context, name: str) -> bool:
    return name in context.concealed
