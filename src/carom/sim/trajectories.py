"""The paths of a scene's moving objects, as CSV."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count, takewhile
from math import ceil
from time import perf_counter

import msgspec

from carom.scene.fields import Item, fields_with
from carom.scene.kinds.bodies import Swarm
from carom.scene.places import velocity_of
from carom.sim.state import Particles, State
from carom.sim.timeline import Timeline

HEADER = "time,object,particle,x,y,vx,vy,angle_deg\n"
USUAL_RATE = 60.0
#: In seconds. Nothing else moves while a table is made, so it can take more than a frame.
SLICE = 0.03

#: A spreadsheet runs a cell that starts with one of these as a formula, quoted or not.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
#: A last sample this close to the end, in samples, would differ from it only by rounding.
_SAME_SAMPLE = 1e-6


def moves(item: Item) -> bool:
    """Whether `item` is of a kind that has a trajectory: one with a velocity or a speed."""
    return bool(fields_with(type(item), "velocity", "speed"))


def sample_times(seconds: float, rate: float) -> Iterator[float]:
    """`rate` times a second from 0, and the end.

    >>> list(sample_times(0.25, 10))
    [0.0, 0.1, 0.2, 0.25]
    """
    last = seconds * rate - _SAME_SAMPLE
    yield from (index / rate for index in takewhile(lambda index: index < last, count()))
    yield float(seconds)


def row_count(objects: Iterable[Item], seconds: float, rate: float) -> int:
    """How many rows these objects make. A sample of nothing counts as one, for it takes time."""
    each = sum(item.count if isinstance(item, Swarm) else moves(item) for item in objects)
    return max(each, 1) * (max(ceil(seconds * rate - _SAME_SAMPLE), 0) + 1)


def in_slices(
    timeline: Timeline, seconds: float, rate: float, names: Collection[str]
) -> Iterator[tuple[float, str]]:
    """After each `SLICE` of work, the part that is done and the new rows. A page stays alive."""
    made: list[str] = []
    deadline = perf_counter() + SLICE
    for time in sample_times(seconds, rate):
        arrived = False
        while not arrived:
            if arrived := timeline.seek(time, SLICE):
                made.append(rows(timeline.state(), names))
            if perf_counter() > deadline:
                yield timeline.time / seconds, "".join(made)
                made, deadline = [], perf_counter() + SLICE
    yield 1.0, "".join(made)


def rows(state: State, names: Collection[str] | None = None) -> str:
    """A line for each moving object and particle at this moment, or only for those of `names`."""
    lines, time = [], repr(state.time)
    for name, item in state.objects.items():
        if not moves(item) or (names is not None and name not in names):
            continue
        start = f"{time},{text_cell(name)},"
        if name in state.swarms:
            lines.append(_particle_rows(start, state.swarms[name]))
        else:
            angle = next((getattr(item, it) for it in fields_with(type(item), "heading")), None)
            place = getattr(item, fields_with(type(item), "place")[0])
            numbers = (*place, *velocity_of(item), angle)
            lines.append(f"{start},{_json(numbers)[1:-1].removesuffix('null')}\n")
    return "".join(lines)


def text_cell(text: str) -> str:
    """`text` as one cell that a spreadsheet takes for text.

    >>> print(text_cell("ball"), text_cell("=1+1"), text_cell("a, b"))
    ball "'=1+1" "a, b"
    """
    if text.isidentifier():
        return text
    if text.lstrip().startswith(_FORMULA_STARTS):
        text = "'" + text
    # Quoted even without a comma: some spreadsheets split at semicolons or tabs.
    return '"' + text.replace('"', '""') + '"'


def _particle_rows(start: str, swarm: Particles) -> str:
    columns = *swarm.positions.tolist(), *swarm.velocities.tolist()
    table = _json(list(zip(count(), *columns)))[2:-2]
    return start + table.replace("],[", ",\n" + start) + ",\n" if table else ""


def _json(numbers: object) -> str:
    """JSON's rows of numbers are nearly CSV, and msgspec writes them far faster than `repr`."""
    return msgspec.json.encode(numbers).decode()
