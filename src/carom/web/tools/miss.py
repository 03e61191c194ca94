"""Why does my missile miss? A map of hits and misses, the cause, and the least that mends it."""

from typing import TYPE_CHECKING, Any

from carom.diagnose.miss import plots
from carom.diagnose.miss.engagement import Engagement, hunters_of, motion_of
from carom.diagnose.miss.tuning import Remedy
from carom.editor.gestures import Pointer
from carom.math.vector import Vec2
from carom.picture.context import colour_of
from carom.picture.numbers import exact, number
from carom.picture.pen import Pen
from carom.scene.codec import SceneError
from carom.scene.expressions import parse_number
from carom.scene.kinds.movers import Turret
from carom.scene.places import moved
from carom.web import packages
from carom.web.dom import choices
from carom.web.tool import Tool
from carom.web.tools.offers import offer

if TYPE_CHECKING:
    from carom.diagnose.miss.hitmap import HitMap

#: Seconds of work in one frame: during a drag, during play, and when it has the page to itself.
_DRAG_BUDGET, _PLAY_BUDGET, _BUDGET = 0.003, 0.008, 0.025
_SHORTEST, _LONGEST = 0.1, 30

_FORM = """
<div class="offer stack"></div>
<div class="study stack">
  <label class="row"><span>Missile</span><select data-action="hunter"></select></label>
  <label class="row"><span>Within (s)</span><input data-action="seconds" inputmode="decimal"
    autocomplete="off"></label>
  <div class="verdict card stack" role="status"></div>
  <ul class="remedies"></ul>
  <label class="row"><span>Starts of</span><select data-action="moves"></select></label>
  <div class="legend"></div>
  <p class="progress quiet"></p>
  <div class="charts"></div>
</div>"""
_LACK = (
    "This scene has no pursuer or turret with a target. Add them with your game's speeds and limits"
)
_EXPORT = (
    '<div class="buttons"><button data-action="replay">Watch it</button>'
    '<button data-action="tool" data-value="export">Export code</button></div>'
)
_CHASE = (
    '<p class="quiet">This one plans its way to the target. Does yours just turn towards it?</p>'
    '<div class="buttons"><button data-action="chase">Try plain homing</button></div>'
)


