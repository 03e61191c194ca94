"""What a tool is: a part of the page that stays out of the way, and unloaded, until it is opened.

A tool is a module of `carom.web.tools` whose `TOOL` is a subclass of `Tool`. It makes no listeners
of its own. A control in its `panel` or `bar` with `data-action="some-name"` calls its method
`on_some_name(element)`, plain or async: a button when clicked, a field when changed (on every
keystroke if it has `data-live`), a form when submitted. An action that it has no method for goes
to the page, so `data-action="tool" data-value="share"` works anywhere. A `SceneError`, `Mistake`
or `OSError` that escapes is shown as a message, and a frame is drawn after every call.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from carom.editor.gestures import Pointer
from carom.editor.shortcuts import Key
from carom.picture.pen import Pen
from carom.web.dom import Slot
from carom.web.rota import Chore

if TYPE_CHECKING:
    from carom.web.app import App


class Tool:
    title: ClassVar[str]
    #: `side`: at the top of the side panel, in place of any other. `scene`: there too, but it has
    #: no close button and goes when another scene is opened. `dialog`: modal. `working`: the
    #: section under the inspector that shows while something is selected.
    place: ClassVar[Literal["side", "scene", "dialog", "working"]] = "side"
    #: The parts of its panel that follow a drag. They are run after `refresh`, in their turn.
    chores: Sequence[Chore] = ()

    def __init__(self, app: "App", name: str, panel: Slot, bar: Slot) -> None:
        self.app = app
        self.sandbox = app.sandbox
        self.name = name
        #: Its own element, under the heading that the page gives it. Style it as `.tool-NAME`.
        self.panel = panel
        #: Its own element over the top of the canvas, which shows unless it is empty.
        self.bar = bar

    async def open(self) -> None:
        """Load what it needs and fill the panel. No other method is called before this ends."""

    def close(self) -> None:
        """Let go of what it holds; its elements are removed for it. To close: `app.tools.close`."""

    def scene_opened(self) -> None:
        """Another scene has taken the place of the one that it was working on."""
        if self.place == "dialog":
            self.app.tools.close(self.name)

    def work(self) -> bool:
        """Do a few milliseconds of a long job, and say whether to be called in another frame."""
        return False

    def refresh(self) -> None:
        """Bring the panel up to date. Called in every frame that is drawn, before `draw`."""

    def draw_under(self, pen: Pen) -> None:
        """Draw between the grid and the objects."""

    def draw(self, pen: Pen) -> None:
        """Draw between the objects and the handles."""

    def pointer(self, pointer: Pointer) -> bool:
        """See each pointer event on the canvas, hovering too. True keeps it from the editor."""
        return False

    def key(self, key: Key) -> bool:
        """See each key going down or up outside a text field. True keeps it from the page."""
        return False

    def point(self, element: Any | None) -> None:
        """The pointer or the focus is now on this element of its own with `data-point`, or none."""

    def blur(self) -> None:
        """The window has lost the keyboard, so keys that are held will not be seen to come up."""
