"""A scene, a view of it and a moment in it, as text that fits in an address.

The text is JSON, compressed by zlib, in URL-safe base64. zlib knows where its stream ends and
carries a checksum, so a link that was cut or changed is found out, and what trails it is ignored.
"""

import binascii
import zlib

import msgspec
from msgspec import Struct

from carom.math.vector import Vec2
from carom.scene import codec
from carom.scene.codec import MOST_BYTES, SceneError, rules
from carom.scene.document import MOST_OBJECTS, Scene
from carom.scene.fields import Amount, Record
from carom.sim.inputs import AnyInput, Input, Put, Remove
from carom.sim.timeline import Timeline

#: Zoomed right out, a large screen shows far more than the world in which objects may stand.
WIDEST_VIEW = 1e9

_ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
_NOT_ALPHABET = bytes(set(range(256)) - set(_ALPHABET))
_TO_ADDRESS = bytes.maketrans(b"+/", b"-_")
_FROM_ADDRESS = bytes.maketrans(b"-_", b"+/")


class Snapshot(Struct, frozen=True):
    """What a link holds."""

    scene: Scene
    #: Two corners of the part of the world in view, which any screen can fit.
    view: tuple[Vec2, Vec2] | None = None
    time: float = 0.0
    #: The scene as play began, if it was edited in play. `inputs` apply to this one.
    start: Scene | None = None
    inputs: tuple[Input, ...] = ()

    @classmethod
    def of(cls, scene: Scene, view: tuple[Vec2, Vec2] | None, timeline: Timeline) -> "Snapshot":
        """The present moment of `timeline`, which plays `scene`."""
        start, inputs = timeline.take()
        edited = start.objects != scene.objects
        return cls(
            scene, view, timeline.time - timeline.earliest, start if edited else None, inputs
        )

    def scenes(self) -> tuple[Scene, Scene]:
        """The scene, and one of every object that ever takes part in its play."""
        put = (entry.item for entry in self.inputs if isinstance(entry, Put))
        cast = {
            (item.name, item.kind): item for item in (*(self.start or self.scene).objects, *put)
        }
        return self.scene, Scene(objects=tuple(cast.values()))

    def timeline(self) -> Timeline:
        """A timeline, still at 0, on which `time` is the moment that was shared."""
        return Timeline(self.start or self.scene, self.inputs)


class _Moment(Record, frozen=True, kw_only=True):
    view: tuple[Vec2, Vec2] | None = None
    time: Amount = 0.0
    inputs: tuple[AnyInput, ...] = ()


def pack(snapshot: Snapshot) -> str:
    """Letters, digits, `-` and `_` that `unpack` turns back into `snapshot`."""
    parts = {name: part for name, part in msgspec.structs.asdict(snapshot).items() if part}
    if _reaches_too_far(snapshot.view):
        # The view can follow a ball right out of the world. The scene then opens on its own frame.
        del parts["view"]
    data = msgspec.json.encode(parts)
    if len(data) > MOST_BYTES:
        what = "The scene with its recorded input" if snapshot.inputs else "The scene"
        raise SceneError(f"{what} is too large: the limit is {MOST_BYTES / 1e6:g} MB.")
    packed = zlib.compress(data)
    # Zeros fill the last group, so the text ends in "A": never in "=", "-" or "_", which chat
    # programs take for the punctuation of the sentence and leave out of the link.
    packed += bytes(3 - len(packed) % 3)
    return binascii.b2a_base64(packed, newline=False).translate(_TO_ADDRESS).decode()


def unpack(text: str) -> Snapshot:
    """What `text` holds. Line breaks, quoting marks and the like in it are skipped."""
    parts = codec.parse(codec.screen(_inflate(text)), dict[str, msgspec.Raw], "Link")
    if "scene" not in parts:
        raise SceneError("The link holds no scene.")
    # The scene comes first, for it knows whether the link is from a newer version.
    scene = codec.decode(bytes(parts.pop("scene")))
    start = codec.decode(bytes(parts.pop("start"))) if "start" in parts else None
    moment = codec.parse(msgspec.json.encode(parts), _Moment, "Link")
    codec.refuse(_fault_in_play(start or scene, moment.inputs), moment, "Link")
    if _reaches_too_far(moment.view):
        codec.refuse(rules.Fault(("view",), "reaches too far"), moment, "Link")
    return Snapshot(scene, moment.view, moment.time, start, moment.inputs)


def _reaches_too_far(view: tuple[Vec2, Vec2] | None) -> bool:
    return any(abs(number) > WIDEST_VIEW for corner in view or () for number in corner)


def _inflate(text: str) -> bytes:
    # Nothing within the limit packs to twice the limit.
    codec.check_size(len(text) // 2)
    digits = text.encode(errors="ignore").translate(_FROM_ADDRESS, _NOT_ALPHABET)
    # One digit alone in its group is less than a byte. Surplus padding is ignored.
    packed = binascii.a2b_base64(digits[: len(digits) - (len(digits) % 4 == 1)] + b"==")
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, MOST_BYTES + 1)
    except zlib.error:
        raise SceneError(
            "The link is damaged: part of it was changed or lost on the way. Ask for it again."
        ) from None
    codec.check_size(len(data))
    if not inflater.eof:
        raise SceneError(
            "The link is truncated: its end is missing. Copy all of it, or ask for a scene file."
        )
    return data


def _fault_in_play(scene: Scene, inputs: tuple[AnyInput, ...]) -> rules.Fault | None:
    """Recorded input may not take a scene past the limits of a file."""
    counts = {item.name: rules.particles(item) for item in scene.objects}
    total, latest = sum(counts.values()), 0.0
    for index, entry in enumerate(inputs):
        fault = rules.oversized(entry)
        if entry.time < latest:
            fault = rules.Fault(("time",), "is earlier than that of the input before it")
        latest = entry.time
        if isinstance(entry, Remove):
            total -= counts.pop(entry.name, 0)
        elif isinstance(entry, Put):
            item = entry.item
            total += rules.particles(item) - counts.get(item.name, 0)
            counts[item.name] = rules.particles(item)
            if found := rules.contradiction(item) or rules.crowded(total):
                fault = found.under("item")
            elif len(counts) > MOST_OBJECTS:
                fault = rules.Fault(("item",), f"takes the scene past {MOST_OBJECTS:,} objects")
        if fault:
            return fault.under("inputs", index)
    return None
