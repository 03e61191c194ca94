"""Works out a scene's derived objects, each after all that it reads."""

from collections.abc import Mapping
from functools import lru_cache

from carom.scene.expressions.syntax import references, spell
from carom.scene.expressions.trace import Outcome, Scope
from carom.scene.expressions.values import Swaps
from carom.scene.fields import Item
from carom.scene.kinds.geometry import Derived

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
