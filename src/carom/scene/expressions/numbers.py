"""Reads a number as people type it into a field."""

import math
import re
from typing import Literal

from carom import Vec2
from carom.scene.expressions.syntax import parse, tokens
from carom.scene.expressions.trace import Scope
from carom.scene.expressions.values import Mistake, Radians
from carom.scene.fields import LONGEST_EXPRESSION

_SPELLINGS = {
    r"[‐‑‒—―﹣－]": "-",
    r"[º˚]|(?<![a-z])deg(?:rees?|s)?\b": "°",
    r"(?<![a-z])rad(?:ians?|s)?\b": " rad",
    r"(?:px|units?)?\s*(?:/\s*s(?:ec)?(?:²|\^2)?)?$": "",
    r"%$": "/100",
    r"(?<=\d)[ \u00a0\u2009\u202f'’_](?=\d{3}(?!\d))": "",
    r"(\d+) (\d+/\d+)": r"(\1+\2)",
    **{
        rf"(\d*) ?{glyph}": rf"(0\1+{fraction})"
        for glyph, fraction in {"½": "1/2", "¼": "1/4", "¾": "3/4", "⅓": "1/3", "⅔": "2/3"}.items()
    },
}


def parse_number(text: str, *, unit: Literal["deg", "rad"] | None = None) -> float:
    """The number that someone typed, in the field's `unit` if the field holds an angle.

    Raises `Mistake`, a `ValueError`, with a message for them.

    >>> parse_number("1,5"), parse_number("−3"), parse_number("pi/4", unit="deg")
    (1.5, -3.0, 45.0)
    """
    if len(text) > LONGEST_EXPRESSION:
        raise Mistake("That is too long to be a number.")
    plain = _normalise(text)
    if not plain:
        raise Mistake("Type a number.")
    if any(token.kind == "object" for token in tokens(plain)):
        raise Mistake(f"“{text.strip()}” is not a number. Try 1.5, −3, 30° or pi/4.")
    if unit and not re.search("°|rad", plain):
        # Nobody means pi/4 degrees.
        plain = re.sub(r"(?<![a-z])(pi|π|tau|τ)(?![a-z])", r"(\1 rad)", plain)
    value = Scope({}, {}).trace(parse(plain)).value
    if isinstance(value, Vec2 | bool):
        raise Mistake("Type a single number.")
    if isinstance(value, Radians) and unit is None:
        raise Mistake("This takes a plain number, not an angle.")
    if isinstance(value, Radians) and unit == "deg":
        # The trip through radians would turn 30° into 29.999999999999996.
        value = float(f"{math.degrees(value):.15g}")
    return value + 0.0


def _normalise(text: str) -> str:
    plain = text.strip().lower()
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", plain):
        return plain
    for pattern, replacement in _SPELLINGS.items():
        plain = re.sub(pattern, replacement, plain)
    if re.search(r"(atan2|min|max)\s*\(", plain):
        return plain  # Its commas part the arguments.
    return re.sub(r"[\d.,]*\d[\d.,]*", lambda match: _with_a_point(match.group()), plain).strip()


def _with_a_point(digits: str) -> str:
    """One run of digits, points and commas, rid of its grouping."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        point, whole = digits.replace(",", "."), digits.replace(",", "")
        raise Mistake(f"{digits} could mean {point} or {whole}. Type one of those.")
    if re.fullmatch(r"\d*[.,]?\d*", digits):
        return digits.replace(",", ".")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits):
        return digits.replace(",", "")
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d*)?", digits):
        return digits.replace(".", "").replace(",", ".")
    raise Mistake(f"{digits} has too many points or commas to be one number.")
