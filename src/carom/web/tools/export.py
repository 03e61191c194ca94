"""The scene as code for a game engine, to read, copy or download."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

from js import window

from carom.export.engines import ENGINES
from carom.export.folder import zipped
from carom.export.project import Project, exporting
from carom.export.space import usual_scale
from carom.keeping.names import file_name
from carom.scene.expressions import parse_number
from carom.web.clipboard import COPY_IT_YOURSELF, copied
from carom.web.dom import choices, escape, icon, options
from carom.web.download import blob, download
from carom.web.tool import Tool

#: The seconds of work in one frame. Nothing moves behind the dialog, so it can be a long one.
SLICE = 0.03
_COMMENTS = ("#", "//", "/*", "* ", "*/")


class Export(Tool):
    title = "Export code"
    place = "dialog"

    #: Whoever opens it again most likely works in the same engine.
    _engine = "pygame"

    async def open(self) -> None:
        self.sandbox.playback.playing = False
        self._job: Iterator[Project | None] | None = None
        self._project: Project | None = None
        self._file = ""
        engines = choices({key: engine.title for key, engine in ENGINES.items()}, self._engine)
        self.panel.html(
            '<div class="choices">'
            f'<label>Engine<select data-action="engine">{engines}</select></label>'
            '<label>Pixels per unit<input name="scale" data-action="scale" inputmode="decimal"'
            ' autocomplete="off"></label>'
            '<button class="primary" data-action="download">'
            f"{icon('download')}Download all</button>"
            '</div><div class="account" role="status"></div>'
            '<div class="files"><div class="buttons" role="group" aria-label="Files"></div>'
            f'<button data-action="copy">{icon("copy")}Copy</button></div>'
            '<pre tabindex="0" role="region" aria-label="The chosen file"></pre>'
        )
        self._scale, self._code = self.panel.find("input"), self.panel.find("pre")
        self._account, self._tabs = self.panel.find(".account"), self.panel.find(".files .buttons")
        self._outputs = self.panel.all('[data-action="download"], [data-action="copy"]')
        self._scale.element.value = f"{usual_scale(self.sandbox.scene):g}"
        self._start()

    def on_engine(self, select: Any) -> None:
        Export._engine = select.value
        self._start()

    def on_scale(self, _: Any) -> None:
        self._start()

    def _start(self) -> None:
        self._scale.set("disabled", not ENGINES[self._engine].pixels)
        self._job, self._project = self._steps(), None
        self._account.html('<p class="quiet">Writing the code and trying it out…</p>')

    def _steps(self) -> Iterator[Project | None]:
        typed = self._scale.element.value.strip() if ENGINES[self._engine].pixels else ""
        yield from exporting(
            self.sandbox.scene, self._engine, parse_number(typed) if typed else None
        )

    def work(self) -> bool:
        deadline = perf_counter() + SLICE
        while self._job and perf_counter() < deadline:
            try:
                self._project = next(self._job)
            except ValueError as error:
                self._job = None
                self._account.html(f'<p class="problem">{escape(str(error))}</p>')
            if self._project:
                self._job = None
                self._show(self._project)
        return self._job is not None

    def _show(self, project: Project) -> None:
        account = f'<p class="quiet">{escape(" ".join(project.summary))}</p>'
        if project.omissions:
            lines = "".join(f"<li>{escape(line)}</li>" for line in project.omissions)
            account += f'<div class="omissions"><h3>Not carried over</h3><ul>{lines}</ul></div>'
        self._account.html(account)
        self._choose(
            project, self._file if self._file in project.files else next(iter(project.files))
        )

    def _choose(self, project: Project, chosen: str) -> None:
        if chosen != self._file:
            self._code.element.scrollTo(options(top=0, left=0))
        self._file = chosen
        self._tabs.html(
            "".join(
                f'<button class="chip" data-action="file" data-value="{name}"'
                f' aria-pressed="{str(name == chosen).lower()}">{name}</button>'
                for name in project.files
            )
        )
        is_code = not chosen.endswith(".md")
        self._code.html(
            "".join(
                f"<i>{escape(line)}</i>"
                if is_code and line.lstrip().startswith(_COMMENTS)
                else escape(line)
                for line in project.files[chosen].splitlines(keepends=True)
            )
        )

    def refresh(self) -> None:
        self.panel.attribute("data-ready", str(self._project is not None).lower())
        for button in self._outputs:
            # Still able to take the click that ends an edit of the scale, and so starts a job.
            button.set("disabled", not (self._project or self._job))

    def _finished(self) -> Project | None:
        while self.work():
            pass
        return self._project

    def on_file(self, button: Any) -> None:
        if (project := self._finished()) and button.dataset.value in project.files:
            self._choose(project, button.dataset.value)

    async def on_copy(self, _: Any) -> None:
        if project := self._finished():
            if await copied(project.files[self._file]):
                self.app.notify(f"{self._file} copied.")
            else:
                window.getSelection().selectAllChildren(self._code.element)
                self.app.notify(COPY_IT_YOURSELF)

    def on_download(self, _: Any) -> None:
        if project := self._finished():
            folder = file_name(self.sandbox.scene.title, f"-{self._engine}")
            download(f"{folder}.zip", blob("application/zip", zipped(project.files, folder)))


TOOL = Export
