"""Hosts for the tests and benchmarks, on loopback."""

import re
import subprocess
import sys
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


@contextmanager
def plain_host(folder):
    """The address of a real `python -m http.server` that serves `folder`."""
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
    with started(command, cwd=folder, stderr=subprocess.DEVNULL) as url:
        yield url


@contextmanager
def started(command, **options):
    """Start a server process, and yield the address on its first line."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield re.search(r"http://[\d.:]+/", process.stdout.readline())[0]
        finally:
            process.terminate()
