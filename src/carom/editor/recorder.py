"""Records the edits that are made after time 0 on the timeline."""

from collections import deque
from collections.abc import Mapping

from carom.editor.live import inputs_back_to, inputs_for
from carom.editor.playback import FRAME, Playback
from carom.scene.document import Changes, Scene
from carom.scene.fields import Item
from carom.sim.inputs import AnyInput
from carom.sim.state import State
from carom.sim.timeline import Mark

#: A dragged paddle trails the pointer by this long, which evens out the pointer's jitter.
_SWEEP = 2 * FRAME
#: How many steps made in one pause can be taken back to just where the objects had flown.
_MOST_POSES = 50


class Recorder:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        #: How the running objects stood for each recent document, and the moment that this is of.
        self._poses: deque[tuple[Scene, Mapping[str, Item]]] = deque(maxlen=_MOST_POSES)
        self._posed: State | None = None
        #: How things stood before the drag that is under way in this pause.
        self._lifted: tuple[Scene, State, Mark] | None = None

    def record(self, before: Scene, after: Scene, touched: Changes, *, midway: bool) -> None:
        """Carry an edit over to the running scene. `midway`, it goes on with the last one."""
        playback, timeline = self._playback, self._playback.timeline
        state = timeline.state()
        if playback.playing or state is not self._posed:
            self._poses.clear()
            self._lifted = None
        if not (midway and touched):
            self._poses.append((before, state.objects))
            self._lifted = None
        if self._lifted:
            # Each move takes the place of the last, so that nothing is hit or caught on the way.
            before, state, mark = self._lifted
            timeline.back_to(mark)
        elif touched and not playback.playing:
            self._lifted = before, state, timeline.mark()
        timeline.record(*self._inputs_for(before, after, touched, state))
        playback.furthest, self._posed = timeline.time, timeline.state()

    def _inputs_for(
        self, before: Scene, after: Scene, touched: Changes, state: State
    ) -> list[AnyInput]:
        """Within one pause, going back to a document puts its objects back where they had flown."""
        for earlier, objects in () if touched else reversed(self._poses):
            if earlier is after:
                return inputs_back_to(objects, after, state)
        sweep = _SWEEP * self._playback.speed if self._playback.playing else 0
        return inputs_for(before, after, touched, state, sweep)
