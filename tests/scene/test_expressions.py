import math
import random

import pytest

from carom import Vec2
from carom.scene.expressions import (
    Mistake,
    Radians,
    evaluate,
    evaluate_all,
    inline,
    parse_number,
    references,
    rename,
)
from carom.scene.expressions import trace as expression_trace
from carom.scene.expressions.values import FUNCTIONS, OPERATIONS
from carom.scene.kinds.bodies import Ball, Paddle, Wall
from carom.scene.kinds.geometry import Derived, Protractor, Ruler, Vector
from carom.scene.kinds.movers import Pursuer


def scene(**derived):
    items = [
        Vector(name="a", components=Vec2(3.0, 4.0), tail=Vec2(1.0, 1.0)),
        Vector(name="b", components=Vec2(2.0, 0.0)),
        Ball(name="ball", position=Vec2(0.0, 5.0), velocity=Vec2(3.0, -4.0)),
        Paddle(name="left bat", position=Vec2(-5.0, 0.0), length=2.0, angle_deg=90.0),
        Wall(name="wall", start=Vec2(0.0, 0.0), end=Vec2(4.0, 0.0)),
        Wall(name="speck", start=Vec2(0.0, 0.0), end=Vec2(0.0, 0.0)),
        Ruler(name="gap", start=Vec2(0.0, 0.0), end=Vec2(5.0, 12.0)),
        Protractor(name="θ", position=Vec2(1.0, 1.0), start=Vec2(2.0, 1.0), end=Vec2(2.0, 2.0)),
        Pursuer(name="dog", position=Vec2(0.0, 0.0), target=None, max_speed=7.0, max_turn_deg=90.0),
        *(Derived(name=name, expression=text) for name, text in derived.items()),
    ]
    return {item.name: item for item in items}


def degrees(angle):
    return Radians(math.radians(angle))


VALUES = {
    "a + 2b": Vec2(7, 4),
    "2(a+b)": Vec2(10, 8),
    "−a": Vec2(-3, -4),
    "a/2": Vec2(1.5, 2),
    "1/2 a": Vec2(1.5, 2),
    "|a|": 5.0,
    "|a||b|": 10.0,
    "||b| − |a||": 3.0,
    "2|a|b": Vec2(20, 0),
    "|a|² + |b|^2": 29.0,
    "-2^2": -4.0,
    "√4a": Vec2(6, 8),
    "a·b": 6.0,
    "a·2b": 12.0,
    "(a·b)b": Vec2(12, 0),
    "a × b": -8.0,
    "2 × 3": 6.0,
    "(1, 2)": Vec2(1, 2),
    "k(1, 2)": Vec2(3, 6),
    "k a": Vec2(9, 12),
    "30°": degrees(30),
    "30 deg + pi/6": degrees(60),
    "pi/4": math.pi / 4,
    "1e−3": 0.001,
    "a.tip": Vec2(4, 5),
    "a.x": 3.0,
    "(a + b).y": 4.0,
    "a.dot(b)": 6.0,
    "a.normalized()": Vec2(0.6, 0.8),
    "ball": Vec2(0, 5),
    "ball.y": 5.0,
    "ball.velocity.length": 5.0,
    "ball.heading": Radians(math.atan2(-4, 3)),
    '"left bat".normal': Vec2(-1, 0),
    "“left bat”.end": Vec2(-5, 1),
    '"left bat".angle': degrees(90),
    "wall.direction": Vec2(1, 0),
    "gap": 13.0,
    "θ": degrees(45),
    "dog.max_speed": 7.0,
    "dog.max_turn_deg": degrees(90),
    "unit(a)": Vec2(0.6, 0.8),
    "unit_or_zero(a - a)": Vec2(0, 0),
    "heading(-b)": degrees(180),
    "from_angle(60°, 2)": Vec2(1, math.sqrt(3)),
    "angle((-4, 3), (-4, -3))": degrees(73.739795291688),
    "distance(a, (0, 0))": 5.0,
    "rotated(a, pi/2)": Vec2(-4, 3),
    "perpendicular(a)": Vec2(-4, 3),
    "project(a, b)": Vec2(3, 0),
    "lerp(a, b, 0.25)": Vec2(2.75, 3),
    "move_towards((0, 0), a, 2.5)": Vec2(1.5, 2),
    "bounce(ball.velocity, wall.normal)": Vec2(3, 4),
    "bounce((0, -5), (0, 1), (0, 2))": Vec2(0, 9),
    "bounce((3, -4), (0, 2), 0.5)": Vec2(3, 2),
    "mirror((1, 2), (2, 1))": Vec2(2.2, -0.4),
    "wrap(270°)": degrees(-90),
    "acos(0.5)": degrees(60),
    "(0.1 + 0.2, 0) = (0.3, 0)": False,
    "(0.1 + 0.2, 0) ≈ (0.3, 0)": True,
    "isclose(a, (3, 4.2), 0.1)": False,
    "|angle(a, b)| < 60° and not a×b > 0": True,
}


