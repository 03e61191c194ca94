"""`carom build` shares its folder with the user's own files."""

import json

import pytest

from carom.site import BuildError, folder
from carom.site.checkout import read_tree

FIRST = {"index.html": b"one", "assets/app-1/a.js": b"a", "assets/lib/b.js": b"b"}
SECOND = {"index.html": b"two", "assets/app-2/a.js": b"A", "assets/lib/b.js": b"b"}


def test_a_second_build_replaces_the_first_and_nothing_else(tmp_path):
    out = tmp_path / "my sité" / "deep"
    folder.write(FIRST, out)
    (out / "CNAME").write_bytes(b"mine")
    (out / "assets" / "logo.png").write_bytes(b"mine too")
    folder.write(SECOND, out)
    assert read_tree(out) == {**SECOND, "CNAME": b"mine", "assets/logo.png": b"mine too"}
    assert not (out / "assets" / "app-1").exists()


def test_files_put_or_edited_in_an_old_folder_of_assets_stay(tmp_path):
    folder.write(FIRST, tmp_path)
    (tmp_path / "assets/app-1/a.js").write_bytes(b"edited")
    (tmp_path / "assets/app-1/notes").write_bytes(b"added")
    folder.write(SECOND, tmp_path)
    assert read_tree(tmp_path / "assets/app-1") == {"a.js": b"edited", "notes": b"added"}


@pytest.mark.parametrize("built_before", [False, True])
def test_someone_elses_page_is_not_overwritten(tmp_path, built_before):
    if built_before:
        folder.write(FIRST, tmp_path)
    (tmp_path / "index.html").write_bytes(b"my home page")
    before = read_tree(tmp_path)
    with pytest.raises(BuildError, match=r"index\.html was not written by"):
        folder.write(SECOND, tmp_path)
    assert read_tree(tmp_path) == before


def test_a_file_that_happened_to_match_is_not_adopted(tmp_path):
    (tmp_path / ".nojekyll").write_bytes(b"")
    folder.write({**FIRST, ".nojekyll": b""}, tmp_path)
    folder.write(SECOND, tmp_path)
    assert (tmp_path / ".nojekyll").exists()


def test_the_record_cannot_reach_outside_its_folder(tmp_path):
    out = tmp_path / "out"
    folder.write(FIRST, out)
    (tmp_path / "neighbour").write_bytes(b"one")
    record = json.loads((out / folder.RECORD).read_text())
    (out / folder.RECORD).write_text(json.dumps({**record, "../neighbour": record["index.html"]}))
    folder.write(SECOND, out)
    assert (tmp_path / "neighbour").exists()


def test_a_damaged_record_or_a_file_for_a_folder_is_named(tmp_path):
    (tmp_path / folder.RECORD).write_text("{")
    with pytest.raises(BuildError, match="is damaged"):
        folder.write(FIRST, tmp_path)
    with pytest.raises(BuildError, match="is a file, not a folder"):
        folder.write(FIRST, tmp_path / folder.RECORD)
