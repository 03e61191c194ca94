"""The values of expressions, and every operation on them. The math is the library's."""

import math
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from carom import Vec2, bounce, mirror, wrap_angle


class Mistake(ValueError):
    """What is wrong with an expression or a typed number, in words for whoever typed it."""


class Radians(float):
    """A number that is an angle, and so is shown in degrees and drawn as an arc."""


Value = Vec2 | Radians | float | bool

#: Functions to use in place of some operations, by name: to see what a classic mistake gives.
Swaps = Mapping[str, Callable[..., Any]]

CONSTANTS: dict[str, Value] = {
    **dict.fromkeys(("pi", "π"), math.pi),
    **dict.fromkeys(("tau", "τ"), math.tau),
    "deg": Radians(math.radians(1)),
    "rad": Radians(1.0),
    "true": True,
    "false": False,
}

_LETTERS: dict[type, str] = {Vec2: "v", float: "n", Radians: "a", bool: "t"}
_NOUNS = {"v": "a vector", "n": "a number", "a": "an angle", "t": "a truth"}
_TYPES: dict[str, Callable[[Any], Value]] = {"v": Vec2._make, "n": float, "a": Radians, "t": bool}


class Operation(NamedTuple):
    compute: Callable[..., Any]
    #: `vn>v` takes a vector and a number and gives a vector; `a` is an angle and `t` a truth.
    #: A plain number serves as an angle in radians, and the other way round.
    forms: str
    example: str


def _unit_interval(value: float) -> float:
    if abs(value) > 1:
        raise Mistake(f"No angle has a sine or cosine of {value:g}: it must be from −1 to 1.")
    return value


def _root(value: float) -> float:
    if value < 0:
        raise Mistake("A negative number has no square root.")
    return math.sqrt(value)


def _power(base: float, exponent: float) -> float:
    if base < 0 and not exponent.is_integer():
        raise Mistake("A negative number can only be raised to a whole power.")
    return float(base**exponent)


def bounce_options(more: tuple[Value, ...]) -> dict[str, Any]:
    """What follows the normal in `bounce(...)`, as the library's keyword arguments."""
    return {"surface_velocity" if isinstance(it, Vec2) else "restitution": it for it in more}


def _isclose(first: Any, second: Any, tolerance: float | None = None) -> bool:
    if not isinstance(first, Vec2):
        first, second = Vec2(first, 0.0), Vec2(second, 0.0)
    if tolerance is None:
        return Vec2.isclose(first, second)
    if tolerance < 0:
        raise Mistake("A tolerance cannot be negative.")
    return Vec2.isclose(first, second, rel_tol=0.0, abs_tol=tolerance)


_SUM = "vv>v nn>n aa>a"
_ORDER = "nn>t aa>t"
OPERATIONS = {
    "+": Operation(operator.add, _SUM, "a + b"),
    "-": Operation(operator.sub, _SUM, "a − b"),
    "*": Operation(operator.mul, "nv>v vn>v na>a an>a nn>n", "2a"),
    "/": Operation(operator.truediv, "vn>v an>a nn>n", "a/2"),
    "^": Operation(_power, "nn>n", "|a|^2"),
    "°": Operation(math.radians, "n>a", "30°"),
    "negate": Operation(operator.neg, "v>v n>n a>a", "−a"),
    "=": Operation(operator.eq, f"vv>t tt>t {_ORDER}", "a = b"),
    "≠": Operation(operator.ne, f"vv>t tt>t {_ORDER}", "a ≠ b"),
    "<": Operation(operator.lt, _ORDER, "|a| < |b|"),
    ">": Operation(operator.gt, _ORDER, "|a| > |b|"),
    "≤": Operation(operator.le, _ORDER, "|a| ≤ |b|"),
    "≥": Operation(operator.ge, _ORDER, "|a| ≥ |b|"),
    "and": Operation(operator.and_, "tt>t", "a.x > 0 and a.y > 0"),
    "or": Operation(operator.or_, "tt>t", "a.x > 0 or a.y > 0"),
    "not": Operation(operator.not_, "t>t", "not a.x > 0"),
    "x": Operation(operator.attrgetter("x"), "v>n", "a.x"),
    "y": Operation(operator.attrgetter("y"), "v>n", "a.y"),
    "vector": Operation(Vec2, "nn>v", "(1, 2)"),
    "length": Operation(operator.attrgetter("length"), "v>n", "length(a)"),
    "unit": Operation(Vec2.normalized, "v>v", "unit(a)"),
    "unit_or_zero": Operation(Vec2.normalized_or_zero, "v>v", "unit_or_zero(a)"),
    "heading": Operation(operator.attrgetter("heading"), "v>a", "heading(a)"),
    "from_angle": Operation(Vec2.from_angle, "a>v an>v", "from_angle(30°, 2)"),
    "dot": Operation(Vec2.dot, "vv>n", "dot(a, b)"),
    "cross": Operation(Vec2.cross, "vv>n", "cross(a, b)"),
    "angle": Operation(Vec2.angle_to, "vv>a", "angle(a, b)"),
    "distance": Operation(Vec2.distance_to, "vv>n", "distance(a, b)"),
    "rotated": Operation(Vec2.rotated, "va>v", "rotated(a, 30°)"),
    "perpendicular": Operation(Vec2.perpendicular, "v>v", "perpendicular(a)"),
    "project": Operation(Vec2.project, "vv>v", "project(a, b)"),
    "lerp": Operation(Vec2.lerp, "vvn>v", "lerp(a, b, 0.5)"),
    "move_towards": Operation(Vec2.move_towards, "vvn>v", "move_towards(a, b, 1)"),
    "bounce": Operation(bounce, "vv>v vvn>v vvv>v vvvn>v vvnv>v", "bounce(velocity, normal)"),
    "mirror": Operation(mirror, "vv>v", "mirror(vector, along)"),
    "isclose": Operation(_isclose, "vv>t vvn>t nn>t nnn>t", "isclose(a, b, 0.01)"),
    "wrap": Operation(wrap_angle, "a>a", "wrap(270°)"),
    "abs": Operation(abs, "n>n a>a", "|a|"),
    "sqrt": Operation(_root, "n>n", "sqrt(2)"),
    "min": Operation(min, "nn>n aa>a", "min(|a|, 3)"),
    "max": Operation(max, "nn>n aa>a", "max(|a|, 3)"),
    "sin": Operation(math.sin, "a>n", "sin(30°)"),
    "cos": Operation(math.cos, "a>n", "cos(30°)"),
    "tan": Operation(math.tan, "a>n", "tan(30°)"),
    "asin": Operation(lambda value: math.asin(_unit_interval(value)), "n>a", "asin(0.5)"),
    "acos": Operation(lambda value: math.acos(_unit_interval(value)), "n>a", "acos(0.5)"),
    "atan": Operation(math.atan, "n>a", "atan(a.y / a.x)"),
    "atan2": Operation(lambda y, x: Vec2(x, y).heading, "nn>a", "atan2(a.y, a.x)"),
}

