"""The steps of each operation on vectors. The operands are `a`, `b` and `c`, the result `r`."""

from collections.abc import Callable
from typing import Any

from carom.explain.bounce import bounce_steps
from carom.explain.markup import Fine
from carom.explain.working import Arrow, Line, Term, Turn, Working
from carom.math.reflection import projection
from carom.math.vector import ZERO, Vec2
from carom.scene.expressions import Radians

_LENGTH = r"|$a| = \sqrt{$a.x^2 + $a.y^2}; = \sqrt{@a.x^2 + @a.y^2}"
_DOT = "$a · $b = $a.x $b.x + $a.y $b.y; = #a.x × @b.x + @a.y × @b.y"
_CROSS = "$a × $b = $a.x $b.y − $a.y $b.x; = #a.x × @b.y − @a.y × @b.x"

#: The operations that are one line of arithmetic: a title and a formula.
_PLAIN = {
    "+": ("Add", "$r = $a + $b; = #a + @b = #r"),
    "-": ("Subtract", "$r = $a − $b; = #a − @b = #r"),
    "*": ("Multiply", "$r = $a $b; = #a × @b = #r"),
    "/": ("Divide", r"$r = \frac{$a}{$b} = \frac{#a}{#b} = #r"),
    "^": ("Raise to a power", r"$r = \power{$a}{$b} = \power{@a}{$b} = #r"),
    "°": ("Take as degrees", "$r = #r"),
    "negate": ("Negate", "$r = −$a = −@a = #r"),
    "x": ("Take the x component", "$r = $a.x = #r"),
    "y": ("Take the y component", "$r = $a.y = #r"),
    "vector": ("Make a vector", r"$r = \col{$a}{$b} = #r"),
    "length": ("Length, by Pythagoras", f"$r = {_LENGTH} = #r"),
    "abs": ("Drop the sign", "$r = |$a| = |#a| = #r"),
    "sqrt": ("Square root", r"$r = \sqrt{$a} = \sqrt{#a} = #r"),
    "not": ("The opposite", r"$r = \not $a = #r"),
    "wrap": ("The same direction, within half a turn", r"$r = \wrap($a) = \wrap(#a) = #r"),
    "perpendicular": ("A quarter turn left: swap, and negate one", r"$r = \col{−$a.y}{$a.x} = #r"),
    "lerp": ("Blend the two", "$r = (1 − $c) $a + $c $b; = (1 − @c) #a + @c #b = #r"),
    "distance": (
        "Distance: the length of the difference",
        r"$r = |$b − $a|; = \sqrt{{(#b.x − @a.x)}^2 + {(#b.y − @a.y)}^2} = #r",
    ),
    **{it: ("Compare", f"$a {it} $b; #a {it} #b ⇒ #r") for it in "=≠<>≤≥"},
    **{it: ("Combine", rf"$r = $a \{it} $b; = #a \{it} #b = #r") for it in ("and", "or")},
    **{it: ("Choose one", rf"$r = \{it}($a, $b); = \{it}(#a, #b) = #r") for it in ("min", "max")},
    **{
        it: ("Trigonometry", rf"$r = \{it}($a) = \{it}(#a) = #r")
        for it in ("sin", "cos", "tan", "asin", "acos", "atan")
    },
    "atan2": ("The heading of (x, y)", r"$r = \atan2($a, $b); = \atan2(#a, #b) = #r"),
}
_NOTES = {
    "+": "Component by component. In the picture, the second arrow starts at the first one's tip.",
    "-": "Component by component. It leads from the second arrow's tip to the first one's.",
    "*": "Each component is scaled, so the arrow keeps its line. A negative factor turns it round.",
    "=": "This asks for every last digit. To allow for rounding, use ≈ or isclose.",
}


def operation_steps(working: Working, operation: str, tail: Vec2) -> None:
    """Add the steps from the operands to the result. New arrows start at `tail`."""
    if operation in _RICHER:
        _RICHER[operation](working, tail)
    else:
        vectors = any(isinstance(working[it].value, Vec2) for it in "ab" if it in working.names)
        working.step(*_PLAIN[operation], _NOTES.get(operation, "") if vectors else "")


def _value(working: Working, name: str) -> Any:
    return working[name].value


def _let_length(working: Working, name: str, tail: Vec2) -> None:
    """The length of `a` is `la`, in the colour of `a`."""
    term, vector = working[name], _value(working, name)
    start = term.shape.tail if isinstance(term.shape, Arrow) else tail
    length = Term(f"|{term.symbol}|", vector.length, term.colour, Line(start, vector))
    working.let(f"l{name}", length)


