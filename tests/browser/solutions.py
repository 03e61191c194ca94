"""A wrong and a right try at each built-in challenge, worked out apart from the engine.

A try is either the text to type or the fields to set. With each wrong one goes part of what its
solver must be told.
"""


def guess(x, y):
    return {"guess": {"components": (x, y)}}


def shot(x, y):
    return {"ball": {"velocity": (x, y)}}


def mirrors(lower, upper):
    return {"lower": {"angle_deg": lower}, "upper": {"angle_deg": upper}}


#: By slug: the wrong try, what it is told, and the right try.
TRIES = {
    "challenge-sum": (guess(1, 2), "too short", guess(2, 4)),
    "challenge-offset": (guess(3, -2), "Subtraction the wrong way round", guess(-3, 2)),
    # Halfway along, the ball's centre is one radius above the floor: towards (0, -4.75).
    "challenge-bank": (shot(6, 1), "one bounce too many", shot(3.5, -4)),
    "challenge-dot": ("(6, -2)", "Component-wise", "4"),
    "challenge-square": (
        {"b": {"components": (3, 4)}},
        "product is 24.00: too high",
        {"b": {"components": (-3, 4)}},
    ),
    "challenge-shadow": (guess(4, 4), "not a unit vector", guess(2, 2)),
    "challenge-mirrors": (mirrors(45, 135), "one bounce too many", mirrors(45, 45)),
    "challenge-turn": ("−286,3°", "Unwrapped turn", "73.7"),
    "challenge-bounce": (guess(-3, 1), "Normal and surface direction confused", guess(3, -1)),
    # asin(3 / 5)
    "challenge-lead": (
        {"coyote": {"heading_deg": 15}},
        "coyote was still",
        {"coyote": {"heading_deg": 37}},
    ),
    "challenge-swing": (guess(2, 3), "Moving surface treated as still", guess(2, 5)),
    # At speed 2 the turning circle is 3.82 across, so the beacon, 4 away, is outside it.
    "challenge-orbit": (
        {"missile": {"max_speed": 8}},
        "missile was still",
        {"missile": {"max_speed": 2}},
    ),
    # Mirrored in the floor, right wall and ceiling, the pocket is at (16, 16): (22, 18) away.
    "challenge-cushions": (shot(2, 0), "one bounce too many", shot(4.4, 3.6)),
    "challenge-flipper": (
        {"flipper": {"spin_deg": 10}},
        "one bounce too many",
        {"flipper": {"spin_deg": 45}},
    ),
}
