"""Scenes to text and back. Files, links and autosaves all come in through `decode`.

msgspec does the decoding. The wording of a refusal lives in `messages`, which is imported
only when there is one, to keep it off the page's start-up.
"""

from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeVar

import msgspec

from carom.scene.codec import rules
from carom.scene.document import VERSION, Preset, Scene
from carom.scene.fields import LARGEST, Item

MOST_BYTES = 5_000_000
#: No scene nests half as deep. The decoder recurses, and in a browser a stack overflow is fatal.
DEEPEST = 32

AnItem = TypeVar("AnItem", bound=Item)
Value = TypeVar("Value")

_BYTE_ORDER_MARK = "\ufeff".encode()
_NESTING_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[{]}"'))


class SceneError(ValueError):
    """A scene was refused. The message names the cause and is fit to show to a user."""


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None


def decode(data: bytes | str) -> Scene:
    """The scene in the text of a file.

    >>> decode('{"format": "carom", "version": 1, "title": "Empty"}').title
    'Empty'
    """
    data = screen(data)
    _check_header(parse(data, _Header))
    return _check_rules(parse(data, Scene))


def encode(scene: Scene) -> str:
    """The text of a file: every field is written, and each object has a line to itself."""
    lines = []
    for name in scene.__struct_fields__:
        value = getattr(scene, name)
        if name in ("objects", "presets") and value:
            rows = ",\n".join(f"    {_one_line(entry)}" for entry in value)
            lines.append(f'  "{name}": [\n{rows}\n  ]')
        else:
            lines.append(f'  "{name}": {_one_line(value)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def check(scene: Scene) -> Scene:
    """`scene` itself, if a file of it would be accepted. For scenes that code has built."""
    _check_rules(_convert(msgspec.to_builtins(scene), Scene, "Scene"))
    check_size(len(encode(scene).encode()))
    return scene


def revise(item: AnItem, fields: dict[str, Any]) -> AnItem:
    """`item` with new values, given as in a file or as `Vec2`s, for some of its fields."""
    return _revise(item, fields, _title_of(item.name))


def check_size(size: int) -> None:
    """Refuse a scene of `size` bytes if it is too large, so that it need not be read."""
    if size > MOST_BYTES:
        raise SceneError(f"The scene is too large: the limit is {MOST_BYTES / 1e6:g} MB.")


def screen(data: bytes | str) -> bytes:
    """`data` as UTF-8 that is safe to `parse`: not empty, too large or too deeply nested."""
    check_size(len(data))
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
        check_size(len(data))
    data = data.removeprefix(_BYTE_ORDER_MARK)
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            raise SceneError("The scene is truncated: it ends inside a character.") from None
        line = data.count(b"\n", 0, error.start) + 1
        raise SceneError(
            f"The file is not UTF-8 text (see line {line}). If it is a scene, save it as UTF-8."
        ) from None
    if not text.strip():
        raise SceneError("The file is empty.")
    if _depth(data) > DEEPEST:
        raise SceneError(f"The scene is nested too deeply: the limit is {DEEPEST} levels.")
    return data


def parse(data: bytes, expected: type[Value], whole: str = "Scene") -> Value:
    """Screened JSON as the type `expected`. Messages call the outermost value `whole`."""
    try:
        try:
            return msgspec.json.decode(data, type=expected)
        except msgspec.ValidationError:
            # To JSON, 1e4 and 10000.0 are whole numbers too. Any real mistake fails again below,
            # where the whole document is at hand to say which object it is in.
            document = msgspec.json.Decoder(float_hook=_whole_if_it_can_be).decode(data)
    except msgspec.DecodeError as error:
        from carom.scene.codec.messages import malformed

        raise SceneError(malformed(data, error)) from None
    return _convert(document, expected, whole)


def refuse(fault: rules.Fault | None, value: Any, whole: str) -> None:
    """Raise `fault`, if there is one, found in the `value` that messages call `whole`."""
    if fault:
        from carom.scene.codec.messages import broken_rule

        raise SceneError(broken_rule(fault, msgspec.to_builtins(value), whole))


def _check_header(header: _Header) -> None:
    """A newer file is told as such first: its unknown fields are not the user's mistake."""
    if header.format != "carom":
        raise SceneError('This is not a Carom scene: field "format" must be "carom".')
    version = header.version
    if version is None:
        raise SceneError(f'Scene: field "version" is missing. Add "version": {VERSION}.')
    if isinstance(version, int | float) and VERSION < version <= LARGEST:
        raise SceneError(
            f'The scene is from a newer Carom: its "version" is {version:g}, and this Carom reads '
            f"version {VERSION}. Update Carom, or reload the page."
        )


def _check_rules(scene: Scene) -> Scene:
    refuse(rules.first_fault(scene), scene, "Scene")
    objects = scene.by_name()
    for preset in scene.presets:
        _check_preset(preset, objects)
    return scene


def _check_preset(preset: Preset, objects: dict[str, Item]) -> None:
    title = f"Preset {_one_line(preset.label)}"
    total = sum(map(rules.particles, objects.values()))
    grown = title
    for name, fields in preset.changes.items():
        if name not in objects:
            refuse(rules.missing(name, objects).under("changes"), preset, title)
        whole = f"{title}, object {_one_line(name)}"
        if fields.get("name", name) != name:
            refuse(rules.Fault(("name",), "cannot be changed by a preset"), fields, whole)
        item = _revise(objects[name], fields, whole)
        refuse(rules.dangling(item, objects), item, whole)
        if growth := rules.particles(item) - rules.particles(objects[name]):
            total, grown = total + growth, whole
    refuse(rules.crowded(total), preset, grown)


def _revise(item: AnItem, fields: dict[str, Any], whole: str) -> AnItem:
    revised = _convert(msgspec.to_builtins(item) | msgspec.to_builtins(fields), type(item), whole)
    refuse(rules.oversized(revised) or rules.contradiction(revised), revised, whole)
    return revised


def _convert(document: Any, expected: type[Value], whole: str) -> Value:
    try:
        return msgspec.convert(document, expected)
    except msgspec.ValidationError as error:
        if expected is _Header:
            raise SceneError("This is not a Carom scene: it is JSON, but not an object.") from None
        from carom.scene.codec.messages import mistyped

        raise SceneError(mistyped(error, document, expected, whole)) from None


def _whole_if_it_can_be(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= LARGEST else number


def _depth(data: bytes) -> int:
    """How deeply the brackets of JSON nest, leaving out those inside strings."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_NESTING_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    steps = b"".join(marks.split(b'"')[::2])
    return max(accumulate(memoryview(steps).cast("b")), default=0)


@lru_cache(maxsize=16)
def _title_of(name: str) -> str:
    return f"Object {_one_line(name)}"


def _one_line(value: Any) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
