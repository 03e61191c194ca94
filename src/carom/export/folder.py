"""Writes an export to a zip file, or to disk without losing anyone's work."""

from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

#: Lists a digest of each file as it was written, by which an edited file is known.
RECORD = ".carom-export"


def zipped(files: Mapping[str, str], folder: str) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"{folder}/{name}", text)
    return buffer.getvalue()


def write_folder(files: Mapping[str, str], folder: Path, *, force: bool = False) -> None:
    """Replaces only files that an export wrote and nobody has changed since, unless forced.

    If any other file is in the way, it raises `ValueError` before writing anything.
    """
    record = folder / RECORD
    lines = record.read_text("utf-8", "replace").splitlines() if record.exists() else []
    written = {name: digest for digest, _, name in (line.partition("  ") for line in lines)}
    fresh = {name: _digest(text.encode()) for name, text in files.items()}
    edited = [
        name
        for name in files
        if (folder / name).exists()
        and _digest((folder / name).read_bytes()) not in (written.get(name), fresh[name])
    ]
    if edited and not force:
        raise ValueError(
            f"{folder} holds files that were edited, or that Carom did not write: "
            f"{', '.join(edited)}. Nothing was written. Choose another folder, or add --force."
        )
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    entries = (f"{digest}  {name}\n" for name, digest in (written | fresh).items())
    record.write_text("".join(entries), "utf-8")


def _digest(content: bytes) -> str:
    # Git on Windows changes line ends, which is no edit.
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()
