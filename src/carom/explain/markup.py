"""A working as HTML that is laid out once, and afterwards has only its numbers changed."""

from html import escape
from math import isfinite
from typing import Any

from carom.explain.mathml import Slot, Typesetter
from carom.explain.plot import plot_markup, plot_readings
from carom.explain.working import Working
from carom.picture.figures.derived import written
from carom.picture.numbers import number
from carom.scene.expressions import Value

#: Two decimals would show anything smaller as zero.
_SMALL = 0.005
#: Anything smaller than this is the noise of rounding, and is better shown as zero.
_NOISE = 1e-9


class Fine(float):
    """A number whose point is its last digits, such as a tolerance."""


def reading(value: Value) -> str:
    """
    >>> reading(-1.5), reading(0.00042), reading(1e-16), reading(Fine(1e-16))
    ('−1.50', '0.00042', '0.00', '1e−16')
    """
    if type(value) is float:
        if not isfinite(value):
            return "∞" if value > 0 else "−∞" if value < 0 else "?"
        if not _NOISE < abs(value) < _SMALL:
            return number(value)
    elif not isinstance(value, Fine):
        return written(value)
    return f"{value:z.{2 if abs(value) < _SMALL else 3}g}".replace("e-0", "e-").replace("-", "−")


class Markup:
    """Each element with `data-slot` takes one reading: as the attribute named, or else as text.

    The first takes the working's title. The others lie in the `<li>` of their step.
    """

    def __init__(self) -> None:
        self.html = ""
        self._layout: object = None
        self._slots: list[list[Slot]] = []

    def fit(self, working: Working) -> bool:
        """Make `html` fit a working, and say whether it had to be laid out again."""
        looks = [
            (term.symbol, term.subscript, term.colour, type(term.value), term.shape is None)
            for term in working.terms
        ]
        layout = (working.steps, looks, [(at, it.colour) for at, it in working.plots.items()])
        if layout == self._layout:
            return False
        self._layout = layout
        self._lay_out(working)
        return True

    def readings(self, working: Working, step: int) -> list[str]:
        """What goes in the slots of one step of the working that was fitted last."""
        terms, readings = working.terms, []
        for term, component, bracketed in self._slots[step]:
            value: Any = terms[term].value
            text = reading(value if component is None else value[component])
            readings.append(f"({text})" if bracketed and text[0] == "−" else text)
        if step in working.plots:
            readings += plot_readings(working.plots[step])
        readings.append(working.notes[step])
        return readings

    def _lay_out(self, working: Working) -> None:
        typesetter = Typesetter(working.terms)
        self._slots, items = [], []
        for index, step in enumerate(working.steps):
            typesetter.slots = []
            formula = typesetter.formula(step)
            self._slots.append(typesetter.slots)
            plot = plot_markup(working.plots[index]) if index in working.plots else ""
            title = f'<p class="purpose">{escape(step.title)}</p>' if step.title else ""
            note = '<p class="note" data-slot></p>'
            items.append(f"<li><div>{title}{formula}{plot}{note}</div></li>")
        self.html = f'<p class="subject" data-slot></p><ol class="steps">{"".join(items)}</ol>'
