"""The four things that a painter must know how to paint. All sizes are in CSS pixels."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from carom.picture.colours import Paint


class Path(Struct, frozen=True, array_like=True, tag="path"):
    """`opacity` is that of the outline, and `fill` that of the inside."""

    #: The words of SVG path data. Numbers stay numbers: writing them out is slow in the page.
    data: Sequence[str | float | tuple[float, float]]
    colour: Paint
    width: float
    dash: float
    opacity: float
    fill: float


class Text(Struct, frozen=True, array_like=True, tag="text"):
    """One line, centred on `y`, with a halo of paper that keeps it legible over lines."""

    x: float
    y: float
    text: str
    colour: Paint
    size: float
    align: Literal["start", "middle", "end"]
    bold: bool


class Dots(Struct, frozen=True, array_like=True, tag="dots"):
    """Many equal discs. `data` is a float32 array with a row of x and a row of y."""

    data: Any
    radius: float
    colour: Paint


class Raster(Struct, frozen=True, array_like=True, tag="raster"):
    """A grid of coloured cells. `data` is RGBA bytes, by rows from the top."""

    data: Any
    columns: int
    x: float
    y: float
    width: float
    height: float


Mark = Path | Text | Dots | Raster


class Layer(Struct, frozen=True, eq=False):
    """Marks that change together, so that a painter can keep what it made of them.

    They lie on the sheet, which panning only shifts, unless they are `pinned` to the screen.
    """

    marks: list[Mark]
    pinned: bool = False


class Picture(Struct, frozen=True):
    width: float
    height: float
    #: Where the sheet's origin is on the screen.
    shift: tuple[float, float]
    layers: list[Layer]
