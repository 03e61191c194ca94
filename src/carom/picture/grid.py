"""The grid, the axes and their numbers."""

from math import ceil, floor, log10

from carom.picture.camera import Camera
from carom.picture.marks import Layer, Mark, Path, Text
from carom.picture.numbers import exact
from carom.picture.pen import text_width

_SIZE = 11.0


def grid(camera: Camera) -> Layer:
    step = camera.grid_step
    fine = step / (4 if round(step / 10 ** floor(log10(step))) == 2 else 5)
    x, y = camera.to_screen((0, 0))
    hair = max(1, round(camera.density)) / camera.density
    marks: list[Mark] = [
        Path(_lines(camera, *_crossings(camera, fine)), "fine-grid", hair, 0, 1, 0),
        Path(_lines(camera, *_crossings(camera, step)), "grid", hair, 0, 1, 0),
        Path(_lines(camera, {0: x}, {0: y}), "muted", hair, 0, 0.7, 0),
    ]
    across, down = _crossings(camera, step)
    # The numbers follow the axes, and stop at the edge when an axis leaves the view.
    row = min(max(y + 11, 10), camera.height - 10)
    widest = max((text_width(exact(index * step), _SIZE) for index in across), default=0)
    every = ceil((widest + 12) / (step * camera.scale))
    for index, at in across.items():
        if index and index % every == 0 and widest / 2 < at < camera.width - widest / 2:
            marks.append(Text(at, row, exact(index * step), "muted", _SIZE, "middle", False))
    for index, at in down.items():
        if index and _SIZE < at < camera.height - _SIZE:
            text = exact(index * step)
            column = min(max(x - 5, text_width(text, _SIZE) + 5), camera.width - 5)
            marks.append(Text(column, at, text, "muted", _SIZE, "end", False))
    return Layer(marks, pinned=True)


def _crossings(camera: Camera, step: float) -> tuple[dict[int, float], dict[int, float]]:
    """The pixel at which each multiple of `step` in view falls, along x and along y."""
    (left, bottom), (right, top) = camera.region
    x, y = camera.to_screen((0, 0))
    gap = step * camera.scale
    return (
        {i: x + i * gap for i in range(ceil(left / step), floor(right / step) + 1)},
        {i: y - i * gap for i in range(ceil(bottom / step), floor(top / step) + 1)},
    )


def _lines(camera: Camera, across: dict[int, float], down: dict[int, float]) -> list[str | float]:
    density = camera.density
    # A line covers whole device pixels only if its middle is at a half when its width is odd.
    half = max(1, round(density)) % 2 / 2
    data: list[str | float] = []
    for x in across.values():
        data += "M", (floor(x * density) + half) / density, 0, "V", camera.height
    for y in down.values():
        data += "M", 0, (floor(y * density) + half) / density, "H", camera.width
    return data
