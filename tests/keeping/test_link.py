import base64
import json
import textwrap
import tracemalloc
import zlib
from urllib.parse import quote

import pytest

from carom.keeping.address import Address
from carom.keeping.link import Snapshot, pack, unpack
from carom.math.vector import Vec2
from carom.scene.codec import MOST_BYTES, SceneError
from carom.scene.document import Scene
from carom.scene.kinds import Ball, Note
from carom.sim.inputs import PointAt, Put, Remove

BALL = Ball(name="é <b>", position=Vec2(0.1 + 0.2, 1e-300), velocity=Vec2(-1e6, 1 / 3))
SNAPSHOT = Snapshot(
    Scene(title="Bank shot 🎱", objects=(BALL,)),
    view=(Vec2(-7e6, -3.5), Vec2(7e6, 3.5)),
    time=1.25,
    start=Scene(),
    inputs=(
        Put(time=0.5, item=BALL, over=0.1),
        PointAt(time=0.5, position=Vec2(1, 2)),
        Remove(time=1, name="wall"),
    ),
)
EMPTY = {"format": "carom", "version": 1}


def packed(data):
    """The documented encoding, by the standard library alone."""
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


def put(time=0, **item):
    return {"kind": "put", "time": time, "item": {"name": "x"} | item}


def test_a_link_made_from_far_outside_the_world_opens_without_its_view():
    far = Snapshot(SNAPSHOT.scene, (Vec2(1e10, 0), Vec2(1e10 + 9, 9)), time=1e4)
    assert unpack(pack(far)) == Snapshot(SNAPSHOT.scene, time=1e4)


def test_a_link_holds_scene_view_moment_and_input_exactly():
    assert unpack(pack(SNAPSHOT)) == SNAPSHOT
    assert unpack(pack(Snapshot(Scene()))) == Snapshot(Scene())


def test_the_standard_library_can_read_and_write_links():
    parts = json.loads(zlib.decompress(base64.urlsafe_b64decode(pack(SNAPSHOT))))
    assert (parts["scene"]["title"], parts["time"]) == ("Bank shot 🎱", 1.25)
    assert unpack(packed(parts)) == SNAPSHOT


def test_a_link_never_ends_in_punctuation():
    assert {pack(Snapshot(Scene(title=str(7**n))))[-1] for n in range(40)} == {"A"}


MANGLINGS = {
    "full stop": lambda link: link + ".",
    "brackets": lambda link: link + ")>,",
    "next words": lambda link: link + "%20see%20you%E2%80%9D",
    "tracking": lambda link: link + "?utm_source=chat&utm_medium=x",
    "escaped": lambda link: "#" + quote(link[1:], safe=""),
    "escaped twice": lambda link: "#" + quote(quote(link[1:], safe="")),
    "all escaped": lambda link: "#" + "".join(f"%{ord(c):02x}" for c in link[1:]),
    "wrapped": lambda link: "\r\n".join(textwrap.wrap(link, 72)),
    "quoted reply": lambda link: "%0A%3E%20".join(textwrap.wrap(link, 72)),
    "zero-width spaces": lambda link: "%E2%80%8B".join(textwrap.wrap(link, 30)),
    "markdown": lambda link: link.replace("_", "\\_").replace("-", "%5C-"),
    "html": lambda link: link.replace("&", "&amp;"),
}


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
def test_a_link_opens_after_chat_or_mail(mangle):
    address = Address.read(mangle(Address(scene=pack(SNAPSHOT), embed=True).fragment))
    assert address.embed
    assert unpack(address.scene) == SNAPSHOT


def test_other_fragments_open_nothing():
    for fragment in ("", "#", "#inspector", "#embed", "#%zz&&="):
        assert not Address.read(fragment).opens_something


def test_a_link_cut_anywhere_says_so():
    text = pack(SNAPSHOT)
    # Up to four digits at the end are filling.
    for length in range(len(text) - 4):
        with pytest.raises(SceneError, match="truncated"):
            unpack(text[:length])


def test_a_changed_link_is_never_misread():
    text = pack(SNAPSHOT)
    for at in range(len(text)):
        try:
            assert unpack(text[:at] + "x" + text[at + 1 :]) == SNAPSHOT
        except SceneError as error:
            assert "damaged" in str(error) or "truncated" in str(error)


def test_a_bomb_is_not_inflated():
    bomb = packed(b" " * (10 * MOST_BYTES))
    tracemalloc.start()
    with pytest.raises(SceneError, match=r"too large.*5 MB"):
        unpack(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * MOST_BYTES


def test_no_link_is_made_that_could_not_be_opened():
    notes = tuple(Note(name=str(n), position=Vec2(0, 0), text="x" * 10_000) for n in range(500))
    with pytest.raises(SceneError, match="too large"):
        pack(Snapshot(Scene(objects=notes)))


GAS = {"kind": "swarm", "count": 150_000, "speed": 1, "region": [[0, 0], [1, 1]]}
SPOT = {"kind": "point", "position": [0, 0]}


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"scene": EMPTY | {"version": 2}, "sound": 1}, "newer"),
        ({"scene": EMPTY, "sound": 1}, 'unknown field "sound"'),
        ({"time": 1}, "no scene"),
        ([], "Link must be"),
        ({"scene": EMPTY, "time": -1}, '"time" must be a number from 0'),
        ({"scene": EMPTY, "view": [[0, 0], [1e300, 1]]}, "view"),
        ({"scene": EMPTY, "inputs": [put(kind="point", position=[2e6, 0])]}, "item.position"),
        ({"scene": EMPTY, "inputs": [put(2, **SPOT), put(1, **SPOT)]}, "earlier"),
        ({"scene": EMPTY, "inputs": [put(**GAS), put(**GAS, name="y")]}, "300,000 particles"),
        ({"scene": EMPTY, "inputs": [put(**SPOT, name=str(n)) for n in range(2001)]}, "2,000"),
    ],
)
def test_a_link_is_held_to_the_limits_of_a_file(parts, words):
    with pytest.raises(SceneError, match=words):
        unpack(packed(parts))
