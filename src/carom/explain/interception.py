"""Interception, from the law of cosines to the quadratic and its roots."""

from typing import NamedTuple

from carom.explain.working import Arrow, Line, Parabola, Term, Turn, Working
from carom.math.interception import Interception, Status
from carom.math.vector import ZERO, Vec2
from carom.scene.expressions import Radians
from carom.scene.fields import Colour

_CHOICES = {
    Status.INTERCEPTS: "Take the positive root: the other lies in the past.",
    Status.EQUAL_SPEEDS: "Take the one root.",
    Status.TWO_CHANCES: "Both roots lie ahead: take the earlier.",
    Status.JUST_REACHABLE: "The curve just touches the axis: take its double root.",
    Status.OUTRUN: "No interception: every root lies in the past.",
    Status.OUT_OF_REACH: "No interception: the curve never reaches the axis.",
    Status.KEEPS_ITS_LEAD: "No interception: no root lies ahead.",
    Status.NOBODY_MOVES: "No interception: there is no root.",
}


class Chase(NamedTuple):
    """What `intercept` was asked, and how its two parties are drawn."""

    pursuer: Vec2
    speed: float
    target: Vec2
    velocity: Vec2
    radius: float
    pursuer_colour: Colour
    target_colour: Colour
    arrow_seconds: float


def interception_steps(working: Working, chase: Chase, result: Interception, legend: str) -> None:
    """`legend` says what the speed s and the reach r are."""
    working.rebind()
    start, target = chase.pursuer, chase.target
    mine, theirs = chase.pursuer_colour, chase.target_colour
    run = None if result.point is None else Line(start, result.point - start)
    working.let("P", Term("P", start, mine, Line(start, ZERO)))
    working.let("T", Term("T", target, theirs, Line(target, ZERO)))
    working.let(
        "v", Term("v", chase.velocity, theirs, Arrow(target, chase.velocity * chase.arrow_seconds))
    )
    working.let("s", Term("s", chase.speed, mine, run))
    working.let("r", Term("r", chase.radius, mine))
    working.let(
        "d",
        Term("d", result.offset, working.spare("purple"), Arrow(start, result.offset), drawn=True),
    )
    working.step("From the pursuer to the target", "$d = $T − $P; = #T − #P = #d")
    if result.status is Status.ALREADY_THERE:
        working.step("No time is needed", "|$d| ≤ $r ⇒ t = 0", result.status.reason)
        return
    _law_of_cosines(working, chase, result, legend)
    _quadratic(working, chase, result)
    _roots(working, chase, result)
    if result.point is not None and result.heading is not None:
        colour = working["t"].colour
        working.let("M", Term("M", result.point, colour, Line(result.point, ZERO), drawn=True))
        working.let(
            "aim", Term("φ", Radians(result.heading), mine, Turn(start, 0, result.heading, 30))
        )
        working.step("Where they meet", "$M = $T + $t $v; = #T + #t #v = #M")
        working.step("The heading that leads there", r"$aim = \heading($M − $P) = #aim")


def _law_of_cosines(working: Working, chase: Chase, result: Interception, legend: str) -> None:
    offset, velocity = result.offset, chase.velocity
    for name, value in (("d", offset), ("v", velocity)):
        working.let(f"l{name}", Term("", value.length, working[name].colour, working[name].shape))
    working.let("dot", Term("", offset.dot(velocity)))
    moving = velocity != ZERO
    angle = (-offset).angle_to(velocity) if moving else 0.0
    arc = Turn(chase.target, (-offset).heading, angle, 26) if moving else None
    working.let("θ", Term("θ", Radians(abs(angle)), working.spare("pink"), arc, drawn=True))
    reach = "$r + $s t" if chase.radius else "$s t"
    working.step(
        "The law of cosines, in the triangle that they close after a time t",
        rf"{{({reach})}}^2 = {{|$d|}}^2 + {{(|$v| t)}}^2 − 2 |$d| |$v| t \cos $θ",
        legend,
    )
    working.step(
        "The cosine term is a dot product",
        r"$d · $v = −|$d| |$v| \cos $θ; = −#ld × #lv × \cos #θ = #dot"
        if moving
        else "$d · $v = #dot",
        "Unlike θ, the dot product still exists when the target stands still.",
    )


def _quadratic(working: Working, chase: Chase, result: Interception) -> None:
    for name, value in (("a", result.a), ("b", result.b), ("c", result.c)):
        working.let(name, Term(name, value))
    b, c = "$b = 2 $d · $v = 2 × @dot = #b", "$c = {|$d|}^2 = #ld^2 = #c"
    if chase.radius:
        b = "$b = 2 ($d · $v − $r $s); = 2 (#dot − #r × #s) = #b"
        c = "$c = {|$d|}^2 − $r^2; = #ld^2 − #r^2 = #c"
    working.step(
        "Collect the powers of t",
        f"$a t^2 + $b t + $c = 0; $a = {{|$v|}}^2 − $s^2; = #lv^2 − #s^2 = #a; {b}; {c}",
    )


def _roots(working: Working, chase: Chase, result: Interception) -> None:
    colour, roots = working.spare("green"), result.roots
    for index, root in enumerate(roots):
        path = Line(chase.target, chase.velocity * root)
        below = "12"[index] if roots[1:] else ""
        term = Term("t", root, colour if root == result.time else "muted", path, below)
        place = working.let(f"t{index}", term)
        if root == result.time:
            working.names["t"] = place
    if not result.a:
        formula = r"$t0 = −\frac{$c}{$b} = −\frac{#c}{#b} = #t0" if roots else "#b t + #c = 0"
        note = "The quadratic formula would divide by zero here."
        working.step("At equal speeds a is 0, which leaves a line", formula, note)
    else:
        working.let("D", Term("Δ", result.discriminant))
        working.step(
            "The discriminant",
            "$D = $b^2 − 4 $a $c; = @b^2 − 4 × @a × #c = #D",
            "" if roots else "It is negative, so there is no real root.",
        )
        if roots:
            values = "$t0 = #t0, $t1 = #t1" if roots[1:] else "$t0 = #t0"
            formula = r"t = \frac{−$b ± \sqrt{$D}}{2 $a}; = \frac{−@b ± \sqrt{#D}}{2 × @a}; "
            working.step("The roots", formula + values)
    working.step(
        "No root will do" if result.time is None else "The root that is taken",
        "" if result.time is None else "$t = #t",
        f"{_CHOICES[result.status]} {result.status.reason}",
    )
    working.plot(Parabola(result.a, result.b, result.c, roots, result.time, colour))
