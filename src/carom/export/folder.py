"""Writes an export to a zip file, or to disk without losing anyone's work."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from carom.keeping.folder import InTheWay, write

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
    try:
        write({name: text.encode() for name, text in files.items()}, folder, RECORD, force=force)
    except InTheWay as error:
        raise ValueError(
            f"{folder} holds files that were edited, or that Carom did not write: "
            f"{', '.join(error.args)}. Nothing was written. Choose another folder, or add --force."
        ) from None
