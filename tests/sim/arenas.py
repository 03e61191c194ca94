"""Scenes for the engine's tests and benchmarks."""

import math
import random

from carom.math.vector import Vec2
from carom.scene.document import Scene
from carom.scene.kinds import Ball, Paddle, Swarm, Wall
from carom.sim.timeline import Timeline


def ball(position, velocity, name="ball", **fields):
    return Ball(name=name, position=Vec2.of(position), velocity=Vec2.of(velocity), **fields)


def wall(start, end, name="wall", **fields):
    return Wall(name=name, start=Vec2.of(start), end=Vec2.of(end), **fields)


def paddle(position, length, name="bat", velocity=(0, 0), **fields):
    position, velocity = Vec2.of(position), Vec2.of(velocity)
    return Paddle(name=name, position=position, length=length, velocity=velocity, **fields)


def swarm(count, speed, corner=(-10, -6), opposite=(10, 6), **fields):
    region = Vec2.of(corner), Vec2.of(opposite)
    return Swarm(name="gas", count=count, speed=speed, region=region, **fields)


def fence(corners, **fields):
    return [wall(corners[i - 1], corner, f"side{i}", **fields) for i, corner in enumerate(corners)]


def box(right=10, top=6, **fields):
    return fence([(-right, -top), (right, -top), (right, top), (-right, top)], **fields)


def start(*objects):
    return Timeline(Scene(objects=objects))


def play(seconds, *objects):
    """The state at the end, and the events."""
    timeline = start(*objects)
    events = list(timeline.run(seconds))
    return timeline.state(), events


def spinners(**fields):
    """The benchmark's four paddles."""
    places = {(5, 3): 1.0, (-5, 3): -5 / 3, (-5, -3): 7 / 3, (5, -3): -3.0}
    return [
        paddle(place, 3, f"bat{i}", spin_deg=math.degrees(spin), **fields)
        for i, (place, spin) in enumerate(places.items())
    ]


def scattered_walls(count):
    """Short walls all over the box."""
    rng = random.Random(count)
    starts = [Vec2(rng.uniform(-9, 9), rng.uniform(-5, 5)) for _ in range(count)]
    return [
        wall(start, start + Vec2.from_angle(rng.uniform(0, math.tau), 0.7), f"wall{i}")
        for i, start in enumerate(starts)
    ]


def racked_balls(count, radius=0.1):
    """Balls at speed 5, on a lattice that fills the box."""
    rng, columns = random.Random(count), math.ceil(math.sqrt(count * 5 / 3))
    rows = math.ceil(count / columns)
    return [
        ball(
            (20 * (i % columns + 0.5) / columns - 10, 12 * (i // columns + 0.5) / rows - 6),
            Vec2.from_angle(rng.uniform(0, math.tau), 5),
            f"ball{i}",
            radius=radius,
        )
        for i in range(count)
    ]


def random_arena(seed):
    """A convex fence, with walls, bumpers, paddles and balls in it, of any size and speed.

    Returns the fence's corners and the objects. Balls go at up to 10,000 and paddles spin at up to
    36,000 degrees a second. Nothing starts overlapping a ball.
    """
    rng = random.Random(seed)
    size = rng.choice([1, 10, 10, 600])
    speed = rng.choice([10_000, 10_000, 10 ** rng.uniform(0, 4)])
    middle = Vec2(rng.uniform(-size, size), rng.uniform(-size, size))
    sides = rng.randint(3, 8)
    turns = [(i + rng.uniform(0, 0.3)) / sides for i in range(sides)]
    corners = [middle + Vec2.from_angle(math.tau * turn, size) for turn in turns]

    def somewhere(spread):
        return middle + Vec2.from_angle(rng.uniform(0, math.tau), size * spread * rng.random())

    def lively():
        return rng.choice([1.0, 1.0, 1.0, rng.random(), 0.0])

    objects = fence(corners)
    for i in range(rng.choice([0, 2, 12])):
        end = somewhere(0.9)
        other = end + Vec2.from_angle(rng.uniform(0, math.tau), size * rng.choice([0, 0.1, 0.3]))
        objects.append(wall(end, other, f"wall{i}"))
    for i in range(rng.randint(0, 4)):
        spin = min(36_000, math.degrees(speed / size) * 10 ** rng.uniform(-1, 1.5))
        objects.append(
            paddle(
                somewhere(0.6),
                size * rng.choice([0, 0.2, 0.5]),
                f"bat{i}",
                velocity=Vec2.from_angle(i, speed * rng.choice([0, 0, 0.002])),
                angle_deg=rng.uniform(-180, 180),
                spin_deg=spin * rng.choice([-1, 1, 1, 0]),
                pivot=rng.choice([0, 0.5, rng.random()]),
                thickness=size * rng.choice([0, 0.01, 0.05]),
                restitution=lively(),
            )
        )
    for i in range(rng.choice([1, 3, 6, 20])):
        velocity = Vec2.from_angle(rng.uniform(0, math.tau), speed * rng.choice([1, rng.random()]))
        radius = size * rng.choice([0.0005, 0.01, 0.02])
        new = ball(somewhere(0.25), velocity, f"ball{i}", radius=radius, mass=rng.choice([1, 5]))
        if all(_clear(new, other) for other in objects):
            objects.append(new)
    return corners, objects


def _clear(new, other):
    if isinstance(other, Ball):
        return new.position.distance_to(other.position) > new.radius + other.radius
    a, b = other.ends if isinstance(other, Paddle) else (other.start, other.end)
    share = (new.position - a).dot(b - a) / ((b - a).dot(b - a) or 1)
    nearest = a.lerp(b, min(max(share, 0), 1))
    return new.position.distance_to(nearest) > new.radius + getattr(other, "thickness", 0) / 2
