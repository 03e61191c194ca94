"""Judges a try from the scene as it is set up at time 0. Nothing done during play counts."""

from collections.abc import Generator, Mapping

from carom.play.challenges.finding import Finding, Verdict
from carom.play.challenges.motion import judge_motion
from carom.play.challenges.values import judge_prediction, judge_quantity
from carom.scene.challenge import Make, Predict
from carom.scene.document import Scene
from carom.scene.expressions import Value

#: The numbers that the solver typed, by the index of their goal.
Answers = Mapping[int, Value]


def judging(scene: Scene, answers: Answers | None = None) -> Generator[Verdict | None, None, None]:
    """None, again and again, while it works; then the verdict."""
    if scene.challenge is None:
        raise ValueError("This scene has no challenge to judge.")
    objects = scene.by_name()
    findings: list[Finding] = []
    for index, goal in enumerate(scene.challenge.goals):
        if isinstance(goal, Predict):
            findings.append(judge_prediction(goal, objects, (answers or {}).get(index)))
        elif isinstance(goal, Make):
            findings.append(judge_quantity(goal, objects))
        else:
            findings.append((yield from judge_motion(goal, scene)))
    yield Verdict(tuple(findings))


def judge(scene: Scene, answers: Answers | None = None) -> Verdict:
    """The verdict, however long it takes."""
    return next(verdict for verdict in judging(scene, answers) if verdict)
