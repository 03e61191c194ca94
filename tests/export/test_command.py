"""`carom export`."""

import pytest

from carom.cli.main import main


def export(folder, *options, scene="paddle", to="pygame"):
    return main(["export", scene, "--to", to, "--out", str(folder), *options])


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def test_it_writes_the_files_and_says_what_was_lost(tmp_path, capsys):
    assert export(tmp_path / "mön jeu" / "out", scene="pong") == 0
    files = contents(tmp_path / "mön jeu" / "out")
    assert {"motion.py", "level.py", "demo.py", "replay_test.py", "README.md"} <= files.keys()
    assert "Not carried over:\n- " in capsys.readouterr().out


def test_csharp_is_for_both_engines(tmp_path):
    assert export(tmp_path, to="csharp") == 0
    assert "using UnityEngine;" in (tmp_path / "unity" / "Motion.cs").read_text()
    assert "using Microsoft.Xna.Framework;" in (tmp_path / "monogame" / "Motion.cs").read_text()


def test_an_untouched_export_is_replaced_and_other_files_stay(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert export(tmp_path) == export(tmp_path, to="javascript") == 0
    assert export(tmp_path, scene="intercept") == 0
    assert "COYOTE_MAX_SPEED" in contents(tmp_path)["level.py"]
    assert contents(tmp_path)["notes.txt"] == "mine"


@pytest.mark.parametrize("exported_before", [True, False])
def test_a_users_file_is_kept_unless_forced(tmp_path, capsys, exported_before):
    if exported_before:
        export(tmp_path)
    (tmp_path / "demo.py").write_text("my game")
    before = contents(tmp_path)
    assert export(tmp_path, scene="intercept") == 2
    error = capsys.readouterr().err
    assert error.count("\n") == 1 and "demo.py" in error and "--force" in error
    assert contents(tmp_path) == before
    assert export(tmp_path, "--force", scene="intercept") == 0
    assert contents(tmp_path)["demo.py"] != "my game"


@pytest.mark.parametrize("scale", ["0", "-1", "nan", "inf", "1e9", "many"])
def test_a_bad_scale_is_refused(tmp_path, capsys, scale):
    assert export(tmp_path / "out", f"--pixels-per-unit={scale}") == 2
    assert "pixels per unit" in capsys.readouterr().err.lower().replace("-", " ")
    assert not (tmp_path / "out").exists()


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "out").write_text("mine")
    assert export(tmp_path / "out") == 2
    assert contents(tmp_path) == {"out": "mine"}
