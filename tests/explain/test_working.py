"""The working must be true: each line's symbols and numbers are worked out here, independently."""

import math
import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace

from carom import Status, Vec2, experiments
from carom.explain import overlay
from carom.explain.markup import Markup
from carom.explain.plot import plot_readings
from carom.explain.subjects import View, explain
from carom.explain.working import Parabola
from carom.picture.camera import Camera
from carom.picture.compose import picture_of
from carom.picture.context import Context
from carom.picture.pen import Pen, Sheet
from carom.picture.svg import to_svg
from carom.scene.document import Scene
from carom.scene.expressions.values import OPERATIONS
from carom.scene.kinds.bodies import Ball, Paddle, Wall
from carom.scene.kinds.geometry import Derived, Protractor, Ruler, Vector
from carom.scene.kinds.movers import Pursuer, Target, Turret
from carom.sim.timeline import Timeline

PIXEL = 0.02
FUNCTIONS = {
    **{
        name: getattr(math, name) for name in ("sin", "cos", "tan", "asin", "acos", "atan", "atan2")
    },
    "min": min,
    "max": max,
    "wrap": lambda angle: math.atan2(math.sin(angle), math.cos(angle)),
    "clamp": lambda value, limit: max(-limit, min(limit, value)),
    "heading": lambda v: math.atan2(v[1], v[0]),
    "rotated": lambda v, t: np.array([[math.cos(t), -math.sin(t)], [math.sin(t), math.cos(t)]]) @ v,
}
LAYOUTS = {
    "frac": lambda above, below: above / below,
    "col": lambda x, y: np.array([x, y]),
    "power": pow,
}


class Reader:
    """Reads one side of an equation as a mathematician would. `t` is the time that was found."""

    def __init__(self, text, values):
        self.tokens = [*re.findall(r"[$#@]\w+(?:\.[xy])?|\\\w+|\d+|\S", text), ""]
        self.values, self.bars = values, 0

    def take(self, *wanted):
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def sum(self):
        total = self.product()
        while sign := self.take("+", "−"):
            total = total + self.product() * (1 if sign == "+" else -1)
        return total

    def product(self):
        value = self.factor()
        while self.tokens[0] not in ("", *"+−)},", "|" if self.bars else ""):
            sign, other = self.take("·", "×", "⊙"), self.factor()
            if np.ndim(value) and np.ndim(other) and sign != "⊙":
                value = value @ other if sign == "·" else value[0] * other[1] - value[1] * other[0]
            else:
                value = value * other
        return value

    def factor(self):
        value = self.atom()
        return value ** self.atom() if self.take("^") else value

    def atom(self):
        token = self.tokens.pop(0)
        if token in "−±":
            return self.factor() * (-1 if token == "−" else 1)
        if token in "({|":
            self.bars += token == "|"
            inside = [self.sum()]
            while self.take(","):
                inside.append(self.sum())
            assert self.take(*")}|")
            self.bars -= token == "|"
            return (
                np.linalg.norm(inside[0]) if token == "|" else inside if inside[1:] else inside[0]
            )
        if token == r"\sqrt":
            return math.sqrt(self.atom())
        if token[1:] in LAYOUTS:
            return LAYOUTS[token[1:]](self.atom(), self.atom())
        if token[0] == "\\":
            given = self.atom()
            return FUNCTIONS[token[1:]](*(given if isinstance(given, list) else [given]))
        if token.isdigit():
            return float(token)
        name, _, axis = token.lstrip("$#@").partition(".")
        value = np.array(self.values[name], float)
        return value["xy".index(axis)] if axis else value


def check(working):
    """Checks every chain of equalities in a working, and returns how many there were."""
    count = 0
    for step in working.steps:
        values = {name: working.terms[index].value for name, index in step.names.items()}
        for chain in re.split(r";(?!\s*=)|,(?= \$\w+ =)", step.formula):
            truth = isinstance(values.get("r"), bool) or re.search("[≤⇒]", chain)
            unknown = re.search(r"(?<![\w$#@\\])t\b", chain) and "t" not in values
            if truth or unknown or "=" not in chain or chain.startswith("t ="):
                continue
            first, *others = (
                Reader(side, values).sum() for side in chain.replace(";", "").split("=")
            )
            for other in others:
                assert other == pytest.approx(first, rel=1e-7, abs=1e-7), chain
                count += 1
    return count


