"""Long work in small steps, so that a page stays responsive while it goes on."""

from collections.abc import Generator, Iterator
from time import perf_counter
from typing import TypeVar

from carom.sim.timeline import Timeline

Result = TypeVar("Result")
#: Work that yields every few milliseconds, and returns a result.
Job = Generator[None, None, Result]

#: The seconds of a seek between two yields.
_SLICE = 0.002


def finish(job: Job[Result]) -> Result:
    """Do a whole job at once."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def work_until(deadline: float, job: Iterator[None]) -> bool:
    """Go on until `perf_counter()` passes `deadline`, and say whether there may be more to do."""
    return any(perf_counter() > deadline for _ in job)


def seeking(timeline: Timeline, time: float) -> Job[None]:
    while not timeline.seek(time, _SLICE):
        yield
