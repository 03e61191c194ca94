"""A drag of every handle in each experiment, with the worked math open: the slowest of them."""

import argparse

from dragging import HANDLES, SLUGS, drag, visit
from tracing import frames, opened, percentile

GOAL_MS = 4


def timed(carom, index, rate=1):
    """The frames of a drag of one handle, which is first focused so that its object is selected."""
    carom.evaluate('(n) => document.querySelectorAll("#handles button")[n].focus()', index)
    carom.frames()
    carom.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
    measured = frames(drag(carom, carom.evaluate(HANDLES)[index][2:]).main)
    carom.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    carom.press("Control+z")
    carom.frames()
    return measured


def row(carom, slug):
    visit(carom, slug)
    handles = carom.evaluate(HANDLES)
    drags = [timed(carom, index) for index in range(len(handles))]
    works = [percentile(measured, "work", 95) for measured in drags]
    worst = works.index(max(works))
    cells = [
        f"`{slug}`",
        f"{sum(work < GOAL_MS for work in works)} of {len(works)}",
        ", ".join(handles[worst][:2]).replace("|", r"\|"),
        f"{works[worst]:.1f}",
        f"{percentile(timed(carom, worst, 4), 'work', 95):.1f}",
        f"{max(frame.work for measured in drags for frame in measured):.0f}",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiments", nargs="*", default=SLUGS)
    slugs = parser.parse_args().experiments
    print(f"| Every handle | Under {GOAL_MS} ms | Slowest | Its work | Slowed | Longest frame |")
    print("|---|---|---|---|---|---|")
    with opened() as carom:
        for slug in slugs:
            row(carom, slug)


if __name__ == "__main__":
    main()
