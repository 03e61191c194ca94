"""Tells an exception in terms of the user's own code."""

from dis import opname
from traceback import extract_tb

from carom.diagnose.check.report import Crash

#: The file name under which a user's code is compiled.
FILE = "<your code>"
_LONGEST_MESSAGE = 500


def crash_of(error: BaseException, source: str) -> Crash:
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == FILE]
    line, detail = lines[-1] if lines else None, str(error)
    if isinstance(error, SyntaxError) and error.filename == FILE:
        line, detail = error.lineno, error.msg
    elif isinstance(error, ModuleNotFoundError):
        detail = f"{error.name} is not here. The standard library, carom and numpy are."
    message = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    code = "".join(source.split("\n")[line - 1 : line]) if line else ""
    return Crash(message[:_LONGEST_MESSAGE], line, code.strip()[:_LONGEST_MESSAGE])


def is_deliberate(error: BaseException) -> bool:
    """Whether a `raise` statement in the user's code raised it."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if not trace or isinstance(error, NotImplementedError | AssertionError):
        return False
    code = trace.tb_frame.f_code
    return code.co_filename == FILE and opname[code.co_code[trace.tb_lasti]] == "RAISE_VARARGS"
