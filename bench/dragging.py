"""Pointer move to finished frame, with the worked math open: each experiment, and large scenes."""

import argparse
import math
import random

from tracing import frames, opened, percentile, trace

from carom import experiments

SLUGS = [slug for slug in experiments.slugs() if not slug.startswith(("challenge", "pong"))]
MOVES = 200
WARM_UP = 30
HANDLES = """[...document.querySelectorAll("#handles button")].map((button) => {
  const box = button.getBoundingClientRect();
  return [button.name, button.dataset.value, box.x + box.width / 2, box.y + box.height / 2];
})"""


def crowd(count):
    """Objects of mixed kinds all over the view, and one vector to drag."""
    dice = random.Random(count)

    def pair(reach):
        return [dice.uniform(-reach, reach), dice.uniform(-reach, reach)]

    def item(index):
        x, y = place = pair(20)
        return [
            {"kind": "vector", "tail": place, "components": pair(2)},
            {"kind": "wall", "start": place, "end": [x + 1, y + 1]},
            {"kind": "ball", "position": place, "velocity": pair(2)},
            {"kind": "paddle", "position": place, "length": 1.5, "angle_deg": 7 * index},
            {"kind": "point", "position": place},
        ][index % 5] | {"name": f"o{index}"}

    dragged = [
        {"kind": "vector", "name": "arrow", "tail": [-23, 0], "components": [0, 3]},
        {"kind": "ball", "name": "shot", "position": [23, 0], "velocity": [-4, 1], "predict": 3},
    ]
    return {"objects": [*dragged, *map(item, range(count - 2))]}


def visit(carom, slug):
    carom.page.evaluate("slug => { location.hash = 'experiment=' + slug }", slug)
    carom.page.wait_for_timeout(1000)


def drag(carom, start):
    """The trace of a drag with one move in each frame."""
    mouse = carom.page.mouse

    def wander(count):
        for step in range(count):
            x, y = start[0] + 40 * math.sin(step / 5), start[1] + 25 * math.sin(step / 7 + 1)
            # Playwright's own move runs scripts in the page, which would be counted as Carom's.
            move = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            carom.devtools.send("Input.dispatchMouseEvent", move)

    before = carom.scene()
    mouse.move(*start)
    mouse.down()
    wander(WARM_UP)
    traced = trace(carom.page, lambda: wander(MOVES))
    # The timed path ends in line with some handles, which leaves their values as they were.
    mouse.move(start[0] - 19, start[1] - 23)
    mouse.up()
    assert carom.scene() != before, "the drag changed nothing"
    return traced


def first_handle(carom):
    """The first handle that the keyboard reaches, leaving out those of walls and derived values."""
    derived = {item["name"] for item in carom.scene()["objects"] if item["kind"] == "derived"}
    for name, key, x, y in carom.evaluate(HANDLES):
        if name not in derived and not key.startswith(("corner", "start", "end")):
            return x, y
    raise LookupError("nothing to drag")


def row(carom, title, start):
    cells = []
    for rate in (1, 4):
        carom.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        traced = drag(carom, start())
        measured = frames(traced.main)
        parts = ("script", "work", "total") if rate == 1 else ("work",)
        cells += [f"{percentile(measured, part, 95):.1f}" for part in parts]
        cells.append(f"{traced.painting:.1f}" if rate == 1 else f"{traced.rate:.0f}")
        carom.press("Control+z")
    carom.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=[*SLUGS, "500", "2000"])
    print("| Drag | Script | Work | All | Painter | Work, slowed | Frames a second, slowed |")
    print("|---|---|---|---|---|---|---|")
    with opened() as carom:
        for name in parser.parse_args().scenes:
            if name.isdigit():
                carom.load(crowd(int(name)))
                row(carom, f"{name} objects, a vector", lambda: carom.to_screen((-23, 3)))
                row(carom, f"{name} objects, a ball's path", lambda: carom.to_screen((23, 0)))
            else:
                visit(carom, name)
                row(carom, f"`{name}`", lambda: first_handle(carom))


if __name__ == "__main__":
    main()
