"""docs/scene-format.md is written by hand; this holds its tables to the types."""

import json
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from carom.scene.challenge import AnyGoal, Challenge
from carom.scene.codec import decode
from carom.scene.document import Scene
from carom.scene.fields import Item
from carom.scene.game import Game
from carom.scene.kinds import KINDS

PAGE = (Path(__file__).parents[2] / "docs/scene-format.md").read_text(encoding="utf-8")


def documented(text):
    found = re.findall(r"`(\w+)(?:=([^`]+))?`", text)
    return {name: json.loads(default) if default else "required" for name, default in found}


def declared(kind, leave_out=()):
    return {
        field.name: "required" if field.required else json.loads(msgspec.json.encode(default))
        for field in msgspec.structs.fields(kind)
        for default in [
            field.default_factory() if callable(field.default_factory) else field.default
        ]
        if field.name not in leave_out
    }


@pytest.mark.parametrize("kind", [*KINDS.values(), *get_args(AnyGoal)], ids=lambda k: k.__name__)
def test_each_kind_has_its_fields_and_defaults(kind):
    row = re.search(rf"^\| `{kind.__struct_config__.tag}` \|([^|]*)\|.*\|$", PAGE, re.MULTILINE)
    assert row, "add this kind to docs/scene-format.md"
    assert documented(row[1]) == declared(kind, Item.__struct_fields__)


@pytest.mark.parametrize("part", [Scene, Item, Challenge, Game])
def test_the_other_fields_are_there(part):
    first_cells = "".join(re.findall(r"^\|([^|]*)\|[^|]*\|$", PAGE, re.MULTILINE))
    assert declared(part, ("format", "version")).items() <= documented(first_cells).items()


def test_the_example_opens():
    assert decode(re.search(r"```json(.*?)```", PAGE, re.DOTALL)[1]).title == "Bank shot"
