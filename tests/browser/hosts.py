"""Hosts for the tests and benchmarks, on loopback."""

import threading
from contextlib import contextmanager

from carom.site.server import SiteServer


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def hosted(build):
    """Serve the files that `build` returns under a subpath, as a project's Pages site is."""
    return running(SiteServer(build, path="/class/carom/"))
