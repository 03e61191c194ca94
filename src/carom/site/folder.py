"""Writes a site into a folder that may hold other things."""

import contextlib
import hashlib
import json
from pathlib import Path

from carom.site import BuildError, Files

# Lists what earlier builds wrote, with the hash of each: nothing else is replaced or deleted.
RECORD = ".carom-build.json"


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _unchanged_since_written(folder: Path) -> set[str]:
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except FileNotFoundError:
        return set()
    except (ValueError, TypeError):
        raise BuildError(f"{folder / RECORD} is damaged: build into an empty folder") from None
    inside = folder.resolve()
    return {
        name
        for name, digest in record.items()
        if (path := (folder / name).resolve()).is_relative_to(inside)
        and path.is_file()
        and _hash(path.read_bytes()) == digest
    }


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with contextlib.suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def write(site: Files, folder: Path) -> None:
    """Write `site`, and remove what is left of the one before.

    It refuses, before writing anything, to replace a file that it did not write or that has
    been edited since.
    """
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file, not a folder")
    ours = _unchanged_since_written(folder)
    changed = []
    for name, content in site.items():
        path = folder / name
        if path.is_file() and path.read_bytes() == content:
            continue
        if name not in ours and (path.exists() or path.is_symlink()):
            raise BuildError(
                f"{path} was not written by `carom build`, or has been edited since: "
                "move it away or choose another folder"
            )
        changed.append(name)
    # A host that is serving the folder meanwhile must not hand out a page before its files.
    for name in sorted(changed, key=lambda name: "/" not in name):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(site[name])
    for name in ours - site.keys():
        _remove(folder, name)
    # A file that was there already, with the very bytes that the site needs, stays its owner's.
    record = {name: _hash(site[name]) for name in sorted(ours.union(changed) & site.keys())}
    (folder / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
