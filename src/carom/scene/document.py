"""The scene: a frozen document that playing never changes."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta

from carom.scene.challenge import Challenge
from carom.scene.fields import Item, Name, Record, Region, Text
from carom.scene.game import Game
from carom.scene.kinds import AnyItem

VERSION = 1
MOST_OBJECTS = 2000

#: New values for some fields of some objects: `{"bat": {"angle_deg": 30.0}}`.
Changes = dict[str, dict[str, Any]]

# Code handles any `Item`; the decoder needs the closed list of kinds.
if TYPE_CHECKING:
    StoredItem = Item
else:
    StoredItem = AnyItem


class Preset(Record, frozen=True, kw_only=True):
    """A button that sets some fields of some objects."""

    label: Name
    changes: Changes


class Scene(Record, frozen=True, kw_only=True):
    """A Carom scene."""

    format: Literal["carom"] = "carom"
    version: Literal[1] = 1
    title: Text = ""
    #: One line, over the canvas, that says what to try.
    hint: Text = ""
    description: Text = ""
    #: The part of the world to show first; null frames all the objects.
    frame: Region | None = None
    objects: Annotated[tuple[StoredItem, ...], Meta(max_length=MOST_OBJECTS)] = ()
    presets: Annotated[tuple[Preset, ...], Meta(max_length=50)] = ()
    challenge: Challenge | None = None
    game: Game | None = None

    def by_name(self) -> dict[str, Item]:
        return {item.name: item for item in self.objects}
