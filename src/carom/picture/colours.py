"""The palette, by name, for the page and for exported pictures.

The hues follow Okabe and Ito's set for colour-blind readers. Their lightness is moved until each
has a contrast of 4.5 to 1 on its paper, because labels and formulas are set in them.
"""

from typing import Literal

from carom.scene.fields import Colour

Paint = Colour | Literal["paper", "grid", "fine-grid", "accent"]

#: Each name's light and dark value.
PALETTE: dict[Paint, tuple[str, str]] = {
    "blue": ("#0a64b8", "#6cb2ff"),
    "orange": ("#b35300", "#ffab4a"),
    "green": ("#00785a", "#3fd0a2"),
    "pink": ("#b03a80", "#f597cb"),
    "red": ("#c22f1c", "#ff8570"),
    "purple": ("#6a45c4", "#b9a2ff"),
    "gold": ("#846a00", "#e8d24d"),
    "sky": ("#00748f", "#63d3ef"),
    "ink": ("#1d2330", "#e9ecf2"),
    "muted": ("#5f6879", "#9ba5b7"),
    "accent": ("#2459d6", "#86aeff"),
    "paper": ("#ffffff", "#14171e"),
    "grid": ("#dfe3ea", "#2a303c"),
    "fine-grid": ("#f2f4f7", "#1b1f28"),
}


def stylesheet() -> str:
    """The palette as CSS variables, such as `--blue`, that follow the system's light or dark."""
    light, dark = (
        "".join(f"--{name}:{values[side]};" for name, values in PALETTE.items()) for side in (0, 1)
    )
    return f":root{{{light}}}@media(prefers-color-scheme:dark){{:root{{{dark}}}}}"
