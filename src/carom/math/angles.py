"""Angles: radians, counter-clockwise, in (-pi, pi] with the half turn at +pi."""

from math import isfinite, pi, remainder, tau


def wrap_angle(angle: float) -> float:
    """The same direction as an angle in (-pi, pi]. Wrap a difference to turn the short way.

    >>> round(wrap_angle(-3 - 3), 4)
    0.2832
    >>> wrap_angle(-pi) == pi
    True
    """
    if not isfinite(angle):
        raise ValueError(f"angle must be finite, not {angle}")
    # Unlike (angle + pi) % tau - pi, a remainder is exact, so a tiny angle survives.
    wrapped = remainder(angle, tau)
    return pi if wrapped == -pi else wrapped
