"""Places labels clear of each other, the edges, the page's buttons and, if it can, the lines.

The screen is booked in square cells. A set of cells is the bits of one integer, row after row, so
that testing a place against all that is booked is a single `&`.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, floor, hypot, radians, sin

from msgspec import Struct
from msgspec.structs import astuple

from carom.picture.camera import Box
from carom.picture.marks import Layer, Mark, Text
from carom.picture.pen import TEXT_SIZE, Label, Pair, Span, text_width

#: More labels than this cannot be read, and would cost a drag its frame rate.
MOST_LABELS = 40
_LINE = 17.0
_MARGIN = 6.0
_LONGEST_LINE = 44
_CELL = 9.0
#: Where to try: a turn from the wanted side, and pixels further out.
_TRIES = [
    (cos(radians(turn)), sin(radians(turn)), further)
    for further in (0.0, 22.0, 44.0, 70.0)
    for turn in (0, 45, -45, 90, -90, 180, 135, -135)
]
#: Past this many tries, a place that a line crosses is better than one still further away.
_NEAR_TRIES = 12


class Placed(Struct):
    owner: str
    left: float
    top: float
    right: float
    bottom: float
    layer: Layer
    cells: int


def wrap(text: str, longest: int) -> list[str]:
    """Lines of at most `longest` characters, broken at spaces where there are any.

    `textwrap` would do, at the price of its regular expressions on every start.

    >>> wrap("no real root: too slow", 12)
    ['no real', 'root: too', 'slow']
    """
    lines = []
    for line in text.split("\n"):
        while len(line) > longest:
            cut = line.rfind(" ", 1, longest + 1)
            lines.append(line[: cut if cut > 0 else longest])
            line = line[cut + 1 if cut > 0 else longest :]
        lines.append(line)
    return lines


def _cells_in(box: Box, columns: int) -> int:
    left, top, right, bottom = box
    first, row = floor(left / _CELL), floor(top / _CELL)
    block = _block(floor(right / _CELL) - first, floor((bottom - 1) / _CELL) - row, columns)
    return block << row * columns + first


@lru_cache(maxsize=256)
def _block(across: int, down: int, columns: int) -> int:
    """The first cell, and all up to so many across and down from it."""
    return sum((2 << across) - 1 << row * columns for row in range(down + 1))


@lru_cache(maxsize=1)
def _covered_cells(boxes: tuple[Box, ...], columns: int) -> int:
    """Kept, because a pan makes a new layout in every frame."""
    cells = 0
    for box in boxes:
        cells |= _cells_in(box, columns)
    return cells


class LabelLayout:
    """For one view. A label that has not changed keeps its place for as long as that is clear."""

    def __init__(self, shift: Pair, size: Pair, covered: tuple[Box, ...] = ()) -> None:
        self._shift, self._size = shift, size
        self._columns, self._rows = (int(side / _CELL) + 1 for side in size)
        self._longest = max(8, min(_LONGEST_LINE, int((size[0] - 2 * _MARGIN) / text_width("0"))))
        self._covered = _covered_cells(covered, self._columns)
        self._placed: dict[tuple[str, Label], Placed] = {}
        self._lines: dict[Span, int] = {}

    def place(self, labels: Iterable[tuple[str, Label]], spans: Iterable[Span]) -> list[Placed]:
        """Lay out each owner's labels, first come first served."""
        known = self._lines
        self._lines = {span: known.get(span) or self._cells_under(span) for span in spans}
        taken, crossed = self._covered, 0
        for cells in self._lines.values():
            crossed |= cells
        left, top = -self._shift[0], -self._shift[1]
        right, bottom = left + self._size[0], top + self._size[1]
        before, now = self._placed, {}
        room = MOST_LABELS
        for key in labels:
            owner, label = key
            if left <= label.x <= right and top <= label.y <= bottom:
                placed = before.get(key)
                if placed is None or placed.cells & taken or placed.cells & crossed:
                    placed = self._find_room(owner, label, taken, crossed)
                if placed:
                    taken |= placed.cells
                    now[key] = placed
                if not (room := room - 1):
                    break
        self._placed = now
        return list(now.values())

    def _find_room(self, owner: str, label: Label, taken: int, crossed: int) -> Placed | None:
        """The first free place that no line crosses, or else the first free one."""
        x, y, text, colour, (ax, ay), gap, bold = astuple(label)
        x, y, columns = x + self._shift[0], y + self._shift[1], self._columns
        lines = [text]
        if len(text) > self._longest or "\n" in text:
            lines = wrap(text, self._longest)
            text = max(lines, key=len)
        w, h = text_width(text), _LINE * len(lines)
        length = hypot(ax, ay)
        ax, ay = (ax / length, ay / length) if length else (0.0, -1.0)
        last_left, last_top = self._size[0] - w - _MARGIN, self._size[1] - h - _MARGIN
        best = None
        for count, (c, s, further) in enumerate(_TRIES):
            dx, dy, out = ax * c - ay * s, ax * s + ay * c, gap + further
            # The side of the box that faces the point is the one that keeps the gap.
            left = x + dx * out - w * (0.0 if dx > 0.5 else 1.0 if dx < -0.5 else 0.5 - dx)
            top = y + dy * out - h * (0.0 if dy > 0.5 else 1.0 if dy < -0.5 else 0.5 - dy)
            if not (_MARGIN <= left <= last_left and _MARGIN <= top <= last_top):
                left, top = max(min(left, last_left), _MARGIN), max(min(top, last_top), _MARGIN)
            cells = _cells_in((left, top, left + w, top + h), columns)
            if not cells & taken:
                if not cells & crossed:
                    best = left, top, cells
                    break
                best = best or (left, top, cells)
            if best and count >= _NEAR_TRIES:
                break
        if best is None:
            return None
        left, top, cells = best
        marks: list[Mark] = [
            Text(left + w / 2, top + _LINE * (row + 0.5), line, colour, TEXT_SIZE, "middle", bold)
            for row, line in enumerate(lines)
        ]
        return Placed(owner, left, top, left + w, top + h, Layer(marks, pinned=True), cells)

    def _cells_under(self, span: Span) -> int:
        """Cells along a line, spaced so that a label of a few letters cannot slip between."""
        (ax, ay, bx, by, _), (sx, sy) = span, self._shift
        x, y, dx, dy = (ax + sx) / _CELL, (ay + sy) / _CELL, (bx - ax) / _CELL, (by - ay) / _CELL
        columns, rows = self._columns, self._rows
        steps = min(int(max(abs(dx) / 4, abs(dy) / 2)) + 1, columns + rows)
        dx, dy, cells = dx / steps, dy / steps, 0
        for _ in range(steps + 1):
            if 0 <= x < columns and 0 <= y < rows:
                cells |= 1 << floor(y) * columns + floor(x)
            x, y = x + dx, y + dy
        return cells