def view_of(objects, time=0):
    timeline = Timeline(Scene(objects=tuple(objects)))
    timeline.seek(time)
    return View(Context(timeline.state()), PIXEL)


def working_of(name, *objects, time=0):
    view = view_of(objects, time)
    return explain(view, [view.context.moment.objects[name]])


def readings(markup, working):
    return [text for step in range(len(working.steps)) for text in markup.readings(working, step)]


def page(working):
    """The panel as a tree, with its readings filled in."""
    markup = Markup()
    markup.fit(working)
    tree = ElementTree.fromstring(
        f"<div>{markup.html}</div>".replace("data-slot>", 'data-slot="">')
    )
    texts = [working.title, *readings(markup, working)]
    for slot, reading in zip(tree.iterfind(".//*[@data-slot]"), texts, strict=True):
        slot.text = "" if slot.get("data-slot") else reading
    return tree


def words(working):
    return "".join(page(working).itertext())


def value(working, symbol, subscript=""):
    return next(
        it.value for it in working.terms if (it.symbol, it.subscript) == (symbol, subscript)
    )


def anywhere(generator, size=5):
    return Vec2(generator.uniform(-size, size), generator.uniform(-size, size))


def pair(a, b):
    return Vector(name="a", components=a), Vector(name="b", components=b)


EXPRESSIONS = [
    *(
        re.sub("velocity|vector", "a", re.sub("normal|along", "b", it.example))
        for it in OPERATIONS.values()
    ),
    *("a + 2b", "bounce(a, b, 0.5b, 0.3)", "from_angle(pi/3)", "move_towards(a, b, 99)", "a ≈ b"),
    *("|a − b|²", "abs(a.x)", "(a.y, −a.x)", "a.tip", "−3", "a.x°", "project(a + b, unit(b))"),
]


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_every_operation_is_worked_truly(expression):
    generator = random.Random(expression)
    for _ in range(8):
        vectors = pair(anywhere(generator), anywhere(generator))
        working = working_of("c", *vectors, Derived(name="c", expression=expression))
        result = next(term.value for term in working.terms if term.symbol == "c")
        assert check(working) or isinstance(result, bool)
        assert (str(result).lower() if isinstance(result, bool) else "=") in words(working)


@pytest.mark.parametrize("size", [0.0, 1e-320, 1e-170, 1e6])
def test_degenerate_vectors_are_still_worked_and_drawn(size):
    derived = [Derived(name=text, expression=text) for text in (*EXPRESSIONS, "1e302a", "a·(1e9b)")]
    for other in (Vec2(size, 0.0), Vec2(1.0, 2.0)):
        view = view_of([*pair(other, Vec2(size, -size)), *derived])
        for item in view.context.moment.objects.values():
            working, pen = explain(view, [item]), Pen(Sheet(0, 0, 1 / PIXEL))
            assert not re.search("nan|inf", words(working))
            for lit in range(len(working.terms)):
                overlay.draw(working, pen, lit)
            assert not re.search("nan|inf", repr(pen.marks))
        assert not re.search("nan|inf", to_svg(picture_of(view.context.moment, Camera())))


def test_a_dot_product_shows_symbols_then_numbers_then_the_law_of_cosines():
    dot = Derived(name="k", expression="a·b")
    text = words(working_of("k", *pair(Vec2(3.0, 4.0), Vec2(-2.0, 0.0)), dot))
    assert "k=a·b=axbx+ayby=3.00×(−2.00)+4.00×0.00=−6.00" in text
    assert "law of cosines" in text and "6.402=5.002+2.002−2×(−6.00)" in text


@pytest.mark.parametrize(
    ("vector", "said"),
    [((1, 1), "45.0°Quadrant I:"), ((-1, 1), "135.0°Quadrant II:"),
     ((-1, -1), "−135.0°Quadrant III"),
     ((1, -1), "−45.0°Quadrant IV:"), ((0, -1), "−90.0°Straight down"), ((0, 0), "no heading")],
)  # fmt: skip
def test_a_heading_names_its_quadrant(vector, said):
    assert said in words(working_of("a", Vector(name="a", components=Vec2.of(vector))))


