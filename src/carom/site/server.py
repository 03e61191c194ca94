"""Serves a site from memory, to this computer only."""

import os
import sys
import threading
from collections import ChainMap
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from carom.site import BuildError, Files

# Not `mimetypes`: on Windows that reads the registry, which often has JavaScript as plain text.
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
# Tabs opened before the latest edits still ask for the files of their own build.
BUILDS_KEPT = 4


class SiteServer(ThreadingHTTPServer):
    """Serves what `build` returns, and asks it again whenever the page is loaded."""

    # On Windows this option would let two servers share a port without either noticing.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, build: Callable[[], Files], port: int = 0, path: str = "/") -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.path = path
        self.url = f"http://127.0.0.1:{self.server_port}{path}"
        self._build = build
        self._builds: list[Any] = []
        self._building = threading.Lock()

    def refresh(self) -> None:
        with self._building:
            site = self._build()
            older = [build for build in self._builds if build is not site]
            self._builds = [site, *older][:BUILDS_KEPT]

    def find(self, name: str) -> bytes | None:
        content: bytes | None = ChainMap(*self._builds).get(name)
        return content

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A reload drops whatever was still on its way.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SiteServer

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = path.removeprefix(self.server.path) or "index.html"
        if name == "index.html":
            try:
                self.server.refresh()
            except (BuildError, OSError) as error:
                message = f"Carom could not be built: {error}\nMend that, then reload.\n"
                self.answer(HTTPStatus.INTERNAL_SERVER_ERROR, "error.txt", message.encode())
                return
        content = self.server.find(name)
        if content is None:
            self.answer(HTTPStatus.NOT_FOUND, "error.txt", b"No such file.\n")
        else:
            self.answer(HTTPStatus.OK, name, content)

    do_HEAD = do_GET

    def answer(self, status: HTTPStatus, name: str, content: bytes) -> None:
        media_type = MEDIA_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        lasting = name.startswith("assets/")
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news."""
