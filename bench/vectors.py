"""Vec2 beside pymunk's Vec2d, under CPython: the least CPU time of several interleaved runs."""

import time
import timeit

from pymunk import Vec2d

from carom import Vec2

CALLS, RUNS = 50_000, 9
#: Carom's spelling, and pymunk's where it differs.
OPERATIONS = {
    "V(1.5, 2.5)": None,
    "a + b": None,
    "a + (1.0, 2.0)": None,
    "a - b": None,
    "-a": None,
    "a * 2.5": None,
    "2 * a": None,
    "a / 2.5": None,
    "a.length": None,
    "a.heading": "a.angle",
    "V.from_angle(0.5, 2.0)": "V.from_polar(2.0, 0.5)",
    "a.dot(b)": None,
    "a.cross(b)": None,
    "a.angle_to(b)": "a.get_angle_between(b)",
    "a.distance_to(b)": "a.get_distance(b)",
    "a.rotated(0.5)": None,
    "a.normalized()": None,
    "a.perpendicular()": None,
    "a.project(b)": "a.projection(b)",
    "a.lerp(b, 0.3)": "a.interpolate_to(b, 0.3)",
}


def timer(statement, kind):
    names = {"V": kind, "a": kind(3.1, -4.2), "b": kind(0.7, 1.9)}
    return timeit.Timer(statement, timer=time.process_time, globals=names)


def main():
    print("| Operation | Carom (ns) | pymunk (ns) | Ratio |\n|---|---|---|---|")
    for ours, theirs in OPERATIONS.items():
        timers = timer(ours, Vec2), timer(theirs or ours, Vec2d)
        runs = [[each.timeit(CALLS) / CALLS * 1e9 for each in timers] for _ in range(RUNS)]
        carom, pymunk = map(min, zip(*runs, strict=True))
        print(f"| `{ours}` | {carom:.0f} | {pymunk:.0f} | {carom / pymunk:.2f} |")


if __name__ == "__main__":
    main()
