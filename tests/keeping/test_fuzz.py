"""Seeded damage to files and links. A reader refuses it in one line, or reads something whole."""

import base64
import copy
import json
import random
import zlib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from carom.keeping.address import Address
from carom.keeping.link import pack, unpack
from carom.scene.codec import SceneError, check, decode, encode
from carom.scene.schema import schema

FILES = sorted((Path(__file__).parents[1] / "fixtures/v1").glob("*.carom.json"))
ODD_VALUES = [
    *(None, True, 0, -1, 1, 2, 0.5, -0.0, 5e-324, 1e6, 1_000_001, 1e308, 2**63, 10**400),
    *(float("nan"), float("-inf"), "", " ", "ball", "bird", "carom", "a\nb", "\0", "x" * 20_000),
    *("\ud800", "` - at `$.objects[99]", "` - at `$.objects[99]`", [], {}, [[]], [1], [1, 2]),
    *([1, 2, 3], [1e7, 0], [[0, 0], [0, 0]], {"x": 1, "y": 2}, {"kind": "ball"}, {"": {"": []}}),
]
ODD_BYTES = [*(bytes([b]) for b in b'{}[]",:\\-.e0 \n\0\xff\xc3'), b"NaN", b"null", b"9" * 5000]
ROUNDS = 500


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def reshaped(document, chance):
    document = copy.deepcopy(document)
    for _ in range(chance.choice([1, 1, 2, 4])):
        spots = list(places(document))
        (holder, key), (other, other_key) = chance.choice(spots), chance.choice(spots)
        odd = copy.deepcopy(chance.choice([chance.choice(ODD_VALUES), other[other_key]]))
        action = chance.random()
        if action < 0.15:
            del holder[key]
        elif action > 0.3:
            holder[key] = odd
        elif isinstance(holder, list):
            holder.append(odd)
        else:
            holder[odd if isinstance(odd, str) else str(other_key)] = 1
    return json.dumps(document).encode()


def scrambled(data, chance):
    for _ in range(chance.choice([1, 1, 3])):
        at = chance.randrange(len(data) + 1)
        data = data[:at] + chance.choice(ODD_BYTES) + data[at + chance.choice([0, 1, 1, 30]) :]
    return data


def damaged(document, chance):
    for _ in range(ROUNDS):
        yield reshaped(document, chance)
        yield scrambled(json.dumps(document, indent=1).encode(), chance)


def read(reader, data):
    try:
        return reader(data)
    except SceneError as error:
        message = str(error)
        assert len(message.encode().splitlines()) == 1
        assert len(message) < 600
        # The decoder's own words would mean that the wording has a gap.
        assert "Expected `" not in message
        return None


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_damaged_files(path):
    validator = Draft202012Validator(schema())
    document = json.loads(encode(decode(path.read_bytes())))
    accepted = [
        (data, scene)
        for data in damaged(document, random.Random(path.name))
        if (scene := read(decode, data))
    ]
    assert 20 < len(accepted) < ROUNDS
    for _, scene in accepted:
        assert decode(encode(check(scene))) == scene
    for data, _ in accepted[:15]:
        validator.validate(json.loads(data))


def test_damaged_contents_of_links():
    ball = {"kind": "ball", "name": "b", "position": [0, 0], "velocity": [1, 1]}
    scene = {"format": "carom", "version": 1, "objects": [ball]}
    inputs = [
        {"kind": "put", "time": 0.5, "item": ball, "over": 0},
        {"kind": "point", "time": 1, "position": [1, 1]},
        {"kind": "remove", "time": 1, "name": "b"},
    ]
    parts = {"scene": scene, "view": [[0, 0], [1, 1]], "time": 2, "start": scene, "inputs": inputs}
    links = [
        base64.urlsafe_b64encode(zlib.compress(data)).decode()
        for data in damaged(parts, random.Random(1))
    ]
    accepted = [snapshot for link in links if (snapshot := read(unpack, link))]
    assert 20 < len(accepted) < ROUNDS
    for snapshot in accepted:
        assert unpack(pack(snapshot)) == snapshot


def test_random_fragments():
    chance = random.Random(2)
    pieces = [
        "scene=",
        "experiment=",
        "embed",
        "&",
        "%",
        "%25",
        "%ff",
        "=",
        "#",
        "eJ",
        "A",
        "\ud800",
    ]
    for _ in range(ROUNDS):
        address = Address.read("#" + "".join(chance.choices(pieces, k=chance.randrange(12))))
        if address.scene is not None:
            assert read(unpack, address.scene) is None
