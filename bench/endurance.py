"""Minutes of play and dragging, with what the page holds counted as they pass."""

import argparse
import math
import time

from tracing import metrics, opened

from in_page import PYODIDE, heap_bytes, run_python  # isort: skip

# Pyodide then lists each JavaScript object that stands for a Python one, until it is destroyed.
TRACE_PROXIES = f"async () => {PYODIDE}._module.enable_pyproxy_allocation_tracing()"
NEW_PROXIES = f"async () => {PYODIDE}._module.pyproxy_alloc_map.size"


def census(carom, when):
    carom.press("Escape")
    code = "import gc; gc.collect(); len(gc.get_objects())"
    objects, memory = run_python(carom, code), heap_bytes(carom)
    carom.devtools.send("HeapProfiler.collectGarbage")
    count = carom.evaluate(NEW_PROXIES)
    held = metrics(carom)
    print(
        f"| {when} | {count} | {held['JSEventListeners']:.0f} | {held['Nodes']:.0f}"
        f" | {held['JSHeapUsedSize'] / 1e6:.1f} | {objects} | {memory / 1e6:.0f} |",
        flush=True,
    )


def swing(carom):
    """Carry the paddle round a loop and back."""
    mouse, (x, y) = carom.page.mouse, carom.to_screen(carom.item("paddle")["position"])
    mouse.move(x, y)
    mouse.down()
    for step in range(1, 121):
        turn = step * math.tau / 120
        mouse.move(x + 60 * math.sin(turn), y + 40 * (math.cos(turn) - 1))
        carom.page.wait_for_timeout(10)
    mouse.up()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    minutes = parser.parse_args().minutes
    print("| Play and dragging | New proxies | Listeners | Nodes | JS heap, MB ", end="")
    print("| Python objects | Python's memory, MB |\n|---|---|---|---|---|---|---|")
    with opened("experiment=paddle") as carom:
        carom.devtools.send("Performance.enable")
        carom.evaluate(TRACE_PROXIES)
        carom.page.get_by_label("Play", exact=True).click()
        start = time.monotonic()
        for part in (0.1, 0.4, 0.7, 1):
            while time.monotonic() - start < 60 * minutes * part:
                swing(carom)
            census(carom, f"{minutes * part:g} min")
        carom.press("r")
        census(carom, "after Reset")


if __name__ == "__main__":
    main()
