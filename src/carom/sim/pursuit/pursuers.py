"""How pursuers decide.

With `intercept`, at full speed and against a target that holds its course, a pursuer plans the
quickest catch once and flies it. Otherwise it steers by its feedback law, tick by tick.
"""

from math import degrees, inf, pi, radians

from msgspec.structs import replace

from carom.math.angles import wrap_angle
from carom.math.arrival import Leg, route_to
from carom.math.elementwise import FLOATS, clamp
from carom.math.interception import intercept, lead_time
from carom.math.steering import Limits, Mover, steering_step
from carom.math.vector import ZERO, Vec2
from carom.scene.kinds.movers import Pursuer
from carom.sim.pursuit.actor import Actor, Surroundings, plan_until, sight_of
from carom.sim.pursuit.guidance import ASTERN, Sight, meeting_time, wanted_turn
from carom.sim.pursuit.outlook import NO_PLACE, NO_TARGET, Outlook
from carom.sim.pursuit.paths import Flight, Path, Pose, line
from carom.sim.pursuit.quickest import quickest_catch
from carom.sim.pursuit.ticks import TICK, tick_after
from carom.sim.pursuit.touching import first_touch
from carom.sim.state import Event

#: After this many seconds behind a target that it can never catch, the bearing hardly changes,
#: and a pursuer looks less and less often. That keeps an hour of such a chase cheap.
PATIENCE = 60.0


def limits_of(pursuer: Pursuer) -> Limits:
    turn = None if pursuer.max_turn_deg is None else radians(pursuer.max_turn_deg)
    return Limits(pursuer.max_speed, turn, pursuer.max_acceleration, pursuer.min_speed)


def starting_speed(pursuer: Pursuer) -> float:
    """Its speed as it sets off, by when an instant change has been made."""
    if pursuer.starts_at_full_speed:
        return pursuer.max_speed
    return max(pursuer.speed, pursuer.min_speed)


def at_full_speed(pursuer: Pursuer, speed: float) -> bool:
    return speed == pursuer.max_speed or pursuer.max_acceleration == 0


def can_plan(pursuer: Pursuer, speed: float) -> bool:
    """Whether it plans its catch, given a steady target."""
    able = speed > 0 and pursuer.max_turn_deg != 0 and at_full_speed(pursuer, speed)
    return able and pursuer.guidance == "intercept"


