"""A copy of the checkout, for tests and benchmarks that edit the source."""

import os
import sys

from carom.site.assemble import sources
from carom.site.checkout import CACHE

CAROM = [sys.executable, "-m", "carom"]


def copy_checkout(folder, *, warm=True):
    """Copy the site's sources, and return the environment in which `CAROM` runs that copy."""
    for name, content in sources().items():
        path = folder / ("src" if name.startswith("carom/") else "") / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    cache = folder / "build" / "cache"
    cache.mkdir(parents=True)
    for entry in CACHE.iterdir():
        fetched = entry.name.startswith(("npm-", "wheels-"))
        if fetched or (warm and not entry.name.startswith("draft-")):
            (cache / entry.name).symlink_to(entry, target_is_directory=True)
    return {**os.environ, "PYTHONPATH": str(folder / "src")}
