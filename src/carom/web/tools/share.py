"""A link, an embed snippet, and the scene as a picture or as trajectories."""

from collections.abc import Iterator
from typing import Any

from js import URL, Image, OffscreenCanvas, window

from carom.keeping.address import Address
from carom.keeping.link import Snapshot, pack
from carom.keeping.names import file_name
from carom.picture.compose import Composer
from carom.picture.context import Context
from carom.picture.numbers import exact
from carom.picture.svg import to_svg
from carom.scene.codec import SceneError
from carom.scene.expressions import parse_number
from carom.scene.fields import LARGEST
from carom.sim import trajectories
from carom.web.clipboard import COPY_IT_YOURSELF, copied
from carom.web.dom import escape, icon
from carom.web.download import blob, download
from carom.web.tool import Tool

#: Many chat and mail programs cut an address that is longer.
LONG_LINK = 2_000
#: Firefox opens no longer address, and Chrome none of twice this.
LONGEST_LINK = 1_000_000
#: About as many as a spreadsheet opens.
MOST_ROWS = 1_000_000
#: Pixels of a PNG to one of the canvas.
PNG_SCALE = 2
USUAL_SECONDS = 10.0


class Share(Tool):
    title = "Share"
    place = "dialog"

    async def open(self) -> None:
        self.sandbox.playback.playing, self.sandbox.playback.goal = False, None
        self._moment = self.app.keeper.snapshot()
        self._table: Iterator[tuple[float, str]] | None = None
        self._parts: list[Any] = []
        self.panel.html(self._link_part() + self._picture_part() + self._table_part())
        self._fill_links()

    # Links

    def _link_part(self) -> str:
        moment, played = self._moment, ""
        if moment.time or moment.inputs:
            recorded = ", with what you did during play" * bool(moment.inputs)
            played = (
                '<label class="tick"><input type="checkbox" name="moment" data-action="moment"'
                f" checked>Open at {moment.time:.2f} s{recorded}</label>"
            )
        return (
            f"<h3>Link</h3>{_copyable('link', 'Link', 'Copy link', primary=True)}{played}"
            '<p class="quiet link-note"></p>'
            f"<h3>Embed in a web page</h3>{_copyable('embed', 'Embed code', 'Copy code')}"
        )

    def _fill_links(self) -> None:
        moment, keeper = self._moment, self.app.keeper
        if (tick := self._field("moment")) and not tick.checked:
            moment = Snapshot(moment.scene, moment.view)
        shorter = "Untick the box, or send" if moment.inputs else "Send"
        try:
            address = Address(scene=pack(moment))
        except SceneError as error:
            link, snippet, note = "", "", f"{error} {shorter} a scene file."
        else:
            link = keeper.address_of(address)
            snippet = _snippet(keeper.address_of(address._replace(embed=True)), moment.scene.title)
            note = "The link holds the whole scene and this view. Nothing is uploaded."
            if len(link) > LONG_LINK:
                risk = "too long for some browsers"
                risk = risk if len(link) > LONGEST_LINK else "which some chat programs would cut"
                note = f"The link has {len(link):,} characters, {risk}. {shorter} a scene file."
            elif window.location.hostname in ("localhost", "127.0.0.1"):
                note += " It opens only on this computer, where Carom is being served."
        for name, text in (("link", link), ("embed", snippet)):
            self._field(name).value = text
            self.panel.find(f'[data-value="{name}"]').set("disabled", not text)
        self.panel.find(".link-note").text(note)

    def on_moment(self, _: Any) -> None:
        self._fill_links()

    async def on_copy(self, button: Any) -> None:
        field = self._field(button.dataset.value)
        field.select()
        if await copied(field.value):
            self.app.notify(f"{field.ariaLabel} copied.")
        else:
            field.focus()
            self.app.notify(COPY_IT_YOURSELF)

    # Pictures

    def _picture_part(self) -> str:
        dark = " checked" * bool(window.matchMedia("(prefers-color-scheme: dark)").matches)
        return (
            '<h3>Download</h3><div class="buttons">'
            f'<button data-action="save">{icon("file-json")}Scene file</button>'
            f'<button data-action="png">{icon("image")}PNG</button>'
            f'<button data-action="svg">{icon("pen-tool")}SVG</button>'
            f'<label class="tick"><input type="checkbox" name="dark"{dark}>Dark picture</label>'
            "</div>"
        )

    def _svg(self) -> Any:
        """What the canvas shows, an open tool's drawing included, without handles or selection."""
        sandbox, tools = self.sandbox, list(self.app.tools)
        picture = Composer().compose(
            sandbox.camera,
            Context(sandbox.state, (), sandbox.concealed, sandbox.arrow_seconds),
            under=[tool.draw_under for tool in tools],
            over=[tool.draw for tool in tools],
        )
        dark = bool(self._field("dark").checked)
        return blob("image/svg+xml", to_svg(picture, title=sandbox.scene.title, dark=dark))

    def on_svg(self, _: Any) -> None:
        self._save(".svg", self._svg())

    async def on_png(self, _: Any) -> None:
        image = Image.new()
        image.src = URL.createObjectURL(self._svg())
        try:
            await image.decode()
            width, height = PNG_SCALE * image.naturalWidth, PNG_SCALE * image.naturalHeight
            canvas = OffscreenCanvas.new(width, height)
            canvas.getContext("2d").drawImage(image, 0, 0, width, height)
        finally:
            URL.revokeObjectURL(image.src)
        self._save(".png", await canvas.convertToBlob())

    # Trajectories

    def _table_part(self) -> str:
        objects = [item for scene in self._moment.scenes() for item in scene.objects]
        if not any(map(trajectories.moves, objects)):
            return '<h3>Trajectories</h3><p class="quiet">Nothing in this scene moves.</p>'
        seconds = exact(round(self._moment.time, 3) or USUAL_SECONDS)
        particles = '<label class="tick"><input type="checkbox" name="particles" checked>Particles'
        return (
            '<h3>Trajectories</h3><form class="buttons" data-action="csv">'
            f'<label>Seconds<input name="seconds" inputmode="decimal" value="{seconds}"></label>'
            '<label>Samples a second<input name="rate" inputmode="decimal" value="60"></label>'
            f"{f'{particles}</label>' * any(item.kind == 'swarm' for item in objects)}"
            f"<button>{icon('table')}CSV</button></form>"
            '<progress aria-label="Working out the trajectories" hidden></progress>'
        )

    def on_csv(self, _: Any) -> None:
        seconds, rate = self._number("seconds", "Seconds"), self._number("rate", "Samples a second")
        wanted = not (tick := self._field("particles")) or tick.checked
        objects = {item.name: item for scene in self._moment.scenes() for item in scene.objects}
        objects = {name: item for name, item in objects.items() if wanted or item.kind != "swarm"}
        rows = trajectories.row_count(objects.values(), seconds, rate)
        if rows > MOST_ROWS:
            raise SceneError(
                f"That would be {rows:,} rows, and the page makes at most {MOST_ROWS:,}. "
                "Ask for less, or use “carom run --csv”, which has no such limit."
            )
        self._parts = []
        self._table = trajectories.in_slices(self._moment.timeline(), seconds, rate, objects)

    def work(self) -> bool:
        if self._table is None:
            return False
        bar = self.panel.find("progress")
        step = next(self._table, None)
        bar.set("hidden", step is None)
        if step is None:
            self._table = None
            # Without the byte order mark, Excel garbles names that are not ASCII.
            mark = "\ufeff" * (not all(name.isascii() for name in self.sandbox.state.objects))
            self._save(".csv", blob("text/csv", mark + trajectories.HEADER, *self._parts))
            self._parts = []
        else:
            bar.set("value", step[0])
            self._parts.append(blob("text/csv", step[1]))
        return step is not None

    def _number(self, name: str, label: str) -> float:
        try:
            number = parse_number(self._field(name).value)
        except ValueError as error:
            raise SceneError(f"{label}: {error}") from None
        if not 0 < number <= LARGEST:
            raise SceneError(f"{label} must be above 0, and at most {LARGEST:,.0f}.")
        return number

    def _field(self, name: str) -> Any:
        return self.panel.element.querySelector(f'[name="{name}"]')

    def _save(self, ending: str, content: Any) -> None:
        download(file_name(self.sandbox.scene.title, ending), content)


def _copyable(name: str, label: str, action: str, *, primary: bool = False) -> str:
    return (
        f'<div class="copyable"><input name="{name}" aria-label="{label}" readonly>'
        f'<button data-action="copy" data-value="{name}"{" class=primary autofocus" * primary}>'
        f"{icon('copy')}{action}</button></div>"
    )


def _snippet(address: str, title: str) -> str:
    return (
        f'<iframe src="{address.replace("&", "&amp;")}" title="{escape(title or "Carom scene")}"'
        ' width="800" height="500" loading="lazy" style="border: 0; max-width: 100%"></iframe>'
    )


TOOL = Share
