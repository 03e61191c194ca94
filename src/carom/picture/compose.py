"""Puts a picture together, drawing again only the figures that have changed."""

from collections.abc import Callable, Iterable
from itertools import chain
from math import inf

import carom.picture.figures  # noqa: F401 (registers the drawing of each kind)
from carom.math.contact import distance_to_segment
from carom.picture.camera import Camera
from carom.picture.context import Context
from carom.picture.figure import figure
from carom.picture.framing import arrow_seconds
from carom.picture.grid import grid
from carom.picture.labels import LabelLayout, Placed
from carom.picture.marks import Layer, Mark, Path, Picture, Text
from carom.picture.numbers import exact
from carom.picture.pen import Pair, Pen, Sheet, Span
from carom.scene.fields import Item
from carom.sim.state import State

Overlay = Callable[[Pen], None]

#: With more lines than this, labels stop trying to avoid them.
_MOST_AVOIDED = 40


class Drawing:
    """The figure of one object, and what it depended on."""

    __slots__ = ("asked", "box", "item", "labels", "layer", "spans")

    def __init__(self, item: Item, sheet: Sheet, context: Context) -> None:
        pen = Pen(sheet)
        self.asked = context.asked = []
        figure(item, pen, context)
        self.item, self.layer = item, Layer(pen.marks)
        self.labels, self.spans = pen.labels, pen.spans
        self.box: tuple[float, float, float, float] | None = None

    def bounds(self) -> tuple[float, float, float, float]:
        if self.box is None:
            left, top, right, bottom = inf, inf, -inf, -inf
            for ax, ay, bx, by, reach in self.spans:
                left, right = min(left, ax - reach, bx - reach), max(right, ax + reach, bx + reach)
                top, bottom = min(top, ay - reach, by - reach), max(bottom, ay + reach, by + reach)
            self.box = left, top, right, bottom
        return self.box


class Composer:
    """Keeps the last picture's parts, to reuse them and to say what lies under the pointer."""

    def __init__(self) -> None:
        self._camera: Camera | None = None
        self._sheet = Sheet(0, 0, 0)
        self._shift: Pair = (0, 0)
        self._arrow_seconds = 1.0
        self._grid = Layer([])
        self._drawings: dict[str, Drawing] = {}
        self._layout = LabelLayout((0, 0), (0, 0))
        self._labels: list[Placed] = []

    def compose(
        self,
        camera: Camera,
        context: Context,
        *,
        under: Iterable[Overlay] = (),
        over: Iterable[Overlay] = (),
        hovered: str | None = None,
    ) -> Picture:
        if camera != self._camera:
            self._look_through(camera)
        if context.arrow_seconds != self._arrow_seconds:
            self._arrow_seconds, self._drawings = context.arrow_seconds, {}
        sheet, before = self._sheet, self._drawings
        drawings = self._drawings = {}
        for name, item in context.moment.objects.items():
            if not item.hidden:
                kept = before.get(name)
                if (
                    kept is None
                    or kept.item is not item
                    or (kept.asked and not context.agrees(kept.asked))
                ):
                    kept = Drawing(item, sheet, context)
                drawings[name] = kept

        below, above = Pen(sheet), Pen(sheet)
        for pen, overlays in ((below, under), (above, over)):
            for overlay in overlays:
                overlay(pen)
        singled = [name for name in (*context.selection, hovered) if name in drawings]
        below.marks += self._glow(singled, context)
        self._place_labels(singled, below, above)
        layers = [self._grid, Layer(below.marks)]
        layers += [drawing.layer for drawing in drawings.values()]
        # The labels most likely to change come last, next to the other layers that do.
        layers += [placed.layer for placed in reversed(self._labels)]
        if context.arrow_seconds != 1:
            legend = f"Velocity arrows show {exact(context.arrow_seconds)} s of travel"
            text = Text(12, camera.height - 28, legend, "muted", 12, "start", False)
            layers.append(Layer([text], pinned=True))
        layers.append(Layer(above.marks))
        return Picture(camera.width, camera.height, self._shift, layers)

    def pick(self, pixel: Pair, slack: float, skip: Callable[[Item], bool]) -> str | None:
        """The object whose body is nearest to `pixel`, within `slack`, or whose label is there."""
        x, y = pixel[0] - self._shift[0], pixel[1] - self._shift[1]
        best = None
        for name, drawing in self._drawings.items():
            left, top, right, bottom = drawing.box or drawing.bounds()
            if left - slack <= x <= right + slack and top - slack <= y <= bottom + slack:
                gap = max(min([_gap(span, x, y) for span in drawing.spans]), 0)
                if gap <= slack and not skip(drawing.item):
                    best, slack = name, gap
        for label in self._labels if best is None else ():
            inside = label.left <= pixel[0] <= label.right and label.top <= pixel[1] <= label.bottom
            if inside and label.owner and not skip(self._drawings[label.owner].item):
                return label.owner
        return best

    def within(self, corner: Pair, opposite: Pair) -> list[str]:
        """The objects whose bodies lie wholly inside a rectangle of the screen."""
        left, right = sorted((corner[0] - self._shift[0], opposite[0] - self._shift[0]))
        top, bottom = sorted((corner[1] - self._shift[1], opposite[1] - self._shift[1]))
        return [
            name
            for name, drawing in self._drawings.items()
            if left <= (box := drawing.bounds())[0] <= box[2] <= right
            and top <= box[1] <= box[3] <= bottom
        ]

    def _look_through(self, camera: Camera) -> None:
        sheet = Sheet.under(camera)
        if sheet != self._sheet:
            self._drawings = {}
        self._camera, self._sheet, self._grid = camera, sheet, grid(camera)
        self._shift = camera.to_screen((sheet.x, sheet.y))
        self._layout = LabelLayout(self._shift, (camera.width, camera.height), camera.covered)

    def _glow(self, names: list[str], context: Context) -> list[Mark]:
        """A soft band round the body of each selected object, and a fainter one on hover."""
        bands: dict[tuple[int, bool], list[str | float]] = {}
        chosen = set(context.selection)
        for name in dict.fromkeys(names):
            for ax, ay, bx, by, reach in self._drawings[name].spans:
                band = bands.setdefault((round(2 * reach), name in chosen), [])
                band += "M", ax, ay, bx + 0.1, by
        return [
            Path(data, "accent", width + 9, 0, 0.2 if selected else 0.1, 0)
            for (width, selected), data in bands.items()
        ]

    def _place_labels(self, first: list[str], below: Pen, above: Pen) -> None:
        drawings = self._drawings
        ranked = {name: drawings[name] for name in first} | drawings
        labels = chain(
            [("", label) for label in above.labels],
            ((name, label) for name, drawing in ranked.items() for label in drawing.labels),
            [("", label) for label in below.labels],
        )
        spans: list[Span] = []
        if len(drawings) <= _MOST_AVOIDED:
            spans = [span for drawing in drawings.values() for span in drawing.spans[:4]]
        self._labels = self._layout.place(labels, spans)


def picture_of(state: State, camera: Camera, concealed: Iterable[str] = ()) -> Picture:
    """A moment as a viewer sees it, without handles or selection."""
    seconds = arrow_seconds(state.objects.values(), camera)
    return Composer().compose(camera, Context(state, (), set(concealed), seconds))


def _gap(span: Span, x: float, y: float) -> float:
    ax, ay, bx, by, reach = span
    return distance_to_segment(x - ax, y - ay, bx - ax, by - ay) - reach
