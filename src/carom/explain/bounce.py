"""A bounce: the surface's motion, and the normal and tangent parts."""

from math import radians
from typing import Any

from carom.explain.working import Arrow, Line, Term, Turn, Working
from carom.math.reflection import bounce_parts
from carom.math.vector import ZERO, Vec2
from carom.picture.context import Context, colour_of
from carom.picture.numbers import number
from carom.scene.expressions import Radians
from carom.scene.fields import Item
from carom.scene.kinds.bodies import Ball, Paddle
from carom.sim.state import Event, Impact

#: The longest arrow round a contact, and the normal there, in pixels.
_LONGEST, _NORMAL = 150.0, 72.0
#: Labels go at the ends away from the contact, where the normal and the angles are marked.
_NEAR_TAIL, _NEAR_TIP = 0.15, 0.9


def impact_working(
    title: str, event: Event, impact: Impact, context: Context, pixel: float, marked: bool
) -> Working:
    """A bounce of the simulation, drawn round the place where it happens.

    If it is `marked`, the scene already draws its normal.
    """
    objects = context.moment.objects
    mover, struck = (objects.get(name) for name in (*event.objects, "")[:2])
    centre, incoming, outgoing = impact.centre, impact.incoming, impact.outgoing
    moving = impact.surface_velocity
    fastest = max(incoming.length, outgoing.length, (incoming - moving).length)
    scale = _LONGEST * pixel / fastest if fastest else 1.0

    working = Working(title)
    colour = colour_of(mover) if mover else "orange"
    arrow = Arrow(centre - incoming * scale, incoming * scale, _NEAR_TAIL)
    working.let("v", Term("v", incoming, colour, arrow, drawn=True))
    arrow = Arrow(centre, impact.normal * _NORMAL * pixel)
    working.let("n", Term("n", impact.normal, "ink", arrow, drawn=not marked))
    note = "n has length 1, and points from the point of contact back out of the surface."
    working.step("The velocity coming in, and the normal", "$v = #v, $n = #n", note)
    if moving != ZERO:
        colour = working.spare(colour_of(struck) if struck else "blue")
        working.let("s", Term("s", moving, colour, Arrow(impact.point, moving * scale), drawn=True))
        _surface_step(working, impact, struck, event.time - context.moment.time)
    if impact.restitution != 1:
        working.let("e", Term("e", impact.restitution))
    arrow = Arrow(centre, outgoing * scale, _NEAR_TIP)
    working.let("out", Term("v′", outgoing, working.spare("purple"), arrow, drawn=True))
    bounce_steps(working, centre, scale)
    return working


def _surface_step(working: Working, impact: Impact, struck: Item | None, ahead: float) -> None:
    if isinstance(struck, Ball):
        note = "Each ball bounces as if off a wall that moves with their common centre of mass."
        working.step("The motion of the centre of mass", "$s = #s", note)
        return
    if isinstance(struck, Paddle) and struck.spin_deg:
        pivot, spin = struck.position + struck.velocity * ahead, radians(struck.spin_deg)
        arm = impact.point - pivot
        # A paddle that has been steered since then no longer says how it was moving.
        if impact.surface_velocity.isclose(
            struck.velocity + arm.perpendicular() * spin, rel_tol=1e-6
        ):
            colour = working["s"].colour
            working.let("r", Term("r", arm, colour, Line(pivot, arm)))
            working.let("ω", Term("ω", spin, colour))
            working.let("V", Term("V", struck.velocity, colour))
            symbol, value = ("$V +", "#V +") if struck.velocity != ZERO else ("", "")
            working.step(
                "The surface's motion at the point of contact",
                rf"$s = {symbol} $ω \col{{−$r.y}}{{$r.x}}; = {value} @ω \col{{−@r.y}}{{#r.x}} = #s",
                f"r runs from the pivot. ω is {number(struck.spin_deg, 1)}° a second, in radians.",
            )
            return
    working.step("The surface's motion at the point of contact", "$s = #s")


def bounce_steps(working: Working, centre: Vec2, scale: float) -> None:
    """From the velocity `v` to `out`.

    The normal is `n`, or `N` if it may have any length. A surface that moves has the velocity `s`,
    and one that is not perfectly elastic the restitution `e`.
    """
    names = working.names
    given: dict[str, Any] = {name: working[name].value for name in names}
    parts = bounce_parts(
        given["v"],
        given.get("n") or given["N"],
        surface_velocity=given.get("s", ZERO),
        restitution=given.get("e", 1.0),
    )
    start = centre - parts.relative * scale
    if "n" not in names:
        working.let("n", Term("n̂", parts.normal, "ink", Arrow(centre, parts.normal), drawn=True))
        sign = "−" if parts.normal.dot(given["N"]) < 0 else ""
        note = "Turned round, to face the side that the velocity comes from." if sign else ""
        working.step("A normal of length 1", rf"$n = {sign}\frac{{$N}}{{|$N|}} = #n", note)
    if "s" in names:
        arrow = Arrow(start, parts.relative * scale, _NEAR_TAIL)
        working.let("w", Term("w", parts.relative, working.spare("sky"), arrow, drawn=True))
        working.step("The velocity as the surface sees it", "$w = $v − $s; = #v − #s = #w")
    else:
        names["w"] = names["v"]

    colour = working.spare("pink")
    symbol = "w" if "s" in names else "v"
    across = Arrow(start, parts.normal_part * scale)
    working.let("wn", Term(symbol, parts.normal_part, colour, across, "n", drawn=True))
    working.let("k", Term("", parts.normal_speed, colour, Line(across.tail, across.vector)))
    along = Arrow(start + across.vector, parts.tangent_part * scale, _NEAR_TAIL)
    working.let("wt", Term(symbol, parts.tangent_part, working.spare("green"), along, "t", True))
    working.step(
        "The normal part: into the surface",
        "$w · $n = #w.x × @n.x + @w.y × @n.y = #k; $wn = ($w · $n) $n; = #k × #n = #wn",
    )
    working.step("The tangent part: along the surface", "$wt = $w − $wn; = #w − #wn = #wt")
    share, motion = "$e " * ("e" in names), " + $s" * ("s" in names)
    symbols = f"$wt − {share}$wn{motion}"
    result = f"$out = {symbols}; = {symbols.replace('$', '#')} = #out"
    notes = ["The restitution e is the share of the normal speed that comes back."] * ("e" in names)
    notes += ["Adding s goes back from the surface's view to the world's."] * ("s" in names)
    working.step("Keep the tangent part, and reverse the normal part", result, " ".join(notes))
    _angles_step(working, centre, parts.normal, given["v"], given["out"])


def _angles_step(working: Working, centre: Vec2, normal: Vec2, before: Vec2, after: Vec2) -> None:
    if ZERO in (before, after):
        return
    for name, ray in (("in", -before), ("out", after)):
        angle = normal.angle_to(ray)
        arc = Turn(centre, normal.heading, angle, 40)
        working.let(f"θ{name}", Term("θ", Radians(abs(angle)), working["v"].colour, arc, name))
    plain = not {"s", "e"} & working.names.keys()
    working.step(
        "The angles to the normal",
        "$θin = #θin, $θout = #θout",
        "They are equal only when the surface is still and the restitution is 1."
        if not plain
        else "They are equal, and so are the speeds.",
    )
