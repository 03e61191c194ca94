"""The site of this installation: made from a checkout, or ready-made in a wheel."""

from functools import cache

from carom.site import BuildError, Files, parts
from carom.site.assemble import assemble, sources
from carom.site.checkout import PACKAGE, ROOT, fingerprint

PREBUILT = PACKAGE / "site" / "prebuilt.zip"

_latest: dict[str, Files] = {}


@cache
def _prebuilt() -> Files:
    return parts.unzip(PREBUILT)


def _from_checkout() -> Files:
    source = sources()
    key = fingerprint(source)
    if key not in _latest:
        site = assemble(source)
        _latest.clear()
        _latest[key] = site
    return _latest[key]


def current_site() -> Files:
    """The site as the source now stands. It is the same object until the source changes."""
    if PREBUILT.exists():
        return _prebuilt()
    if (ROOT / "pyscript.toml").exists():
        return _from_checkout()
    raise BuildError(
        "this copy of Carom was built without Node.js, so it lacks the page: "
        "install a ready-made wheel, or install Node.js 20 or later and then Carom again"
    )
