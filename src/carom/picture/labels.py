"""Places labels clear of each other, of the edges and, where there is room, of the lines."""

from collections.abc import Iterable
from math import cos, hypot, radians, sin
from typing import NamedTuple

from carom.picture.marks import Text
from carom.picture.pen import TEXT_SIZE, Label, Pair, Span, text_width

#: More labels than this cannot be read, and would cost a drag its frame rate.
MOST_LABELS = 40
_LINE = 17.0
_MARGIN = 6.0
_LONGEST_LINE = 44
#: The screen is booked in square cells of this size: each row of them is the bits of one integer.
_CELL = 8.0
#: Where to try: a turn from the wanted side, and pixels further out.
_TRIES = [
    (cos(radians(turn)), sin(radians(turn)), further)
    for further in (0, 22, 44)
    for turn in (0, 45, -45, 90, -90, 180, 135, -135)
]


class Placed(NamedTuple):
    owner: str
    left: float
    top: float
    right: float
    bottom: float
    marks: list[Text]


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


def place_labels(
    labels: Iterable[tuple[str, Label]], spans: Iterable[Span], shift: Pair, size: Pair
) -> list[Placed]:
    """Lay out each owner's labels on a screen of `size`, first come first served."""
    width, height = size
    taken = [0] * (int(height / _CELL) + 2)
    crossed = _book_lines(spans, shift, width, len(taken))
    longest = max(8, min(_LONGEST_LINE, int((width - 2 * _MARGIN) / text_width("0"))))
    placed: list[Placed] = []
    tried = 0
    for owner, label in labels:
        x, y = label.x + shift[0], label.y + shift[1]
        if not (0 <= x <= width and 0 <= y <= height):
            continue
        lines = wrap(label.text, longest)
        w, h = text_width(max(lines, key=len)), _LINE * len(lines)
        if corner := _find_room(label, (x, y), (w, h), size, taken, crossed):
            left, top = corner
            marks = [
                Text(
                    left + w / 2,
                    top + _LINE * (row + 0.5),
                    line,
                    label.colour,
                    TEXT_SIZE,
                    "middle",
                    label.bold,
                )
                for row, line in enumerate(lines)
            ]
            placed.append(Placed(owner, left, top, left + w, top + h, marks))
        tried += 1
        if tried == MOST_LABELS:
            break
    return placed


def _find_room(
    label: Label, at: Pair, box: Pair, size: Pair, taken: list[int], crossed: list[int]
) -> Pair | None:
    """Book the first free place that no line crosses, or else the first free one."""
    w, h = box
    length = hypot(*label.away)
    ax, ay = (label.away[0] / length, label.away[1] / length) if length else (0.0, -1.0)
    last_left, last_top = size[0] - w - _MARGIN, size[1] - h - _MARGIN
    best = None
    for c, s, further in _TRIES:
        dx, dy = ax * c - ay * s, ax * s + ay * c
        gap = label.gap + further
        left = at[0] + dx * gap + (min(max(2 * dx, -1), 1) - 1) * w / 2
        top = at[1] + dy * gap + (min(max(2 * dy, -1), 1) - 1) * h / 2
        left, top = max(min(left, last_left), _MARGIN), max(min(top, last_top), _MARGIN)
        rows = slice(int(top / _CELL), int((top + h - 1) / _CELL) + 1)
        bits = (2 << int((left + w) / _CELL)) - (1 << int(left / _CELL))
        if any(row & bits for row in taken[rows]):
            continue
        clear = not any(row & bits for row in crossed[rows])
        if clear or best is None:
            best = left, top, rows, bits
        if clear:
            break
    if best is None:
        return None
    left, top, rows, bits = best
    taken[rows] = [row | bits for row in taken[rows]]
    return left, top


def _book_lines(spans: Iterable[Span], shift: Pair, width: float, count: int) -> list[int]:
    rows = [0] * count
    last_column = int(width / _CELL)
    for ax, ay, bx, by, _ in spans:
        if ay > by:
            ax, ay, bx, by = bx, by, ax, ay
        ax, bx = (ax + shift[0]) / _CELL, (bx + shift[0]) / _CELL
        ay, by = (ay + shift[1]) / _CELL, (by + shift[1]) / _CELL
        slope = (bx - ax) / (by - ay) if by > ay else 0.0
        first, last = max(int(ay), 0), int(by)
        enter = int(ax + slope * max(first - ay, 0))
        for row in range(first, min(last + 1, count)):
            leave = int(bx if row == last else ax + slope * (row + 1 - ay))
            low, high = (enter, leave) if enter < leave else (leave, enter)
            if high >= 0 and low <= last_column:
                rows[row] |= (2 << min(high, last_column)) - (1 << max(low, 0))
            enter = leave
    return rows