def test_instruments():
    ruler = Ruler(name="r", start=Vec2(1.0, 1.0), end=Vec2(6.0, 13.0))
    protractor = Protractor(
        name="p", position=Vec2(0.0, 0.0), start=Vec2(-4.0, 3.0), end=Vec2(-4.0, -3.0)
    )
    assert check(working_of("r", ruler)) and "=13.00" in words(working_of("r", ruler))
    assert check(working_of("p", protractor)) and "=73.7°" in words(working_of("p", protractor))


def test_a_bounce_off_a_rising_paddle_from_the_ball_the_paddle_or_the_event():
    ball = Ball(name="ball", position=Vec2(0.0, 3.0), velocity=Vec2(1.0, -5.0))
    bat = Paddle(name="bat", position=Vec2(0.0, 0.0), length=9.0, velocity=Vec2(0.0, 2.0))
    later = view_of([ball, bat], 2)
    past = explain(later, [], Timeline(Scene(objects=(ball, bat))).next_event())
    for working in (working_of("ball", ball, bat), working_of("bat", ball, bat), past):
        assert value(working, "w", "n") == pytest.approx((0, -7))
        assert value(working, "w", "t") == pytest.approx((1, 0))
        assert value(working, "v′") == pytest.approx((1, 9))


def test_bounces_off_spinning_paddles_and_other_balls_are_worked_truly():
    generator, spins = random.Random(5), 0
    for _ in range(40):
        ball = Ball(
            name="z", position=Vec2(1.0, 4.0), velocity=Vec2(0.0, -9.0) + anywhere(generator, 1)
        )
        bat = Paddle(
            name="bat",
            position=Vec2(0.0, 0.0),
            length=6.0,
            velocity=anywhere(generator, 1),
            spin_deg=generator.uniform(-60, 60),
            restitution=generator.choice([1.0, 0.4]),
        )
        rock = Ball(
            name="a", position=Vec2(1.0, 1.0), velocity=anywhere(generator, 1), radius=1.5, mass=3.0
        )
        for other in (bat, rock):
            working = working_of("z", ball, other)
            assert check(working) > 8
            spins += "from the pivot" in words(working)
    assert spins == 40


CHASES = {
    Status.INTERCEPTS: ((10, 0), (3, 0), 5, "takent2=5.00"),
    Status.EQUAL_SPEEDS: ((10, 0), (-3, 4), 5, "takent=1.67"),
    Status.TWO_CHANCES: ((10, 0), (-3, 0), 1, "t2=5.00The root that is takent1=2.50"),
    Status.JUST_REACHABLE: ((1, 0), (-9, -5), 5, "takent=0.11"),
    Status.OUTRUN: ((10, 0), (6, 0), 5, "every root lies in the past"),
    Status.OUT_OF_REACH: ((10, 0), (0, 6), 5, "no real root"),
    Status.KEEPS_ITS_LEAD: ((10, 0), (0, 5), 5, "No interception"),
    Status.NOBODY_MOVES: ((10, 0), (0, 0), 0, "No interception"),
}


@pytest.mark.parametrize("status", CHASES)
@pytest.mark.parametrize("selected", ["dog", "hare", "gun"])
def test_each_case_of_interception_is_told(status, selected):
    place, velocity, speed, said = CHASES[status]
    common = {"position": Vec2(0.0, 0.0), "target": "hare", "catch_radius": 0.0}
    working = working_of(
        selected,
        Target(name="hare", position=Vec2.of(place), velocity=Vec2.of(velocity)),
        Pursuer(name="dog", max_speed=float(speed), **common),
        Turret(name="gun", shot_speed=float(speed), **common),
    )
    assert said in words(working) and status.reason in words(working)
    assert check(working) > 8 and len(working.plots) == 1


