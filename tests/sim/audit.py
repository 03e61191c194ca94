"""An independent check that no contact was missed or invented, and that no ball got out.

It takes only the corners of each ball's path from the engine, and shares no geometry with it.
Points are complex numbers. Seen from a surface, a leg of flight is a curve. It is cut into chords
until each is proved clear, allowing for how far the curve can stray from it, or proved too close.
"""

import itertools
import math
from collections import Counter

import numpy as np
from arenas import random_arena

from carom.scene.kinds import Ball, Wall
from carom.sim.world import World

#: A dent or a gap under this share of the arena's size is rounding.
TOLERANCE = 1e-9


def soak(seed, bounces):
    """Run a random arena for so many bounces, and count what happened and what went wrong."""
    corners, objects = random_arena(seed)
    balls = [item for item in objects if isinstance(item, Ball)]
    paths, events = trace(objects, bounces)
    tolerance = TOLERANCE * math.dist(*corners[:2])
    shapes = {item.name: Shape(item) for item in objects if not isinstance(item, Ball)}
    counts = Counter(event.kind for event in events)
    for item in balls:
        times, places, velocities = paths[item.name]
        flown = places[:-1] + velocities[:-1] * np.diff(times)
        counts["jumped"] += int((abs(flown - places[1:]) > tolerance).sum())
        counts["escaped"] += not inside(corners, places).all()
        for shape in shapes.values():
            counts["missed"] += shape.dents(times, places, item.radius - tolerance)
    for a, b in itertools.combinations(balls, 2):
        counts["missed"] += overlaps(paths[a.name], paths[b.name], a.radius + b.radius - tolerance)
    radii = {item.name: item.radius for item in balls}
    for event in events:
        if event.kind == "bounce":
            name, other = event.objects
            here = place_at(paths[name], event.time)
            if other in shapes:
                gap = shapes[other].gap(here, event.time)
            else:
                gap = abs(here - place_at(paths[other], event.time)) - radii[other]
            counts["invented"] += not abs(gap - radii[name]) <= tolerance
    return counts


def trace(objects, bounces):
    """Each ball's times, places and velocities at the corners of its path, and the events."""
    world, events = World(objects), []
    bodies = world.table.bodies

    def corner(body):
        return world.time, complex(*body.place(world.time)), complex(body.vx, body.vy)

    paths = {name: [corner(body)] for name, body in bodies.items()}
    while len(events) < bounces and world.work < 10 * bounces:
        world.table.struck = []
        happened = world.step(1e4)
        if happened is None:
            break
        events += happened
        for body in world.table.struck:
            paths[body.name].append(corner(body))
    for name, body in bodies.items():
        if not body.crushed:
            paths[name].append(corner(body))
    return {
        name: [np.array(row) for row in zip(*paths[name], strict=True)] for name in paths
    }, events


def place_at(path, time):
    return np.interp(time, path[0], path[1])


def inside(corners, places):
    """Which places lie within a convex fence whose corners run counter-clockwise."""
    points = [complex(*corner) for corner in corners]
    return np.all([((places - b) / (b - points[i - 1])).imag > 0 for i, b in enumerate(points)], 0)


def overlaps(first, second, reach):
    times = np.union1d(first[0], second[0])
    times = times[times <= min(first[0][-1], second[0][-1])]
    offsets = place_at(first, times) - place_at(second, times)
    return int((to_segment(0, offsets[:-1], offsets[1:]) < reach).sum())


def to_segment(point, a, b):
    along = b - a
    share = ((point - a) * np.conj(along)).real / np.maximum(abs(along) ** 2, 1e-300)
    return abs(a + np.clip(share, 0, 1) * along - point)


class Shape:
    """A wall or paddle: the real numbers from `low` to `high`, moved and turned."""

    def __init__(self, item):
        if isinstance(item, Wall):
            along = complex(*item.end) - complex(*item.start)
            self.pivot, self.angle = complex(*item.start), np.angle(along)
            self.low, self.high = 0, abs(along)
            self.velocity = self.spin = self.half = 0
        else:
            self.pivot, self.angle = complex(*item.position), math.radians(item.angle_deg)
            self.low, self.high = -item.pivot * item.length, (1 - item.pivot) * item.length
            self.velocity, self.spin = complex(*item.velocity), math.radians(item.spin_deg)
            self.half = item.thickness / 2

    def turned(self, offsets, times):
        return offsets * np.exp(-1j * (self.angle + self.spin * times))

    def gap(self, places, times):
        local = self.turned(places - self.pivot - self.velocity * times, times)
        return to_segment(local, self.low, self.high) - self.half

    def dents(self, times, places, radius):
        """How many pieces of a path come nearer than `radius`."""
        reach = radius + self.half
        offsets = places - self.pivot - self.velocity * times
        t0, t1, p0, p1 = times[:-1], times[1:], offsets[:-1], offsets[1:]
        while t0.size:
            a, b = self.turned(p0, t0), self.turned(p1, t1)
            turn = abs(self.spin) * (t1 - t0)
            stray = (2 * turn * abs(p1 - p0) + turn**2 * np.maximum(abs(p0), abs(p1))) / 8
            nearest = self.to_chord(a, b)
            if dents := int((nearest + stray < reach).sum()):
                return dents
            in_disc = to_segment(0, p0, p1) < max(-self.low, self.high) + reach
            t0, t1, p0, p1 = (row[in_disc & (nearest - stray < reach)] for row in (t0, t1, p0, p1))
            t, p = (t0 + t1) / 2, (p0 + p1) / 2
            t0, t1, p0, p1 = np.r_[t0, t], np.r_[t, t1], np.r_[p0, p], np.r_[p, p1]
        return 0

    def to_chord(self, a, b):
        ends = [to_segment(end, a, b) for end in (self.low, self.high)]
        ends += [to_segment(end, self.low, self.high) for end in (a, b)]
        crosses = a.imag * b.imag < 0
        where = a.real + (b.real - a.real) * a.imag / np.where(crosses, a.imag - b.imag, 1)
        return np.where(crosses & (self.low <= where) & (where <= self.high), 0, np.min(ends, 0))
