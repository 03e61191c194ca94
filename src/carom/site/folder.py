"""Writes a site into a folder that may hold other things."""

from pathlib import Path

from carom.keeping import folder as disk
from carom.site import BuildError, Files

RECORD = ".carom-build.json"


def write(site: Files, folder: Path) -> None:
    """Write `site`, and remove what is left of the one before.

    It refuses, before writing anything, to replace a file that it did not write or that has
    been edited since.
    """
    try:
        disk.write(site, folder, RECORD, prune=True)
    except disk.InTheWay as error:
        raise BuildError(
            f"{folder / error.args[0]} was not written by `carom build`, or has been edited "
            "since: move it away or choose another folder"
        ) from None
    except ValueError as error:
        raise BuildError(str(error)) from None
