"""Scenes to export: seeded random ones, and the awkward ones that users build on purpose."""

import json
from random import Random

from carom.scene.codec import decode

MOTIONS = ("straight", "waypoints", "circle", "weave", "flee", "bounce")
LAWS = ("intercept", "intercept", "chase", "proportional", "arrive", "steer")


def scene_of(*objects, **fields):
    return decode(json.dumps({"format": "carom", "version": 1, "objects": objects, **fields}))


def thing(kind, name, **fields):
    return {"kind": kind, "name": name, **fields}


def box(unit=1, restitution=1):
    corners = [[x * unit, y * unit] for x, y in ((-10, -6), (10, -6), (10, 6), (-10, 6))]
    return [
        thing("wall", f"side {i}", start=corners[i - 1], end=corners[i], restitution=restitution)
        for i in range(4)
    ]


def missile(guidance, target=(0, 150), **fields):
    """400 px/s and 120 degrees a second, with the target inside its turning circle."""
    limits = {"max_speed": 400, "max_turn_deg": 120, "catch_radius": 12, **fields}
    return scene_of(
        thing("target", "drone", position=target),
        thing("pursuer", "missile", position=[0, 0], target="drone", guidance=guidance, **limits),
    )


def random_scene(seed):
    """Even seeds are tables of balls, and odd ones are hunts. One in three is in pixels."""
    random = Random(seed)
    unit = random.choice((1, 1, 50))

    def number(low, high):
        return random.uniform(low, high) * unit

    def pair(x=9, y=5):
        return [number(-x, x), number(-y, y)]

    def turn():
        return random.choice((None, random.uniform(40, 400), random.uniform(40, 400)))

    def ball(name):
        size = {"radius": number(0.05, 0.5), "mass": random.uniform(0.5, 3)}
        return thing("ball", name, position=pair(), velocity=pair(8, 8), **size)

    def paddle(name):
        return thing(
            "paddle",
            name,
            position=pair(6, 2),
            length=random.choice((0, number(1, 3), number(1, 3))),
            thickness=number(0, 0.8),
            pivot=random.choice((0, 0.5)),
            angle_deg=random.uniform(-180, 180),
            spin_deg=random.choice((0, random.uniform(-360, 360))),
            velocity=random.choice(([0, 0], pair(0.3, 0.1))),
            restitution=random.choice((1, 1, 0.7)),
        )

    def target(name):
        return thing(
            "target",
            name,
            position=pair(),
            velocity=pair(2, 2),
            motion=MOTIONS[seed // 2 % len(MOTIONS)],
            waypoints=[pair(5, 3) for _ in range(random.randint(1, 4))],
            loop=random.random() < 0.7,
            turn_deg=random.uniform(-120, 120),
            period=random.uniform(0.5, 3),
            stop_when_caught=random.random() < 0.3,
        )

    def hunter(kind, name, quarry, **fields):
        aim = {"heading_deg": random.uniform(-180, 180), "max_turn_deg": turn()}
        reach = number(0.1, 0.4)
        return thing(
            kind, name, position=pair(), target=quarry, catch_radius=reach, **aim, **fields
        )

    def pursuer(name, quarry):
        return hunter(
            "pursuer",
            name,
            quarry,
            guidance=random.choice(LAWS),
            max_speed=number(3, 8),
            speed=number(0, 3),
            min_speed=random.choice((0, number(0, 3))),
            max_acceleration=random.choice((None, number(2, 10))),
        )

    objects = box(unit, random.choice((1, 0.8)))
    if seed % 2 == 0:
        objects.append(thing("wall", "loose", start=pair(), end=pair()))
        objects += [paddle(f"bat {i}") for i in range(random.randint(0, 2))]
        return scene_of(*objects, *(ball(f"ball {i}") for i in range(random.randint(1, 4))))
    gun = {"shot_speed": number(5, 15), "muzzle": number(0, 1), "reload": random.uniform(0.2, 1)}
    return scene_of(
        *objects,
        target("prey"),
        ball("ball"),
        pursuer("fox", "prey"),
        pursuer("hound", random.choice(("prey", "fox", "ball"))),
        hunter("turret", "gun", "prey", keep_firing=random.random() < 0.5, **gun),
    )


def _after(kind, velocity, **fields):
    hunter = thing(kind, "hunter", position=[0, 0], target="prey", **fields)
    return scene_of(thing("target", "prey", position=[10, 0], velocity=velocity), hunter)


AWKWARD = {
    **{f"{law} missile": missile(law) for law in ("chase", "intercept", "proportional", "arrive")},
    **{f"{law} astern": missile(law, (-500, 0)) for law in ("chase", "intercept", "arrive")},
    "no catch radius": missile("intercept", (300, 200), catch_radius=0),
    "cannot turn": missile("intercept", max_turn_deg=0),
    "cannot move": missile("intercept", max_speed=0),
    "equal speeds": _after("pursuer", [-3, 4], max_speed=5, catch_radius=0),
    "outrun": _after("pursuer", [6, 0], max_speed=5, max_turn_deg=90),
    "round reloads": _after("turret", [-1, 1], shot_speed=8, keep_firing=True, reload=0.5),
    "no target": scene_of(
        thing("pursuer", "lost", position=[0, 0], target=None, max_speed=3, speed=1),
        thing("turret", "idle", position=[5, 5], target=None, shot_speed=3),
    ),
    "fast ball": scene_of(
        *box(50),
        thing("paddle", "bat", position=[0, 0], length=120, thickness=8, spin_deg=720),
        thing("ball", "ball", position=[-300, 30], velocity=[1500, 0], radius=4),
    ),
    "corner": scene_of(
        *box(), thing("ball", "ball", position=[-6, -1], velocity=[-3, -4], radius=1)
    ),
    "a point": scene_of(*box(), thing("ball", "dot", position=[0, 0], velocity=[9, 7], radius=0)),
    "slide": scene_of(*box(1, 0), thing("ball", "clay", position=[0, 0], velocity=[2, -5])),
    "overlap": scene_of(*box(), thing("ball", "b", position=[0, -5.5], velocity=[1, 1], radius=1)),
    "wall's end": scene_of(
        thing("wall", "wall", start=[0, 0], end=[0, -5]),
        thing("ball", "ball", position=[-4, 0.3], velocity=[3, 0], radius=0.5),
    ),
    "no walls": scene_of(
        thing("ball", "cue", position=[-4, 0], velocity=[5, 0], radius=0.5),
        thing("ball", "red", position=[0.8, 0.6], velocity=[0, 0], radius=0.5),
    ),
    "rays": scene_of(
        *box()[1:],
        thing("paddle", "mirror", position=[3, 1], length=4, angle_deg=70, spin_deg=5),
        thing("ray", "beam", position=[-6, 0], heading_deg=10),
        thing("ray", "escape", position=[-6, 0], heading_deg=175),
    ),
    "still quarries": scene_of(
        thing("note", "sign", position=[4, 3], text="Here"),
        thing("point", "spot", position=[-4, 3]),
        thing("paddle", "bat", position=[0, -4], length=2, velocity=[1, 0]),
        *(
            thing(
                "pursuer", f"to {name}", position=[0, 0], target=name, max_speed=3, max_turn_deg=99
            )
            for name in ("sign", "spot", "bat")
        ),
    ),
    "empty": scene_of(),
}
