"""One formula for floats and for NumPy arrays.

A formula that needs more than arithmetic takes `xp`, which is `FLOATS` or the `numpy` module. It
works out both sides of every `xp.where`, so it must never divide by zero on either.
"""

import math
from types import SimpleNamespace
from typing import Any

#: A float, or a NumPy array of them.
Reals = Any
#: `FLOATS` or `numpy`.
Functions = Any

#: Stands in for a divisor of zero. It is below any real quantity, and its square is not zero.
TINY = 1e-150

FLOATS = SimpleNamespace(
    sqrt=math.sqrt,
    sin=math.sin,
    cos=math.cos,
    acos=math.acos,
    atan2=math.atan2,
    hypot=math.hypot,
    copysign=math.copysign,
    ceil=math.ceil,
    minimum=min,
    maximum=max,
    any=bool,
    all=bool,
    where=lambda condition, yes, no: yes if condition else no,
)


def clamp(xp: Functions, value: Reals, low: Reals, high: Reals) -> Reals:
    return xp.minimum(xp.maximum(value, low), high)


def wrap(xp: Functions, angle: Reals) -> Reals:
    """`wrap_angle`, unchecked."""
    return angle - math.tau * xp.ceil(angle / math.tau - 0.5)
