"""The SCENE argument of the command line: a file, an experiment's slug, or `-`."""

import sys
from pathlib import Path

from carom import experiments
from carom.scene.codec import MOST_BYTES, SceneError, decode
from carom.scene.document import Scene

SCENE_HELP = "a scene file, the slug of an experiment, or - for standard input"


def load_scene(source: str) -> Scene:
    """A file wins over an experiment of the same name; a folder, such as an export's, does not."""
    path, slugs = Path(source), experiments.slugs()
    if source in slugs and not path.is_file():
        return experiments.load(source)
    # One byte past the limit is enough to refuse a file of any size.
    if source == "-":
        source, data = "standard input", sys.stdin.buffer.read(MOST_BYTES + 1)
    elif path.exists():
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    else:
        from carom.scene.codec.messages import suggestion

        beside = [str(other) for other in path.parent.glob("*.json")]
        advice = suggestion(source, slugs + beside) or " `carom experiments` lists the experiments."
        raise SceneError(f"{source}: There is no such file or experiment.{advice}")
    try:
        return decode(data)
    except SceneError as error:
        raise SceneError(f"{source}: {error}") from None
