"""A derivation: its quantities, where each is in the picture, and the steps that relate them."""

from typing import NamedTuple

from msgspec import Struct

from carom.math.plane import Vec3
from carom.math.vector import Vec2
from carom.scene.expressions import Value
from carom.scene.fields import Colour

_SPARE: tuple[Colour, ...] = ("pink", "purple", "green", "sky", "gold", "red", "orange", "blue")
#: A label goes a little past the middle of its line.
MIDWAY = 0.6


class Arrow(Struct):
    tail: Vec2
    vector: Vec2
    #: How far along it the label goes.
    named_at: float = MIDWAY


class Line(Struct):
    """A length. One from a point to itself marks that point."""

    tail: Vec2
    vector: Vec2


class Turn(Struct):
    vertex: Vec2
    start: float
    sweep: float
    #: The arc's radius, in pixels.
    size: float = 44


Shape = Arrow | Line | Turn


class Term(Struct):
    """A quantity. It has one colour in its arrow, its label and every formula."""

    symbol: str
    value: Value | Vec3
    colour: Colour = "ink"
    shape: Shape | None = None
    subscript: str = ""
    #: Whether the working draws the shape. Otherwise it shows only when lit, or the scene has it.
    drawn: bool = False


class Step(Struct):
    title: str
    #: In the notation of `carom.explain.mathml`. It never holds a user's text.
    formula: str
    #: The term that each name in the formula stands for, by its place in the working.
    names: dict[str, int]


class Parabola(NamedTuple):
    """a t² + b t + c, to be plotted with its real roots and the one that was taken."""

    a: float
    b: float
    c: float
    roots: tuple[float, ...]
    taken: float | None
    colour: Colour


class Working:
    """Built afresh for each frame, from the top down."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.terms: list[Term] = []
        self.steps: list[Step] = []
        #: A sentence for each step. Unlike a step, it may change without a new layout.
        self.notes: list[str] = []
        #: Plots, by the step that they follow.
        self.plots: dict[int, Parabola] = {}
        self.names: dict[str, int] = {}

    def let(self, name: str, term: Term) -> int:
        """Add a term, which the formulas that follow call `name`."""
        index = self.names[name] = len(self.terms)
        self.terms.append(term)
        return index

    def rebind(self, **names: int) -> None:
        """Start a new set of names, leaving the earlier steps theirs."""
        self.names = names

    def step(self, title: str, formula: str = "", note: str = "") -> None:
        self.steps.append(Step(title, formula, self.names))
        self.notes.append(note)

    def plot(self, parabola: Parabola) -> None:
        self.plots[len(self.steps) - 1] = parabola

    def spare(self, wanted: Colour = "pink") -> Colour:
        """A colour that no term has yet: `wanted`, if it is free."""
        used = {term.colour for term in self.terms}
        if wanted not in used:
            return wanted
        return next((colour for colour in _SPARE if colour not in used), wanted)

    def __getitem__(self, name: str) -> Term:
        return self.terms[self.names[name]]
