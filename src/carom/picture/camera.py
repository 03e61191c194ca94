"""The one transform between the world (y up) and the screen (pixels, y down)."""

from functools import lru_cache
from math import ceil, floor, log10

from msgspec import Struct
from msgspec.structs import replace

from carom.math.vector import Vec2
from carom.scene.fields import LARGEST, ORIGIN

#: In pixels a unit: from the whole legal world on a phone, to where doubles still place a pixel.
SMALLEST_SCALE = 1e-4
LARGEST_SCALE = 1e6
#: The least distance between numbered grid lines, in pixels.
GRID_GAP = 44.0

#: Left, top, right and bottom, in pixels.
Box = tuple[float, float, float, float]


class Camera(Struct, frozen=True):
    centre: Vec2 = ORIGIN
    scale: float = 50.0
    width: float = 960.0
    height: float = 600.0
    #: Device pixels to one CSS pixel.
    density: float = 1.0
    #: Where the page lays its own text and buttons over the picture.
    covered: tuple[Box, ...] = ()

    def to_screen(self, point: tuple[float, float]) -> Vec2:
        return Vec2(
            self.width / 2 + (point[0] - self.centre[0]) * self.scale,
            self.height / 2 - (point[1] - self.centre[1]) * self.scale,
        )

    def to_world(self, pixel: tuple[float, float]) -> Vec2:
        return Vec2(
            self.centre[0] + (pixel[0] - self.width / 2) / self.scale,
            self.centre[1] - (pixel[1] - self.height / 2) / self.scale,
        )

    @property
    def region(self) -> tuple[Vec2, Vec2]:
        """The lower left and upper right corners of what is in view."""
        return self.to_world((0, self.height)), self.to_world((self.width, 0))

    @property
    def headroom(self) -> float:
        """How far down the top of the view is covered. A low view gives up a third at most."""
        bottoms = [bottom for _, top, _, bottom in self.covered if top < self.height / 3]
        return min(max(bottoms, default=0.0), self.height / 3)

    @property
    def clear_region(self) -> tuple[Vec2, Vec2]:
        """The part of `region` below the headroom."""
        return self.to_world((0, self.height)), self.to_world((self.width, self.headroom))

    @property
    def grid_step(self) -> float:
        """The distance between numbered grid lines."""
        return round_up(GRID_GAP / self.scale)

    @property
    def places(self) -> int:
        """How many decimal places tell one pixel from the next."""
        return ceil(log10(self.scale))

    def sees(self, point: tuple[float, float]) -> bool:
        x, y = self.to_screen(point)
        return 0 <= x <= self.width and 0 <= y <= self.height

    def following(self, point: Vec2) -> "Camera":
        """Centred on `point` if that is out of view."""
        return self if self.sees(point) else replace(self, centre=point)

    def showing(self, region: tuple[Vec2, Vec2]) -> "Camera":
        """As close as can be with all of `region` in view, below the headroom."""
        (left, bottom), (right, top) = region
        headroom = self.headroom
        units = max(abs(right - left) / self.width, abs(top - bottom) / (self.height - headroom))
        scale = _legal(1 / units) if units else self.scale
        centre = Vec2(left + right, bottom + top + headroom / scale) / 2
        return replace(self, centre=centre, scale=scale)

    def panned(self, pixels: tuple[float, float]) -> "Camera":
        """With the world dragged by `pixels`."""
        x, y = self.to_world((self.width / 2 - pixels[0], self.height / 2 - pixels[1]))
        return replace(self, centre=Vec2(*(min(max(v, -LARGEST), LARGEST) for v in (x, y))))

    def zoomed(self, factor: float, pixel: tuple[float, float] | None = None) -> "Camera":
        """Closer by `factor`, with what is under `pixel` staying there."""
        closer = replace(self, scale=_legal(self.scale * factor))
        if pixel is None:
            return closer
        x, y = closer.to_screen(self.to_world(pixel))
        return closer.panned((pixel[0] - x, pixel[1] - y))


@lru_cache(maxsize=4)
def round_up(least: float) -> float:
    """The first of ... 0.5, 1, 2, 5, 10, 20 ... that is at least `least`.

    >>> round_up(0.03), round_up(200), round_up(501)
    (0.05, 200.0, 1000.0)
    """
    exponent = floor(log10(least))
    return next(v for digit in (1, 2, 5, 10, 20) if (v := float(f"{digit}e{exponent}")) >= least)


def _legal(scale: float) -> float:
    return min(max(scale, SMALLEST_SCALE), LARGEST_SCALE)