def _unit(working: Working, tail: Vec2) -> None:
    _let_length(working, "a", tail)
    working.step("Length, by Pythagoras", f"{_LENGTH} = #la")
    if _value(working, "la"):
        formula = r"$r = \frac{$a}{|$a|}; = \frac{1}{#la} #a = #r"
        working.step("Divide by the length", formula, "The direction stays, and the length is 1.")
    else:
        working.step("Nothing to divide by", "$r = #r", "The zero vector has no direction.")


def quadrant(vector: Vec2) -> str:
    """Where a vector points, and why atan2 is needed there."""
    x, y = vector
    if not x:
        return f"Straight {'up' if y > 0 else 'down'}: x is 0, so atan(y/x) would divide by zero."
    if x > 0:
        where = "Quadrant I" if y > 0 else "Quadrant IV" if y < 0 else "Along the x axis"
        return f"{where}: x is positive, so atan(y/x) would give the same."
    where = "Quadrant II" if y > 0 else "Quadrant III" if y < 0 else "Against the x axis"
    return f"{where}: x is negative, so atan(y/x) would be half a turn out."


def _heading(working: Working, tail: Vec2) -> None:
    formula = r"$r = \atan2($a.y, $a.x); = \atan2(#a.y, #a.x) = #r"
    working.step("Heading, from the x axis", formula, quadrant(_value(working, "a")))


def _from_angle(working: Working, tail: Vec2) -> None:
    symbol, value = ("$b", "#b") if "b" in working.names else ("", "")
    formula = (
        rf"$r = {symbol} \col{{\cos $a}}{{\sin $a}}; = {value} \col{{\cos @a}}{{\sin @a}} = #r"
    )
    working.step("From a heading to a vector", formula, "The cosine goes across, the sine up.")


def _rotated(working: Working, tail: Vec2) -> None:
    cosine, sine = Vec2.from_angle(_value(working, "b"))
    working.let("c", Term("c", cosine))
    working.let("s", Term("s", sine))
    working.step("The angle's cosine and sine", r"$c = \cos $b = #c, $s = \sin $b = #s")
    working.step(
        "Turn counter-clockwise",
        r"$r = $c $a + $s \col{−$a.y}{$a.x}; = #c #a + @s \col{−@a.y}{#a.x} = #r",
        "A blend of the vector and its quarter turn.",
    )


def _let_angle(working: Working, tail: Vec2) -> bool:
    """The lengths of `a` and `b` and the angle `θ` between them, if they make one."""
    a, b = _value(working, "a"), _value(working, "b")
    if ZERO in (a, b):
        return False
    _let_length(working, "a", tail)
    _let_length(working, "b", tail)
    angle = Radians(a.angle_to(b))
    working.let("θ", Term("θ", angle, "ink", Turn(tail, a.heading, angle)))
    return True


def _dot(working: Working, tail: Vec2) -> None:
    dot = _value(working, "r")
    note = (
        "Positive: they are less than a quarter turn apart."
        if dot > 0
        else "Negative: they are more than a quarter turn apart."
        if dot < 0
        else "Zero: they are perpendicular, or one has no length."
    )
    working.step("Multiply matching components, and add", f"$r = {_DOT} = #r", note)
    if not _let_angle(working, tail):
        return
    working.step(
        "The same, from lengths and the angle",
        r"$a · $b = |$a| |$b| \cos $θ; = #la × #lb × \cos @θ = #r",
    )
    a, b = _value(working, "a"), _value(working, "b")
    working.let(
        "d", Term("d", a.distance_to(b), working.spare(), Line(tail + b, a - b), drawn=True)
    )
    working.step(
        "Why they agree: the law of cosines",
        r"$d^2 = {|$a|}^2 + {|$b|}^2 − 2 |$a| |$b| \cos $θ; #d^2 = #la^2 + #lb^2 − 2 × @r",
        "d joins the two tips. Multiply out its square in components, and the last term is twice"
        " the dot product.",
    )


def _cross(working: Working, tail: Vec2) -> None:
    area, first, second = _value(working, "r"), working["a"].symbol, working["b"].symbol
    sign, side = ("Positive", "left") if area > 0 else ("Negative", "right")
    note = (
        f"{sign}: {second} points to the {side} of {first}." if area else "Zero: they are in line."
    )
    working.step("Multiply crosswise, and subtract", f"$r = {_CROSS} = #r", note)
    if _let_angle(working, tail):
        working.step(
            "The same, from lengths and the angle",
            r"$a × $b = |$a| |$b| \sin $θ; = #la × #lb × \sin @θ = #r",
            "Base times height: the area of their parallelogram, with a sign.",
        )


