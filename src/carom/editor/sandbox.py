"""One open scene: its document, its simulation and its view, which stay apart."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from carom.editor.playback import Playback
from carom.editor.recorder import Recorder
from carom.math.vector import Vec2
from carom.picture.camera import Box, Camera
from carom.picture.context import Context
from carom.picture.figures.derived import is_drawable
from carom.picture.framing import arrow_seconds, frame_of, framed, outgrown, region_of, widened
from carom.scene import edits
from carom.scene.codec import SceneError, check
from carom.scene.document import Changes, Scene
from carom.scene.fields import LARGEST, Item
from carom.scene.history import History
from carom.scene.places import places_of
from carom.sim.inputs import PointAt
from carom.sim.state import Event, State
from carom.sim.timeline import Timeline


class Sandbox:
    """Every edit raises `SceneError`, and changes nothing, if it would break the scene."""

    def __init__(self, scene: Scene, camera: Camera | None = None) -> None:
        self.camera = camera or Camera()
        self.snapping = True
        #: Goes up with each finished edit, undo and redo.
        self.revision = 0
        self.open(scene)

    def open(
        self,
        scene: Scene,
        view: tuple[Vec2, Vec2] | None = None,
        timeline: Timeline | None = None,
    ) -> None:
        """Start afresh, paused."""
        self.scene = scene
        self.history = History(scene)
        self.playback = Playback(timeline or Timeline(scene))
        self.selection: tuple[str, ...] = ()
        #: The event whose working is shown.
        self.event: Event | None = None
        #: In a challenge, the only fields that may be edited, by object.
        self.allowed: Mapping[str, Collection[str]] | None = None
        #: In a challenge, the objects whose values, paths and working are not shown.
        self.concealed: Collection[str] = ()
        self._context: Context | None = None
        self._recorder = Recorder(self.playback)
        self.show(view or frame_of(scene))

    @property
    def timeline(self) -> Timeline:
        return self.playback.timeline

    @property
    def state(self) -> State:
        return self.playback.timeline.state()

    @property
    def context(self) -> Context:
        """This moment as figures see it; its `outcomes` are the values of the derived objects."""
        state, context = self.state, self._context
        if context is None or context.moment is not state:
            context = self._context = Context(state, forecaster=self.timeline.forecast)
        context.selection, context.concealed = self.selection, self.concealed
        context.arrow_seconds = self.arrow_seconds
        return context

    @property
    def selected(self) -> list[Item]:
        """The selected objects, as they stand at this moment."""
        objects = self.state.objects
        return [objects[name] for name in self.selection if name in objects]

    @property
    def editable(self) -> list[Item]:
        """The objects that a challenge leaves open, as they stand at this moment."""
        objects = self.state.objects
        return [objects[name] for name in self.allowed or () if name in objects]

    def select(self, names: Iterable[str]) -> None:
        self.selection, self.event = tuple(dict.fromkeys(names)), None

    def toggle_selected(self, name: str) -> None:
        others = [other for other in self.selection if other != name]
        self.select(others if name in self.selection else [*others, name])

    # The view

    @property
    def view(self) -> tuple[Vec2, Vec2]:
        """The region that was fitted, or all that is in view once the user has looked away."""
        region, fitted = self._fitted
        return region if self.camera == fitted else self.camera.clear_region

    def show(self, region: tuple[Vec2, Vec2]) -> None:
        """Fit a region in the view, and keep it so through resizes until the user looks away."""
        self.camera = self.camera.showing(region)
        self._fitted = (region, self.camera)
        self.rescale_arrows()

    def fit(self) -> None:
        """Show everything, with the scene's own frame if nothing has left that."""
        region = region_of(self.state.objects.values())
        camera = framed(self.scene, self.camera)
        if self.scene.frame and all(map(camera.sees, region_of(self.state.objects.values(), 0))):
            region = self.scene.frame
        self.show(region)

    def keep_up(self, before: Item) -> None:
        """Zoom out if an object has just become too large, far or fast for the view."""
        if points := outgrown(before, self.state.objects[before.name], self.camera):
            self.show(widened(self.view, points))
        self.rescale_arrows()

    def reframe(self) -> None:
        """Unless the user has looked away, show the scene's frame and whatever leaves it."""
        if self.scene.frame and self.camera == self._fitted[1]:
            objects, outcomes = self.state.objects, self.context.outcomes
            tips = [
                outcome.tail + outcome.value
                for name, outcome in outcomes.items()
                if isinstance(outcome.value, Vec2) and not objects[name].hidden
            ]
            places = [at for item in objects.values() if not item.hidden for at in places_of(item)]
            self.show(widened(self.scene.frame, [*places, *filter(is_drawable, tips)]))
        self.rescale_arrows()

    def resize(
        self, width: float, height: float, density: float, covered: tuple[Box, ...] = ()
    ) -> None:
        region, fitted = self._fitted
        untouched = self.camera == fitted
        self.camera = replace(
            self.camera, width=width, height=height, density=density, covered=covered
        )
        if untouched:
            self.show(region)

    def rescale_arrows(self) -> None:
        self.arrow_seconds = arrow_seconds(self.scene.objects, self.camera)

    # The document

    def may_edit(self, item: Item, fields: Iterable[str]) -> bool:
        """Whether a gesture may change these fields."""
        if self.allowed is None:
            return not item.locked
        return all(field in self.allowed.get(item.name, ()) for field in fields)

    def edit(self, changes: Changes) -> None:
        """Set some fields, as one undo step."""
        scene = edits.changed(self.scene, self._permitted(changes))
        check(scene)
        self._change(scene, changes)
        self.finish()

    def drag(self, changes: Changes) -> None:
        """Set some fields as part of a gesture, which `finish` or `cancel` ends."""
        self._change(edits.changed(self.scene, self._permitted(changes)), changes)

    def commit(self, scene: Scene, *, finish: bool = True) -> None:
        """Take `scene` as the document, as one undo step."""
        if scene != self.scene:
            self._change(scene, {})
        if finish:
            self.finish()

    def finish(self) -> None:
        self.revision += self.history.push(self.scene)
        # A gesture that came to nothing leaves an equal scene, which need not be compared again.
        self.scene = self.history.present

    def cancel(self) -> None:
        self._change(self.history.present, {})

    def undo(self) -> None:
        self.finish()
        self.revision += bool(self.history.past)
        self._change(self.history.undo(), {})

    def redo(self) -> None:
        self.finish()
        self.revision += bool(self.history.future)
        self._change(self.history.redo(), {})

    def require_present(self, names: Iterable[str]) -> None:
        """Refuse objects that the recording shows at this moment, but the document has lost."""
        present = self.scene.by_name()
        for name in names:
            if name not in present:
                raise SceneError(
                    f'"{name}" is only in the recording: it was deleted or renamed later. '
                    "Reset, or undo that, to change it."
                )

    def _permitted(self, changes: Changes) -> Changes:
        self.require_present(changes)
        for name, fields in changes.items() if self.allowed is not None else ():
            if not self.may_edit(self.state.objects[name], fields):
                raise SceneError(f'This challenge does not let you change that of "{name}".')
        return changes

    def _change(self, scene: Scene, touched: Changes) -> None:
        if scene is self.scene:
            return
        if self.timeline.time == 0:
            self.playback.restart(Timeline(scene))
        else:
            midway = self.scene is not self.history.present
            self._recorder.record(self.scene, scene, touched, midway=midway)
        self.scene, self.event = scene, None
        if not touched:
            names = scene.by_name()
            self.selection = tuple(name for name in self.selection if name in names)

    # The simulation

    def reset(self) -> None:
        """Back to time 0 of the document, paused, without the input recorded so far."""
        self.playback.playing, self.event = False, None
        self.playback.restart(Timeline(self.scene))

    @property
    def follows_pointer(self) -> bool:
        """Whether a target is following the pointer now. In a replay it follows the recording."""
        playback = self.playback
        return (
            playback.playing
            and playback.furthest <= self.timeline.time
            and any(getattr(item, "motion", "") == "pointer" for item in self.scene.objects)
        )

    def point_at(self, position: Vec2) -> None:
        if self.follows_pointer:
            position = Vec2(*(min(max(part, -LARGEST), LARGEST) for part in position))
            self.timeline.record(PointAt(time=self.timeline.time, position=position))
