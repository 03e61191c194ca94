"""Writes files into a folder that may hold someone's own work.

A record in the folder lists what was written, with the hash of each file. Nothing else is replaced
or deleted.
"""

import contextlib
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path


class InTheWay(ValueError):
    """The files that were not written by Carom, or have been edited since, are its `args`."""


def write(
    files: Mapping[str, bytes],
    folder: Path,
    record: str,
    *,
    force: bool = False,
    prune: bool = False,
) -> None:
    """Write `files`, or else raise before writing any.

    `force` replaces what is in the way. `prune` removes what is left of earlier writes.
    """
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, not a folder")
    ours = _unchanged_since_written(folder / record)
    # A file that was there already, with the very content that is needed, stays its owner's.
    changed = [name for name in files if _hash_of(folder / name) != _hash(files[name])]
    theirs = [name for name in changed if name not in ours and _is_taken(folder / name)]
    if theirs and not force:
        raise InTheWay(*theirs)
    # A host that is serving the folder meanwhile must not hand out a page before its files.
    for name in sorted(changed, key=lambda name: "/" not in name):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
        ours[name] = _hash(files[name])
    for name in ours.keys() - files.keys() if prune else ():
        _remove(folder, name)
        del ours[name]
    (folder / record).write_text(json.dumps(ours, indent=1, sort_keys=True), encoding="utf-8")


def _hash(content: bytes) -> str:
    # Git on Windows changes line ends, which is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _hash_of(path: Path) -> str | None:
    return _hash(path.read_bytes()) if path.is_file() else None


def _is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _unchanged_since_written(record: Path) -> dict[str, str]:
    try:
        written = dict(json.loads(record.read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        raise ValueError(f"{record} is damaged: delete it, or choose an empty folder") from None
    inside = record.parent.resolve()
    return {
        name: digest
        for name, digest in written.items()
        if (path := (inside / name).resolve()).is_relative_to(inside)
        and path.is_file()
        and _hash_of(path) == digest
    }


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with contextlib.suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
