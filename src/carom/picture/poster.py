"""The picture that the page shows while Python loads."""

from msgspec.structs import replace

from carom.picture.camera import Camera
from carom.picture.compose import picture_of
from carom.picture.framing import frame_of, framed
from carom.picture.grid import grid
from carom.picture.svg import elements
from carom.scene.document import Scene
from carom.sim.timeline import Timeline

#: Typical canvases below the hint, so that text and arrowheads come out near their true size.
_SCREENS = {"wide": (930, 748), "narrow": (390, 655)}


def poster(scene: Scene) -> str:
    """Inline SVG that the browser fits to the canvas just as the camera will."""
    state = Timeline(scene).state()
    region = frame_of(scene)
    parts = []
    for name, (width, height) in _SCREENS.items():
        camera = framed(scene, Camera(width=width, height=height))
        picture = picture_of(state, camera)
        # The grid alone runs on, to fill a canvas of another shape. Labels keep to the edges.
        paper = replace(picture, layers=[grid(replace(camera, width=2 * width, height=2 * height))])
        (x0, y0), (x1, y1) = map(camera.to_screen, region)
        box = f"{min(x0, x1):.2f} {min(y0, y1):.2f} {abs(x1 - x0):.2f} {abs(y1 - y0):.2f}"
        parts.append(
            f'<svg class="poster {name}" viewBox="{box}" aria-hidden="true">'
            f'<g transform="translate({-width / 2} {-height / 2})">{elements(paper)}</g>'
            f"{elements(replace(picture, layers=picture.layers[1:]))}</svg>"
        )
    return "".join(parts)
