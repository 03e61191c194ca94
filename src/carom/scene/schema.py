"""The JSON Schema of a scene file, made from the types that decode it.

`python -m carom.scene.schema` prints it.
"""

from typing import Any

import msgspec

from carom.scene.document import Scene
from carom.scene.fields import LARGEST


def schema() -> dict[str, Any]:
    """Every rule of a single field. Rules between objects, such as unique names, are not in it."""
    definitions = msgspec.json.schema(Scene)["$defs"]
    scene = definitions.pop("Scene")
    # The two rules that the codec adds to the types.
    scene["required"] = ["format", "version"]
    number = {"type": "number", "minimum": -LARGEST, "maximum": LARGEST}
    definitions["Vec2"] = {
        "description": "[x, y], with x to the right and y up.",
        "type": "array",
        "items": number,
        "minItems": 2,
        "maxItems": 2,
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **scene,
        "$defs": definitions,
    }


def schema_text() -> str:
    return msgspec.json.format(msgspec.json.encode(schema()), indent=2).decode() + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
