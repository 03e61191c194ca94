"""Objects that measure, annotate and compute. Balls pass through all of them."""

from typing import Annotated

from msgspec import Meta

from carom.scene.fields import (
    ADVANCED,
    ORIGIN,
    Arrow,
    Expression,
    Heading,
    Item,
    Place,
    Region,
    Text,
)


class Vector(Item, frozen=True, kw_only=True, tag="vector"):
    """An arrow with a tail and components."""

    components: Arrow
    tail: Place = ORIGIN


class Derived(Item, frozen=True, kw_only=True, tag="derived"):
    """A vector, number or angle computed from other objects, such as `a + 2b`.

    It is drawn from the point that the expression `at` gives, or from `tail` if `at` is empty.
    """

    expression: Expression
    at: Annotated[Expression, ADVANCED] = ""
    tail: Place = ORIGIN


class Point(Item, frozen=True, kw_only=True, tag="point"):
    """A named place."""

    position: Place


class Ray(Item, frozen=True, kw_only=True, tag="ray"):
    """A beam, with its chain of reflections off walls and paddles as they stand."""

    position: Place
    heading_deg: Heading = 0.0
    bounces: Annotated[int, Meta(ge=0, le=200)] = 5


class Zone(Item, frozen=True, kw_only=True, tag="zone"):
    """A rectangle that raises an `enter` event when the centre of a moving object comes in."""

    region: Region


class Note(Item, frozen=True, kw_only=True, tag="note"):
    """Plain text on the canvas."""

    position: Place
    text: Text = ""


class Ruler(Item, frozen=True, kw_only=True, tag="ruler"):
    """The distance between two places."""

    start: Place
    end: Place


class Protractor(Item, frozen=True, kw_only=True, tag="protractor"):
    """The signed angle at `position`, from `start` to `end`."""

    position: Place
    start: Place
    end: Place
