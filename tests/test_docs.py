"""The examples in README.md and docs/ run, and the links between the pages lead somewhere.

A page's Python blocks run in order in one namespace; those with `>>>` must print what they show.
Scene files must load, and `carom` commands that need no file of the reader's must succeed.
"""

import doctest
import re
import shlex
from pathlib import Path
from textwrap import dedent

import pytest

from carom.cli.main import main
from carom.scene.codec import decode

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(
    r"^(?:\$ )?(?:\.venv/bin/)?carom ((?:run|experiments|export)\b[^|>#\n]*)", re.M
)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?\)")


def blocks(page, *languages):
    """The line number and text of each fenced block in one of these languages."""
    text = page.read_text(encoding="utf-8")
    return [
        (text.count("\n", 0, fence.start(3)), dedent(fence[3]))
        for fence in FENCE.finditer(text)
        if fence[2] in languages
    ]


def python_blocks(page):
    return blocks(page, "python", "pycon")


def scenes(page):
    return [text for _, text in blocks(page, "json") if re.search(r'"format": "carom"', text)]


def commands(page):
    shell = "".join(text for _, text in blocks(page, "sh", "bash", "console"))
    return [shlex.split(line) for line in COMMAND.findall(shell) if ".json" not in line]


def for_pages_with(examples):
    return pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda p: p.name)


@for_pages_with(python_blocks)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    namespace = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for line, text in python_blocks(page):
        if ">>> " in text:
            session = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), line)
            session.globs = namespace
            assert not runner.run(session, clear_globs=False).failed
        else:
            exec(compile("\n" * line + text, page, "exec"), namespace)


@for_pages_with(scenes)
def test_scene_examples(page):
    for text in scenes(page):
        assert decode(text).objects


@for_pages_with(commands)
def test_command_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for arguments in commands(page):
        assert main(arguments) == 0, arguments


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in LINK.findall(FENCE.sub("", page.read_text(encoding="utf-8"))):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
