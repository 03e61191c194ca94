"""The engine gives the same answers in Pyodide as under CPython."""

import json

import numpy as np
from arenas import ball, box, paddle, spinners, start, swarm
from pytest import approx

from carom.scene.codec import encode
from carom.sim.report import report

#: In each, no ball meets enough curved or turning surfaces for roundings to grow past 1e-9.
SCENES = [
    (60, [*box(), ball((1, 2), (7, 3)), swarm(500, 5, seed=11)]),
    (2, [*box(), *spinners(), swarm(500, 5)]),
    (5, [*box(), *spinners(), ball((0, 0), (5, 3)), ball((-2, 0), (4, 0), "b", radius=0.5)]),
    (4, [*box(), paddle((8, 0), 20, angle_deg=90, velocity=(6, 0)), ball((9, 0), (0, 0))]),
    (1, [paddle((0, 0), 120, thickness=8, spin_deg=720), ball((-400, 30), (1500, 0), radius=4)]),
]


def test_cpython_and_the_browser_agree(carom):
    for seconds, objects in SCENES:
        timeline = start(*objects)
        carom.load(json.loads(encode(timeline.scene)))
        # A seed places particles identically, to the bit.
        assert carom.state() == json.loads(report(timeline))
        timeline.seek(seconds)
        carom.seek(seconds)
        there, here = carom.state(), json.loads(report(timeline))
        for name, fields in here["objects"].items():
            for field, value in fields.items():
                assert np.array(there["objects"][name][field]) == approx(np.array(value), abs=1e-9)
        assert there["events"] == [
            {**event, "time": approx(event["time"], abs=1e-9)} for event in here["events"]
        ]
