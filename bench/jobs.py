"""Everyday jobs on a usual input and on ten times that, in the library and the command line.

The scene is a box of seeded random objects, which grows with their number so that it is no more
crowded. Times are CPU time. A ratio near 10 is linear; one near 1 is all start-up.
"""

import json
import os
import random
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from carom.editor.gestures import slid
from carom.editor.sandbox import Sandbox
from carom.export.engines import ENGINES
from carom.export.project import export
from carom.keeping.link import Snapshot, pack, unpack
from carom.math.vector import Vec2
from carom.scene.codec import decode, encode, revise
from carom.sim.forecast import forecast
from carom.sim.inputs import Put
from carom.sim.timeline import Timeline

OBJECTS = 40
PARTICLES = 10_000
SECONDS = 10
RUNS = 3


def box(objects, particles=0):
    """The text of a scene of about so many objects."""
    chance, side = random.Random(7), 2 * objects**0.5

    def pair(reach):
        return [round(chance.uniform(-reach, reach), 2) for _ in range(2)]

    corners = [[-side, -side], [side, -side], [side, side], [-side, side]]
    items = [
        {"kind": "wall", "name": f"side{n}", "start": corners[n - 1], "end": corners[n]}
        for n in range(4)
    ]
    for n in range(objects // 10):
        place, (x, y) = partial(pair, side - 2), pair(side - 2)
        group = {
            **{
                f"ball{n}_{k}": {"kind": "ball", "position": place(), "velocity": pair(5)}
                for k in range(4)
            },
            f"wall{n}": {"kind": "wall", "start": [x, y], "end": [x + 1.5, y + 1]},
            f"bat{n}": {"kind": "paddle", "position": place(), "length": 2, "spin_deg": 45},
            f"a{n}": {"kind": "vector", "components": pair(2), "tail": place()},
            f"sum{n}": {"kind": "derived", "expression": f"a{n} + 2a0", "tail": place()},
            f"bird{n}": {"kind": "target", "position": place(), "velocity": pair(1)},
            f"dog{n}": {"kind": "pursuer", "position": place(), "target": f"bird{n}"}
            | {"max_speed": 4, "max_turn_deg": 120},
        }
        items += [{"name": name} | item for name, item in group.items()]
    if particles:
        region = corners[::2]
        items += [
            {"kind": "swarm", "name": "gas", "count": particles, "speed": 5, "region": region}
        ]
    return json.dumps({"format": "carom", "version": 1, "objects": items})


def scene_of(scale):
    return decode(box(OBJECTS * scale))


def played(scale):
    """A take in which a paddle is moved in every frame."""
    scene = scene_of(1)
    bat = scene.by_name()["bat0"]
    inputs = [
        Put(time=frame / 60, item=revise(bat, {"angle_deg": frame % 77 * 1.01}), over=1 / 60)
        for frame in range(60 * SECONDS * scale)
    ]
    return Snapshot(scene, inputs=tuple(inputs))


def undoing(scale):
    sandbox = Sandbox(scene_of(scale))

    def job():
        sandbox.edit({"a0": {"components": [random.random(), 1]}})
        sandbox.undo()

    return job


def moving(scale):
    sandbox = Sandbox(scene_of(scale))
    sandbox.timeline.seek(1)
    items = list(sandbox.state.objects.values())
    return lambda: sandbox.drag(slid(items, Vec2(random.random(), 0)))


def scrubbing(scale):
    timeline = Timeline(scene_of(1))
    end = 6 * SECONDS * scale
    timeline.seek(end)
    return lambda: [timeline.seek(end * part) for part in (0.93, 0.71, 0.47, 0.23, 0.05)]


def predicting(scale):
    return partial(forecast, Timeline(scene_of(scale)).state(), "ball0_0", bounces=10, seconds=60)


def library_jobs():
    """What each is, and a function from the scale to the job."""
    objects, take = f"{OBJECTS} objects", f"{SECONDS} s of input"
    yield "Open a file", objects, lambda scale: partial(decode, box(OBJECTS * scale))
    yield "Save a file", objects, lambda scale: partial(encode, scene_of(scale))
    yield "Make a link", objects, lambda scale: partial(pack, Snapshot(scene_of(scale)))
    yield "Open a link", objects, lambda scale: partial(unpack, pack(Snapshot(scene_of(scale))))
    yield "Make a link", take, lambda scale: partial(pack, played(scale))
    yield "Open a link", take, lambda scale: partial(unpack, pack(played(scale)))
    yield "Edit, then undo", objects, undoing
    yield "Drag everything, paused at 1 s", objects, moving
    yield "Scrub back, five times", f"{6 * SECONDS} s played", scrubbing
    yield "Predict 10 bounces", objects, predicting
    for engine in ENGINES:
        yield f"Export to {engine}", objects, lambda s, to=engine: partial(export, scene_of(s), to)


def milliseconds(job):
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def command(*arguments):
    """The CPU seconds and peak megabytes of one run of `carom`."""
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    line = [sys.executable, "-m", "carom", *map(str, arguments)]
    _, status, usage = os.wait4(os.posix_spawn(line[0], line, os.environ, file_actions=quiet), 0)
    if status:
        sys.exit(f"failed: {' '.join(line)}")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def command_jobs(folder):
    """What each is, and a function from the scale to the command's arguments."""

    def file(*size):
        path = folder / "scene.carom.json"
        path.write_text(box(*size), encoding="utf-8")
        return path

    inputs = {
        f"{OBJECTS} objects": lambda scale: (file(OBJECTS * scale), "--seconds", SECONDS),
        f"{SECONDS} s": lambda scale: (file(OBJECTS), "--seconds", SECONDS * scale),
        f"{PARTICLES:,} particles": lambda scale: (file(20, PARTICLES * scale), "--seconds", 1),
    }
    for flags in ((), ("--csv",), ("--svg",)):
        for usual, scene in inputs.items():
            title = " ".join(("carom run", *flags))
            yield (
                f"`{title}`",
                usual,
                lambda s, scene=scene, flags=flags: ("run", *scene(s), *flags),
            )

    def exporting(scale):
        return "export", file(OBJECTS * scale), "--to", "pygame", "--out", folder / str(scale)

    yield "`carom export`", f"{OBJECTS} objects", exporting


def main():
    # First, while this process is small: on Linux a child's peak memory starts at its parent's.
    print(
        "| Command | Usual input | Usual | Ten times | Ratio | Peak memory |\n" + "|---" * 6 + "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for what, usual, arguments in command_jobs(Path(folder)):
            (small, least), (large, most) = (command(*arguments(scale)) for scale in (1, 10))
            figures = f"{small:.2f} s | {large:.2f} s | {large / small:.1f}"
            print(f"| {what} | {usual} | {figures} | {least:.0f}, {most:.0f} MB |", flush=True)
    print("\n| Library job | Usual input | Usual | Ten times | Ratio |\n" + "|---" * 5 + "|")
    for what, usual, prepare in library_jobs():
        small, large = (milliseconds(prepare(scale)) for scale in (1, 10))
        figures = f"{small:.2f} ms | {large:.2f} ms | {large / small:.1f}"
        print(f"| {what} | {usual} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
