"""What the first screen waits for is derived from the imports."""

from carom.site.split import imported_names, split

PACKAGE = {
    "carom/__init__.py": b"",
    "carom/web/__init__.py": b"",
    "carom/web/main.py": b"from carom import shared\ndef later():\n    import carom.rare, zlib\n",
    "carom/shared.py": b"import math",
    "carom/rare.py": b"from carom.web.tools import export",
    "carom/for_the_worker.py": b"",
    "carom/opening.json": b"{}",
    "carom/web/tools/__init__.py": b"",
    "carom/web/tools/export.py": b"from carom import (\n    shared,\n)\nimport carom.export.files",
    "carom/export/__init__.py": b"",
    "carom/export/files.py": b"import zipfile",
    "carom/export/templates/game.py.txt": b"import pygame",
    "carom/cli/main.py": b"import argparse",
}


def test_what_the_entry_cannot_import_is_left_for_later():
    first, tools = split(PACKAGE)
    later = {path for path in PACKAGE if "export" in path or "worker" in path}
    assert tools.files.keys() == later
    assert first.files.keys() == PACKAGE.keys() - later - {"carom/cli/main.py"}
    assert (first.imports, tools.imports) == ({"math", "zlib"}, {"zipfile"})


def test_prose_and_comments_do_not_confuse_the_reader():
    source = b'"""Do not\nimport this in a hurry.\n"""\nimport a.b as c  # why (not)\r\n'
    assert imported_names(source) == {"a", "a.b"}
