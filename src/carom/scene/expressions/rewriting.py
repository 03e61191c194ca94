"""Changes the text of an expression when an object that it reads is renamed or deleted."""

import math
from collections.abc import Mapping

from carom import Vec2
from carom.scene.expressions.evaluation import evaluate_all
from carom.scene.expressions.syntax import Token, references, spell, tokens
from carom.scene.expressions.trace import Outcome, Scope
from carom.scene.expressions.values import FUNCTIONS, Radians, Value
from carom.scene.fields import LONGEST_EXPRESSION, Item
from carom.scene.kinds.geometry import Derived


def rename(expression: str, old: str, new: str) -> str:
    """The expression with one object's name changed, and the rest as it was typed.

    >>> rename("a + 2a.unit", "a", "my arrow")
    '"my arrow" + 2"my arrow".unit'
    """
    for token in reversed(tokens(expression)):
        if token[:2] == ("object", old):
            called = new in FUNCTIONS and expression[token.end :].lstrip().startswith("(")
            text = f'"{new}"' if called else spell(new)
            expression = _splice(expression, token.start, token.end, text)
    return expression


def inline(
    expression: str,
    name: str,
    objects: Mapping[str, Item],
    outcomes: Mapping[str, Outcome] | None = None,
) -> str:
    """The expression with present values in place of an object that is about to be deleted.

    A mention that has no value now is left as it is. To inline into many expressions, pass
    `evaluate_all(objects)` as `outcomes`, or each call will look over the whole scene.
    """
    found = tokens(expression)
    mentions = [index for index, token in enumerate(found) if token[:2] == ("object", name)]
    if not mentions:
        return expression
    if outcomes is None:
        outcomes = evaluate_all(objects) if isinstance(objects.get(name), Derived) else {}
    scope = Scope(objects, outcomes)
    for index in reversed(mentions):
        start, end = found[index].start, _end_of_mention(found, index)
        value = scope.outcome(expression[start:end]).value
        if value is not None:
            # After a name, a bracket could turn that name into a call.
            product = index and found[index - 1].kind in ("object", "member")
            expression = _splice(expression, start, end, ("*" if product else "") + _literal(value))
    return expression


def without(
    expression: str, gone: set[str], objects: Mapping[str, Item], outcomes: Mapping[str, Outcome]
) -> str:
    """The expression with each of the `gone` objects inlined.

    If that would break it, as by making it too long, it becomes its own present value.
    """
    inlined = expression
    for name in sorted(references(expression) & gone):
        if len(inlined) <= LONGEST_EXPRESSION:
            inlined = inline(inlined, name, objects, outcomes)
    scope = Scope(objects, outcomes)
    if inlined == expression or scope.outcome(inlined).value is not None:
        return inlined
    if (value := scope.outcome(expression).value) is not None:
        return _literal(value)
    return inlined if len(inlined) <= LONGEST_EXPRESSION else expression


def _end_of_mention(found: tuple[Token, ...], index: int) -> int:
    """Where `ball` or `ball.velocity` ends. In `a.dot(b)`, the mention is `a` alone."""
    _, member, bracket = (*found[index + 1 : index + 4], None, None, None)[:3]
    if member is None or member.kind != "member":
        return found[index].end
    called = bracket is not None and bracket[:3] == ("sign", "(", member.end)
    return found[index].end if called else member.end


def _literal(value: Value) -> str:
    # Twelve digits drop the noise of rounding, and keep the expression short enough to read.
    if isinstance(value, Vec2):
        return f"({value.x + 0.0:.12g}, {value.y + 0.0:.12g})"
    if isinstance(value, bool):
        return f"({str(value).lower()})"
    return f"({math.degrees(value):.12g}°)" if isinstance(value, Radians) else f"({value:.12g})"


def _splice(expression: str, start: int, end: int, text: str) -> str:
    """Put `text` in, with a space on each side if it would run into its neighbours: `2` + `e3`."""
    head, tail = expression[:start], expression[end:]
    tight = head + text + tail
    apart = sum(len(tokens(part)) for part in (head, text, tail))
    return tight if len(tokens(tight)) == apart else f"{head} {text} {tail}".strip()
