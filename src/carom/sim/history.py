"""What a timeline keeps of its past, each in bounded memory: checkpoints and recent events."""

from bisect import bisect_right
from math import inf
from operator import attrgetter

from carom.scene.kinds.bodies import Swarm
from carom.sim.state import Event
from carom.sim.world import World

#: The work between checkpoints: a step back replays about this much, within a frame or two.
SPACING = 200.0
MOST_CHECKPOINTS = 100
FEWEST_CHECKPOINTS = 4
#: What the checkpoints may hold together, and about what they hold for each thing.
MOST_BYTES = 25e6
OBJECT_BYTES = 1000
PARTICLE_BYTES = 64
#: The events kept, at about 700 bytes each. Older ones are found again by replay.
MOST_EVENTS = 10_000

time_of = attrgetter("time")
_progress = attrgetter("time", "inputs")


class Checkpoints:
    """Copies of the world in time order: close together lately, and ever wider apart long ago."""

    def __init__(self, first: World) -> None:
        self.worlds = [first]
        #: The work at which the next one is wanted.
        self.wanted = SPACING

    def before(self, time: float) -> World:
        """The latest that is not after `time`. It must be copied before it is run."""
        return self.worlds[max(0, bisect_right(self.worlds, time, key=time_of) - 1)]

    def resume(self, world: World) -> None:
        # A copy costs about a tenth of a bounce for each object.
        self.wanted = world.work + SPACING + 2 * len(world.items)

    def offer(self, world: World) -> None:
        self.resume(world)
        worlds = self.worlds
        place = bisect_right(worlds, world.time, key=time_of)
        if worlds[place - 1].time == world.time:
            return
        worlds.insert(place, world.copy())
        particles = sum(item.count for item in world.items.values() if type(item) is Swarm)
        size = 1 + OBJECT_BYTES * len(world.items) + PARTICLE_BYTES * particles
        while len(worlds) > min(MOST_CHECKPOINTS, max(FEWEST_CHECKPOINTS, MOST_BYTES / size)):
            del worlds[self._least_missed(world.work)]

    def drop_after(self, world: World) -> None:
        del self.worlds[max(1, bisect_right(self.worlds, _progress(world), key=_progress)) :]

    def _least_missed(self, present: float) -> int:
        """The one whose loss leaves the smallest gap, for its distance from the present."""
        work = [world.work for world in self.worlds]
        return min(
            range(1, len(work) - 1),
            key=lambda i: (work[i + 1] - work[i - 1]) / (SPACING + abs(present - work[i])) ** 0.5,
        )


class EventLog:
    """A run of consecutive events, each known by its number from the start of the scene."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._first = 0
        #: It holds every event after this time, up to the present.
        self.since = -inf

    def add(self, events: list[Event], count: int) -> None:
        """Take the events that bring the world's count to `count`, unless it has them already."""
        if count > self._first + len(self._events):
            self._events += events
            if len(self._events) > MOST_EVENTS:
                dropped = len(self._events) - MOST_EVENTS // 2
                self.since = self._events[dropped - 1].time
                del self._events[:dropped]
                self._first += dropped

    def resume(self, world: World) -> None:
        """Carry on from a checkpoint."""
        if not self._first <= world.events <= self._first + len(self._events):
            self._events, self._first = [], world.events
            self.since = world.time if world.events else -inf
        elif world.time < self.since:
            self.since = world.time

    def drop_after(self, count: int) -> None:
        del self._events[count - self._first :]

    def between(self, start: float, end: float) -> list[Event]:
        events = self._events
        return events[
            bisect_right(events, start, key=time_of) : bisect_right(events, end, key=time_of)
        ]
