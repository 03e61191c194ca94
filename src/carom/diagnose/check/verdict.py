"""Runs a function on every case, and names its mistakes by the answers that they give.

The code is never read, so a mistake is found however it is spelt.
"""

from collections.abc import Callable, Iterator, Sequence
from reprlib import repr as abridged
from typing import Any, NamedTuple

from carom.diagnose.check.calling import Call
from carom.diagnose.check.crashes import crash_of, is_deliberate
from carom.diagnose.check.report import Finding, Verdict
from carom.diagnose.check.subject import Answer, Family, Inputs, Subject, Unreadable
from carom.math.mistakes import Mistake
from carom.math.vector import Vec2
from carom.picture.framing import region_of
from carom.scene.codec import encode
from carom.scene.document import Scene
from carom.scene.fields import LARGEST

#: What arithmetic raises on an edge: a complex root or a None compared is the TypeError.
_ARITHMETIC = (ArithmeticError, ValueError, TypeError)
#: Round a failing input's scene, as a share of its size: the labels are long.
_MARGIN = 0.25


class _Trial(NamedTuple):
    inputs: Inputs
    right: Answer
    given: Answer
    #: The aspects that are wrong.
    faults: tuple[str, ...]
    error: Exception | None = None
    #: What was returned and what should have been, if it was no kind of answer.
    unreadable: str = ""


_Results = list[tuple[Family, list[_Trial]]]


def judge(function: Callable[..., Any], conventions: Sequence[Subject], source: str) -> Verdict:
    """Hold `function` to whichever of `conventions` suits it best."""
    attempts = []
    for subject in conventions:
        call = Call(function, subject)
        results = _try_all(call, subject)
        failing = sum(any(trial.faults for trial in trials) for _, trials in results)
        attempts.append((failing, subject, call, results))
        if not failing:
            break
    _, subject, call, results = min(attempts, key=lambda attempt: attempt[0])
    untried = _untried(call, subject, results)
    notes = [subject.convention] if subject.convention else []
    if untried:
        notes.append(f"Not checked, since it does not take or return them: {', '.join(untried)}.")
    return Verdict(
        function=subject.name,
        tried=sum(len(trials) for _, trials in results),
        failed=sum(bool(trial.faults) for _, trials in results for trial in trials),
        findings=tuple(
            _finding(*found, call, subject, source) for found in _name(results, subject)
        ),
        notes=tuple(notes),
    )


def _untried(call: Call, subject: Subject, results: _Results) -> list[str]:
    families = subject.families()
    roles = [role for family in families for role in family.needs if role not in call.roles]
    answered = {aspect for _, trials in results for trial in trials for aspect in trial.right}
    aspects = [aspect for aspect in subject.aspects if aspect not in answered]
    return list(dict.fromkeys(aspects + roles))


def _try_all(call: Call, subject: Subject) -> _Results:
    results = []
    for family in subject.families():
        if call.roles.issuperset(family.needs):
            trials = [_try(call, subject, family, inputs) for inputs in family.cases]
            # A function that returns a heading alone has nothing to say about speed.
            if any(trial.given or trial.faults for trial in trials):
                results.append((family, trials))
    return results


def _try(call: Call, subject: Subject, family: Family, inputs: Inputs) -> _Trial:
    right = {
        aspect: value
        for aspect, value in subject.right(inputs).items()
        if aspect in family.aspects or not family.aspects
    }
    try:
        value = call(inputs)
    except Exception as error:
        if is_deliberate(error) and None in right.values():  # its way of saying "there is none"
            return _Trial(inputs, right, right, ())
        return _Trial(inputs, right, {}, tuple(right), error)
    try:
        answer = subject.read(value, inputs)
    except Unreadable as expected:
        return _Trial(inputs, right, {}, tuple(right), None, f"{abridged(value)}, not {expected}")
    given = {aspect: answer[aspect] for aspect in right if aspect in answer}
    faults = [a for a in given if not subject.agree(a, given[a], right[a], inputs)]
    return _Trial(inputs, {aspect: right[aspect] for aspect in given}, given, tuple(faults))


def _name(results: _Results, subject: Subject) -> Iterator[tuple[Family, _Trial, Mistake | None]]:
    """The simplest failure, then the simplest for each further mistake that can be named."""
    named: set[str] = set()
    broken: set[str] = set()  # aspects that are wrong on ordinary inputs
    crashes = False  # whether it crashes on ordinary inputs
    first = True
    for family, trials in results:
        failed = [trial for trial in trials if trial.faults]
        if not failed:
            continue
        trial = failed[0]
        mistake = next((m for m in family.suspects if _explains(m, trials, subject)), None)
        if trial.error:
            on_edge = isinstance(trial.error, _ARITHMETIC) and not crashes
        else:
            on_edge = broken.isdisjoint(trial.faults)
        if not mistake and on_edge:
            mistake = family.edge
        if first or (mistake and mistake.title not in named):
            yield family, trial, mistake
        first = False
        named.add(mistake.title if mistake else "")
        if family.spoils or not family.edge:
            broken.update(trial.faults)
            crashes = crashes or trial.error is not None


def _explains(mistake: Mistake, trials: list[_Trial], subject: Subject) -> bool:
    """Whether one formula of `mistake` gives the function's answer on all of these trials."""
    if not all(trial.given for trial in trials):
        return False
    aspect = next(iter(trials[0].right))
    matches = [
        [
            subject.agree(aspect, trial.given.get(aspect), value, trial.inputs)
            for value in subject.wrong(mistake, trial.inputs, aspect)
        ]
        for trial in trials
    ]
    return any(all(formula) for formula in zip(*matches, strict=True))


def _finding(
    family: Family,
    trial: _Trial,
    mistake: Mistake | None,
    call: Call,
    subject: Subject,
    source: str,
) -> Finding:
    crash = crash_of(trial.error, source) if trial.error else None
    written, right = call.written(trial.inputs), subject.tell(trial.right)
    given = crash.message if crash else trial.unreadable or subject.tell(trial.given)
    drawable = {aspect: value for aspect, value in trial.given.items() if _fits(value)}
    cause = f"{mistake.title}. {mistake.explanation}\n\n" if mistake else ""
    objects = tuple(subject.objects(trial.inputs, trial.right, drawable))
    scene = Scene(
        title=f"Your {subject.name} beside the right one",
        hint=f"Right, in green: {right}. Yours, in red: {given}.",
        description=f"{cause}{written}\n\nYour answer stays put if you drag the inputs.",
        frame=region_of(objects, _MARGIN),
        objects=objects,
    )
    return Finding(
        title=mistake.title if mistake else "",
        explanation=mistake.explanation if mistake else "",
        about=family.about,
        call=written,
        right=right,
        given=given,
        crash=crash,
        scene=encode(scene),
    )


def _fits(value: float | Vec2 | None) -> bool:
    """Whether a scene can hold it. A number may be a time, to be multiplied by a speed."""
    return value is not None and abs(value) < (LARGEST / 2 if isinstance(value, Vec2) else 500)
