"""What the fields of an object mean.

Each field's type carries its role. Moving, turning, renaming, validation and the inspector all
work from the roles, so a new kind of object gets them without code of its own.
"""

from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import msgspec.inspect
from msgspec import Meta, Struct

from carom.math.vector import Vec2

LARGEST = 1e6
LONGEST_NAME = 80
LONGEST_EXPRESSION = 300
LONGEST_TEXT = 10_000

Role = Literal[
    "place",  # a point of the world: it moves, turns and scales with its object
    "places",  # several of those
    "arrow",  # a displacement: it turns and scales
    "velocity",  # it turns
    "length",  # it scales
    "heading",  # degrees from the x axis: it turns
    "angle",  # degrees that stay as they are
    "spin",  # degrees a second
    "speed",  # a length a second, or a second squared
    "reference",  # the name of another object
    "expression",
    "text",
    "plain",
]

Number = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Amount = Annotated[float, Meta(ge=0, le=LARGEST)]
Positive = Annotated[float, Meta(gt=0, le=LARGEST)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]

Place = Annotated[Vec2, Meta(extra={"role": "place"})]
Region = Annotated[tuple[Vec2, Vec2], Meta(extra={"role": "places"})]
Route = Annotated[tuple[Vec2, ...], Meta(max_length=1000, extra={"role": "places"})]
Arrow = Annotated[Vec2, Meta(extra={"role": "arrow"})]
Velocity = Annotated[Vec2, Meta(extra={"role": "velocity"})]
Length = Annotated[Amount, Meta(extra={"role": "length"})]
Heading = Annotated[Number, Meta(extra={"role": "heading"})]
Angle = Annotated[Number, Meta(extra={"role": "angle"})]
Spin = Annotated[Number, Meta(extra={"role": "spin"})]
TurnLimit = Annotated[Amount | None, Meta(extra={"role": "spin"})]
Speed = Annotated[Amount, Meta(extra={"role": "speed"})]
AccelerationLimit = Annotated[Amount | None, Meta(extra={"role": "speed"})]
Reference = Annotated[Name | None, Meta(extra={"role": "reference"})]
Expression = Annotated[str, Meta(max_length=LONGEST_EXPRESSION, extra={"role": "expression"})]
Text = Annotated[str, Meta(max_length=LONGEST_TEXT, extra={"role": "text"})]

#: Marks a field that the inspector folds away until asked: `Annotated[Fraction, ADVANCED]`.
ADVANCED = Meta(extra={"advanced": True})

Colour = Literal["blue", "orange", "green", "pink", "red", "purple", "gold", "sky", "ink", "muted"]

ORIGIN = Vec2(0.0, 0.0)


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A part of a scene file."""


class Item(Record, frozen=True, kw_only=True, tag_field="kind"):
    """What every object of a scene has. A hidden object is not drawn, but still takes part."""

    name: Name
    colour: Colour | None = None
    locked: bool = False
    hidden: bool = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def problem(self) -> tuple[str, str] | None:
        """A field that contradicts the others and why, or None."""
        return None


class Field(NamedTuple):
    name: str
    role: Role
    advanced: bool
    optional: bool
    type: msgspec.inspect.Type

    @property
    def is_region(self) -> bool:
        return self.role == "places" and isinstance(self.type, msgspec.inspect.TupleType)


@cache
def fields_of(kind: type[Struct]) -> tuple[Field, ...]:
    """The fields of a kind of object, in the order of the file."""
    info: Any = msgspec.inspect.type_info(kind)
    return tuple(_describe(field.name, field.type) for field in info.fields)


@cache
def fields_with(kind: type[Struct], *roles: Role) -> tuple[str, ...]:
    """The names of the fields that have one of these roles."""
    return tuple(field.name for field in fields_of(kind) if field.role in roles)


def _describe(name: str, info: msgspec.inspect.Type) -> Field:
    extra: dict[str, Any] = {}
    optional = False
    if isinstance(info, msgspec.inspect.Metadata):
        extra, info = info.extra or {}, info.type
    if isinstance(info, msgspec.inspect.UnionType):
        optional, info = info.includes_none, info.types[0]
    return Field(name, extra.get("role", "plain"), extra.get("advanced", False), optional, info)
