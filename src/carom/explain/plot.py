"""A small plot of a quadratic in time, with its roots."""

from carom.explain.working import Parabola
from carom.picture.numbers import number

_WIDTH, _HEIGHT, _MARGIN = 280, 120, 14
#: A second root this many times further out than the first would squeeze the first out of sight.
_FURTHEST = 12


def plot_markup(parabola: Parabola) -> str:
    return (
        f'<svg class="plot" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img"'
        f' aria-label="The quadratic against time. Its roots are where it crosses the axis."'
        f' style="color:var(--{parabola.colour})">'
        '<path class="past" data-slot="d"/><path class="axes" data-slot="d"/>'
        '<path class="curve" data-slot="d"/><path class="root" data-slot="d"/>'
        '<path class="root taken" data-slot="d"/>'
        + '<g data-slot="transform"><text data-slot></text></g>'
        * 2
        + '<g data-slot="transform"><text class="axis-name">t</text></g>'
        '<text class="axis-name" x="18" y="12">past</text></svg>'
    )


def plot_readings(parabola: Parabola) -> list[str]:
    """What goes in the slots of `plot_markup`."""
    a, b, c, roots, taken, _ = parabola
    nearest = abs(taken or min(roots, key=abs, default=0.0))
    roots = tuple(root for root in roots if not nearest or abs(root) <= _FURTHEST * nearest)
    times = [0.0, *roots]
    if not roots and a and c:
        times += [-b / (2 * a), abs(c / a) ** 0.5]
    spread = max(times) - min(times) or 1.0
    first, last = min(times) - 0.25 * spread, max(times) + 0.25 * spread

    def height(time: float) -> float:
        return (a * time + b) * time + c

    heights = [0.0, height(first), height(last)]
    if a and first < -b / (2 * a) < last:
        heights.append(height(-b / (2 * a)))
    top, tall = max(heights), max(heights) - min(heights) or 1.0

    def x(time: float) -> float:
        return (time - first) / (last - first) * _WIDTH

    def y(value: float) -> float:
        return _MARGIN + (top - value) / tall * (_HEIGHT - 3 * _MARGIN)

    # A quadratic Bézier curve is exactly a parabola, if it is drawn to where the end tangents meet.
    control = height(first) + (2 * a * first + b) * (last - first) / 2
    now, level = x(0), y(0)
    dots = {root: f"M{x(root) - 4:.1f} {level:.1f}a4 4 0 1 0 8 0a4 4 0 1 0-8 0" for root in roots}
    readings = [
        f"M0 0H{now:.1f}V{_HEIGHT}H0Z",
        f"M0 {level:.1f}H{_WIDTH}M{now:.1f} 0V{_HEIGHT}",
        f"M0 {y(heights[1]):.1f}Q{_WIDTH / 2} {y(control):.1f} {_WIDTH} {y(heights[2]):.1f}",
        "".join(dot for root, dot in dots.items() if root != taken),
        dots.get(taken, "") if taken is not None else "",
    ]
    labels = [(f"translate({x(root):.1f} {level + 19:.1f})", number(root)) for root in dots]
    for place, text in [*labels, *[("translate(0 0)", "")] * 2][:2]:
        readings += place, text
    return [*readings, f"translate({_WIDTH - 6} {level - 5:.1f})"]