@pytest.mark.parametrize("guidance", ["intercept", "chase", "proportional", "arrive"])
def test_limited_pursuers_are_worked_truly(guidance):
    generator = random.Random(guidance)
    for _ in range(10):
        hare = Target(
            name="hare", position=anywhere(generator) + Vec2(9, 0), velocity=anywhere(generator, 2)
        )
        dog = Pursuer(
            name="dog",
            position=Vec2(0.0, 0.0),
            target="hare",
            max_speed=4.0,
            speed=generator.choice([1.0, 4.0]),
            heading_deg=generator.uniform(-180, 180),
            max_turn_deg=70.0,
            max_acceleration=2.0,
            guidance=guidance,
        )
        assert check(working_of("dog", hare, dog, time=0.2)) > 10


def test_a_steering_step_turns_the_short_way():
    wish = Vector(name="wish", components=Vec2.from_angle(-3, 2))
    limits = {"max_speed": 5.0, "max_turn_deg": math.degrees(1), "max_acceleration": 4.0}
    boat = Pursuer(name="boat", position=Vec2(0.0, 0.0), target="wish", guidance="steer", **limits)
    working = working_of("boat", wish, replace(boat, heading_deg=math.degrees(3)))
    assert value(working, "θ", "next") == pytest.approx(3.1)
    assert value(working, "s", "next") == pytest.approx(0.4)


def test_the_plot_crosses_its_axis_at_the_roots():
    _, axes, curve, other, taken, *_ = plot_readings(Parabola(8, -60, 100, (2.5, 5), 2.5, "green"))
    level = float(re.findall(r"[\d.]+", axes)[1])
    _, left, _, control, width, right = map(float, re.findall(r"-?[\d.]+", curve))
    shares = [(float(dot[1:].split()[0]) + 4) / width for dot in (taken, other)]
    for s in shares:
        height = (1 - s) ** 2 * left + 2 * s * (1 - s) * control + s**2 * right
        assert height == pytest.approx(level, abs=0.2)
    assert shares[0] < shares[1]


@pytest.mark.parametrize("slug", experiments.slugs())
def test_everything_in_every_experiment_is_worked_truly(slug):
    objects = experiments.load(slug).objects
    for time in (0, 1):
        view = view_of([item for item in objects if item.kind != "swarm"], time)
        for item in view.context.moment.objects.values():
            if working := explain(view, [item]):
                check(working)
                assert words(working)


def test_names_stay_text():
    name = "<b>&'$a #r"
    vector = Vector(name=name, components=Vec2(1.0, 2.0))
    working = working_of("<i>", vector, Derived(name="<i>", expression=f'unit("{name}")'))
    assert not {element.tag for element in page(working).iter()} & {"b", "i"}
    assert name in words(working)


def test_a_drag_changes_only_the_numbers_that_changed():
    markup, total = Markup(), Derived(name="c", expression="a + b")
    before = working_of("c", *pair(Vec2(1.0, 2.0), Vec2(3.0, 4.0)), total)
    after = working_of("c", *pair(Vec2(-1.0, 2.0), Vec2(3.0, 4.0)), total)
    assert markup.fit(before)
    assert not markup.fit(after)
    both = zip(readings(markup, before), readings(markup, after), strict=True)
    assert [new for old, new in both if new != old] == ["−1.00", "2.00"]


def test_the_pointer_finds_the_normal_part():
    ball = Ball(name="ball", position=Vec2(-3.0, 4.0), velocity=Vec2(3.0, -4.0), radius=0.0)
    working = working_of("ball", ball, Wall(name="w", start=Vec2(-9.0, 0.0), end=Vec2(9.0, 0.0)))
    term = working.terms[overlay.term_at(working, Vec2(-1.75, 1.0), PIXEL, 8)]
    assert (term.symbol, term.subscript) == ("v", "n")
    assert overlay.term_at(working, Vec2(5.0, -5.0), PIXEL, 8) is None


def test_a_challenge_hides_the_working():
    view = view_of([*pair(Vec2(1.0, 2.0), Vec2(3.0, 4.0)), Derived(name="k", expression="|a|")])
    view.context.concealed = {"k"}
    assert not re.search(r"\d", words(explain(view, [view.context.moment.objects["a"]])))
