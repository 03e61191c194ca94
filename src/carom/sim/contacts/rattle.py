"""Tells a run of quick contacts that would never end from one that will.

A ball in a slot of its own width, one that loses energy in a wedge, and one between a wall and a
closing paddle all make infinitely many contacts in a finite time. Such a ball is jammed: it stops
bouncing, and slides along whatever it touches until it has room again.
"""

from math import inf

from msgspec import Struct

from carom.sim.contacts.tolerances import INSTANT, LOSSY_WEIGHT, RATTLES, SQUEEZED


class Rattle(Struct, kw_only=True):
    contacts: int = 0
    #: The weight of the latest contacts that had no flight between them.
    tightness: int = 0
    #: The ball's greatest speed early in the rattle, and that of the fastest surface in it.
    early_speed: float = 0.0
    press: float = 0.0
    jammed: bool = False
    stalls: int = 0
    stalled_since: float = -inf
    #: The same for jams of a big pack that a paddle presses through this ball.
    packs: int = 0
    packed_since: float = -inf

    def note(self, speed: float, press: float, *, tight: bool, lossy: bool) -> None:
        """Count a contact of a ball at `speed` with something that advances at `press`."""
        self.contacts += 1
        self.tightness = self.tightness + (LOSSY_WEIGHT if lossy else 1) if tight else 0
        self.press = max(self.press, press)
        if self.contacts <= RATTLES // 4:
            self.early_speed = max(self.early_speed, speed)
        squeezed = self.press and speed > max(2.0 * self.early_speed, SQUEEZED * self.press)
        if self.tightness >= RATTLES or (squeezed and self.contacts >= RATTLES):
            self.jammed = True

    def stall(self, time: float) -> int:
        """Count a step that may have got nowhere. Says how many there are in this instant."""
        if time - self.stalled_since > INSTANT:
            self.stalls, self.stalled_since = 0, time
        self.stalls += 1
        return self.stalls