def _angle(working: Working, tail: Vec2) -> None:
    a, b, angle = (_value(working, name) for name in "abr")
    working.let("dot", Term("", a.dot(b)))
    working.let("cross", Term("", a.cross(b)))
    working.step("The dot product goes with the cosine", f"{_DOT} = #dot")
    working.step("The cross product goes with the sine", f"{_CROSS} = #cross")
    way = "Counter-clockwise. " if angle > 0 else "Clockwise. " if angle < 0 else ""
    working.step(
        "Together they give the signed angle",
        r"$r = \atan2($a × $b, $a · $b); = \atan2(#cross, #dot) = #r",
        f"{way}acos would lose the sign, and its precision near 0°.",
    )


def _shadow(working: Working, tail: Vec2) -> Vec2:
    """The steps to the signed length `s` of the shadow of `a` on `b`, which is returned."""
    unit, amount, along, _ = projection(_value(working, "a"), _value(working, "b"))
    _let_length(working, "b", tail)
    working.let("u", Term("u", unit, working.spare("sky"), Arrow(tail, unit), drawn=True))
    working.let("s", Term("s", amount, working["r"].colour, Line(tail, along)))
    working.step("Only the direction matters", r"$u = \frac{$b}{|$b|} = \frac{1}{#lb} #b = #u")
    working.step(
        "How far the shadow reaches",
        "$s = $a · $u; = #a.x × @u.x + @a.y × @u.y = #s",
        "Negative: it falls backwards." if amount < 0 else "",
    )
    return along


def _project(working: Working, tail: Vec2) -> None:
    _shadow(working, tail)
    working.step("Go that far along the direction", "$r = $s $u; = #s × #u = #r")


def _mirror(working: Working, tail: Vec2) -> None:
    along = _shadow(working, tail)
    working.let("p", Term("p", along, working.spare(), Arrow(tail, along), drawn=True))
    working.step("The part along the mirror", "$p = $s $u = #s × #u = #p")
    note = "The part along the line is kept, and the part across it is flipped."
    working.step("Flip the rest", "$r = 2 $p − $a; = 2 #p − #a = #r", note)


def _move_towards(working: Working, tail: Vec2) -> None:
    a, b, step = (_value(working, name) for name in "abc")
    working.let(
        "d", Term("d", a.distance_to(b), working.spare(), Line(tail + a, b - a), drawn=True)
    )
    working.let("way", Term("", b - a, working["d"].colour, working["d"].shape))
    working.step("How far there is to go", "$b − $a = #way; $d = |$b − $a| = #d")
    if _value(working, "d") <= step:
        working.step("The step is enough, so stop there", "#d ≤ #c; $r = $b = #r")
    else:
        formula = r"$r = $a + \frac{$c}{$d} ($b − $a); = #a + \frac{#c}{#d} #way = #r"
        working.step("Go one step of the way", formula)


def _isclose(working: Working, tail: Vec2) -> None:
    a, b = _value(working, "a"), _value(working, "b")
    shape = Line(tail + a, b - a) if isinstance(a, Vec2) else None
    working.let("d", Term("d", Fine(abs(a - b)), working.spare(), shape))
    working.step("The gap between them", "$d = |$a − $b| = #d")
    if "c" in working.names:
        working.let("most", Term("", Fine(_value(working, "c")), working["c"].colour))
        working.step("Is it within the tolerance?", "$d ≤ $c; #d ≤ #most ⇒ #r")
    else:
        note = "Rounding may account for a billionth of the longer one, or else for 1e−12."
        working.step("Is it only rounding?", "$a ≈ $b ⇒ #r", note)


def _bounce(working: Working, tail: Vec2) -> None:
    names = working.names
    more = {isinstance(_value(working, it), Vec2): names[it] for it in "cd" if it in names}
    given = {"s" if vector else "e": index for vector, index in more.items()}
    working.rebind(v=names["a"], N=names["b"], out=names["r"], **given)
    bounce_steps(working, tail, 1.0)


_RICHER: dict[str, Callable[[Working, Vec2], None]] = {
    "unit": _unit,
    "unit_or_zero": _unit,
    "heading": _heading,
    "from_angle": _from_angle,
    "rotated": _rotated,
    "dot": _dot,
    "cross": _cross,
    "angle": _angle,
    "project": _project,
    "mirror": _mirror,
    "move_towards": _move_towards,
    "isclose": _isclose,
    "bounce": _bounce,
}
