"""Lengths and angles of what stands in the scene: vectors, rulers, walls, protractors."""

from carom.explain.operations import operation_steps
from carom.explain.working import Arrow, Line, Term, Turn, Working
from carom.math.vector import ZERO, Vec2
from carom.scene.expressions import Radians
from carom.scene.fields import Colour


def vector_working(
    title: str, symbol: str, tail: Vec2, vector: Vec2, colour: Colour, scale: float = 1.0
) -> Working:
    """The scene draws the vector `scale` times its length."""
    working = Working(title)
    working.let("a", Term(symbol, vector, colour, Arrow(tail, vector * scale)))
    working.step("Components: across, then up", r"$a = \col{$a.x}{$a.y} = #a")
    _polar_steps(working, tail, vector, scale)
    return working


def segment_working(title: str, start: Vec2, end: Vec2, colour: Colour, *, wall: bool) -> Working:
    working, run = Working(title), end - start
    working.let("A", Term("A", start, "ink", Line(start, ZERO), drawn=True))
    working.let("B", Term("B", end, "ink", Line(end, ZERO), drawn=True))
    index = working.let("a", Term("d", run, colour, Arrow(start, run)))
    working.step("From one end to the other", "$a = $B − $A; = #B − #A = #a")
    _polar_steps(working, start, run)
    if wall and run != ZERO:
        normal = run.normalized().perpendicular()
        arrow = Arrow(start + run / 2, normal * run.length / 8)
        working.rebind(a=index)
        working.let("n", Term("n", normal, working.spare(), arrow, drawn=True))
        formula = r"$n = \frac{1}{|$a|} \col{−$a.y}{$a.x} = #n"
        working.step("The normal: a quarter turn, and length 1", formula, "Either sign will do.")
    return working


def angle_working(title: str, vertex: Vec2, start: Vec2, end: Vec2, colour: Colour) -> Working:
    working, first, second = Working(title), start - vertex, end - vertex
    if ZERO in (first, second):
        working.step("There is no angle", note="An arm of no length has no direction.")
        return working
    angle = Radians(first.angle_to(second))
    working.let("r", Term("θ", angle, colour, Turn(vertex, first.heading, angle)))
    working.let("a", Term("a", first, working.spare("blue"), Arrow(vertex, first), drawn=True))
    working.let("b", Term("b", second, working.spare("orange"), Arrow(vertex, second), drawn=True))
    working.step("The two arms, from the vertex", "$a = #a, $b = #b")
    operation_steps(working, "angle", vertex)
    return working


def _polar_steps(working: Working, tail: Vec2, vector: Vec2, scale: float = 1.0) -> None:
    index, colour = working.names["a"], working["a"].colour
    working.rebind(a=index)
    working.let("r", Term("ℓ", vector.length, colour, Line(tail, vector * scale)))
    operation_steps(working, "length", tail)
    if vector == ZERO:
        working.step("There is no heading", note="The zero vector has no direction.")
        return
    heading = Radians(vector.heading)
    working.rebind(a=index)
    working.let(
        "r", Term("θ", heading, working.spare("purple"), Turn(tail, 0, heading, 32), drawn=True)
    )
    operation_steps(working, "heading", tail)
