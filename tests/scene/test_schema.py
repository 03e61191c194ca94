import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from carom.scene.codec import SceneError, decode
from carom.scene.schema import schema, schema_text

ROOT = Path(__file__).parents[2]
VALIDATOR = Draft202012Validator(schema())
BALL = {"kind": "ball", "name": "b", "position": [0, 0], "velocity": [1, 1]}
EMPTY = {"format": "carom", "version": 1}


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(schema())
    published = (ROOT / "docs/scene.schema.json").read_text(encoding="utf-8")
    assert published == schema_text(), "run: python -m carom.scene.schema > docs/scene.schema.json"


def test_every_experiment_and_fixture_follows_the_schema():
    folders = ROOT / "src/carom/experiments", ROOT / "tests/fixtures/v1"
    paths = [path for folder in folders for path in folder.glob("*.carom.json")]
    assert paths
    for path in paths:
        VALIDATOR.validate(json.loads(path.read_bytes()))


@pytest.mark.parametrize(
    "document",
    [
        {"format": "carom"},
        EMPTY | {"version": 2},
        EMPTY | {"gravity": 1},
        *(
            EMPTY | {"objects": [BALL | change]}
            for change in (
                {"kind": "cube"},
                {"name": ""},
                {"radius": -1},
                {"spin": 1},
                {"position": [0, 2e6]},
                {"position": [0, 0, 0]},
            )
        ),
    ],
)
def test_the_schema_refuses_what_the_codec_refuses(document):
    assert not VALIDATOR.is_valid(document)
    with pytest.raises(SceneError):
        decode(json.dumps(document))
