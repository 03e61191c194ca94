"""The map of "Why does my missile miss?" in the page: 6,000 starts of a 5 s flight.

Timed from opening a scene until its map is whole, so the verdict and the plots are included.
"""

import json
import time
from functools import partial

from tracing import frames, opened, trace

MISSILE = {"kind": "pursuer", "max_speed": 400, "max_turn_deg": 120}
TURRET = {"kind": "turret", "shot_speed": 500, "max_turn_deg": 60}
RUNNING = {"velocity": [150, 60]}
CASES = {
    "Chase, still target": (MISSILE | {"guidance": "chase"}, {}),
    "Intercept, straight target": (MISSILE, RUNNING),
    "Proportional, weaving target": (
        MISSILE | {"guidance": "proportional"},
        RUNNING | {"motion": "weave"},
    ),
    "Intercept from rest, fleeing target": (
        MISSILE | {"max_acceleration": 300},
        RUNNING | {"motion": "flee"},
    ),
    "Turret, circling target": (TURRET, RUNNING | {"motion": "circle"}),
}
MAPPED = "() => document.querySelector('.tool-miss .progress').textContent.includes('%')"


def fill(carom, hunter, target, seconds):
    common = {"name": "m", "position": [0, 0], "target": "t", "catch_radius": 12}
    objects = [{"kind": "target", "name": "t", "position": [0, 150], **target}, common | hunter]
    scene = {"format": "carom", "version": 1, "frame": [[-1000, -600], [1000, 600]]}
    start = time.perf_counter()
    carom.call("load", json.dumps(scene | {"objects": objects}))
    carom.frames(1)
    carom.page.wait_for_function(MAPPED, timeout=120_000)
    seconds.append(time.perf_counter() - start)


def main():
    print("| Hit map | Until whole (s) | Main-thread work (s) | Longest frame's work (ms) |")
    print("|---|---|---|---|")
    with opened("experiment=intercept") as carom:
        carom.page.click("[popovertarget=menu]")
        carom.page.click("#menu [data-value=miss]")
        carom.page.wait_for_function(f"() => document.querySelector('.progress') && ({MAPPED})()")
        for name, case in CASES.items():
            carom.load({"objects": []})
            seconds = []
            events = trace(carom.page, partial(fill, carom, *case, seconds)).main
            work = [frame.work for frame in frames(events)]
            print(f"| {name} | {seconds[0]:.2f} | {sum(work) / 1000:.2f} | {max(work):.0f} |")


if __name__ == "__main__":
    main()
