"""Carom inside Pyodide beside matter-js, planck, Rapier and pymunk, at 1/60 s a step.

The scene is a 20 by 12 box with four spinning paddles of length 3, and particles of radius 0.1 and
speed 5 that ignore each other. Every engine gets the same particles. The others get thick slabs for
walls, as their guides advise. Position error is the median after 3 s, over the particles that meet
only walls, whose paths have a closed form. A ball is lost if it leaves the box or passes through a
paddle. Exits with 1 if a target is missed.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from peers import chipmunk

from carom.scene.codec import encode
from carom.site import parts
from carom.site.checkout import ROOT, cached

sys.path.insert(0, str(ROOT / "tests" / "sim"))
from arenas import box, racked_balls, scattered_walls, spinners, start, swarm
from audit import Shape

HERE = Path(__file__).parent
#: Steps to warm up, to the check of positions, and at most; and the time worth spending.
WARM_UP, STEPS, MOST_STEPS, MILLISECONDS = 30, 180, 1830, 4000
#: This many particles are followed step by step.
TRACKED = 1000
FRAME = 1000 / 60
SLABS = [(-11, 0, 2, 16), (11, 0, 2, 16), (0, -7, 24, 2), (0, 7, 24, 2)]
PEERS = {
    "matter": "matter-js",
    "planck": "planck",
    "rapier": "Rapier SIMD",
    "pymunk": "pymunk, native",
}


def peer_modules():
    """The folder of the npm packages in bench/package.json."""
    pins = {name: (HERE / name).read_bytes() for name in parts.NPM_PINS}

    def install(folder):
        for name, content in pins.items():
            (folder / name).write_bytes(content)
        parts.call("fetch the peers", [parts.node_program("npm"), "ci", "--ignore-scripts"], folder)

    return cached("peers", pins, install) / "node_modules"


def browser_wheels():
    def unpack(folder):
        for name, content in (parts.wheel("numpy") | parts.wheel("msgspec")).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    return cached("unpacked-wheels", parts.pins(), unpack)


def peer_scene(gas):
    """The scene, with these particles, as the modules in bench/peers take it."""
    paddles = [
        {**bat.position._asdict(), "length": bat.length, "thickness": bat.thickness}
        | {"spin": math.radians(bat.spin_deg)}
        for bat in spinners()
    ]
    balls = np.vstack([gas.positions, gas.velocities]).T.tolist()
    return {"slabs": SLABS, "radius": 0.1, "balls": balls, "paddles": paddles}


def measure(engine, *objects):
    """Milliseconds a step, balls lost, position error and more, for one engine in one scene."""
    timeline = start(*box(), *objects)
    gas = timeline.state().swarms.get("gas")
    job = {"steps": STEPS, "most": MOST_STEPS, "ms": MILLISECONDS, "packages": str(peer_modules())}
    job["tracked"] = TRACKED
    if engine == "carom":
        job["scene"] = encode(timeline.scene)
        job["pyodide"] = str(parts.node_modules() / "pyodide")
        job["python_path"] = [str(ROOT / "src"), str(browser_wheels())]
    else:
        job |= peer_scene(gas)
    result = chipmunk.run(job) if engine == "pymunk" else in_node(engine, job)
    places = np.array(result["positions"], dtype=float).T
    # A ball that has only sunk into a slab may yet be pushed back.
    result["out"] = int((~(abs(places) < [[11], [7]]).all(axis=0)).sum())
    result["ms"] = np.mean(result["times"][WARM_UP:])
    result["worst"] = np.percentile(result["times"][WARM_UP:], 99)
    result["places"], result["start"] = places, gas
    return result


def in_node(engine, job):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "job.json"
        path.write_text(json.dumps(job))
        command = [parts.node_program("node"), HERE / "peers" / "run.mjs", engine, path]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def position_error(result):
    """Against the box unfolded, for the particles that never come near a paddle."""
    gas, half = result["start"], np.array([[9.9], [5.9]])
    clear = True
    for time in np.linspace(0, STEPS / 60, 4 * STEPS):
        flown = (gas.positions + gas.velocities * time)[:, :TRACKED]
        exact = half - abs((flown + half) % (4 * half) - 2 * half)
        for bat in spinners():
            clear &= Shape(bat).gap(exact[0] + 1j * exact[1], time) > 0.2
    return np.median(np.hypot(*(result["places"][:, :TRACKED] - exact))[clear])


def tunnelled(result):
    """How many particles are on one side of a paddle in one step and on the other in the next."""
    tracks = np.array(result["tracks"]) @ [1, 1j]
    times = np.arange(1, STEPS + 1)[:, None] / 60
    through = False
    for bat in map(Shape, spinners()):
        local = bat.turned(tracks - bat.pivot, times)
        # Well clear of the tips, round which a particle may rightly pass.
        beside = abs(local.real) < bat.high - 0.3
        through |= ((local.imag[:-1] * local.imag[1:] < 0) & beside[:-1] & beside[1:]).any(axis=0)
    return int(through.sum())


def compare():
    print(
        "| Particles | Engine | ms a step | 99th percentile | Out of the box "
        f"| Through a paddle, of {TRACKED:,} | Position error |"
    )
    print("|---:|---|---:|---:|---:|---:|---:|")
    results = {}
    for count, peers in ((1000, PEERS), (10_000, PEERS), (100_000, {})):
        for engine, label in {**peers, "carom": "Carom in Pyodide"}.items():
            r = results[engine, count] = measure(engine, *spinners(), swarm(count, 5))
            through = tunnelled(r)
            r["lost"] = r["out"] + through
            cells = f"{count:,}", label, f"{r['ms']:.2f}", f"{r['worst']:.1f}", r["out"], through
            print("|", " | ".join(map(str, cells)), f"| {position_error(r):.1e} |", flush=True)

    def lead(count, *, lossless):
        rivals = [results[peer, count] for peer in PEERS]
        fastest = min((r["ms"] for r in rivals if not (lossless and r["lost"])), default=math.inf)
        return fastest / results["carom", count]["ms"]

    small, middle, large = (results["carom", count] for count in (1000, 10_000, 100_000))
    return [
        ("Times as fast as the fastest peer, at 10,000", lead(10_000, lossless=False), "≥", 4),
        ("Times as fast as the fastest peer, at 1,000", lead(1000, lossless=False), "", None),
        ("The same, among peers that lose no ball", lead(1000, lossless=True), "≥", 2),
        ("Time at 100,000 over time at 10,000", large["ms"] / middle["ms"], "≤", 10),
        ("MB of WebAssembly memory at 100,000", large["heap"], "≤", 300),
        ("MB of the whole Node process at 100,000", large["megabytes"], "", None),
        ("Balls lost by Carom", small["lost"] + middle["lost"] + large["lost"], "≤", 0),
    ]


def crowds():
    walls = scattered_walls(200)
    scenes = {
        "200 walls, 1,000 particles": [*walls, swarm(1000, 5)],
        "200 walls, 10,000 particles": [*walls, swarm(10_000, 5)],
        "200 colliding balls": [*spinners(), *racked_balls(200)],
        "200 colliding balls of radius 0.25": [*spinners(), *racked_balls(200, radius=0.25)],
        "200 walls, 200 colliding balls": [*walls, *racked_balls(200)],
    }
    return [
        (f"ms a step: {name}", measure("carom", *objects)["ms"], "≤", FRAME)
        for name, objects in scenes.items()
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["peers", "crowds"])
    only = parser.parse_args().only
    rows = (compare() if only != "crowds" else []) + (crowds() if only != "peers" else [])
    print("\n| What | Measured | Target | Met |\n|---|---:|---:|---|")
    missed = False
    for what, value, sign, target in rows:
        if target is None:
            print(f"| {what} | {value:.3g} | | |")
            continue
        met = value >= target if sign == "≥" else value <= target
        missed |= not met
        print(f"| {what} | {value:.3g} | {sign} {target:.3g} | {'yes' if met else 'NO'} |")
    return missed


if __name__ == "__main__":
    sys.exit(main())
