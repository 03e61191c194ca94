"""Chooses a subcommand, and turns bad input into one line on standard error.

A subcommand is a module of this package with `configure(parser)` and `run(args)`. Only the chosen
one is imported, so that `carom run` does not pay for the site builder.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

COMMANDS = {
    "serve": "open the sandbox in your browser",
    "build": "write the sandbox as a static site",
    "run": "simulate a scene and print its state",
    "experiments": "list the built-in experiments",
    "export": "write a scene as code for a game engine",
}
BAD_INPUT = 2
# What a shell reports for a process that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
READER_GONE = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see `{self.prog} --help`)")


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(prog="carom", description="See, try and take home the math of 2D games.")
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if name == chosen:
            import_module(f"carom.cli.{name}").configure(command)
    return parser


def _dispatch(arguments: Sequence[str]) -> None:
    parser = _parser(arguments[0] if arguments else None)
    args = parser.parse_args(arguments)
    if args.version:
        print("carom", import_module("importlib.metadata").version("carom"))
    elif args.command is None:
        parser.error(f"choose a command: {', '.join(COMMANDS)}")
    else:
        import_module(f"carom.cli.{args.command}").run(args)
    sys.stdout.flush()


def _one_line(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        text = str(error)
    return " ".join(text.splitlines())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write redirected JSON and SVG in a code page that lacks most letters.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _dispatch(sys.argv[1:] if arguments is None else arguments)
    except BrokenPipeError:
        # Python flushes standard output again as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return READER_GONE
    except KeyboardInterrupt:
        return INTERRUPTED
    except (ValueError, OSError) as error:
        print(f"carom: {_one_line(error)}", file=sys.stderr)
        return BAD_INPUT
    return 0
