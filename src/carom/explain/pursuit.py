"""What a pursuer or a turret works out: where to head, and the step that turns it there."""

from math import inf, radians

from carom.explain.interception import Chase, interception_steps
from carom.explain.steering import SHOWN_STEP, speed_steps, turn_steps
from carom.explain.working import Line, Term, Working
from carom.math.angles import wrap_angle
from carom.math.arrival import route_to
from carom.math.steering import Limits, Mover, steer
from carom.math.vector import Vec2
from carom.picture.context import Context, colour_of
from carom.picture.numbers import number
from carom.scene.kinds.movers import Pursuer, Turret
from carom.sim.pursuit.aiming import turn_rate
from carom.sim.pursuit.outlook import Outlook
from carom.sim.pursuit.pursuers import limits_of

#: Seconds or radians. Two results nearer than this differ only by rounding or a solver's tolerance.
_SAME = 1e-6

_LAWS = {
    "chase": "It heads for where the target is now. Leading the target would go like this.",
    "proportional": "It turns in proportion to the turning of its line of sight, and solves"
    " nothing. The straight course that it tends to is this.",
}


def pursuit_working(item: Pursuer | Turret, context: Context, pixel: float) -> Working:
    working = Working(f"{item.name} after {item.target}" if item.target else item.name)
    outlook: Outlook = context.moment.pursuits[item.name]
    if outlook.caught_at is not None:
        note = "Go back in time to see how it got there."
        working.step("The chase is over", note=f"Caught at {number(outlook.caught_at)} s. {note}")
    elif outlook.wanted_heading is None:
        working.step("There is nothing to work out", note=outlook.reason)
    elif isinstance(item, Turret):
        _lead(working, item, outlook, context)
        mover, limits = Mover(item.position, radians(item.heading_deg)), Limits(0, turn_rate(item))
        turn_steps(working, mover, outlook.wanted_heading, limits, colour_of(item), pixel)
    else:
        _steer(working, item, outlook, outlook.wanted_heading, context, pixel)
    return working


def _steer(
    working: Working, item: Pursuer, outlook: Outlook, wanted: float, context: Context, pixel: float
) -> None:
    mover, limits = Mover(item.position, radians(item.heading_deg), item.speed), limits_of(item)
    speed = outlook.step.goal_speed if outlook.step else item.max_speed
    if item.guidance == "arrive" and outlook.target_position is not None:
        _arrival(working, item, mover, limits, outlook.target_position)
    else:
        _lead(working, item, outlook, context)
    if outlook.flight:
        # A planned flight may turn the long way round, or one way and then the other.
        planned = outlook.flight.mover_at(context.moment.time + SHOWN_STEP)[2]
        if (
            abs(wrap_angle(steer(mover, wanted, speed, limits, SHOWN_STEP).heading - planned))
            > _SAME
        ):
            wanted = wrap_angle(planned)
            note = "The short way would miss, so it wants the next heading of a planned curve."
            working.step("Its course", note=note)
    turn_steps(working, mover, wanted, limits, colour_of(item), pixel)
    speed_steps(working, mover, (wanted, speed), limits)


def _lead(working: Working, item: Pursuer | Turret, outlook: Outlook, context: Context) -> None:
    result, there, velocity = outlook.interception, outlook.target_position, outlook.target_velocity
    target = context.moment.objects.get(item.target or "")
    if result is None or there is None or velocity is None or target is None:
        return
    if isinstance(item, Turret):
        speed, reach = item.shot_speed, item.reach
        legend = "s is the shot's speed", "the muzzle's length plus the catch radius"
    else:
        speed, reach = item.max_speed, item.catch_radius
        legend = "s is the pursuer's top speed", "its catch radius"
        if item.guidance in _LAWS:
            working.step("Its guidance", note=_LAWS[item.guidance])
    colours = colour_of(item), colour_of(target)
    chase = Chase(item.position, speed, there, velocity, reach, *colours, context.arrow_seconds)
    interception_steps(
        working, chase, result, f"{legend[0]}, and r {legend[1]}." if reach else f"{legend[0]}."
    )
    if result.time is not None and outlook.reason:
        working.step("But within its limits", note=outlook.reason)
    elif result.time is not None and outlook.time and abs(outlook.time - result.time) > _SAME:
        delay = "turning and reloading" if isinstance(item, Turret) else "the way it really moves"
        note = f"Allowing for {delay}, it expects to meet the target in {number(outlook.time)} s."
        working.step("Within its limits", note=note)


def _arrival(working: Working, item: Pursuer, mover: Mover, limits: Limits, point: Vec2) -> None:
    route, at = route_to(mover, point, limits), mover.position
    working.let("s", Term("s", mover.speed, colour_of(item)))
    gap = Line(at, point - at)
    working.let("d", Term("d", at.distance_to(point), working.spare("purple"), gap))
    note = (
        "Its limits never let it get there."
        if route.time is None
        else f"It arrives in {number(route.time)} s."
    )
    working.step("How far there is to go", "$d = #d", note)
    if 0 < limits.max_acceleration < inf:
        run = Line(at, Vec2.from_angle(mover.heading, route.braking_distance))
        working.let("A", Term("A", limits.max_acceleration))
        working.let("b", Term("b", route.braking_distance, working.spare("pink"), run))
        formula = r"$b = \frac{$s^2}{2 $A} = \frac{#s^2}{2 × #A} = #b"
        working.step(
            "The distance that it needs to stop", formula, "Head on, it brakes when d = b."
        )
    if 0 < limits.max_turn < inf:
        side = 1 if mover.velocity.cross(point - at) >= 0 else -1
        radius = Line(
            at, Vec2.from_angle(mover.heading, side * route.turning_radius).perpendicular()
        )
        working.let("ω", Term("ω", limits.max_turn))
        working.let("R", Term("R", route.turning_radius, working.spare("green"), radius))
        note = (
            "ω is in radians a second. At this speed, a point inside the circle would be orbited."
        )
        working.step("Its turning circle", r"$R = \frac{$s}{$ω} = \frac{#s}{#ω} = #R", note)
