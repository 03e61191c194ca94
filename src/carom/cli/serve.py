"""`carom serve`: host the sandbox on this computer and open it."""

import argparse
import contextlib
import threading
import webbrowser

from carom.site.current import current_site
from carom.site.server import SiteServer

# Browsers keep saved scenes by port, so it is fixed, and one that other tools seldom take.
USUAL_PORT = 8227
PORTS_TO_TRY = 20
HIGHEST_PORT = 65535


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > HIGHEST_PORT:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to {HIGHEST_PORT}")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=_port,
        metavar="N",
        help=f"listen on this port, or on any if 0 (default: the first free from {USUAL_PORT})",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def listen(port: int | None) -> SiteServer:
    ports = range(USUAL_PORT, USUAL_PORT + PORTS_TO_TRY) if port is None else [port]
    for candidate in ports:
        try:
            return SiteServer(current_site, candidate)
        except OSError as error:
            reason = error.strerror
    raise ValueError(f"cannot listen on port {ports[0]} ({reason}); choose another with --port")


def run(args: argparse.Namespace) -> None:
    with listen(args.port) as server:
        server.refresh()
        print(f"Carom is at {server.url} (Ctrl+C stops it)", flush=True)
        if not args.no_browser:
            # A browser that runs in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
