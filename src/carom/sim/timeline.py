"""A scene's whole history: go to any time, in any order, and record input on the way."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from math import inf, isfinite, nextafter
from time import perf_counter
from typing import NewType

from msgspec.structs import replace

from carom.scene.document import Scene
from carom.sim.forecast import Forecast, Forecaster
from carom.sim.history import Checkpoints, EventLog, time_of
from carom.sim.inputs import Input
from carom.sim.state import Event, State
from carom.sim.world import World

#: The inputs kept: over eight minutes of two paddles that never rest. Past it the oldest go, and
#: with them the start of the timeline.
MOST_INPUTS = 60_000
#: `run` gives up after this much work since time 0, counted in bounces of a ball: a minute or two.
MOST_WORK = 3_000_000
#: How far, and with how much work, `next_event` looks ahead.
LOOK_AHEAD = 600.0
LOOK_WORK = 5_000

Mark = NewType("Mark", World)


class TooMuchWork(ValueError):
    """A run has passed `MOST_WORK`, or a search its budget."""


class Timeline:
    """The state at a time is the same, bit for bit, by whatever seeks that time is reached.

    >>> from carom.math.vector import Vec2
    >>> from carom.scene.kinds.bodies import Ball, Wall
    >>> ball = Ball(name="ball", position=Vec2(0, 0), velocity=Vec2(2, 0), radius=1)
    >>> wall = Wall(name="wall", start=Vec2(5, -1), end=Vec2(5, 1))
    >>> timeline = Timeline(Scene(objects=(ball, wall)))
    >>> [(event.time, event.objects) for event in timeline.run(3)]
    [(2.0, ('ball', 'wall'))]
    >>> timeline.state().objects["ball"].position
    Vec2(x=2.0, y=0.0)
    """

    def __init__(self, scene: Scene, inputs: Iterable[Input] = ()) -> None:
        self.scene = scene
        #: Every input from `earliest` on, in time order. Change it only through `record`.
        self.inputs = sorted(inputs, key=time_of)
        self._forgotten = 0
        self._world = World(scene.objects)
        self._checkpoints = Checkpoints(self._world.copy())
        self._log = EventLog()
        self._state: State | None = None
        self._forecasts: dict[tuple[str, int, float], tuple[float, Forecast]] = {}
        self._forecast_stamp = (0, 0)
        self._forecaster: Forecaster | None = None
        self.seek(0.0)

    @property
    def time(self) -> float:
        return self._world.time

    @property
    def earliest(self) -> float:
        """The first time that can be reached: 0, until there have been over `MOST_INPUTS`."""
        return self._checkpoints.worlds[0].time

    def seek(self, time: float, budget: float | None = None) -> bool:
        """Go to `time`. Given `budget` seconds, it may stop short and say False; call it again."""
        time = self._resume_for(time)
        deadline = inf if budget is None else perf_counter() + budget
        while self._advance(time) is not None:
            if budget is not None and perf_counter() > deadline:
                return False
        return True

    def run(self, time: float) -> Iterator[Event]:
        """Go on to `time`, giving each event as it comes, or raise `TooMuchWork`."""
        time, world = _checked(time), self._world
        if time < world.time:
            raise ValueError(f"a run goes forwards, and {time:g} s is past")
        if not world.time:
            yield from self._log.between(-inf, 0.0)
        while (events := self._advance(time)) is not None:
            yield from events
            if world.work > MOST_WORK:
                raise TooMuchWork(
                    f"this run passes the limit of {MOST_WORK:,} steps (about one for each bounce "
                    f"of a ball) at {world.time:.6g} s of {time:g} s; ask for a shorter time"
                )

    def state(self) -> State:
        """The present. It is the same object until time moves or input comes."""
        if self._state is None or self._state.time != self._world.time:
            self._state = self._world.state()
        return self._state

    def record(self, *changes: Input) -> None:
        """Make inputs happen now, as one, whatever time they state. All that came after goes."""
        if not changes:
            return
        now = self.time
        self.seek(now)
        self._drop_future()
        if len(self.inputs) + len(changes) > MOST_INPUTS:
            self._forget()
        self.inputs += [replace(it, time=now, joined=n > 0) for n, it in enumerate(changes)]
        self.seek(now)

    def mark(self) -> Mark:
        """The present, for `back_to`. It holds until time moves."""
        self.seek(self.time)
        return Mark(self._world.copy(worked=True))

    def back_to(self, mark: Mark) -> None:
        """Take back what was recorded since `mark`, and all that came of it."""
        self._resume(mark, worked=True)
        self._drop_future()

    def events(self, start: float, end: float) -> list[Event]:
        """The events after `start` and up to `end`. From a start of 0, those at 0 too."""
        start = start if start > 0.0 else -inf
        if self._log.since <= start and end <= self.time:
            return self._log.between(start, end)
        return list(self.replay(start, end))

    def recent_events(self, seconds: float) -> list[Event]:
        """The events of the last `seconds` that are still at hand. It never replays."""
        return self._log.between(self.time - seconds, self.time)

    def replay(self, start: float, end: float) -> Iterator[Event]:
        """The events after `start` and up to `end`, one by one, from a copy of the world."""
        world = self._checkpoints.before(start).copy()
        end = _checked(end)
        while end >= world.time and (events := self._step(world, end)) is not None:
            yield from (event for event in events if event.time > start)

    def next_event(self, budget: float = inf) -> Event | None:
        """The first event after the present, if there is one within `LOOK_AHEAD` seconds.

        A search that takes more than `budget` seconds raises `TooMuchWork`.
        """
        deadline = perf_counter() + budget
        world, now = self._world.copy(), self.time
        limit = world.work + LOOK_WORK + 2 * len(world.items)
        while world.work < limit and (events := self._step(world, now + LOOK_AHEAD)) is not None:
            if events and events[0].time > now:
                return events[0]
            if perf_counter() > deadline:
                raise TooMuchWork(f"No event comes before {world.time:.3g} s.")
        return None

    def previous_event(self) -> Event | None:
        """The last event before the present."""
        end = nextafter(self.time, -inf)
        events = self._log.between(-inf, end)
        end = min(end, self._log.since)
        while not events and end >= self.earliest:
            start = self._checkpoints.before(nextafter(end, -inf)).time
            events = list(self.replay(start or -inf, end))
            end = start if start > self.earliest else -inf
        return events[-1] if events else None

    def forecast(self, name: str, *, bounces: int, seconds: float) -> Forecast:
        """`forecast` from the present, worked out afresh only after an event or an input."""
        world, state = self._world, self.state()
        if self._forecast_stamp != (world.events, world.inputs):
            self._forecast_stamp = world.events, world.inputs
            self._forecasts.clear()
        made, path = self._forecasts.get((name, bounces, seconds), (inf, None))
        if path is None or not made <= state.time <= made + path.keeps or world.sweeping:
            if self._forecaster is None or self._forecaster.state is not state:
                self._forecaster = Forecaster(state)
            path = self._forecaster.path(name, bounces=bounces, seconds=seconds)
            self._forecasts[name, bounces, seconds] = state.time, path
            return path
        place = world.locate(name)
        return replace(path, points=(place[0], *path.points[1:])) if place and path.points else path

    def take(self) -> tuple[Scene, tuple[Input, ...]]:
        """A scene and inputs that replay this timeline. Their time 0 is this one's `earliest`."""
        start = self.earliest
        if not self._forgotten:
            return self.scene, tuple(self.inputs)
        objects = tuple(self._checkpoints.worlds[0].copy().state().objects.values())
        inputs = tuple(replace(change, time=change.time - start) for change in self.inputs)
        return replace(self.scene, objects=objects), inputs

    def _resume_for(self, time: float) -> float:
        """Move to the best place from which to run to `time`, and return a time in range."""
        time = max(_checked(time), self.earliest)
        checkpoint = self._checkpoints.before(time)
        if time < self.time or checkpoint.time > self.time:
            self._resume(checkpoint)
        return time

    def _resume(self, world: World, *, worked: bool = False) -> None:
        self._world, self._state = world.copy(worked=worked), None
        self._checkpoints.resume(world)
        self._log.resume(world)

    def _drop_future(self) -> None:
        world = self._world
        del self.inputs[world.inputs - self._forgotten :]
        self._checkpoints.drop_after(world)
        self._log.drop_after(world.events)
        self._forecasts.clear()

    def _advance(self, time: float) -> list[Event] | None:
        """One step of the present world, with its events logged and checkpoints taken."""
        world = self._world
        events = self._step(world, time)
        if events is not None:
            self._state = None
            if events:
                self._log.add(events, world.events)
            if world.work >= self._checkpoints.wanted:
                self._checkpoints.offer(world)
        return events

    def _step(self, world: World, time: float) -> list[Event] | None:
        """One step of any world towards `time`. An input follows all else of its own moment."""
        inputs, index = self.inputs, world.inputs - self._forgotten
        if index == len(inputs) or inputs[index].time > time:
            return world.step(time)
        events = world.step(inputs[index].time)
        if events is None:
            end = index + 1
            while end < len(inputs) and inputs[end].joined and inputs[end].time == world.time:
                end += 1
            world.apply(inputs[index:end])
        return events or []

    def _forget(self) -> None:
        """Start the timeline at a later checkpoint, which needs a quarter fewer inputs."""
        worlds = self._checkpoints.worlds
        wanted = self._forgotten + MOST_INPUTS // 4
        del worlds[: bisect_right(worlds, wanted, key=lambda world: world.inputs)]
        if not worlds:
            worlds.append(self._world.copy())
        del self.inputs[: worlds[0].inputs - self._forgotten]
        self._forgotten = worlds[0].inputs


def _checked(time: float) -> float:
    if not isfinite(time):
        raise ValueError(f"a time must be a finite number of seconds, not {time}")
    return float(time)
