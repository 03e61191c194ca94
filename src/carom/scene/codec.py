"""Scenes to text and back. Files, links and autosaves all come in through `decode`."""

from typing import Any, TypeVar

import msgspec

from carom.scene.document import Scene
from carom.scene.fields import Item

AnItem = TypeVar("AnItem", bound=Item)


class SceneError(ValueError):
    """A scene was refused. The message names the cause and is fit to show to a user."""


def decode(data: bytes | str) -> Scene:
    try:
        return check(msgspec.json.decode(data, type=Scene))
    except msgspec.MsgspecError as error:
        raise SceneError(str(error)) from None


def encode(scene: Scene) -> str:
    return msgspec.json.encode(scene).decode()


def check(scene: Scene) -> Scene:
    try:
        return msgspec.convert(msgspec.to_builtins(scene), Scene)
    except msgspec.MsgspecError as error:
        raise SceneError(str(error)) from None


def revise(item: AnItem, fields: dict[str, Any]) -> AnItem:
    try:
        return msgspec.convert(msgspec.to_builtins(item) | msgspec.to_builtins(fields), type(item))
    except msgspec.MsgspecError as error:
        raise SceneError(str(error)) from None
