"""Scenes playing in the page, drawing included, and matter-js with its own renderer beside them."""

import statistics

from physics import HERE, peer_modules, peer_scene
from tracing import frames, opened, percentile, trace

from carom.scene.codec import encode

from arenas import box, racked_balls, scattered_walls, spinners, start, swarm  # isort: skip

WARM_UP_MS, MEASURED_MS = 3000, 6000
SCENES = {
    "10,000 particles": lambda: [swarm(10_000, 5), *spinners()],
    "100,000 particles": lambda: [swarm(100_000, 5, radius=0.02), *spinners()],
    "200 colliding balls": lambda: racked_balls(200),
    "200 walls, 20 balls": lambda: [*scattered_walls(200), *racked_balls(20)],
}
# One step and one picture a frame, which is what Matter.Runner does when it can keep up.
MATTER = """async ([source, job, size]) => {
  const { build } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const create = Matter.Engine.create;
  let engine;
  Matter.Engine.create = (options) => (engine = create(options));
  const world = build(job, () => Matter);
  const render = Matter.Render.create({ element: document.body, engine, options: size });
  Matter.Render.lookAt(render, { min: { x: -550, y: -350 }, max: { x: 550, y: 350 } });
  (function frame() {
    world.step();
    Matter.Render.world(render);
    requestAnimationFrame(frame);
  })();
}"""


def row(page, title, clock=lambda: 0.0):
    page.wait_for_timeout(WARM_UP_MS)
    readings = []

    def watch():
        readings.append((clock(), page.evaluate("performance.now()") / 1000))
        page.wait_for_timeout(MEASURED_MS)
        readings.append((clock(), page.evaluate("performance.now()") / 1000))

    traced = trace(page, watch)
    measured, rate = frames(traced.main), traced.rate
    played, real = (end - begin for begin, end in zip(*readings, strict=True))
    cells = [
        f"{statistics.median(frame.work for frame in measured):.1f}",
        f"{percentile(measured, 'work', 95):.1f}",
        f"{percentile(measured, 'total', 95):.1f}",
        f"{traced.painting:.1f}" if traced.pictures else "",
        f"{rate:.0f}",
        f"{played / real if played else rate / 60:.2f}",
    ]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main():
    print("| Playing | Work, median | 95th | All, 95th | Painter | Frames a second | Real time |")
    print("|---|---|---|---|---|---|---|")
    with opened() as carom:
        page = carom.page
        for title, objects in SCENES.items():
            carom.load(encode(start(*box(), *objects()).scene))
            page.get_by_label("Play", exact=True).click()
            row(page, title, lambda: float(page.input_value("#scrubber")))
        size = page.locator("#canvas").bounding_box()
        page.goto("about:blank")
        page.add_script_tag(path=peer_modules() / "matter-js" / "build" / "matter.min.js")
        source = (HERE / "peers" / "matter.mjs").read_text()
        gas = start(*box(), *SCENES["10,000 particles"]()).state().swarms["gas"]
        page.evaluate(MATTER, [source, peer_scene(gas), size])
        row(page, "10,000 particles in matter-js")


if __name__ == "__main__":
    main()