class Miss(Tool):
    title = "Why does my missile miss?"

    async def open(self) -> None:
        self.panel.html('<p class="quiet">Loading…</p>')
        await packages.need("numpy")
        self.panel.html(_FORM)
        parts = "offer", "study", "verdict", "remedies", "legend", "progress", "charts"
        self._parts = {name: self.panel.find(f".{name}") for name in parts}
        fields = "hunter", "seconds", "moves"
        self._fields = {name: self.panel.find(f'[data-action="{name}"]') for name in fields}
        self._seconds, self._moves_target = 5.0, True
        self._fields["seconds"].element.value = exact(self._seconds)
        self._name = next(iter(self.sandbox.selection), "")
        self.sandbox.select([])  # the arrows of its working would crowd the tool's own
        self.scene_opened()

    def scene_opened(self) -> None:
        from carom.diagnose.miss.inquiry import Inquiry  # needs NumPy, which `open` has loaded

        self._inquiry = Inquiry()
        self._asked: tuple[object, ...] = (None,)
        self._engagement: Engagement | None = None
        self._charted: object = None
        self._hover: Vec2 | None = None
        self._clicking = False

    # Controls

    def on_hunter(self, element: Any) -> None:
        self._name = element.value

    def on_moves(self, element: Any) -> None:
        self._moves_target = element.value == "target"

    def on_seconds(self, element: Any) -> None:
        try:
            seconds = parse_number(element.value)
            if not _SHORTEST <= seconds <= _LONGEST:
                raise SceneError(f"The time allowed must be from {_SHORTEST} to {_LONGEST} s.")
            self._seconds = seconds
        finally:
            element.value = exact(self._seconds)

    def on_apply(self, element: Any) -> None:
        for remedy in self._inquiry.remedies:
            if remedy.kind == element.dataset.value and remedy.fields and self._engagement:
                self._replay({self._engagement.hunter.name: remedy.fields})
                self.panel.element.parentElement.focus()  # the button is about to go

    def on_chase(self, _: Any) -> None:
        if self._engagement:
            self.sandbox.reset()
            self.sandbox.edit({self._engagement.hunter.name: {"guidance": "chase"}})
            self.panel.element.parentElement.focus()

    def on_replay(self, _: Any) -> None:
        self._replay({})

    def _replay(self, changes: dict[str, dict[str, Any]]) -> None:
        self.sandbox.reset()
        self.sandbox.edit(changes)
        self.sandbox.playback.playing = True

    def pointer(self, pointer: Pointer) -> bool:
        """A click on the bare map plays that start. The editor sees it too, so panning works."""
        editor, chart = self.app.editor, self._map
        point = self.sandbox.camera.to_world(pointer.pixel)
        bare = not (editor.pressed or pointer.phase == "leave" or any(editor.under(pointer)))
        self._hover = point if bare and not pointer.touch else None
        if pointer.phase == "down":
            self._clicking = bare and pointer.main and not pointer.shift
        elif pointer.phase == "up" and self._clicking and editor.pressed and not editor.gesture:
            editor.pointer(pointer)
            if chart and (cell := chart.cell_at(point)) is not None:
                self._play_from(chart.start_of(cell), chart.moves_target)
            return True
        return False

    def _play_from(self, start: Vec2, moves_target: bool) -> None:
        assert self._engagement is not None
        item = self._engagement.target if moves_target else self._engagement.hunter
        if item.locked:
            raise SceneError(f'"{item.name}" is locked. Unlock it to try another start.')
        self._replay({item.name: moved(item, start - motion_of(item)[0])})

    # Frames

    @property
    def _map(self) -> "HitMap | None":
        return self._inquiry.map if self._engagement else None

    def work(self) -> bool:
        sandbox = self.sandbox
        asked = (
            sandbox.scene,
            sandbox.camera,
            sandbox.concealed,
            self._name,
            self._seconds,
            self._moves_target,
        )
        if asked[0] is not self._asked[0] or asked[1:] != self._asked[1:]:
            self._asked = asked
            self._ask()
        if self._engagement is None or not self._inquiry.busy:
            return False
        budget = _PLAY_BUDGET if sandbox.playback.playing else _BUDGET
        self._inquiry.work(_DRAG_BUDGET if self.app.editor.pressed else budget)
        return self._inquiry.busy

    def _ask(self) -> None:
        scene = self.sandbox.scene
        hunters = [] if self.sandbox.concealed else hunters_of(scene)
        chosen_first = sorted(hunters, key=lambda hunter: hunter.name != self._name)
        engagements = (Engagement.within(scene, hunter, self._seconds) for hunter in chosen_first)
        engagement = self._engagement = next(filter(None, engagements), None)
        if engagement is None:
            return
        moves_target = self._moves_target and engagement.movable_target
        self._inquiry.ask(engagement, self.sandbox.camera.region, moves_target)
        hunter, target = engagement.hunter, engagement.target
        self._fields["hunter"].html(choices({it.name: it.name for it in hunters}, hunter.name))
        self._fields["hunter"].element.parentElement.hidden = len(hunters) < 2
        movable = {"target": target.name} if engagement.movable_target else {}
        moving = "target" if moves_target else "hunter"
        self._fields["moves"].html(choices(movable | {"hunter": hunter.name}, moving))
        self._parts["charts"].attribute("style", f"--own:var(--{colour_of(hunter)})")

    def refresh(self) -> None:
        parts, inquiry, engagement = self._parts, self._inquiry, self._engagement
        parts["study"].set("hidden", engagement is None)
        parts["offer"].set("hidden", engagement is not None)
        if engagement is None:
            parts["offer"].html(offer(self.sandbox, _LACK, "missile"))
            return
        parts["study"].attribute("data-busy", str(inquiry.busy).lower())
        if verdict := inquiry.verdict:
            hit = verdict.cause == "hit"
            plans = getattr(engagement.hunter, "guidance", "") == "intercept"
            parts["verdict"].html(
                f'<h3 class="{"right" if hit else "wrong"}">{verdict.headline}</h3>'
                + (_EXPORT + _CHASE * plans if hit else f"<p>{verdict.detail}</p>")
            )
        searching = '<li class="quiet">Looking for the least that hits…</li>'
        rows = "".join(_remedy(remedy, engagement) for remedy in inquiry.remedies)
        parts["remedies"].html(rows + searching * inquiry.busy_with("remedies"))
        parts["legend"].html(_legend(self._seconds))
        parts["progress"].text(self._progress())
        self._refresh_charts(engagement)

    def _progress(self) -> str:
        chart = self._map
        if chart is None or self._inquiry.busy_with("map"):
            return "Mapping the starts in view…"
        return f"{chart.share_hit:.0%} of the starts in view hit. Click one to play it."

    def _refresh_charts(self, engagement: Engagement) -> None:
        flight, hunter, charts = self._inquiry.flight, engagement.hunter, self._parts["charts"]
        if flight is None:
            return
        if flight is not self._charted:
            charts.html(plots.charts(flight, hunter.catch_radius, isinstance(hunter, Turret)))
            self._charted, self._playheads = flight, charts.all(".now")
        across = plots.playhead(flight, self.sandbox.timeline.time)
        for playhead in self._playheads:
            playhead.attribute("transform", f"translate({across:.1f})")

    def draw_under(self, pen: Pen) -> None:
        from carom.diagnose.miss.drawing import draw_flight

        if chart := self._map:
            pen.raster(chart.rgba(), chart.columns, chart.region)
            draw_flight(self._inquiry, pen)

    def draw(self, pen: Pen) -> None:
        from carom.diagnose.miss.drawing import draw_reading

        if (chart := self._map) and self._hover:
            draw_reading(chart, self._hover, pen)


