"""Vectors, points, zones, notes, rulers and protractors."""

from carom.math.vector import Vec2
from carom.picture.context import Context, colour_of
from carom.picture.figure import figure
from carom.picture.labels import wrap
from carom.picture.numbers import degrees, number, pair
from carom.picture.pen import Pen
from carom.scene.kinds.geometry import Note, Point, Protractor, Ruler, Vector, Zone
from carom.scene.places import corners

_NOTE_SIZE = 15.0
_NOTE_WIDTH = 40


@figure.register
def _vector(vector: Vector, pen: Pen, context: Context) -> None:
    if context.is_concealed(vector.name):
        return
    colour, tip = colour_of(vector), vector.tail + vector.components
    if context.is_selected(vector.name):
        knee = Vec2(tip.x, vector.tail.y)
        pen.polyline([vector.tail, knee, tip], colour, width=1, dash=3, opacity=0.6)
    pen.arrow(vector.tail, tip, colour, width=3)
    text = f"{vector.name} = {pair(vector.components)}"
    pen.label(tip, text, colour, away=vector.components, gap=16, bold=True)


@figure.register
def _point(point: Point, pen: Pen, context: Context) -> None:
    if not context.is_concealed(point.name):
        pen.dot(point.position, colour_of(point), size=5)
        pen.label(point.position, f"{point.name} {pair(point.position)}", colour_of(point), gap=14)


@figure.register
def _zone(zone: Zone, pen: Pen, context: Context) -> None:
    outline = corners(zone.region)
    pen.polygon(outline, colour_of(zone), fill=0.12, width=1.5)
    pen.label((outline[2] + outline[3]) / 2, zone.name, colour_of(zone), away=(0, 1), gap=4)


@figure.register
def _note(note: Note, pen: Pen, context: Context) -> None:
    if context.is_concealed(note.name):
        return
    colour = colour_of(note) if note.text else "muted"
    for row, line in enumerate(wrap(note.text or "(empty note)", _NOTE_WIDTH)):
        shift = (0, row * _NOTE_SIZE * 1.35)
        pen.text(note.position, line, colour, size=_NOTE_SIZE, align="start", shift=shift)


@figure.register
def _ruler(ruler: Ruler, pen: Pen, context: Context) -> None:
    colour, run = colour_of(ruler), ruler.end - ruler.start
    across = run.normalized_or_zero().perpendicular()
    pen.line(ruler.start, ruler.end, colour)
    for end in (ruler.start, ruler.end):
        pen.line(end - across * pen.pixels(9), end + across * pen.pixels(9), colour)
    text = "?" if context.is_concealed(ruler.name) else number(run.length)
    pen.label(ruler.start + run / 2, text, colour, away=across, gap=6, bold=True)


@figure.register
def _protractor(protractor: Protractor, pen: Pen, context: Context) -> None:
    colour, vertex = colour_of(protractor), protractor.position
    first, second = protractor.start - vertex, protractor.end - vertex
    pen.polyline([protractor.start, vertex, protractor.end], colour)
    if not (first.length and second.length):
        pen.label(vertex, "no angle: an arm has no length", colour)
        return
    angle = first.angle_to(second)
    radius = min(pen.pixels(44), 0.7 * first.length, 0.7 * second.length)
    pen.arc(vertex, radius, first.heading, angle, colour, fill=0.14)
    middle = Vec2.from_angle(first.heading + angle / 2, radius)
    text = "?" if context.is_concealed(protractor.name) else degrees(angle)
    pen.label(vertex + middle, text, colour, away=middle, gap=6, bold=True)
