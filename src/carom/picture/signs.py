"""How handles look, as paths relative to their centres, which a drag need only put in place."""

from functools import cache
from typing import Literal

from carom.picture.colours import Paint
from carom.picture.marks import Path

Shape = Literal["dot", "turn", "size"]

_RADIUS = 11.0


@cache
def handle_sign(shape: Shape, colour: Paint, hot: bool, focused: bool) -> list[Path]:
    r = _RADIUS + 3 * hot
    ring = [Path(_disc(_RADIUS + 6), "accent", 2.5, 0, 1, 0)] * focused
    if shape == "dot":
        return [*ring, Path(_disc(r), colour, 1, 0, 0.55, 0.28 if hot else 0.14)]
    outline = _disc(r) if shape == "turn" else [f"m{-r / 2} {-r / 2}h{r}v{r}h{-r}z"]
    tint = (0.2, 0.06) if shape == "turn" else (0.3, 0.06)
    parts = [
        *ring,
        Path(outline, "paper", 0, 0, 1, 1),
        Path(outline, colour, 1.5, 0, 1, tint[not hot]),
    ]
    if shape == "turn":
        curve = f"m{0.227 * r} {-0.446 * r}a{r / 2} {r / 2} 0 1 0 {0.219 * r} {0.673 * r}"
        head = f"m{r / 2} {-0.2 * r}l{-0.3 * r} {0.42 * r}h{0.6 * r}z"
        parts += Path([curve], colour, 1.5, 0, 1, 0), Path([head], colour, 0, 0, 1, 1)
    return parts


def _disc(r: float) -> list[str]:
    return [f"m{-r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0z"]