#: What can be called, and the operation that it is. The library's and engines' names work too.
FUNCTIONS = {
    **{name: name for name, it in OPERATIONS.items() if it.example.startswith(f"{name}(")},
    "abs": "abs",
    "vector": "vector",
    "Vec2": "vector",
    "magnitude": "length",
    "normalized": "unit",
    "normalize": "unit",
    "normalized_or_zero": "unit_or_zero",
    "angle_to": "angle",
    "distance_to": "distance",
    "rotate": "rotated",
    "wrap_angle": "wrap",
}

_NO_DIRECTION = {
    "unit": "The zero vector has no direction, so it has no unit vector.",
    "heading": "The zero vector has no direction, so it has no heading.",
    "atan2": "The zero vector has no direction, so it has no heading.",
    "angle": "The zero vector has no direction, so it makes no angle with another.",
    "project": "The zero vector has no direction to project onto.",
    "bounce": "The normal is the zero vector, which has no direction.",
    "mirror": "The zero vector has no direction to mirror along.",
}
_MISFITS = {
    ("*", "vv"): "Two vectors cannot simply be multiplied. Use dot(a, b) or cross(a, b).",
    ("/", "vv"): "Nothing can be divided by a vector. To compare lengths, use |a| / |b|.",
    ("/", "nv"): "Nothing can be divided by a vector. To divide by its length, use |a|.",
    ("^", "vn"): "A vector has no powers. For its length squared, use |a|^2 or dot(a, a).",
}
#: What each means between numbers, and between vectors.
_SIGNS = {"·": ("*", "dot"), "×": ("*", "cross"), "abs": ("abs", "length")}


def resolve(name: str, values: tuple[Value, ...]) -> str:
    """The operation that a sign means between these values: `|a|` is a length, `2·3` a product."""
    if name not in _SIGNS:
        return name
    return _SIGNS[name][all(isinstance(value, Vec2) for value in values)]


def fit(name: str, values: tuple[Value, ...]) -> str:
    """The form of an operation that takes these values."""
    return _form(name, *map(type, values))


@lru_cache(maxsize=256)
def _form(name: str, *types: type) -> str:
    given = "".join(_LETTERS[kind] for kind in types)
    forms = OPERATIONS[name].forms.split()
    for form in forms:
        if form[:-2] == given:
            return form
    for form in reversed(forms):
        if form[:-2].replace("a", "n") == given.replace("a", "n"):
            return form
    if message := _MISFITS.get((name, given.replace("a", "n"))):
        raise Mistake(message)
    wanted, example = _listed(forms[0][:-2]), OPERATIONS[name].example
    if name in ("+", "-"):
        verb = "added" if name == "+" else "subtracted"
        raise Mistake(f"{_listed(given).capitalize()} cannot be {verb}: both must be of one kind.")
    title = "A vector" if name == "vector" else name if name in FUNCTIONS else f"“{name}”"
    raise Mistake(f"{title} takes {wanted}, as in {example}, but here has {_listed(given)}.")


def _listed(letters: str) -> str:
    if len(letters) > 1 and len(set(letters)) == 1:
        return f"{'two' if len(letters) == 2 else len(letters)} {_NOUNS[letters[0]].split()[1]}s"
    *most, last = [_NOUNS[letter] for letter in letters] or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def apply(name: str, form: str, values: tuple[Value, ...], swaps: Swaps) -> Value:
    """Carry out an operation, in the form that `fit` chose."""
    compute = swaps.get(name) or OPERATIONS[name].compute
    try:
        if name == "bounce":
            return finite(Vec2.of(compute(*values[:2], **bounce_options(values[2:]))))
        result = _TYPES[form[-1]](compute(*values))
    except ZeroDivisionError:
        raise Mistake("This divides by zero.") from None
    except OverflowError:
        result = math.inf
    except ValueError as error:
        zero = name in _NO_DIRECTION and (name == "atan2" or Vec2(0.0, 0.0) in values[:2])
        raise Mistake(_NO_DIRECTION[name] if zero else str(error)) from None
    return finite(result)


def finite(value: Value) -> Value:
    shown = math.degrees(value) if isinstance(value, Radians) else value
    if not all(map(math.isfinite, shown if isinstance(shown, Vec2) else (shown,))):
        raise Mistake("The result is too large for a computer's numbers.")
    return value