def _remedy(remedy: Remedy, engagement: Engagement) -> str:
    speed = "shot speed" if isinstance(engagement.hunter, Turret) else "speed"
    if remedy.fields is None:
        failures = {"turn": "No turn rate tried hits.", "speed": f"No {speed} tried hits."}
        text = failures.get(remedy.kind)
        return f'<li class="quiet">{text}</li>' if text else ""
    value = exact(remedy.value or 0)
    title, value = {
        "guidance": ("Guidance", "intercept"),
        "turn": ("Least turn rate", f"{value}°/s"),
        "speed": (f"Least {speed}", value),
        "slower": ("Slow down to", value),
    }[remedy.kind]
    applied = engagement.with_fields(remedy.fields) == engagement
    return (
        f"<li><span>{title} <strong>{value}</strong>"
        f"<small>hits after {number(remedy.catch_time)} s</small></span>"
        f'<button data-action="apply" data-value="{remedy.kind}"{" disabled" * applied}'
        f' aria-label="Apply: {title.lower()} {value}">Apply</button></li>'
    )


def _legend(seconds: float) -> str:
    from carom.diagnose.miss.hitmap import BANDS, HIT_OPACITY, MISS, MISS_OPACITIES

    def colour(rgb: tuple[int, int, int], opacity: int) -> str:
        return f"#{bytes((*rgb, opacity)).hex()}"

    bands = "".join(
        f'<span><i style="background:{colour(band, HIT_OPACITY)}"></i>'
        f"≤ {seconds * (index + 1) / len(BANDS):.3g} s</span>"
        for index, band in enumerate(BANDS)
    )
    light, dark = (colour(MISS, opacity) for opacity in MISS_OPACITIES)
    stripes = f"repeating-linear-gradient(135deg,{light} 0 6px,{dark} 0 9px)"
    return f'{bands}<span><i style="background:{stripes}"></i>miss</span>'


TOOL = Miss
