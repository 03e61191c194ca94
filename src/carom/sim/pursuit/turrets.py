"""How turrets decide.

Against a target that holds its course, a turret plans its earliest shot exactly. Otherwise it
follows the lead tick by tick, and fires at a tick when it is loaded and on target.
"""

from math import degrees, inf, radians
from typing import NamedTuple

from msgspec.structs import replace

from carom.math.angles import wrap_angle
from carom.math.elementwise import FLOATS
from carom.math.interception import intercept
from carom.math.vector import ZERO, Vec2
from carom.scene.kinds.movers import Turret
from carom.sim.pursuit.actor import Actor, Surroundings, plan_until, sight_of
from carom.sim.pursuit.aiming import aim, first_shot, on_target, reload_time, shot_life, swing
from carom.sim.pursuit.outlook import NO_PLACE, NO_TARGET, Outlook, Shot
from carom.sim.pursuit.paths import Line, Path, line
from carom.sim.pursuit.ticks import tick_after
from carom.sim.pursuit.touching import first_touch
from carom.sim.state import Event

#: In seconds: a reload that ends within rounding of a tick has ended at that tick.
LOADED = 1e-9


class _Round(NamedTuple):
    path: Line
    expires: float
    hits: float = inf


class TurretActor(Actor):
    rounds: tuple[_Round, ...] = ()
    #: The next shot, and how long it will fly.
    fires_at = flight = inf
    #: Until when its plan, or the lack of one, holds.
    planned_until = -inf
    #: The catch that its last or next shot was aimed for.
    meets_at = inf
    turn = 0.0

    def __init__(self, turret: Turret, time: float, before: Actor | None) -> None:
        self.item, self.target = turret, turret.target
        self.heading, self.turning_since, self.loaded_at = radians(turret.heading_deg), time, time
        if isinstance(before, TurretActor):
            self.rounds, self.loaded_at = before.rounds, before.loaded_at
        super().__init__(turret, turret.position, line(time, turret.position, ZERO), time)

    def heading_at(self, time: float) -> float:
        elapsed = time - self.turning_since
        return wrap_angle(self.heading + swing(FLOATS, self.item, self.turn, elapsed))

    def decide(self, time: float, around: Surroundings) -> None:
        self.heading, self.turning_since, self.turn = self.heading_at(time), time, 0.0
        self.until = self.fires_at = self.meets_at = inf
        quarry, item = around.paths.get(self.target), self.item
        if quarry is not self.quarry:
            self.quarry, self.planned_until = quarry, -inf
        if quarry is None or self.caught_at is not None:
            return
        sight = sight_of(quarry, time, *item.position)
        if time >= self.planned_until:
            self.planned_until = plan_until(quarry, time) or -inf
            if self.planned_until > time:
                shot = first_shot(FLOATS, item, sight, self.heading, max(self.loaded_at - time, 0))
                if on_target(FLOATS, item, shot):
                    self.until = self.planned_until
                    self._prepare(time + shot.wait, shot.turn, shot.flight)
                    return
        self.until = tick_after(time)
        shot = aim(FLOATS, item, sight, self.heading, self.until - time)
        self.turn = shot.turn
        if on_target(FLOATS, item, shot) and self.loaded_at <= self.until + LOADED:
            self._prepare(self.until, shot.turn, shot.flight)

    def _prepare(self, fires_at: float, turn: float, flight: float) -> None:
        self.fires_at, self.turn, self.flight = fires_at, turn, flight
        self.meets_at = fires_at + flight

    def foresee(self, time: float, quarry: Path | None) -> None:
        if self.caught_at is not None:
            return
        if quarry is not self.quarry:
            self.planned_until = -inf
            self.look_again(time, self.turning_since)
        self.quarry, reach = quarry, self.item.catch_radius
        self.rounds = tuple(
            _Round(path, expires)
            if quarry is None
            else _Round(
                path, expires, first_touch(path, quarry, reach, time, min(expires, self.until))
            )
            for path, expires, _ in self.rounds
            if expires > time
        )
        self.event_time = min([self.fires_at, *(shot.hits for shot in self.rounds)])

    def happen(self, time: float) -> Event:
        item, hit = self.item, next((shot for shot in self.rounds if shot.hits <= time), None)
        if hit is None:
            return self._fire(time)
        assert self.quarry is not None and self.target is not None
        self.rounds = tuple(shot for shot in self.rounds if shot is not hit)
        if not item.keep_firing:
            self.item, self.rounds = self.item_at(time), ()
            self.caught_at, self.until, self.event_time = time, inf, inf
        return Event(time, "catch", (self.name, self.target), Vec2(*self.quarry.at(time)[:2]))

    def _fire(self, time: float) -> Event:
        item, barrel = self.item, Vec2.from_angle(self.heading + self.turn)
        muzzle = item.position + barrel * item.muzzle
        path = line(time, muzzle, barrel * item.shot_speed)
        self.rounds = (*self.rounds, _Round(path, time + shot_life(self.flight)))
        self.loaded_at, self.fires_at = time + reload_time(FLOATS, item, self.flight), inf
        if item.keep_firing:
            self.planned_until, self.until = -inf, min(self.until, tick_after(time))
        elif self.planned_until > time:  # this shot will hit unless the target changes course
            self.until = self.planned_until
        return Event(time, "fire", (self.name,), muzzle)

    def item_at(self, time: float) -> Turret:
        if self.caught_at is not None or time == self.path.start:
            return self.item
        return replace(self.item, heading_deg=degrees(self.heading_at(time)))

    def outlook(self, time: float) -> Outlook:
        if self.caught_at is not None:
            return Outlook(phase="caught", caught_at=self.caught_at)
        poses = (shot.path.at(time) for shot in self.rounds if shot.expires > time)
        shots = tuple(Shot(Vec2(x, y), Vec2(vx, vy)) for x, y, vx, vy in poses)
        if self.quarry is None:
            return Outlook(phase="idle", reason=NO_PLACE if self.target else NO_TARGET, shots=shots)
        item, (x, y, vx, vy) = self.item, self.quarry.at(time)
        there, velocity, reach = Vec2(x, y), Vec2(vx, vy), item.reach
        ideal = intercept(item.position, item.shot_speed, there, velocity, radius=reach)
        wait, reason = self.meets_at - time if time <= self.meets_at < inf else None, ""
        if wait is None:
            if ideal.time is None:
                reason = ideal.status.reason.replace("pursuer", "shot")
            elif ideal.offset.length < item.muzzle - item.catch_radius:
                reason = "The target is nearer than the muzzle."
            elif self.planned_until > time:
                reason = "It cannot turn in time."
            else:
                wait = ideal.time
        return Outlook(
            phase="pursuing",
            reason=reason,
            target_position=there,
            target_velocity=velocity,
            interception=ideal,
            time=wait,
            point=None if wait is None else there + velocity * wait,
            wanted_heading=wrap_angle(self.heading + self.turn),
            fires_in=self.fires_at - time if self.fires_at < inf else None,
            shots=shots,
        )
