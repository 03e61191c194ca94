"""The gallery. Its cards show at once, and their thumbnails fill in a few at a time."""

from time import perf_counter
from typing import Any

from carom import experiments
from carom.editor.playback import BUDGET
from carom.experiments.cards import card, thumbnail
from carom.play.challenges.progress import Progress
from carom.web.dom import escape, icon
from carom.web.storage import BrowserStore
from carom.web.tool import Tool

#: By slug. They are drawn once in a visit.
_thumbnails: dict[str, str] = {}


class Gallery(Tool):
    title = "Gallery"
    place = "dialog"

    async def open(self) -> None:
        self.sandbox.playback.playing = False
        progress, slugs = Progress(BrowserStore("localStorage")), experiments.slugs()
        solved = {slug for slug in slugs if (key := card(slug).key) and progress.of(key).solved}
        sections = []
        for title, listed in experiments.SECTIONS.items():
            tally = ""
            if title == "Challenges":
                tally = f' <span class="quiet">{len(solved)} of {len(listed)} solved</span>'
            cards = "".join(_card(slug, slug in solved) for slug in listed)
            sections.append(f'<div><h3>{title}{tally}</h3><div class="cards">{cards}</div></div>')
        self.panel.html("".join(sections))
        self._undrawn = [slug for slug in reversed(slugs) if slug not in _thumbnails]

    def work(self) -> bool:
        deadline = perf_counter() + BUDGET
        while self._undrawn and perf_counter() < deadline:
            slug = self._undrawn.pop()
            _thumbnails[slug] = thumbnail(card(slug).scene)
            self.panel.find(f'[data-value="{slug}"] .thumbnail').html(_thumbnails[slug])
        return bool(self._undrawn)

    async def on_choose(self, button: Any) -> None:
        self.app.show_sheet("")
        await self.app.keeper.open_experiment(button.dataset.value)
        self.app.stage.element.focus()


def _card(slug: str, solved: bool) -> str:
    scene = card(slug).scene
    line = scene.challenge.prompt if scene.challenge else scene.hint
    mark = f'<span class="solved">{icon("circle-check")}Solved</span>' * solved
    return (
        f'<button data-action="choose" data-value="{slug}" title="{escape(line)}">'
        f'<span class="thumbnail">{_thumbnails.get(slug, "")}</span>'
        f"<span>{escape(scene.title)}</span>{mark}</button>"
    )


TOOL = Gallery