@pytest.mark.parametrize(("text", "expected"), VALUES.items())
def test_values(text, expected):
    value, problem, *_ = evaluate(text, scene(k="3"))
    assert problem is None
    assert type(value) is type(expected)
    assert value == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_the_examples_in_messages_work(operation):
    objects = scene(velocity="a", normal="b", vector="a", along="b")
    assert evaluate(operation.example, objects).problem is None


MISTAKES = {
    "": "Type an expression",
    "a * b": "dot(a, b) or cross(a, b)",
    "a + 1": "A vector and a number cannot be added",
    "a / b": "divided by a vector",
    "a / 0": "divides by zero",
    "blal.velocity": "Did you mean ball?",
    "A": "Did you mean a?",
    "left bat.position": 'Did you mean "left bat"?',
    "projct(a, b)": "Did you mean project?",
    "reflect(a, b)": "bounce(v, normal) or mirror(v, along)",
    "ball.velocty": "Did you mean velocity?",
    "ball.__class__": "It has position, velocity",
    "ball.name": "has no “name”",
    "dog.max_acceleration": "has no “max_acceleration”",
    "wall": "wall.start or wall.end",
    "speck.normal": "speck has no normal",
    "unit(a - a)": "zero vector has no direction",
    "project(a, 0b)": "no direction to project onto",
    "dot(a)": "dot takes two vectors, as in dot(a, b), but here has a vector.",
    "(1, 2, 3)": "A vector takes two numbers",
    "rotated(a, 90)": "Write 90°",
    "(a + b": "“(” is never closed",
    "|a": "“|” is never closed",
    "a + b)": "no “(” before it",
    "a +": "missing after “+”",
    "1,5": "Decimals take a point",
    "[1, 2]": "round brackets",
    "9^9^9": "too large",
    "1e308 * 10a": "too large",
    "1e999": "too large",
    "30° * 1e308": "too large",
    "(-8)^0.5": "whole power",
    "(" * 100 + "a" + ")" * 100: "at most 60 deep",
    "-" * 299 + "a": "too many steps",
    "a" * 301: "at most 300 characters",
    "__import__('os')": "Nothing is called “__import__”",
}


@pytest.mark.parametrize(("text", "words"), MISTAKES.items(), ids=lambda text: text[:20])
def test_mistakes_are_explained(text, words):
    outcome = evaluate(text, scene())
    assert outcome.value is None
    assert words in outcome.problem


def test_a_cycle_is_told_with_its_chain_and_spares_the_rest():
    outcomes = evaluate_all(scene(s="p", p="q + a", q="r", r="p", me="me", fine="a"))
    assert outcomes["q"].problem == "q depends on itself: q → r → p → q."
    assert outcomes["me"].problem == "me depends on itself: me → me."
    assert "needs p" in outcomes["s"].problem
    assert outcomes["fine"].value == (3, 4)


def test_any_tangle_leaves_exactly_those_that_reach_a_cycle_without_a_value():
    generator = random.Random(3)
    names = [f"d{index}" for index in range(7)]
    for _ in range(300):
        reads = {name: generator.sample(names, generator.choice([0, 0, 1, 2])) for name in names}
        sound = set()
        for _ in names:
            sound |= {name for name in names if sound.issuperset(reads[name])}
        outcomes = evaluate_all(scene(**{name: "+".join(["1", *reads[name]]) for name in names}))
        assert {name for name in names if outcomes[name].problem is None} == sound


def test_at_places_the_tail():
    objects = scene()
    objects["c"] = Derived(name="c", expression="b", at="a.tip")
    objects["d"] = Derived(name="d", expression="b", at="|a|")
    assert evaluate("c.tip", objects).value == (6, 5)
    assert "must be a point" in evaluate_all(objects)["d"].problem


def test_a_long_chain_is_worked_out_once_and_then_only_where_it_changed(monkeypatch):
    calls = []
    apply = expression_trace.apply
    monkeypatch.setattr(expression_trace, "apply", lambda *it: calls.append(it) or apply(*it))
    links = {f"d{index}": f"d{index + 1} + b" for index in range(1999)}
    objects = scene(**links, d1999="b")
    assert evaluate_all(objects)["d0"].value == (4000, 0)
    assert len(calls) == 1999
    objects["d9"] = Derived(name="d9", expression="a")
    assert evaluate_all(objects)["d0"].value == (21, 4)
    assert len(calls) == 1999 + 9
    objects = scene(**links, d1999="d0")
    assert all(len(outcome.problem) < 120 for outcome in evaluate_all(objects).values())


