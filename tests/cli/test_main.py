"""What every command has in common."""

import subprocess
import sys
from importlib.metadata import version

import pytest

from carom.cli.main import COMMANDS, main


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "choose a command"),
        (["fly"], "fly"),
        (["build"], "DIR"),
        (["serve", "--port", "70000"], "70000"),
        (["serve", "--port", "eighty"], "eighty"),
        (["serve", "--colour"], "--colour"),
        (["run", "no\nsuch.carom.json", "--seconds", "1"], "such.carom.json"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, cause, capsys):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    (line,) = err.splitlines()
    assert (out, line[:7]) == ("", "carom: ")
    assert cause in line


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: carom {command}")


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"carom {version('carom')}\n"


def test_a_reader_that_leaves_early_causes_no_traceback():
    command = [sys.executable, "-m", "carom", "experiments"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
