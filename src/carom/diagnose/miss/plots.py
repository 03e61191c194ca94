"""Distance, speed and heading over time, as small SVG charts that take the page's colours."""

from math import degrees

from carom.diagnose.miss.record import Record
from carom.picture.numbers import brief

WIDTH, HEIGHT = 300, 62
#: Where the plotted area starts and ends across a chart.
LEFT, RIGHT = 40, 296
_TOP, _BOTTOM = 6, 56

Series = tuple[str, list[float]]


def charts(flight: Record, reach: float, turret: bool) -> str:
    """Three figures. In each the hunter's line is solid, and the one to compare it with dashed."""
    samples = flight.samples
    if len(samples) < 2:
        return ""
    own = "shot" if turret else "pursuer"
    figures = (
        _chart(
            "Distance",
            ("nearest shot" if turret else "to target", [s.distance for s in samples]),
            ("catch radius", [reach] * len(samples)),
        ),
        _chart(
            "Speed",
            (own, [s.speed for s in samples]),
            ("target", [s.target_speed for s in samples]),
        ),
        _chart(
            "Heading (°)",
            ("barrel" if turret else own, [degrees(s.heading) for s in samples]),
            ("bearing of target", [degrees(s.bearing) for s in samples]),
            from_zero=False,
        ),
    )
    axis = f'<div class="axis"><span>0 s</span><span>{brief(samples[-1].time)} s</span></div>'
    return "".join(figures) + axis


def playhead(flight: Record, time: float) -> float:
    """Where a time stands across a chart."""
    end = flight.samples[-1].time
    return LEFT + (RIGHT - LEFT) * (min(time / end, 1.0) if end else 0.0)


def _chart(title: str, own: Series, other: Series, *, from_zero: bool = True) -> str:
    values = own[1] + other[1]
    low, high = 0.0 if from_zero else round(min(values), 6), round(max(values), 6)
    high = high if high > low else low + 1

    def line(series: Series, style: str) -> str:
        step, rise = (RIGHT - LEFT) / (len(series[1]) - 1), (_BOTTOM - _TOP) / (high - low)
        points = (
            f"{LEFT + index * step:.1f},{_BOTTOM - (value - low) * rise:.1f}"
            for index, value in enumerate(series[1])
        )
        return f'<polyline class="{style}" points="{" ".join(points)}"/>'

    first, least, most, last = map(brief, (own[1][0], min(own[1]), max(own[1]), own[1][-1]))
    summary = f"{title} over time: starts at {first}, ends at {last}, ranges from {least} to {most}"
    ticks = "".join(
        f'<path class="rule" d="M{LEFT} {y}H{RIGHT}"/>'
        f'<text x="{LEFT - 5}" y="{y + 4}">{brief(v)}</text>'
        for y, v in ((_TOP, high), (_BOTTOM, low))
    )
    return (
        f'<figure><figcaption><b>{title}</b><span class="own">{own[0]}</span>'
        f'<span class="other">{other[0]}</span></figcaption>'
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{summary}">{ticks}'
        f"{line(other, 'other')}{line(own, 'own')}"
        f'<path class="now" d="M0 {_TOP}V{_BOTTOM}"/></svg></figure>'
    )
