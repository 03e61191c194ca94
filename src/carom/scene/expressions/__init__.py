"""Expressions over the objects of a scene, such as `a + 2b` or `bounce(ball.velocity, n)`."""

import math
from collections.abc import Mapping
from functools import lru_cache

from carom import Vec2
from carom.scene.expressions.numbers import parse_number
from carom.scene.expressions.syntax import Token, spell, tokens
from carom.scene.expressions.trace import Outcome, Scope, Trace
from carom.scene.expressions.values import FUNCTIONS, Mistake, Radians, Swaps, Value
from carom.scene.fields import Item
from carom.scene.kinds.geometry import Derived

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
]

#: A longer cycle is told by its first names only.
LONGEST_CHAIN_TOLD = 8

#: Each derived object as last seen: the objects and outcomes that it read, and what it came to.
_Memory = dict[str, tuple[list[object], Outcome]]
_remembered: _Memory = {}


def evaluate_all(objects: Mapping[str, Item]) -> dict[str, Outcome]:
    """The outcome of every derived object.

    An outcome is the very same Python object as at the last call if nothing that it reads changed.
    """
    global _remembered
    outcomes, _remembered = _evaluate_all(objects, _remembered, None)
    return outcomes


def _evaluate_all(
    objects: Mapping[str, Item], memory: _Memory, swaps: Swaps | None
) -> tuple[dict[str, Outcome], _Memory]:
    derived = {name: item for name, item in objects.items() if isinstance(item, Derived)}
    order, cycles = _plan(tuple((name, it.expression, it.at) for name, it in derived.items()))
    outcomes = {name: Outcome(None, cycle, derived[name].tail) for name, cycle in cycles.items()}
    scope = Scope(objects, outcomes, swaps)
    remembered = {}
    for name, needs in order:
        item = derived[name]
        inputs: list[object] = [item, *[outcomes.get(it) or objects.get(it) for it in needs]]
        known = memory.get(name)
        # What is suggested for a missing name depends on all the other names.
        if known is None or None in inputs or list(map(id, known[0])) != list(map(id, inputs)):
            known = inputs, scope.outcome(item.expression, item.at, item.tail)
        remembered[name] = known
        outcomes[name] = known[1]
    return outcomes, remembered


def evaluate(
    expression: str, objects: Mapping[str, Item], *, functions: Swaps | None = None
) -> Outcome:
    """The outcome of one expression. A mistake is not raised: it is the outcome's `problem`.

    `functions` take the place of operations, also in the derived objects that it reads.

    >>> evaluate("2(1, 2) − (0, 1)", {}).value
    Vec2(x=2.0, y=3.0)
    """
    outcomes = _evaluate_all(objects, {}, functions)[0] if functions else evaluate_all(objects)
    return Scope(objects, outcomes, functions).outcome(expression)


@lru_cache(maxsize=4)
def _plan(
    derived: tuple[tuple[str, str, str], ...],
) -> tuple[list[tuple[str, list[str]]], dict[str, str]]:
    """The names in an order that puts each after all that it reads, and those caught in cycles."""
    needs = {name: sorted(references(text) | references(at)) for name, text, at in derived}
    order: list[tuple[str, list[str]]] = []
    cycles: dict[str, str] = {}
    seen: set[str] = set()
    for start in needs:
        # Depth first, on a stack of our own: a chain can be longer than Python's.
        path = [] if start in seen else [start]
        places = {start: 0}
        unread = [iter(needs[start])]
        seen.add(start)
        while path:
            name = next(unread[-1], None)
            if name is None:
                unread.pop()
                done = path.pop()
                del places[done]
                if done not in cycles:
                    order.append((done, needs[done]))
            elif name in places and name not in cycles:
                _tell_cycle(path, places[name], cycles)
            elif name in needs and name not in seen:
                seen.add(name)
                places[name] = len(path)
                path.append(name)
                unread.append(iter(needs[name]))
    return order, cycles


def _tell_cycle(path: list[str], first: int, cycles: dict[str, str]) -> None:
    size = len(path) - first
    for offset in range(size):
        name = path[first + offset]
        if name in cycles:
            return  # The rest will point at a cycle already told; going on could be quadratic.
        told = range(min(size, LONGEST_CHAIN_TOLD))
        chain = [spell(path[first + (offset + step) % size]) for step in told]
        chain += ["…", chain[0]] if size > len(told) else [chain[0]]
        cycles[name] = f"{spell(name)} depends on itself: {' → '.join(chain)}."


def references(expression: str) -> set[str]:
    """The names of the objects that an expression reads, even if it has a mistake.

    >>> sorted(references('project(ball.velocity, "left bat".normal) * pi'))
    ['ball', 'left bat']
    """
    return {token.text for token in tokens(expression) if token.kind == "object"}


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