def test_a_swapped_function_reaches_through_derived_objects_and_is_forgotten():
    objects = scene(c="dot(a, b)")
    assert evaluate("2c", objects).value == 12
    assert evaluate("2c", objects, functions={"dot": Vec2.cross}).value == -16
    assert evaluate("2c", objects).value == 12


@pytest.mark.parametrize("new", ["c", "e3", "e", "dot", "pi", "not", "x", 'say "hi"', "2", "v'"])
@pytest.mark.parametrize("text", ["2k+1", "k(a+b)", "k a.x", 'k"k"', "gap k"])
def test_renaming_keeps_the_value(text, new):
    renamed = rename(text, "k", new)
    assert new in references(renamed)
    assert evaluate(renamed, scene(**{new: "3"})).value == evaluate(text, scene(k="3")).value


def test_renaming_leaves_members_and_functions_alone():
    assert rename("length(length) + a.length +", "length", "n") == "length(n) + a.length +"


@pytest.mark.parametrize("text", VALUES)
def test_inlining_keeps_the_value_without_the_object(text):
    objects = scene(k="3")
    for name in references(text):
        rest = {key: item for key, item in objects.items() if key != name}
        value = evaluate(inline(text, name, objects), rest).value
        assert value == pytest.approx(VALUES[text], abs=1e-9)


def test_any_text_gives_a_finite_value_or_a_sentence():
    generator = random.Random(8)
    operands = ["a", "b", "0", "2", "1e308", "1e-320", "pi", "k", "ball", "(0,0)", "30°", "true"]
    signs = [*"+-*/^·×<=≈ ", " and ", " or "]
    noise = [*"()|,.°²√\"'“\\\0\n#:é😀٣½", "not ", "lambda", ".x", ".tip", *signs, *FUNCTIONS]

    def grow(depth):
        if not depth:
            return generator.choice(operands)
        parts = [grow(generator.randrange(depth)) for _ in range(generator.randint(1, 3))]
        if generator.random() < 0.5:
            return f"{generator.choice(list(FUNCTIONS))}({','.join(parts)})"
        return f"({generator.choice(signs).join(parts)})"

    objects, values = scene(k="3"), 0
    for _ in range(6000):
        text = grow(generator.randrange(4))
        for _ in range(generator.choice([0, 0, 1, 4])):
            cut = generator.randrange(len(text) + 1)
            text = text[:cut] + generator.choice(noise) + text[cut + generator.randrange(2) :]
        value, problem, *_ = evaluate(text, objects)
        if problem is None:
            values += 1
            assert all(map(math.isfinite, value if isinstance(value, Vec2) else [value])), text
        else:
            assert value is None and problem, text
        assert "a" not in references(rename(text, "a", "z"))
        inline(text, "a", objects)
        try:
            assert math.isfinite(parse_number(text, unit="deg"))
        except Mistake as mistake:
            assert str(mistake)
    assert values > 1000


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        *[(text, None, 1.5) for text in ("1,5", " +1.5 ", "3/2", "1½", "1 1/2", "150%", "1.500")],
        *[(text, None, -3) for text in ("−3", "–3", "- 3", "-3,0", "-3 px/s", "-3.", "-３")],
        *[(text, None, 1500.5) for text in ("1,500.5", "1.500,5", "1\u202f500,5", "1'500.5")],
        ("1,000,000", None, 1e6),
        ("0,125", None, 0.125),
        (",5", None, 0.5),
        ("1,5E3", None, 1500),
        ("√2", None, math.sqrt(2)),
        *[(text, "deg", 30) for text in ("30", "30°", "30º", "30 degrees", "π/6", "30°/s")],
        ("2pi", "deg", 360),
        ("90/pi", "deg", 90 / math.pi),
        ("pi rad", "deg", 180),
        ("atan2(1, 1)", "deg", 45),
        ("180°", "rad", math.pi),
        ("pi/4", "rad", math.pi / 4),
        ("7", "rad", 7),
    ],
)
def test_numbers_as_people_type_them(text, unit, expected):
    assert parse_number(text, unit=unit) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,500", "could mean 1.500 or 1500"),
        ("1.2.3", "too many points"),
        ("", "Type a number"),
        ("nan", "not a number"),
        ("1e999", "too large"),
        ("1/0", "divides by zero"),
        ("30°", "not an angle"),
        ("min(1, 2) < 3", "single number"),
    ],
)
def test_what_is_no_number_gets_a_message(text, words):
    with pytest.raises(Mistake, match=words):
        parse_number(text)
