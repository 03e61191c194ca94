"""A solver at work on the challenge that is open in the sandbox."""

from collections.abc import Iterator
from time import perf_counter

from carom.editor.playback import BUDGET
from carom.editor.sandbox import Sandbox
from carom.keeping.shelf import StoreError
from carom.play.challenges.finding import Verdict
from carom.play.challenges.judge import judging
from carom.play.challenges.progress import Progress, Standing, fingerprint
from carom.play.challenges.values import read_answer
from carom.play.challenges.wording import is_typed, value_of
from carom.scene.challenge import Catch, Challenge, Predict, Reach
from carom.scene.expressions import Value


class Attempt:
    """A try is judged at once, out of sight. Its verdict is told when playback has shown it."""

    def __init__(self, sandbox: Sandbox, challenge: Challenge, progress: Progress | None) -> None:
        self._sandbox, self._progress = sandbox, progress
        self.challenge = challenge
        self.key = fingerprint(sandbox.scene)
        self.standing = progress.of(self.key) if progress else Standing()
        #: What the solver has typed, by the index of its goal.
        self.typed: dict[int, str] = {}
        #: Of the last try. It stays on show while the solver sets up the next.
        self.verdict: Verdict | None = None
        #: Something else that the solver should know.
        self.notice = ""
        #: As it was before the solver touched it.
        self.given = self._scene = sandbox.scene
        self._judging: Iterator[Verdict | None] | None = None
        self._untold: Verdict | None = None
        self._tried = False
        self.moves = any(isinstance(goal, Reach | Catch) for goal in challenge.goals)
        sandbox.allowed, sandbox.concealed = challenge.editable, challenge.concealed

    @property
    def running(self) -> bool:
        return self._judging is not None or self._untold is not None

    @property
    def revealed(self) -> bool:
        return not self._sandbox.concealed

    def reveal(self, shown: bool) -> None:
        self._sandbox.concealed = () if shown else self.challenge.concealed

    def check(self, *, animate: bool = True) -> None:
        """Try the scene as it is set up."""
        self.rewind()
        try:
            self._begin(self._answers())
        except ValueError as error:
            self.verdict, self.notice = None, str(error)
            return
        self._sandbox.playback.playing = self.moves and animate

    def start_again(self) -> None:
        self.rewind()
        self._sandbox.commit(self.given)
        self.reveal(False)
        self.typed, self.verdict, self.notice = {}, None, ""

    def rewind(self) -> None:
        """Back to the start, giving up a try that is under way."""
        self._judging = self._untold = None
        self._tried = self.verdict is not None and self.verdict.solved
        self._sandbox.reset()

    def follow(self) -> None:
        """Keep up with the sandbox. Call this every frame."""
        sandbox = self._sandbox
        playing, time = sandbox.playback.playing, sandbox.timeline.time
        if sandbox.scene is not self._scene:
            self._scene, self._tried = sandbox.scene, False
            if self.verdict and self.verdict.solved:
                self.verdict = None
            # A change counts from the start only, so that is where it is shown.
            if time > 0 or self.running:
                self.rewind()
        elif playing and self.moves and not self._tried:
            # The timeline's own Play button makes a try too.
            self._begin({})
        if self._untold and (not playing or time >= self._untold.time):
            self._tell(self._untold)

    def work(self) -> bool:
        """Judge for a frame's worth of time. True if there is more to do."""
        deadline = perf_counter() + BUDGET / 2
        while self._judging and perf_counter() < deadline:
            if verdict := next(self._judging):
                self._judging, self._untold = None, verdict
                self.follow()
        return self._judging is not None

    def _answers(self) -> dict[int, Value]:
        objects = self._sandbox.scene.by_name()
        return {
            index: read_answer(self.typed.get(index, ""), value_of(goal.answer, objects))
            for index, goal in enumerate(self.challenge.goals)
            if isinstance(goal, Predict) and is_typed(goal, objects)
        }

    def _begin(self, answers: dict[int, Value]) -> None:
        self._scene, self._tried = self._sandbox.scene, True
        self.verdict, self.notice = None, ""
        self._judging = judging(self._scene, answers)

    def _tell(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.rewind()
        if verdict.solved:
            self.reveal(True)
            if self.moves:
                self._sandbox.select([])
                self._sandbox.playback.seek(verdict.time)
        if not self.standing.solved:
            self.standing = Standing(self.standing.tries + 1, verdict.solved)
            try:
                if self._progress:
                    self._progress.keep(self.key, self.standing)
            except StoreError as error:
                self.notice = f"{error} Your progress will not outlast this page."
