"""Right functions pass in every usual shape, and wrong ones are named however they are spelt."""

import pytest

from carom.diagnose.check.report import Request
from carom.diagnose.check.run import run
from carom.diagnose.check.starters import STARTERS
from carom.math import mistakes as m
from carom.scene.codec import decode
from carom.scene.expressions import evaluate_all

BOUNCE = """
def bounce(velocity, normal, *, surface_velocity=(0, 0), restitution=1):
    n = Vec2(*normal).normalized()
    v = velocity - surface_velocity
    out = v - (1 + restitution) * v.dot(n) * n
    return out + surface_velocity
"""
STEER = """
import cmath
def steer(mover, heading, speed, limits, dt):
    def clamp(x, most): return max(-most, min(most, x))
    z, h, s, n = complex(*mover.position), mover.heading, mover.speed, 200
    dt /= n
    for _ in range(n):
        error = (heading - h + math.pi) % math.tau - math.pi
        turn = clamp(error, limits.max_turn * dt)
        gain = clamp(min(speed, limits.max_speed) - s, limits.max_acceleration * dt)
        z += cmath.rect((s + gain / 2) * dt, h + turn / 2)
        h, s = h + turn, s + gain
    return (z.real, z.imag), h, s
"""
ONE_STEP = STEER.replace("mover.speed, 200", "mover.speed, 1")
TURN = """
def steer(angle, desired, rate, dt):
    gap = math.atan2(math.sin(desired - angle), math.cos(desired - angle))
    return angle + max(-rate * dt, min(rate * dt, gap))
"""
INTERCEPT = """
def intercept(pursuer, speed, target, target_velocity):
    d, v = target - pursuer, target_velocity
    a, b, c = v.dot(v) - speed * speed, 2 * d.dot(v), d.dot(d)
    if c == 0: return 0
    if abs(a) < 1e-9: return -c / b if b < 0 else None
    disc = b * b - 4 * a * c
    if disc < 0: return None
    roots = [(-b + sign * math.sqrt(disc)) / (2 * a) for sign in (1, -1)]
    t = min((t for t in roots if t > 0), default=None)
    return t
"""


def but(source, *swaps):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def wrapped(source, returning):
    """INTERCEPT with another way of giving its answer."""
    return (
        but(source, "def intercept", "def solve")
        + "def intercept(p, s, q, v):\n    t = solve(p, s, q, v)\n    "
        + returning
    )


def verdict_on(source, task="bounce"):
    reply = run(Request(task, source), print)
    assert reply.crash is None
    return reply.verdict


RIGHT = [
    BOUNCE,
    "def bounce(v, n): return list(v - 2 * v.project(n))",
    "def bounce(a, b): return [round(x, 3) for x in carom.bounce(a, b)]",
    "def bounce(normal, velocity): return carom.bounce(velocity, normal)",
    "def bounce(v, n, e=1.0, eps=0): return carom.bounce(v, n, restitution=e)",
    "def bounce(vx, vy, nx, ny): return carom.bounce((vx, vy), (nx, ny))",
    "def reflect(v, n): return -complex(*v).conjugate() * (complex(*n) / abs(n)) ** 2",
    "import numpy as np\ndef bounce(v, n): return np.float32(v) - 2 * np.dot(v, n) / np.dot(n, n) * np.array(n)",  # noqa: E501
    but(BOUNCE, "    out =", "    if v.dot(n) >= 0: return velocity\n    out ="),
    STEER,
    but(STEER, "return (z.real, z.imag), h, s", "return Mover((z.real, z.imag), h, max(s, 0))"),
    but(STEER, "return (z.real, z.imag), h, s", "return z.real, z.imag, h % math.tau, s"),
    but(STEER, "return (z.real, z.imag), h, s", "return dict(heading=h, speed=s)"),
    but(STEER, "return (z.real, z.imag), h, s", "return h, s"),
    "def steer(a, b, c, d, e): return carom.steer(a, b, c, d, e)",
    """
def steer(pos, heading, speed, target_heading, target_speed, max_turn, max_accel, dt):
    limits = Limits(1e6, max_turn, max_accel)
    return carom.steer(Mover(pos, heading, speed), target_heading, target_speed, limits, dt)
""",
    TURN,
    "def steer(a, b, r, dt): return a + max(-r * dt, min(r * dt, (b - a + 180) % 360 - 180))",
    INTERCEPT,
    but(INTERCEPT, "1e-9", "1e-12"),
    but(INTERCEPT, "1e-9", "1e-4"),
    but(INTERCEPT, "pursuer, speed, target, target_velocity)", "pursuer, target, target_velocity, speed)"),  # noqa: E501
    "def intercept(p, s, q, v, *, radius=0): return carom.intercept(p, s, q, v, radius=radius)",
    wrapped(INTERCEPT, "return math.inf if t is None else round(t, 4)"),
    wrapped(INTERCEPT, "return -1 if t is None else t"),
    wrapped(INTERCEPT, "return None if t is None else q + v * t"),
    wrapped(INTERCEPT, "return (None, None) if t is None else (t, q + v * t)"),
    wrapped(INTERCEPT, "return t is not None, t"),
    wrapped(INTERCEPT, "if t is None: raise ValueError('never')\n    return {'time': t}"),
    "from dataclasses import dataclass\n@dataclass\nclass Hit:\n    time: 'float | None'\n"
    + wrapped(INTERCEPT, "return Hit(t)"),
]  # fmt: skip

COSINES = but(INTERCEPT, "2 * d.dot(v)", "2 * abs(d) * abs(v) * (d.dot(v) / (abs(d) * abs(v)))")
LINEAR = "    if abs(a) < 1e-9: return -c / b if b < 0 else None\n"
WRONG = [
    (m.COMPONENT_DOT, "def bounce(v, n): return v.x - 2 * v.x * n.x, v.y - 2 * v.y * n.y"),
    (m.COMPONENT_DOT, "def bounce(v, n): return [a - 2 * a * b * b for a, b in zip(v, n)]"),
    (m.COMPONENT_DOT, "def bounce(v, n): return [2 * a * b - a for a, b in zip(v, (-n.y, n.x))]"),
    (m.SURFACE_FOR_NORMAL, "def bounce(v, n): return 2 * v.dot(n) * n - v"),
    (m.SURFACE_FOR_NORMAL, "def bounce(v, n): return v.rotated(2 * (n.heading - v.heading_or(0)))"),
    (m.SURFACE_FOR_NORMAL, but(BOUNCE, ".normalized()", ".normalized().perpendicular()")),
    (m.NOT_UNIT, but(BOUNCE, ".normalized()", "")),
    (m.NOT_UNIT, "def bounce(v, n): return v - 2 * v.dot(n) / n.length * n"),
    (m.NOT_UNIT, "def bounce(v, n): return v - 2 * min(v.dot(n), 0) * n"),
    (m.STILL_SURFACE, "def bounce(v, n, surface_velocity=(0, 0)): return carom.bounce(v, n)"),
    (m.STILL_SURFACE, but(BOUNCE, "out + surface_velocity", "out")),
    (m.STILL_SURFACE, "def bounce(v, n, s): return carom.bounce(v, n) + 2 * s"),
    (m.WRONG_RESTITUTION, but(BOUNCE, "(1 + restitution)", "2 * restitution")),
    (m.HALF_BOUNCE, but(BOUNCE, "(1 + restitution)", "restitution")),
    (m.SENT_BACK, "def bounce(v, n): return -v"),
    (m.UNWRAPPED_TURN, but(STEER, "(heading - h + math.pi) % math.tau - math.pi", "heading - h")),
    (m.UNWRAPPED_TURN, but(TURN, "    return", "    gap = desired - angle\n    return")),
    (m.UNWRAPPED_TURN, but(TURN, "    return", "    gap = math.fmod(desired - angle + math.pi, math.tau) - math.pi\n    return")),  # noqa: E501
    (m.CLAMPED_ERROR, but(TURN, "max(-rate * dt, min(rate * dt, gap))", "max(-rate, min(rate, gap)) * dt")),  # noqa: E501
    (m.CLAMPED_ERROR, but(ONE_STEP, "limits.max_turn * dt)", "limits.max_turn) * dt")),
    (m.CLAMPED_ERROR, but(STEER, "limits.max_turn * dt)", "limits.max_turn) * dt")),
    (m.FULL_RATE, but(TURN, "max(-rate * dt, min(rate * dt, gap))", "math.copysign(rate * dt, gap)")),  # noqa: E501
    (m.LIMIT_PER_FRAME, but(TURN, "rate * dt", "rate")),
    (m.SPEED_OVERSHOOT, but(ONE_STEP, "max_acceleration * dt)", "max_acceleration) * dt")),
    (m.SPEED_OVERSHOOT, but(ONE_STEP, "max_acceleration * dt)", "max_acceleration) * dt", "return (z.real, z.imag), h, s", "return Mover((z.real, z.imag), h, s)")),  # noqa: E501
    (m.HEADING_LOST, but(STEER, "), h, s", "), math.atan2(s * math.sin(h), s * math.cos(h)), s")),
    (m.HEADING_LOST, but(STEER, "), h, s", "), Vec2.from_angle(h, s).heading, s")),
    (m.STRAIGHT_STEPS, but(ONE_STEP, "h + turn / 2", "h + turn")),
    (m.STRAIGHT_STEPS, but(STEER, "h + turn / 2", "h", ", 200", ", max(1, round(dt * 60))")),
    (m.ONE_SPEED, "def steer(m, h, s, limits, dt):\n    m = m._replace(speed=carom.steer(m, h, s, limits, dt).speed)\n    return carom.steer(m, h, m.speed, limits, dt)"),  # noqa: E501
    (m.SIGN_OF_OFFSET, but(INTERCEPT, "target - pursuer", "pursuer - target")),
    (m.SIGN_OF_OFFSET, but(INTERCEPT, "2 * d.dot(v)", "-2 * d.dot(v)")),
    (m.SIGN_OF_OFFSET, wrapped(but(INTERCEPT, "target - pursuer", "pursuer - target"), "return None if t is None else q + v * t")),  # noqa: E501
    (m.NO_LEAD, "def intercept(p, s, q, v): return abs(q - p) / s"),
    (m.STILL_TARGET, COSINES),
    (m.STILL_TARGET, but(INTERCEPT, "2 * d.dot(v)", "2 * d.dot(v.normalized()) * v.length")),
    (m.EQUAL_SPEEDS, but(INTERCEPT, LINEAR, "")),
    (m.EQUAL_SPEEDS, but(INTERCEPT, "-c / b if b < 0 else None", "None")),
    (m.EQUAL_SPEEDS, but(INTERCEPT, " if b < 0 else None", "")),
    (m.CANCELLATION, but(INTERCEPT, "abs(a) < 1e-9", "a == 0")),
    (m.CANCELLATION, but(INTERCEPT, "abs(a) < 1e-9", "a == 0", "v.dot(v)", "v.length ** 2")),
    (m.LATER_ROOT, but(INTERCEPT, "t = min(", "t = max(")),
    (m.PAST_ROOT, but(INTERCEPT, "default=None", "default=max(roots)")),
    (m.PAST_ROOT, but(INTERCEPT, " if t > 0", "")),
    (m.NO_REAL_ROOT, but(INTERCEPT, "if disc < 0: return None", "")),
    (m.NO_REAL_ROOT, but(INTERCEPT, "if disc < 0: return None", "", "math.sqrt(disc)", "disc ** 0.5")),  # noqa: E501
    (m.NO_REAL_ROOT, but(INTERCEPT, "disc < 0: return None", "disc < 0: return math.nan")),
    (m.JUST_REACHABLE, but(INTERCEPT, "disc < 0", "disc <= 0")),
    (m.JUST_REACHABLE, but(INTERCEPT, "v.dot(v)", "v.length ** 2 * (1 + 2e-16)")),
    (m.STILL_PURSUER, but(INTERCEPT, "    disc =", "    if speed <= 0: return None\n    disc =")),
    (m.ALREADY_THERE, but(INTERCEPT, "if c == 0: return 0", "")),
]  # fmt: skip


@pytest.mark.parametrize("source", RIGHT, ids=range(len(RIGHT)))
def test_a_right_function_passes(source):
    verdict = verdict_on(source)
    assert verdict.findings == ()
    assert verdict.failed == 0
    assert verdict.tried > 30


@pytest.mark.parametrize(("mistake", "source"), WRONG, ids=[each.title for each, _ in WRONG])
def test_a_mistake_is_named_first_and_opens_as_a_scene(mistake, source):
    findings = verdict_on(source).findings
    assert findings[0].title == mistake.title
    for finding in findings:
        objects = decode(finding.scene).by_name()
        assert not any(outcome.problem for outcome in evaluate_all(objects).values())


def test_the_simplest_input_is_shown_with_both_answers():
    finding = verdict_on(STARTERS["bounce"]).findings[0]
    assert finding.call == (
        "bounce(velocity=Vec2(3, -4), normal=Vec2(0, 2), surface_velocity=Vec2(0, 0))"
    )
    assert (finding.right, finding.given) == ("(3.000, 4.000)", "(3.000, 28.000)")
    objects = decode(finding.scene).by_name()
    assert objects["yours"].components == (3, 28)
    assert evaluate_all(objects)["right"].value == (3, 4)


@pytest.mark.parametrize(
    ("task", "found"),
    [
        ("bounce", [m.NOT_UNIT, m.STILL_SURFACE]),
        ("steer", [m.UNWRAPPED_TURN, m.STRAIGHT_STEPS, m.ONE_SPEED]),
        ("intercept", [m.EQUAL_SPEEDS, m.CANCELLATION, m.PAST_ROOT, m.NO_REAL_ROOT]),
    ],
)
def test_each_mistake_of_a_starter_is_listed(task, found):
    titles = [finding.title for finding in verdict_on(STARTERS[task], task).findings]
    assert titles[: len(found)] == [mistake.title for mistake in found]


@pytest.mark.parametrize(
    "source",
    [
        "def bounce(v, n): return v",
        "def bounce(v, n): return v + (1, 1)",
        "def bounce(v, n): return 1e300, math.nan",
        "def bounce(v, n): pass",
        "def bounce(v, n): return 'up'",
        "def bounce(v, n): return -v.x, v.y",
        "def steer(h, w, r, dt): return h",
        "def steer(h, w, r, dt): return math.inf",
        "def steer(h, w, r, dt): return []",
        "def intercept(p, s, q, v): return 7",
        "def intercept(p, s, q, v): return None",
        "def intercept(p, s, q, v): raise NotImplementedError",
        but(INTERCEPT, "-c / b if", "-cc / b if"),
    ],
)
def test_a_mistake_that_is_not_classic_fails_without_a_name(source):
    finding = verdict_on(source).findings[0]
    assert finding.title == ""
    assert finding.given != finding.right
    assert decode(finding.scene).objects


def test_an_exception_gives_the_users_own_line():
    crash = verdict_on(but(INTERCEPT, LINEAR, "")).findings[0].crash
    assert crash.message.startswith("ZeroDivisionError")
    assert (crash.line, crash.code[:7]) == (8, "roots =")


def test_what_was_not_tried_and_other_conventions_are_said():
    assert "surface_velocity, restitution" in verdict_on(RIGHT[1]).notes[0]
    assert "ball's side" in verdict_on(RIGHT[8]).notes[0]
    assert verdict_on(BOUNCE).notes == ()


@pytest.mark.parametrize(
    ("source", "message", "line"),
    [
        ("", "Define a function called bounce", None),
        ("from carom import *", "Define a function called bounce", None),
        ("def bounce(v): return v", "Write it as bounce(velocity, normal", None),
        ("\ndef bounce(v, n)\n    pass", "SyntaxError", 2),
        ("import pyglet", "pyglet is not here", 1),
        ("def f(): f()\nf()", "RecursionError", 1),
        ("raise SystemExit(3)", "SystemExit: 3", 1),
    ],
)
def test_code_that_cannot_be_checked_is_told_why(source, message, line):
    crash = run(Request("bounce", source), print).crash
    assert message in crash.message
    assert crash.line == line
