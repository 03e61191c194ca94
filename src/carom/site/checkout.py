"""Where the site's sources are, and the cache of what is made from them."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from carom.site import Files

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE.parents[1]
CACHE = ROOT / "build" / "cache"


def read_tree(folder: Path) -> dict[str, bytes]:
    """Every file under `folder`, less what Python and editors leave lying about."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        litter = "/." in f"/{name}" or "__pycache__" in name or name.endswith("~")
        if not litter and path.is_file():
            files[name] = path.read_bytes()
    return files


def fingerprint(files: Files) -> str:
    """A short name that changes with any name or byte of `files`."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(f"{name}:{len(files[name])}:".encode())
        digest.update(files[name])
    return digest.hexdigest()[:16]


def cached(kind: str, inputs: Files, fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes from `inputs`, made only the first time.

    It is filled aside and then renamed, so a build that is interrupted, or that races another,
    never leaves or sees half of one.
    """
    folder = CACHE / f"{kind}-{fingerprint(inputs)}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=CACHE, prefix="draft-"))
        try:
            fill(draft)
            draft.rename(folder)
        except OSError:
            if not folder.exists():
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder
