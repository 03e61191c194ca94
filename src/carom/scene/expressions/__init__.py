"""Expressions over the objects of a scene, such as `a + 2b` or `bounce(ball.velocity, n)`."""

from carom.scene.expressions.evaluation import evaluate, evaluate_all
from carom.scene.expressions.numbers import parse_number
from carom.scene.expressions.rewriting import inline, rename, without
from carom.scene.expressions.syntax import references, spell
from carom.scene.expressions.trace import Outcome, Trace
from carom.scene.expressions.values import Mistake, Radians, Value

__all__ = [
    "Mistake",
    "Outcome",
    "Radians",
    "Trace",
    "Value",
    "evaluate",
    "evaluate_all",
    "inline",
    "parse_number",
    "references",
    "rename",
    "spell",
    "without",
]
