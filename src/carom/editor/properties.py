"""An object's fields as the inspector shows them, and what is typed there as changes."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import degrees, radians
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from msgspec import Struct, inspect
from msgspec.structs import replace

from carom.editor.handle import tidy
from carom.math.vector import Vec2
from carom.picture.numbers import exact
from carom.scene.codec import SceneError
from carom.scene.expressions import parse_number
from carom.scene.fields import Field, Item, fields_of

#: The header of the inspector has these.
_SHOWN_ELSEWHERE = ("name", "locked", "hidden")
_TITLES = {"predict": "Bounces to predict", "at": "Draw from", "max_turn_deg": "Max turn"}


class Notation(NamedTuple):
    polar: bool = False
    radians: bool = False


class Control(Struct, frozen=True):
    """One box, menu, tick or button. `read` gives the field's new value from what it holds."""

    widget: Literal["number", "text", "lines", "choice", "tick", "button"]
    #: What tells it from the others of its row, such as `x`.
    part: str
    text: str
    read: Callable[[str], Any]
    unit: str = ""
    options: tuple[str, ...] = ()
    #: What an empty box or choice means, where it may be empty.
    blank: str = ""


class Row(Struct, frozen=True):
    field: str
    title: str
    advanced: bool
    controls: list[Control]


def rows_of(item: Item, notation: Notation, others: Sequence[str] = ()) -> list[Row]:
    """The rows of the inspector. `others` are the names that a reference can be set to."""
    rows: list[Row] = []
    for index, field in enumerate(fields_of(type(item))):
        if field.role == "places":
            rows += _place_rows(item, field, notation)
        elif field.name not in _SHOWN_ELSEWHERE:
            options = tuple(others) if field.role == "reference" else ()
            rows.append(_row(type(item), index, getattr(item, field.name), notation, options))
    return sorted(rows, key=attrgetter("advanced"))


# A drag changes one or two of an object's fields.
@lru_cache(maxsize=64)
def _row(
    kind: type[Item], index: int, value: Any, notation: Notation, others: tuple[str, ...]
) -> Row:
    field = fields_of(kind)[index]
    advanced = field.advanced or field.name == "colour"
    return Row(field.name, _title(field), advanced, _controls(field, value, notation, others))


def _title(field: Field) -> str:
    name = field.name
    return _TITLES.get(name) or name.removesuffix("_deg").replace("_", " ").capitalize()


def _place_rows(item: Item, field: Field, notation: Notation) -> Iterator[Row]:
    title, value = _title(field), getattr(item, field.name)
    row = partial(Row, field.name, advanced=field.advanced)
    noun = "Corner" if field.is_region else title.removesuffix("s")
    for index, point in enumerate(value):
        controls = [
            replace(control, read=partial(_read_one, control.read, value, index))
            for control in _vector(point, notation)
        ]
        yield row(title=f"{noun} {index + 1}", controls=controls)
    if isinstance(field.type, inspect.VarTupleType):
        start: Vec2 = getattr(item, "position")  # noqa: B009
        step = getattr(item, "velocity", None)
        step = step.rotated(len(value)) * 2 if step and step.length else Vec2(1, 1)
        extra = (value[-1] if value else start) + step
        buttons = [Control("button", "Add", "", lambda _: (*value, extra))]
        buttons += [Control("button", "Remove last", "", lambda _: value[:-1])] * bool(value)
        yield row(title=title, controls=buttons)


def _controls(field: Field, value: Any, notation: Notation, others: Sequence[str]) -> list[Control]:
    kind = field.type
    if isinstance(value, Vec2):
        return _vector(value, notation)
    if isinstance(value, tuple):
        return [
            Control("number", part, exact(number), partial(_read_one, parse_number, value, index))
            for index, (part, number) in enumerate(zip("xyz", value, strict=False))
        ]
    if field.role == "reference" or isinstance(kind, inspect.LiteralType):
        options = tuple(map(str, kind.values) if isinstance(kind, inspect.LiteralType) else others)
        blank = ("nothing" if field.role == "reference" else "usual") if field.optional else ""
        return [Control("choice", "", value or "", lambda text: text or None, "", options, blank)]
    if isinstance(kind, inspect.BoolType):
        return [Control("tick", "", "on" if value else "", bool)]
    if isinstance(kind, inspect.StrType):
        return [Control("lines" if field.role == "text" else "text", "", value, str)]
    if field.role in ("heading", "angle", "spin"):
        control = _angle("", value, notation, lambda angle: angle)
        control = replace(control, unit=control.unit + "/s" * (field.role == "spin"))
    else:
        read = _whole if isinstance(kind, inspect.IntType) else parse_number
        control = Control("number", "", "" if value is None else exact(value), read)
    if field.optional:
        control = replace(control, read=partial(_or_none, control.read), blank="no limit")
    return [control]


def _vector(vector: Vec2, notation: Notation) -> list[Control]:
    x, y = vector
    if not notation.polar:
        return [
            Control("number", "x", exact(x), lambda text: Vec2(parse_number(text), y)),
            Control("number", "y", exact(y), lambda text: Vec2(x, parse_number(text))),
        ]
    length, heading = vector.length, vector.heading_or(0)

    def stretched(text: str) -> Vec2:
        return tidy(Vec2.from_angle(heading, parse_number(text)))

    def turned(angle_deg: float) -> Vec2:
        if not length:
            raise SceneError("A vector of no length has no angle. Set its length first.")
        return tidy(Vec2.from_angle(radians(angle_deg), length))

    return [
        Control("number", "r", exact(length), stretched),
        _angle("θ", degrees(heading), notation, turned),
    ]


def _angle(
    part: str, angle_deg: float | None, notation: Notation, then: Callable[[float], Any]
) -> Control:
    if notation.radians:
        text = "" if angle_deg is None else exact(radians(angle_deg))
        return Control(
            "number",
            part,
            text,
            lambda typed: then(degrees(parse_number(typed, unit="rad"))),
            "rad",
        )
    text = "" if angle_deg is None else exact(angle_deg)
    return Control("number", part, text, lambda typed: then(parse_number(typed, unit="deg")), "°")


def _read_one(read: Callable[[str], Any], values: tuple[Any, ...], index: int, text: str) -> Any:
    return (*values[:index], read(text), *values[index + 1 :])


def _or_none(read: Callable[[str], Any], text: str) -> Any:
    return read(text) if text.strip() else None


def _whole(text: str) -> int:
    number = parse_number(text)
    if not number.is_integer():
        raise SceneError(f"This must be a whole number, not {exact(number)}.")
    return int(number)
