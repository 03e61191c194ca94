"""What it takes to check one function: its inputs, its right answers and its known mistakes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple

from carom.math.mistakes import Mistake
from carom.math.vector import Vec2
from carom.scene.fields import Item

#: The arguments of one call, by the role that they play.
Inputs = dict[str, Any]
#: What a call gave, by aspect: a steering step has a heading, a speed and a position.
Answer = dict[str, Any]

#: Lets through an answer rounded to three places, in both components. Mistakes are far larger.
ROUNDING = 1e-3
#: Lets through single precision, and a square root of rounding error at a double root.
RELATIVE = 1e-4


class Unreadable(Exception):
    """A function returned something that is no kind of answer. The message says what would be."""


class Family(NamedTuple):
    """Inputs, simplest first, that try one thing which the families before them do not."""

    about: str
    cases: tuple[Inputs, ...]
    #: Named when one of its formulas gives the function's answer on every case.
    suspects: tuple[Mistake, ...] = ()
    #: Named however the function fails here, provided that it gets ordinary inputs right.
    edge: Mistake | None = None
    #: Whether a failure here explains later ones, as a failure on ordinary inputs does.
    spoils: bool = False
    #: The roles that a function must take for these cases to mean anything.
    needs: tuple[str, ...] = ()
    #: The aspects to compare. Empty means all.
    aspects: tuple[str, ...] = ()


class Subject(ABC):
    """One function, under one set of conventions."""

    name: ClassVar[str]
    #: For each role, a pattern for the names that people give it. The first to match wins.
    spellings: ClassVar[dict[str, str]]
    #: The roles in order, for parameters whose names say too little. The first is the library's.
    layouts: ClassVar[tuple[tuple[str, ...], ...]]
    #: Roles that bring others with them, as a mover brings its position.
    implied: ClassVar[dict[str, tuple[str, ...]]] = {}
    #: The roles without which there is nothing to check.
    essential: ClassVar[tuple[str, ...]]
    #: The aspects that a whole answer has, where a function may leave some out.
    aspects: ClassVar[tuple[str, ...]] = ()
    #: Tells the user of a convention that is not the library's.
    convention: ClassVar[str] = ""

    @abstractmethod
    def families(self) -> tuple[Family, ...]: ...

    def supply(self, role: str, inputs: Inputs) -> Any:
        """The argument for a parameter of this role."""
        return inputs[role]

    @abstractmethod
    def right(self, inputs: Inputs) -> Answer: ...

    @abstractmethod
    def read(self, value: Any, inputs: Inputs) -> Answer:
        """What a function meant by returning `value`."""

    @abstractmethod
    def wrong(self, mistake: Mistake, inputs: Inputs, aspect: str) -> Iterator[Any]:
        """What each formula of `mistake` gives for one aspect."""

    def agree(self, aspect: str, given: Any, right: Any, inputs: Inputs) -> bool:
        if given is None or right is None:
            return given is right
        return bool(abs(given - right) <= ROUNDING + RELATIVE * abs(right))

    @abstractmethod
    def tell(self, answer: Answer) -> str:
        """An answer in words."""

    @abstractmethod
    def objects(self, inputs: Inputs, right: Answer, given: Answer) -> Iterator[Item]:
        """A scene of the inputs, with as much as there is of `given` drawn beside `right`."""


def read_number(value: Any, expected: str) -> float:
    """A real number. The root of a negative number, which `** 0.5` makes complex, is NaN."""
    if isinstance(value, complex):
        return float("nan")
    try:
        return float(value.__float__())
    except (AttributeError, TypeError, OverflowError):
        raise Unreadable(expected) from None


def read_vector(value: Any, expected: str) -> Vec2:
    """A pair of numbers, anything with an `x` and a `y`, or a complex number."""
    if isinstance(value, complex):
        return Vec2(value.real, value.imag)
    parts = list(members(value, "x", "y").values()) or value
    try:
        x, y = parts
    except (TypeError, ValueError):
        raise Unreadable(expected) from None
    return Vec2(read_number(x, expected), read_number(y, expected))


def members(value: Any, *names: str) -> dict[str, Any]:
    """Those of `names` that `value` has, as attributes or as keys."""
    if isinstance(value, dict):
        return {name: value[name] for name in names if name in value}
    return {name: getattr(value, name) for name in names if hasattr(value, name)}
