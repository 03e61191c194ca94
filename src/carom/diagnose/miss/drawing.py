"""What the inquiry draws on the canvas."""

from math import inf

from carom.diagnose.miss.hitmap import HitMap
from carom.diagnose.miss.inquiry import Inquiry
from carom.math.vector import Vec2
from carom.picture.context import colour_of
from carom.picture.numbers import brief, number
from carom.picture.pen import Pen
from carom.scene.kinds.movers import Pursuer


def draw_flight(inquiry: Inquiry, pen: Pen) -> None:
    """The way that the pursuer goes, and the turning circle that is to blame."""
    engagement, flight, verdict = inquiry.engagement, inquiry.flight, inquiry.verdict
    if engagement is None or flight is None or verdict is None:
        return
    if isinstance(engagement.hunter, Pursuer):
        way = [sample.position for sample in flight.samples]
        pen.polyline(way, colour_of(engagement.hunter), dash=5, opacity=0.9)
    if verdict.circle:
        centre, radius = verdict.circle
        pen.circle(centre, radius, "red", width=1.5, opacity=0.9)
        edge = Vec2.from_angle(1.0, radius)
        pen.line(centre, centre + edge, "red", width=1, opacity=0.9)
        pen.label(centre + edge, f"turning radius {brief(radius)}", "red", away=edge, bold=True)


def draw_reading(chart: HitMap, point: Vec2, pen: Pen) -> None:
    """What the cell under the pointer stands for."""
    cell = chart.cell_at(point)
    if cell is not None and (chart.decided[cell] or chart.times[cell] < inf):
        time, centre = chart.times[cell], chart.start_of(cell)
        pen.circle(centre, pen.pixels(6), "ink", opacity=0.8)
        text = f"hit after {number(time)} s" if time < inf else "miss"
        pen.label(centre, text, "ink", gap=14, bold=True)
