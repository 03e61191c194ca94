"""THIRD-PARTY-NOTICES.txt, gathered from the very packages that the site is made of."""

import json
from collections.abc import Iterator
from pathlib import Path

from carom.site import parts
from carom.site.checkout import ROOT, cached, read_tree

# Dependencies of Pyodide that only Node uses.
NOT_SHIPPED = ("ws", "@types/emscripten")

# Pyodide's npm package has no licence file, so this says where its terms and source are.
PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide

It contains CPython and its standard library, here partly compiled to bytecode.
Copyright (c) 2001 Python Software Foundation. All rights reserved.
Their licence, with those of the software that CPython incorporates, is at
https://docs.python.org/3/license.html

It is built with Emscripten, which is under the MIT licence:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE
"""


def _npm_notices() -> Iterator[tuple[str, str]]:
    lock = json.loads((ROOT / "package-lock.json").read_bytes())
    for path, package in lock["packages"].items():
        name = path.rpartition("node_modules/")[2]
        if not name or package.get("dev") or name in NOT_SHIPPED:
            continue
        files = sorted((parts.node_modules().parent / path).glob("LICEN[SC]E*"))
        text = "\n".join(file.read_text(encoding="utf-8") for file in files)
        yield (
            f"{name} {package['version']} ({package['license']})",
            PYODIDE if name == "pyodide" else text or f"Licence: {package['license']}",
        )
    bundled = read_tree(parts.node_modules() / "@pyscript/core/src/3rd-party-licenses")
    for name, content in bundled.items():
        if not name.startswith("xterm"):
            yield f"{name.partition('.')[0]}, as bundled by PyScript", content.decode()


def _wheel_notices() -> Iterator[tuple[str, str]]:
    for package in ("msgspec", "numpy"):
        for path, content in parts.wheel(package).items():
            release, found, name = path.partition(".dist-info/licenses/")
            if found:
                yield f"{release}: {name}", content.decode()


def _section(title: str, text: str) -> str:
    return f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}\n\n"


def notices(own_licence: bytes) -> bytes:
    """Carom's licence, then that of everything else in the site."""

    def write(folder: Path) -> None:
        sections = (_section(*notice) for notice in (*_npm_notices(), *_wheel_notices()))
        (folder / "notices").write_bytes("".join(sections).encode())

    others = cached("notices", {**parts.pins(), "recipe": Path(__file__).read_bytes()}, write)
    return _section("Carom", own_licence.decode()).encode() + (others / "notices").read_bytes()
