"""Messages for everyone, and results for screen readers, which come only when things settle."""

from js import document

from carom.editor.descriptions import event_text, results
from carom.editor.editor import Editor
from carom.web.dom import Slot, escape, icon

#: Bounces can come by the thousand, so only these are announced during play.
_NEWS = ("catch", "crush", "enter")
_SECONDS_BETWEEN_NEWS = 1.0


class Notices:
    def __init__(self, editor: Editor) -> None:
        self._sandbox = editor.sandbox
        self._notice = Slot("notice").element
        self._voice = Slot("announcer")
        self._revision = 0
        self._heard_until = 0.0

    def show(self, text: str, *, error: bool) -> None:
        """An error stays until it is dismissed. Anything else fades, by a CSS animation."""
        # A modal dialog makes the rest of the page inert, so a message has to be inside it.
        (document.querySelector("dialog[open]") or document.body).append(self._notice)
        self._notice.innerHTML = (
            f'<div class="notice{" error" * error}" role="{"alert" if error else "status"}">'
            f'<span>{escape(text)}</span><button class="plain" data-action="dismiss"'
            f' aria-label="Dismiss">{icon("x")}</button></div>'
        )

    def dismiss(self) -> None:
        self._notice.innerHTML = ""

    def come_home(self) -> None:
        document.body.append(self._notice)

    def announce(self, text: str) -> None:
        self._voice.text(text)

    def refresh(self) -> None:
        sandbox = self._sandbox
        if sandbox.revision != self._revision:
            self._revision = sandbox.revision
            self.announce(results(sandbox.context))
        now, since = sandbox.timeline.time, self._heard_until
        if not sandbox.playback.playing or now < since:
            self._heard_until = now
        elif now - since >= _SECONDS_BETWEEN_NEWS * sandbox.playback.speed:
            self._heard_until = now
            recent = sandbox.timeline.recent_events(now - since)
            if news := [event for event in recent if event.kind in _NEWS]:
                self.announce(event_text(news[-1]))
