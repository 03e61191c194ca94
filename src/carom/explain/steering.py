"""One step of steering to a wanted heading and speed, within limits."""

from math import inf

from carom.explain.working import Arrow, Line, Term, Turn, Working
from carom.math.steering import Limits, Mover, steering_step
from carom.math.vector import Vec2
from carom.picture.numbers import number
from carom.scene.expressions import Radians
from carom.scene.fields import Colour

#: The step that is worked through. The library's steering comes out the same in steps of any size.
SHOWN_STEP = 0.1
#: The length of the arrows that stand for headings, in pixels.
_ARM = 78.0


def turn_steps(
    working: Working,
    mover: Mover,
    wanted: float,
    limits: Limits,
    colour: Colour,
    pixel: float,
) -> None:
    step = steering_step(mover, wanted, mover.speed, limits, SHOWN_STEP)
    at, now, after = mover.position, mover.heading, step.mover

    def arm(heading: float) -> Arrow:
        return Arrow(at, Vec2.from_angle(heading, _ARM * pixel))

    limited = limits.max_turn < inf
    working.rebind()
    working.let("h", Term("θ", Radians(now), colour, arm(now), "now"))
    goal = working.spare("sky")
    working.let("w", Term("θ", Radians(wanted), goal, arm(wanted), "want", drawn=limited))
    arc = Turn(at, now, step.error, 50)
    working.let("e", Term("ε", Radians(step.error), working.spare("red"), arc, drawn=limited))
    working.let("dt", Term("dt", SHOWN_STEP))
    working.let("next", Term("θ", Radians(after.heading), colour, arm(after.heading), "next"))
    way = "left" if step.error > 0 else "right"
    working.step(
        "Steering: how far to turn, the short way",
        r"$e = \wrap($w − $h); = \wrap(#w − @h) = #e",
        f"To the {way}. Wrapping keeps it within half a turn."
        if abs(step.error) > 1e-9
        else "It is on course.",
    )
    if not limited:
        working.step("With no limit, it turns at once", "$next = $w = #next")
    else:
        working.let("ω", Term("ω", Radians(limits.max_turn)))
        working.let(
            "turn", Term("δ", Radians(step.turn), working["e"].colour, Turn(at, now, step.turn, 62))
        )
        working.step(
            f"Turn no more than the limit allows in {SHOWN_STEP} s",
            r"$turn = \clamp($e, ±$ω $dt); = \clamp(#e, ±#ω × #dt) = #turn;"
            r"$next = \wrap($h + $turn) = #next",
            _duration("turn", step.turn_time),
        )


def speed_steps(
    working: Working, mover: Mover, wanted: tuple[float, float], limits: Limits
) -> None:
    """What follows `turn_steps`. `wanted` is a heading and a speed."""
    step = steering_step(mover, *wanted, limits, SHOWN_STEP)
    at, after, colour, goal = mover.position, step.mover, working["h"].colour, working["w"].colour
    working.let("s", Term("s", mover.speed, colour, None, "now"))
    working.let("goal", Term("s", step.goal_speed, goal, None, "want"))
    working.let("then", Term("s", after.speed, colour, None, "next"))
    if limits.max_acceleration == inf:
        working.step("With no limit, its speed changes at once", "$then = $goal = #then")
    else:
        working.let("A", Term("A", limits.max_acceleration))
        working.step(
            "Change speed in the same way",
            r"$then = $s + \clamp($goal − $s, ±$A $dt);"
            r"= #s + \clamp(#goal − #s, ±#A × #dt) = #then",
            _duration("change", step.speed_time),
        )
    working.let("p", Term("p", after.position, colour, Line(at, after.position - at), "next"))
    working.step("Move along the true curve", "$p = #p")


def _duration(what: str, seconds: float) -> str:
    if seconds == inf:
        return f"The limit is 0, so the {what} never happens."
    return f"The whole {what} takes {number(seconds)} s."
