"""The server behind `carom serve`."""

import socket
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from hosts import hosted

from carom.cli import serve
from carom.cli.main import main
from carom.site import BuildError

get = build_opener(ProxyHandler({})).open


def test_loading_the_page_rebuilds_it_and_older_tabs_keep_their_files():
    builds = iter([{"index.html": b"1", "assets/a é.wasm": b"a"}, {"index.html": b"2"}])
    with hosted(lambda: next(builds)) as server:
        assert server.server_address[0] == "127.0.0.1"
        assert get(server.url).read() == b"1"
        assert get(server.url + "?again").read() == b"2"
        old = get(server.url + "assets/a%20%C3%A9.wasm")
        assert (old.read(), old.headers["Content-Type"]) == (b"a", "application/wasm")
        with pytest.raises(HTTPError, match="404"):
            get(server.url + "pyproject.toml")


def test_a_mistake_in_the_source_is_shown_in_place_of_the_page():
    def build():
        raise BuildError("carom/x.py, line 3: invalid syntax")

    with hosted(build) as server, pytest.raises(HTTPError, match="500") as failure:
        get(server.url)
    assert b"carom/x.py, line 3" in failure.value.read()


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        monkeypatch.setattr(serve, "USUAL_PORT", busy)
        with serve.listen(None) as server:
            assert busy < server.server_port < busy + serve.PORTS_TO_TRY
        assert main(["serve", "--no-browser", "--port", str(busy)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert f"port {busy}" in line and "--port" in line
