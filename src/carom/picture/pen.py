"""Draws in world coordinates, and leaves marks in pixels.

Marks lie on a sheet: the world at the camera's scale, with its origin near the view. Panning only
shifts the sheet, so marks outlive it; and far from the world's origin they keep their precision.

Solid lines are the body of an object, which the pointer can pick. Dashed and faint ones are
construction, which it cannot.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, hypot, pi, sin
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from carom.picture.camera import Camera
from carom.picture.colours import Paint
from carom.picture.marks import Dots, Mark, Path, Raster, Text

Pair = tuple[float, float]
#: A segment on the sheet, and how far round it the body reaches.
Span = tuple[float, float, float, float, float]

TEXT_SIZE = 13.0
#: The sheet's origin moves in steps of this many pixels.
_SHEET_STEP = 2048.0
#: Lines are cut this far from the sheet's origin: painting a mile of dashes is slow.
_REACH = 8192.0


class Label(Struct, frozen=True):
    """Text that wants to be near a place on the sheet, on the side that `away` points to."""

    x: float
    y: float
    text: str
    colour: Paint
    away: Pair
    gap: float
    bold: bool


class Sheet(NamedTuple):
    x: float
    y: float
    scale: float

    @classmethod
    def under(cls, camera: Camera) -> "Sheet":
        step = _SHEET_STEP / camera.scale
        x, y = camera.centre
        return cls(round(x / step) * step, round(y / step) * step, camera.scale)


def text_width(text: str, size: float = TEXT_SIZE) -> float:
    """An estimate that errs on the wide side for the sans-serif faces of common systems."""
    return 0.58 * size * len(text)


class Pen:
    """Points and radii are in world units, and widths, dashes and text sizes in pixels."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._x, self._y, self.scale = sheet
        self.marks: list[Mark] = []
        self.labels: list[Label] = []
        self.spans: list[Span] = []

    def pixels(self, count: float) -> float:
        """The world length of `count` pixels."""
        return count / self.scale

    def place(self, point: Pair) -> Pair:
        """A world point on the sheet."""
        return (point[0] - self._x) * self.scale, (self._y - point[1]) * self.scale

    def line(
        self,
        start: Pair,
        end: Pair,
        colour: Paint,
        *,
        width: float = 1.5,
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        self.polyline((start, end), colour, width=width, dash=dash, opacity=opacity)

    def polyline(
        self,
        points: Sequence[Pair],
        colour: Paint,
        *,
        width: float = 1.5,
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        x0, y0, scale = self._x, self._y, self.scale
        placed = [((x - x0) * scale, (y0 - y) * scale) for x, y in points]
        if len(placed) > 1:
            self.marks.append(Path(_trace(placed), colour, width, dash, opacity, 0))
            if not dash and opacity == 1:
                self.spans += [(*a, *b, width / 2) for a, b in pairwise(placed)]

    def polygon(
        self,
        points: Sequence[Pair],
        colour: Paint,
        *,
        fill: float = 0.12,
        width: float = 0,
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        """A closed shape. `fill` is the opacity of its inside."""
        self.marks.append(Path(("M", *map(self.place, points), "Z"), colour, 0, 0, 0, fill))
        if width:
            self.polyline([*points, points[0]], colour, width=width, dash=dash, opacity=opacity)

    def arrow(
        self,
        tail: Pair,
        tip: Pair,
        colour: Paint,
        *,
        width: float = 2.5,
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        """An arrow whose point is exactly at `tip`. One of no length is a dot."""
        (ax, ay), (bx, by) = self.place(tail), self.place(tip)
        length = hypot(bx - ax, by - ay)
        if length < 1:
            self.dot(tip, colour, size=width + 1, opacity=opacity)
            return
        head = min(6 + 3 * width, length)
        dx, dy = (bx - ax) / length * head, (by - ay) / length * head
        x, y = bx - dx, by - dy
        neck = (x + 0.2 * dx, y + 0.2 * dy)
        barbs = (x - 0.42 * dy, y + 0.42 * dx), neck, (x + 0.42 * dy, y - 0.42 * dx)
        self.marks += (
            Path(_trace([(ax, ay), neck]), colour, width, dash, opacity, 0),
            Path(("M", bx, by, *barbs, "Z"), colour, 0, 0, 0, opacity),
        )
        if not dash and opacity == 1:
            self.spans.append((ax, ay, bx, by, width / 2))

    def circle(
        self,
        centre: Pair,
        radius: float,
        colour: Paint,
        *,
        fill: float = 0,
        width: float = 1.5,
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        x, y = self.place(centre)
        r = radius * self.scale
        data = "M", x - r, y, "a", r, r, "0 1 0", 2 * r, 0, r, r, "0 1 0", -2 * r, 0, "Z"
        self.marks.append(Path(data, colour, width, dash if r < _REACH else 0, opacity, fill))
        if fill == 1:
            self.spans.append((x, y, x, y, r))

    def dot(self, centre: Pair, colour: Paint, *, size: float = 4, opacity: float = 1) -> None:
        """A disc of `size` pixels' radius."""
        self.circle(centre, size / self.scale, colour, fill=opacity, width=0)

    def sign(self, centre: Pair, parts: Iterable[Path]) -> None:
        """A shape of a fixed size, whose path data is relative to its centre."""
        at = self.place(centre)
        self.marks += [replace(part, data=("M", at, *part.data)) for part in parts]

    def capsule(
        self, start: Pair, end: Pair, radius: float, colour: Paint, *, opacity: float = 1
    ) -> None:
        """A segment grown by `radius` all round, and never too thin to see."""
        width = max(2 * radius * self.scale, 3)
        if start == end:
            self.dot(start, colour, size=width / 2, opacity=opacity)
        else:
            self.line(start, end, colour, width=width, opacity=opacity)

    def arc(
        self,
        centre: Pair,
        radius: float,
        start: float,
        sweep: float,
        colour: Paint,
        *,
        fill: float = 0,
        width: float = 1.5,
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        """From the heading `start` through the signed angle `sweep`. `fill` shades the sector."""
        x, y = self.place(centre)
        r = radius * self.scale
        # Two halves, since one SVG arc cannot make a whole turn.
        sweep = min(max(sweep, -2 * pi), 2 * pi)
        ends = [(x + r * cos(a), y - r * sin(a)) for a in (start, start + sweep / 2, start + sweep)]
        flags = "0 0 1" if sweep < 0 else "0 0 0"
        data = "M", ends[0], "A", r, r, flags, ends[1], r, r, flags, ends[2]
        if fill:
            self.marks.append(Path((*data, "L", x, y, "Z"), colour, 0, 0, 0, fill))
        self.marks.append(Path(data, colour, width, dash if r < _REACH else 0, opacity, 0))
        if not dash and opacity == 1:
            self.spans += [(*a, *b, width / 2) for a, b in pairwise(ends)]

    def label(
        self,
        point: Pair,
        text: str,
        colour: Paint,
        *,
        away: Pair = (1, 1),
        gap: float = 10,
        bold: bool = False,
    ) -> None:
        """Text `gap` pixels from `point`, if possible in the world direction `away`.

        It is moved to stay clear of other labels and of the edges, and wrapped if it is long.
        """
        x, y = self.place(point)
        self.labels.append(Label(x, y, text, colour, (away[0], -away[1]), gap, bold))

    def text(
        self,
        point: Pair,
        text: str,
        colour: Paint,
        *,
        size: float = TEXT_SIZE,
        align: Literal["start", "middle", "end"] = "middle",
        bold: bool = False,
        shift: Pair = (0, 0),
    ) -> None:
        """One line that stays where it is put: at `point`, then `shift` pixels right and down."""
        x, y = self.place(point)
        x, y = x + shift[0], y + shift[1]
        self.marks.append(Text(x, y, text, colour, size, align, bold))
        width = text_width(text, size)
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[align]
        self.spans.append((left, y, left + width, y, size * 0.7))

    def particles(self, positions: Any, radius: float, colour: Paint) -> None:
        """Equal discs, from a NumPy array with a row of x and a row of y."""
        placed = positions - [[self._x], [self._y]]
        placed *= [[self.scale], [-self.scale]]
        self.marks.append(Dots(placed.astype("float32", order="C"), radius * self.scale, colour))

    def raster(self, rgba: bytes, columns: int, region: tuple[Pair, Pair]) -> None:
        """Cells, by rows from the top, over the region from its lower left to its upper right."""
        (left, bottom), (right, top) = map(self.place, region)
        self.marks.append(Raster(rgba, columns, left, top, right - left, bottom - top))


def _trace(points: list[Pair]) -> list[str | Pair]:
    """Path data through `points`, without what lies out of reach."""
    for x, y in points:
        if not -_REACH < x < _REACH > y > -_REACH:
            return [word for a, b in pairwise(points) for word in _clip(a, b)]
    return ["M", *points]


def _clip(a: Pair, b: Pair) -> tuple[str | Pair, ...]:
    """Liang and Barsky's clipping of a segment to the square of reach."""
    first, last = 0.0, 1.0
    dx, dy = b[0] - a[0], b[1] - a[1]
    for start, run in ((a[0], dx), (a[1], dy)):
        if run:
            low, high = sorted(((-_REACH - start) / run, (_REACH - start) / run))
            first, last = max(first, low), min(last, high)
        elif abs(start) > _REACH:
            return ()
    if first > last:
        return ()
    return "M", (a[0] + first * dx, a[1] + first * dy), (a[0] + last * dx, a[1] + last * dy)
