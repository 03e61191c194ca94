"""Which classic mistake, if any, gives a wrong prediction."""

from collections.abc import Iterator, Mapping

from carom import Vec2
from carom.math.mistakes import MISTAKES, Mistake
from carom.scene.expressions import Value, evaluate, spell
from carom.scene.fields import Item

#: Slips of pencil and paper, which the library's list of mistaken code does not hold.
_BY_HAND: dict[str, Mistake] = {
    "-": Mistake(
        "Subtraction the wrong way round",
        "The arrow from one point to another is the end minus the start.",
        (lambda a, b: b - a,),
    ),
    "project": Mistake(
        "Projected onto the wrong vector",
        "A projection lies along the vector that it is projected onto.",
        (lambda vector, onto: onto.project(vector),),
    ),
    "cross": Mistake(
        "Cross product the wrong way round",
        "a × b is positive when b lies to the left of a; b × a has the other sign.",
        (lambda a, b: b.cross(a),),
    ),
    "angle": Mistake(
        "Turn measured the wrong way round",
        "Counter-clockwise is positive, going from the first vector to the second.",
        (lambda a, b: b.angle_to(a),),
    ),
}


def mistaken_answers(name: str, objects: Mapping[str, Item]) -> Iterator[tuple[Mistake, Value]]:
    """What the object `name` would come to with each classic mistake made in working it out."""
    listed = [
        (operation.removesuffix("_to"), mistake)
        for operation, mistakes in MISTAKES.items()
        for mistake in mistakes
    ]
    for operation, mistake in (*listed, *_BY_HAND.items()):
        for formula in mistake.formulas:
            value: Value | None = None
            if operation != "dot":
                value = evaluate(spell(name), objects, functions={operation: formula}).value
            elif operands := _dotted(name, objects):
                value = formula(*operands)
            if value is not None:
                yield mistake, value


def _dotted(name: str, objects: Mapping[str, Item]) -> list[Vec2]:
    """The operands, if `name` is a dot product.

    A mistaken one is a vector, which no larger expression could go on with.
    """
    trace = evaluate(getattr(objects[name], "expression", ""), objects).trace
    operands = trace.operands if trace and trace.operation == "dot" else ()
    return [operand.value for operand in operands if isinstance(operand.value, Vec2)]
