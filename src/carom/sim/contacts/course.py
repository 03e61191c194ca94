"""All the walls and paddles of a moment, and which of them a ball meets first."""

from collections.abc import Iterable, Mapping
from math import hypot, inf
from operator import itemgetter

from carom.scene.fields import Item
from carom.scene.kinds.bodies import Paddle, Wall
from carom.sim.contacts.surface import Surface, mirror_of, surface_of
from carom.sim.contacts.tolerances import SKIN, TIE

#: With more surfaces than this, it pays to rule most out by their bounding discs.
FEW = 10
#: Bounding discs grow by this share of the coordinates, which covers skin and rounding.
MARGIN = 64 * SKIN


class Course:
    """It never changes, so checkpoints and swarms share it."""

    __slots__ = ("_always", "_discs", "surfaces")

    def __init__(self, surfaces: dict[str, Surface]) -> None:
        self.surfaces = surfaces
        self._always = list(surfaces.values())
        self._discs: list[tuple[float, float, float, Surface]] = []
        if len(surfaces) > FEW:
            self._discs = [
                (s.x, s.y, s.arm + s.half + MARGIN * s.size, s)
                for s in self._always
                if not (s.vx or s.vy)
            ]
            self._always = [s for s in self._always if s.vx or s.vy]
        # Closed forms go first: what they find cuts short the searches among turning paddles.
        self._always.sort(key=lambda surface: bool(surface.spin))

    def changed(self, changes: Mapping[str, Surface | None]) -> "Course":
        """The course with some surfaces added or replaced or, for None, taken away."""
        surfaces = {**self.surfaces, **changes}
        return Course({name: it for name, it in surfaces.items() if it is not None})

    def first_hits(
        self, x: float, y: float, vx: float, vy: float, radius: float, time: float, horizon: float
    ) -> list[tuple[float, str]]:
        """The wait for a ball's next contact and the surface's name; several if they tie."""
        hits = []
        for surface in self._always:
            wait = surface.time_to_hit(x, y, vx, vy, radius, time, horizon)
            if wait < inf:
                hits.append((wait, surface.name))
                horizon = min(horizon, wait + TIE * (time + wait))
        if self._discs:
            speed = hypot(vx, vy)
            for distance, surface in self._in_line(x, y, vx, vy, speed, radius):
                if distance > (speed and speed * horizon):
                    break
                wait = surface.time_to_hit(x, y, vx, vy, radius, time, horizon)
                if wait < inf:
                    hits.append((wait, surface.name))
                    horizon = min(horizon, wait + TIE * (time + wait))
        if len(hits) > 1:
            hits = sorted(hit for hit in hits if hit[0] <= horizon)
        return hits

    def _in_line(
        self, x: float, y: float, vx: float, vy: float, speed: float, radius: float
    ) -> list[tuple[float, Surface]]:
        """The surfaces whose discs lie in the ball's way, nearest first."""
        ux, uy = (vx / speed, vy / speed) if speed else (1.0, 0.0)
        radius += MARGIN * (abs(x) + abs(y))
        across, along = x * uy - y * ux, x * ux + y * uy
        found = [
            (ahead - size - radius, surface)
            for cx, cy, size, surface in self._discs
            if abs(cx * uy - cy * ux - across) - size <= radius
            and (ahead := cx * ux + cy * uy - along) + size >= -radius
        ]
        found.sort(key=itemgetter(0))
        return found


def course_of(items: Iterable[Item], *, mirrors: bool = False) -> Course:
    """The walls and paddles among `items`, from time 0; as `mirrors`, they stand still."""
    make = mirror_of if mirrors else surface_of
    return Course({i.name: make(i) for i in items if type(i) is Wall or type(i) is Paddle})
