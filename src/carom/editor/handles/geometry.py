"""Handles of vectors, rays and instruments."""

from carom.editor.handle import (
    Handle,
    Zoom,
    body_handle,
    handles,
    heading_handle,
    place_handle,
    tidy,
)
from carom.picture.numbers import pair
from carom.scene.kinds.geometry import Derived, Note, Protractor, Ray, Ruler, Vector

_RAY_ARM = 70.0


@handles.register
def _vector(vector: Vector, zoom: Zoom) -> list[Handle]:
    tail = vector.tail
    tip = Handle(
        "tip",
        tail + vector.components,
        lambda to: {"components": tidy(to - tail)},
        anchor=tail,
        reading=lambda: pair(vector.components),
    )
    return [tip, place_handle(vector, "tail")]


@handles.register
def _derived(derived: Derived, zoom: Zoom) -> list[Handle]:
    return [] if derived.at else [place_handle(derived, "tail", quiet=True)]


@handles.register
def _ray(ray: Ray, zoom: Zoom) -> list[Handle]:
    aim = heading_handle(ray, "heading_deg", _RAY_ARM * zoom.pixel)
    return [place_handle(ray, "position"), aim]


@handles.register
def _note(note: Note, zoom: Zoom) -> list[Handle]:
    return [body_handle(note, "position", note.position - (12 * zoom.pixel, 0), quiet=True)]


@handles.register
def _ruler(ruler: Ruler, zoom: Zoom) -> list[Handle]:
    return [
        place_handle(ruler, "start", anchor=ruler.end),
        place_handle(ruler, "end", anchor=ruler.start),
    ]


@handles.register
def _protractor(protractor: Protractor, zoom: Zoom) -> list[Handle]:
    arms = [place_handle(protractor, arm, anchor=protractor.position) for arm in ("start", "end")]
    return [place_handle(protractor, "position"), *arms]
