"""Where a condition starts to hold."""

from collections.abc import Callable

# Enough halvings to use up the 53 bits of a float.
_HALVINGS = 54


def boundary(
    holds: Callable[[float], bool], outside: float, inside: float, halvings: int = _HALVINGS
) -> float:
    """The value nearest to `outside`, where it fails, at which `holds` is known to hold.

    >>> round(boundary(lambda x: x * x >= 2, outside=0, inside=2), 9)
    1.414213562
    """
    for _ in range(halvings):
        middle = (outside + inside) / 2
        if holds(middle):
            inside = middle
        else:
            outside = middle
    return inside
