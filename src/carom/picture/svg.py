"""Paints a picture as SVG."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape

from carom.picture.colours import PALETTE, Paint
from carom.picture.marks import Dots, Mark, Path, Picture, Raster, Text

FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif"
#: XML has no way to write these, escaped or not.
_UNWRITABLE = dict.fromkeys([*range(32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], " ")


def to_svg(picture: Picture, *, title: str = "", dark: bool = False) -> str:
    """A file that stands alone."""
    size = f'width="{picture.width:g}" height="{picture.height:g}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img"'
        f' viewBox="0 0 {picture.width:g} {picture.height:g}">'
        f"<title>{_text(title or 'Carom scene')}</title>"
        f'<rect {size} fill="{PALETTE["paper"][dark]}"/>'
        f"{elements(picture, lambda name: PALETTE[name][dark])}</svg>\n"
    )


def elements(picture: Picture, paint: Callable[[Paint], str] = "var(--{})".format) -> str:
    """What goes inside an `<svg>`. By default it takes its colours from the page around it."""
    parts = [f'<g fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="{FONT}">']
    shifted = f'<g transform="translate({picture.shift[0]:.2f} {picture.shift[1]:.2f})">'
    for layer in picture.layers:
        if layer.marks:
            parts.append("<g>" if layer.pinned else shifted)
            parts += [_element(mark, paint) for mark in layer.marks]
            parts.append("</g>")
    return "".join(parts) + "</g>"


def _text(text: str) -> str:
    return escape(text.translate(_UNWRITABLE))


def _element(mark: Mark, paint: Callable[[Paint], str]) -> str:
    match mark:
        case Path():
            data = " ".join(map(_word, mark.data))
            return f'<path d="{data}" {" ".join(_style(mark, paint(mark.colour)))}/>'
        case Text():
            weight = ' font-weight="600"' if mark.bold else ""
            return (
                f'<text x="{mark.x:.1f}" y="{mark.y:.1f}" dy=".35em" font-size="{mark.size:g}"'
                f'{weight} text-anchor="{mark.align}" fill="{paint(mark.colour)}"'
                f' stroke="{paint("paper")}" stroke-width="3" paint-order="stroke">'
                f"{_text(mark.text)}</text>"
            )
        case Dots():
            # A line of no length with round caps is a disc, in a quarter of the bytes.
            data = "".join([f"M{x:.1f} {y:.1f}h0" for x, y in mark.data.T.tolist()])
            return _element(Path([data], mark.colour, max(2 * mark.radius, 1.5), 0, 1, 0), paint)
        case Raster():
            return (
                f'<image x="{mark.x:.1f}" y="{mark.y:.1f}" width="{mark.width:.1f}"'
                f' height="{mark.height:.1f}" preserveAspectRatio="none"'
                f' style="image-rendering:pixelated"'
                f' href="data:image/png;base64,{b64encode(_png(mark)).decode()}"/>'
            )


def _word(word: str | float | tuple[float, float]) -> str:
    if isinstance(word, tuple):
        return f"{word[0]:.2f} {word[1]:.2f}"
    return word if isinstance(word, str) else f"{word:.2f}"


def _style(path: Path, colour: str) -> Iterator[str]:
    if path.fill:
        yield f'fill="{colour}"'
    if 0 < path.fill < 1:
        yield f'fill-opacity="{path.fill:g}"'
    if path.width:
        yield f'stroke="{colour}" stroke-width="{path.width:.2f}"'
        if path.opacity < 1:
            yield f'stroke-opacity="{path.opacity:g}"'
        if path.dash:
            yield f'stroke-dasharray="{path.dash:g} {path.dash + path.width:g}"'


def _png(raster: Raster) -> bytes:
    """The least PNG: unfiltered RGBA rows. An imaging library would outweigh the whole page."""
    data, stride = bytes(raster.data), 4 * raster.columns
    rows = b"".join([b"\0" + data[at : at + stride] for at in range(0, len(data), stride)])
    header = struct.pack(">2I5B", raster.columns, len(data) // stride, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    )
