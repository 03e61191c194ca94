"""Third-party parts are pinned, credited and cached safely."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from carom.site import BuildError, checkout, parts
from carom.site.checkout import ROOT, cached, read_tree
from carom.site.interpreter import precompile
from carom.site.notices import notices


def test_everything_that_ships_is_pinned_by_version_and_hash_but_not_by_host():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    for name in packages.keys() - {""}:
        assert packages[name]["integrity"].startswith("sha512-"), name
        assert "resolved" not in packages[name], name
    for line in (ROOT / parts.WHEEL_PINS).read_text().splitlines():
        assert re.fullmatch(r"#.*|\w+==[\d.]+ --hash=sha256:[0-9a-f]{64}", line)
    assert not any(b"://" in content for content in read_tree(ROOT / "requirements").values())


def test_the_wheels_are_for_the_pinned_pyodide():
    lock = json.loads((parts.node_modules() / "pyodide" / "pyodide-lock.json").read_bytes())
    assert lock["info"]["python"].startswith(f"{parts.PYTHON_VERSION}.")
    assert lock["info"]["abi_version"] in parts.PLATFORM


def test_notices_credit_each_part():
    text = notices(b"MIT License").decode()
    for part in ("@pyscript/core", "Apache License", "Pyodide", "CPython", "lucide", "codemirror"):
        assert part in text
    assert "NumPy Developers" in text and "msgspec" in text
    assert "axe-core" not in text


def test_a_syntax_error_is_reported_with_its_file_and_line():
    with pytest.raises(BuildError, match=r"carom/broken\.py, line 2"):
        precompile({"carom/broken.py": b"x = 1\ndef (:\n"})


def test_missing_node_is_explained(monkeypatch, tmp_path):
    monkeypatch.setattr(checkout, "CACHE", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"needs Node\.js 20"):
        parts.node_modules()
    assert not list(tmp_path.iterdir())


def test_builds_that_race_agree_on_one_whole_result(monkeypatch, tmp_path):
    monkeypatch.setattr(checkout, "CACHE", tmp_path)
    together = Barrier(4)

    def fill(folder):
        (folder / "first").write_text(folder.name)
        together.wait(timeout=30)
        (folder / "second").write_text(folder.name)

    with ThreadPoolExecutor(4) as pool:
        (result,) = set(pool.map(lambda _: cached("kind", {"input": b"1"}, fill), range(4)))
    assert list(tmp_path.iterdir()) == [result]
    assert (result / "first").read_text() == (result / "second").read_text()
    assert cached("kind", {"input": b"1"}, pytest.fail) == result
