"""The files of an export that are written for one engine alone, such as pygame's demo."""

from collections.abc import Iterator

from carom.export.languages.lines import printable
from carom.export.level import Level
from carom.export.tailoring import template
from carom.scene.kinds import Point, Ray, Target, Vector
from carom.sim.contacts.body import bounces


def extras(level: Level, title: str) -> dict[str, str]:
    features = level.features
    if all(map(bounces, level.each(Target))):
        features = features - {"target"}
    # A window's caption can hold no NUL, and a title is one line.
    caption = printable(title[:60]) or "Carom"
    drawings = "\n".join(f"    {line}" for line in _drawings(level))
    return {
        name: template(source, features, caption=repr(caption), drawings=drawings).replace(
            "\n\n\n\n", "\n\n\n"
        )
        for name, source in level.engine.extras.items()
    }


def _drawings(level: Level) -> Iterator[str]:
    for ray in level.each(Ray):
        yield f"corners = [corner * ZOOM for corner in level.{level.stems[ray.name]}_path(arena)]"
        yield 'pygame.draw.aalines(screen, "gold", False, corners)'
    for point in level.each(Point):
        yield f'dot(screen, "gray85", level.{level.constant(point, "position")}, 4)'
    for vector in level.each(Vector):
        tail, arrow = (f"level.{level.constant(vector, f)}" for f in ("tail", "components"))
        yield f"tip = {tail} + {arrow}"
        yield f'line(screen, "skyblue", {tail}, tip)'
        yield 'dot(screen, "skyblue", tip, 5)'