class PursuerActor(Actor):
    #: The catch that its plan ends in, and until when the plan, or the lack of one, holds.
    planned_catch = inf
    planned_until = -inf
    planned_at = 0.0
    #: The whole of its flight is decided, not just one tick.
    settled = False
    #: The velocity that `steer` guidance is after.
    wish: Vec2 | None = None

    def __init__(self, pursuer: Pursuer, time: float) -> None:
        self.item, self.target, self.limits = pursuer, pursuer.target, limits_of(pursuer)
        self.heading, self.began = radians(pursuer.heading_deg), time
        # Until its first decision, others see it as a flight: one that they cannot count on.
        speed = starting_speed(pursuer) if pursuer.target else pursuer.speed
        path = Flight(time, *pursuer.position, speed, self.heading, speed, self.limits, ())
        super().__init__(pursuer, pursuer.position, path, time)

    def mover_at(self, time: float) -> Pose:
        if isinstance(self.path, Flight):
            return self.path.mover_at(time)
        return *self.path.at(time)[:2], self.heading, self.path.top_speed

    def decide(self, time: float, around: Surroundings) -> None:
        self.until = inf
        if self.caught_at is not None:
            return
        x, y, heading, speed = self.mover_at(time)
        heading, quarry = wrap_angle(heading), around.paths.get(self.target)
        self.wish = around.vectors.get(self.target) if self.item.guidance == "steer" else None
        if quarry is not self.quarry:
            self.quarry, self.planned_until = quarry, -inf
        self.planned_catch, self.settled = inf, False
        if quarry is None and self.wish is None:
            self.heading = heading
            self.take(line(time, (x, y), Vec2.from_angle(heading, speed)))
            return
        if not isinstance(self.path, Flight):
            speed = starting_speed(replace(self.item, speed=speed))
        if quarry is None or self.item.guidance == "steer":
            legs = self._match(time, quarry, heading)
        elif self.item.guidance == "arrive":
            legs = self._arrive(time, quarry, Mover((x, y), heading, speed))
        else:
            legs = self._pursue(time, quarry, sight_of(quarry, time, x, y), heading, speed)
        top = max(speed, self.limits.max_speed)
        self.take(Flight(time, x, y, top, heading, speed, self.limits, legs))

    def _pursue(
        self, time: float, quarry: Path, sight: Sight, heading: float, speed: float
    ) -> tuple[Leg, ...]:
        item, limits = self.item, self.limits
        if time >= self.planned_until:
            until = plan_until(quarry, time) if at_full_speed(item, speed) else None
            self.planned_at, self.planned_until = time, until or -inf
            if (
                until
                and can_plan(item, speed)
                and (legs := self._plan(time, sight, heading, speed))
            ):
                return legs
        self.until = tick_after(time)
        patient = time - self.planned_at < PATIENCE or self.planned_until < inf
        if not patient and lead_time(FLOATS, *sight, limits.max_speed, item.catch_radius) == inf:
            self.until = tick_after(time + (time - self.planned_at) / PATIENCE)
        turn = wanted_turn(
            FLOATS, item.guidance, sight, heading, speed, limits, item.catch_radius, item.gain
        )
        return (Leg(inf, turn, limits.max_speed),)

    def _plan(self, time: float, sight: Sight, heading: float, speed: float) -> tuple[Leg, ...]:
        rate, reach = self.limits.max_turn, self.item.catch_radius
        if rate < inf:
            wait, first, second = quickest_catch(sight, heading, speed, rate, reach)
        else:
            exact = intercept(ZERO, speed, sight[:2], sight[2:], radius=reach)
            if exact.time is None or exact.heading is None:
                return ()
            wait, first, second = exact.time, wrap_angle(exact.heading - heading), 0.0
        if wait == inf:
            return ()
        self.planned_catch, self.settled, self.until = time + wait, True, self.planned_until
        if not second:
            return (Leg(inf, first, speed),)
        return Leg(abs(first) / rate, first, speed), Leg(inf, second, speed)

    def _arrive(self, time: float, quarry: Path, mover: Mover) -> tuple[Leg, ...]:
        route = route_to(mover, quarry.at(time)[:2], self.limits)
        self.settled = quarry.at(time)[2:] == (0, 0) and quarry.steady_until(time) == inf
        if not self.settled:
            self.until = tick_after(time)
        elif route.time is not None:
            self.planned_catch = time + route.time
        return route.legs

    def _match(self, time: float, quarry: Path | None, heading: float) -> tuple[Leg, ...]:
        """Steer to the velocity that a vector gives, or else to the target's."""
        if self.wish is None and quarry is not None:
            self.wish = Vec2(*quarry.at(time)[2:])
            self.until = plan_until(quarry, time) or tick_after(time)
        wish, self.settled = self.wish or ZERO, True
        speed = min(max(wish.length, self.limits.min_speed), self.limits.max_speed)
        return (Leg(inf, wrap_angle(wish.heading_or(heading) - heading), speed),)

    def foresee(self, time: float, quarry: Path | None) -> None:
        if self.caught_at is not None:
            return
        if quarry is not self.quarry:
            self.planned_catch, self.planned_until, self.settled = inf, -inf, False
            self.look_again(time, self.path.start)
        self.quarry, self.event_time = quarry, inf
        if quarry is None or self.item.guidance == "steer":
            return
        if self.settled:  # nothing comes before the planned catch while the target is steady
            time = quarry.steady_until(time)
            if self.planned_catch <= time:
                self.event_time = self.planned_catch
                return
        if time < self.until:
            reach = self.item.catch_radius
            self.event_time = first_touch(self.path, quarry, reach, time, self.until)

    def happen(self, time: float) -> Event:
        assert self.quarry is not None and self.target is not None
        self.item = replace(self.item_at(time), speed=0.0)
        self.take(line(time, self.item.position, ZERO))
        self.caught_at, self.until, self.event_time = time, inf, inf
        return Event(time, "catch", (self.name, self.target), Vec2(*self.quarry.at(time)[:2]))

    def item_at(self, time: float) -> Pursuer:
        if self.caught_at is not None or time == self.began:
            return self.item
        x, y, heading, speed = self.mover_at(time)
        heading_deg = degrees(wrap_angle(heading))
        return replace(self.item, position=Vec2(x, y), heading_deg=heading_deg, speed=speed)

    def outlook(self, time: float) -> Outlook:
        if self.caught_at is not None:
            return Outlook(phase="caught", caught_at=self.caught_at)
        item, path = self.item, self.path
        if not (isinstance(path, Flight) and path.legs):
            return Outlook(phase="idle", reason=NO_PLACE if self.target else NO_TARGET)
        x, y, heading, speed = path.mover_at(time)
        wanted, wanted_speed = path.goal_at(time)
        # A steering step goes the short way, so a longer turn is shown a half turn at a time.
        wanted = wrap_angle(heading + clamp(FLOATS, wanted - heading, ASTERN - pi, pi))
        wanted_speed = wanted_speed if self.wish is None else self.wish.length
        step = steering_step(Mover((x, y), heading, speed), wanted, wanted_speed, self.limits, TICK)
        flight = path if self.settled else None
        outlook = Outlook(phase="pursuing", flight=flight, wanted_heading=wanted, step=step)
        if self.quarry is None or item.guidance == "steer":
            return replace(outlook, target_velocity=self.wish)
        tx, ty, vx, vy = self.quarry.at(time)
        there, velocity, wait = Vec2(tx, ty), Vec2(vx, vy), self.planned_catch - time
        ideal = intercept((x, y), item.max_speed, there, velocity, radius=item.catch_radius)
        if item.guidance == "intercept" and not self.settled:
            sight = Sight(tx - x, ty - y, vx, vy)
            wait = meeting_time(FLOATS, sight, speed, self.limits, item.catch_radius)
            if self.planned_until > time and can_plan(item, speed):
                wait = inf  # it has looked for a plan, and there is none
            elif item.max_turn_deg == 0 and wait < inf:
                ahead = line(time, (x, y), Vec2.from_angle(heading, item.max_speed))
                target = line(time, there, velocity)
                wait = first_touch(ahead, target, item.catch_radius, time, time + 9 * wait) - time
        reason = ""
        if ideal.time is None:
            reason = ideal.status.reason
        elif wait == inf and (item.guidance == "intercept" or self.settled):
            slow = (
                meeting_time(FLOATS, Sight(*ideal.offset, vx, vy), speed, self.limits, 0.0) == inf
            )
            lack = "get up to speed" if slow and speed < item.max_speed else "turn"
            reason = f"It cannot {lack} in time."
        return replace(
            outlook,
            reason=reason,
            target_position=there,
            target_velocity=velocity,
            interception=ideal,
            time=wait if wait < inf else None,
            point=there + velocity * wait if wait < inf else None,
        )
