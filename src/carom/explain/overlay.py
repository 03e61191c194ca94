"""The working's own arrows on the canvas, and which term the pointer is on."""

from functools import lru_cache
from math import hypot, inf, tau

from carom.explain.mathml import shortened
from carom.explain.working import MIDWAY, Arrow, Shape, Term, Turn, Working
from carom.math.contact import distance_to_segment
from carom.math.vector import Vec2
from carom.picture.constructions import turn
from carom.picture.figures.derived import is_drawable
from carom.picture.pen import Pen

_LOWERED = str.maketrans("0123456789aehklmnopstx", "₀₁₂₃₄₅₆₇₈₉ₐₑₕₖₗₘₙₒₚₛₜₓ")
_HALO = 13


def draw(working: Working, pen: Pen, lit: int | None) -> None:
    for index, term in enumerate(working.terms):
        shape = term.shape
        if shape and (term.drawn or index == lit) and _is_in_reach(shape):
            if index == lit:
                _halo(pen, shape, term)
            _shape(pen, shape, term)


def term_at(working: Working, point: Vec2, pixel: float, slack: float) -> int | None:
    """The term whose shape is within `slack` pixels of a point. One that shows comes first."""
    best, least = None, inf
    for index, term in enumerate(working.terms):
        if term.shape and (gap := _gap(term.shape, point, pixel) / pixel) <= slack:
            # Where an arrow and its own length coincide, the arrow is what the pointer is on.
            gap += 0 if term.drawn or isinstance(term.shape, Arrow) else 1
            if gap < least:
                best, least = index, gap
    return best


def _is_in_reach(shape: Shape) -> bool:
    parts = shape.vertex if isinstance(shape, Turn) else (*shape.tail, *shape.vector)
    return is_drawable(hypot(*parts))


def _gap(shape: Shape, point: Vec2, pixel: float) -> float:
    if isinstance(shape, Turn):
        offset = point - shape.vertex
        swept = (offset.heading_or(0) - shape.start) * (1 if shape.sweep > 0 else -1) % tau
        return abs(offset.length - shape.size * pixel) if swept <= abs(shape.sweep) else inf
    return distance_to_segment(*(point - shape.tail), *shape.vector)


def _halo(pen: Pen, shape: Shape, term: Term) -> None:
    if isinstance(shape, Turn):
        radius = pen.pixels(shape.size)
        pen.arc(
            shape.vertex, radius, shape.start, shape.sweep, term.colour, width=_HALO, opacity=0.3
        )
    elif shape.vector.length < pen.pixels(1):
        pen.dot(shape.tail, term.colour, size=_HALO, opacity=0.3)
    else:
        pen.line(shape.tail, shape.tail + shape.vector, term.colour, width=_HALO, opacity=0.3)


def _shape(pen: Pen, shape: Shape, term: Term) -> None:
    if isinstance(shape, Turn):
        away = turn(pen, shape.vertex, shape.start, shape.sweep, term.colour, shape.size)
        beside = shape.vertex + away
    else:
        tip = shape.tail + shape.vector
        if isinstance(shape, Arrow):
            pen.arrow(shape.tail, tip, term.colour, width=2)
        elif tip == shape.tail:
            pen.dot(tip, term.colour, size=3)
        else:
            pen.line(shape.tail, tip, term.colour, width=1.5, dash=4)
        along = shape.named_at if isinstance(shape, Arrow) else MIDWAY
        beside, away = shape.tail + shape.vector * along, shape.vector.perpendicular()
    pen.label(beside, _name(term.symbol, term.subscript), term.colour, away=away, gap=5, bold=True)


@lru_cache(maxsize=64)
def _name(symbol: str, subscript: str) -> str:
    lowered = subscript.translate(_LOWERED)
    if any(map(str.isascii, lowered)):
        lowered = f" {shortened(subscript)}"
    return shortened(symbol) + lowered
