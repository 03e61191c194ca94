"""Where the scene's world lies in an engine's coordinates."""

from math import ceil, floor, log10
from typing import NamedTuple

from carom.export.engines import Engine
from carom.math.vector import ZERO, Vec2
from carom.picture.framing import frame_of
from carom.scene.document import Scene

#: The window that a scene is fitted into, unless it is larger.
WINDOW = Vec2(960.0, 720.0)
#: A scene at least this many units across is taken to be measured in pixels already.
PIXEL_SIZED = 100.0
LEAST_SCALE = 0.001
MOST_SCALE = 100_000.0


class Space(NamedTuple):
    #: The engine's lengths to one unit of the scene.
    scale: float
    #: Where the scene's origin is.
    origin: Vec2
    #: 1 where y is up, and -1 where it is down, which reverses every angle too.
    up: int
    #: The width and height that show the scene.
    size: Vec2

    def arrow(self, vector: Vec2) -> Vec2:
        return Vec2(vector.x, vector.y * self.up) * self.scale

    def place(self, point: Vec2) -> Vec2:
        return self.origin + self.arrow(point)


def usual_scale(scene: Scene) -> float:
    """1 for a scene in pixels, or else a round number of pixels a unit that fits a window."""
    low, high = _shown(scene)
    width, height = abs(high.x - low.x), abs(high.y - low.y)
    if max(width, height) >= PIXEL_SIZED:
        return 1.0
    most = 1 / max(width / WINDOW.x, height / WINDOW.y, 1 / MOST_SCALE)
    power = 10.0 ** floor(log10(most))
    return floor(most / power) * power


def space_for(scene: Scene, engine: Engine, pixels_per_unit: float | None) -> Space:
    """Pixel engines get the scene in the middle of a window whose top left is (0, 0)."""
    if pixels_per_unit is not None and not LEAST_SCALE <= pixels_per_unit <= MOST_SCALE:
        raise ValueError(f"Pixels per unit must be from {LEAST_SCALE:g} to {MOST_SCALE:,.0f}.")
    low, high = _shown(scene)
    extent = Vec2(abs(high.x - low.x), abs(high.y - low.y))
    if not engine.pixels:
        return Space(1.0, ZERO, 1, extent if max(extent) else Vec2(1.0, 1.0))
    scale = pixels_per_unit or usual_scale(scene)
    size = Vec2(*(max(ceil(e * scale / 20) * 20, w) for e, w in zip(extent, WINDOW, strict=True)))
    middle = Space(scale, ZERO, -1, size).arrow((low + high) / 2)
    # A round shift keeps the scene's round numbers round.
    return Space(scale, Vec2(*(round(shift, -1) for shift in size / 2 - middle)), -1, size)


def _shown(scene: Scene) -> tuple[Vec2, Vec2]:
    return frame_of(scene)
