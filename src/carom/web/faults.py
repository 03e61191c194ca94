"""Keeps one failing part of a frame from taking the others, and the way to undo, down with it."""

from collections.abc import Callable


def in_turn(*calls: Callable[[], object]) -> None:
    """Make every call, and only then raise the first error."""
    first = None
    for call in calls:
        try:
            call()
        except Exception as error:
            first = first or error
    if first:
        raise first


def origin(error: Exception) -> object:
    """What is the same each time that one fault recurs, though the numbers in its message vary."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return type(error), trace and (trace.tb_frame.f_code, trace.tb_lineno)
