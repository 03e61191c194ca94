"""Judges the goals that are about motion, by playing the scene out on a timeline of their own."""

from typing import Any

from msgspec.structs import replace

from carom import Vec2
from carom.picture.numbers import counted, exact, number
from carom.play.challenges.finding import Finding
from carom.scene.challenge import Catch, Reach
from carom.scene.document import Scene
from carom.scene.kinds.bodies import Swarm
from carom.sim.jobs import Job, seeking
from carom.sim.state import Event
from carom.sim.timeline import Timeline

#: Enough points for a curved path to look smooth. Events are exact whatever this is.
_SAMPLES = 120


def judge_motion(goal: Reach | Catch, scene: Scene) -> Job[Finding]:
    """Yields now and then while it works, and returns the finding."""
    mover = goal.mover if isinstance(goal, Reach) else goal.catcher
    if mover is None or (isinstance(goal, Reach) and goal.zone is None):
        return Finding(False, "There is nothing to judge.")
    # Particles move nothing else, so they cannot change the outcome.
    solid = tuple(item for item in scene.objects if not isinstance(item, Swarm))
    timeline = Timeline(replace(scene, objects=solid, presets=()))
    watch = _Entry(goal) if isinstance(goal, Reach) else _Capture(goal)
    objects = timeline.state().objects
    path = [_place(objects[mover])]
    since = 0.0
    for sample in range(1, _SAMPLES + 1):
        until = goal.seconds * (sample / _SAMPLES)
        yield from seeking(timeline, until)
        for event in timeline.events(since, until):
            if mover in event.objects:
                if event.objects[0] == mover and event.kind != "fire":
                    path.append(event.impact.centre if event.impact else event.position)
                if finding := watch.see(event):
                    return replace(finding, time=event.time, path=tuple(path))
        objects = timeline.state().objects
        since = until
        path.append(_place(objects[mover]))
        yield
    return Finding(False, watch.too_late(objects), goal.seconds, tuple(path))


def _place(mover: Any) -> Vec2:
    return Vec2.of(mover.position)


class _Entry:
    def __init__(self, goal: Reach) -> None:
        self._goal = goal
        self._bounces = 0
        self._too_soon = ""

    def see(self, event: Event) -> Finding | None:
        goal = self._goal
        if event.kind == "bounce":
            self._bounces += 1
            if goal.most_bounces is not None and self._bounces > goal.most_bounces:
                other = next(name for name in event.objects if name != goal.mover)
                why = f"{goal.mover} hit {other}: that is one bounce too many."
                return Finding(False, self._too_soon or why)
        elif event.kind == "enter" and event.objects == (goal.mover, goal.zone):
            arrival = f"{goal.mover} reached {goal.zone} after {counted(self._bounces, 'bounce')}"
            if self._bounces >= goal.least_bounces:
                return Finding(True, f"{arrival}, at {number(event.time)} s.")
            self._too_soon = f"{arrival}, but needs {goal.least_bounces} first."
        return None

    def too_late(self, objects: dict[str, Any]) -> str:
        goal = self._goal
        return (
            self._too_soon or f"{goal.mover} did not reach {goal.zone} in {exact(goal.seconds)} s."
        )


class _Capture:
    def __init__(self, goal: Catch) -> None:
        self._goal = goal

    def see(self, event: Event) -> Finding | None:
        if event.kind == "catch" and event.objects[0] == self._goal.catcher:
            catcher, target = event.objects
            return Finding(True, f"{catcher} got {target} at {number(event.time)} s.")
        return None

    def too_late(self, objects: dict[str, Any]) -> str:
        catcher, deadline = objects[self._goal.catcher or ""], exact(self._goal.seconds)
        target = objects.get(catcher.target)
        if catcher.kind == "turret" or not hasattr(target, "position"):
            return f"{catcher.name} hit nothing in {deadline} s."
        gap = number(catcher.position.distance_to(objects[catcher.target].position))
        return f"After {deadline} s, {catcher.name} was still {gap} from {catcher.target}."
