"""The goal that a scene can state, and what its solver may change."""

from carom.scene.fields import Record, Text


class Challenge(Record, frozen=True, kw_only=True):
    prompt: Text = ""
