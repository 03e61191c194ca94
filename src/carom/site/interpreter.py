"""Jobs that only the browser's own Python can do: compiling, and telling what an import loads.

They run in Pyodide under Node.
"""

import json
import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from carom.site import BuildError, Files, parts
from carom.site.checkout import CACHE, cached, fingerprint

RUNNER = Path(__file__).with_name("run_pyodide.mjs")

# The header marks the bytecode as never to be checked against a source file (PEP 552).
COMPILE = """
import importlib.util, json, marshal
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
problems = []
names, level = json.load(open("request.json"))
for key, name in names.items():
    try:
        code = compile(open(key, "rb").read(), name, "exec", dont_inherit=True, optimize=level)
    except SyntaxError as error:
        problems.append(f"{name}, line {error.lineno}: {error.msg}")
    else:
        with open(key + ".pyc", "wb") as file:
            file.write(header + marshal.dumps(code))
with open("answer.json", "w") as file:
    json.dump(problems, file)
"""

# A name may be an attribute, as in `from os import path, sep`: then its module is what counts.
TRACE = """
import json, sys
stages = []
for names in json.load(open("request.json")):
    for name in names:
        try:
            __import__(name)
        except ModuleNotFoundError:
            pass
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    stages.append([spec.name for spec in specs if spec and spec.has_location])
with open("answer.json", "w") as file:
    json.dump(stages, file)
"""


def _run(script: str, request: object, files: Files, job: Path, library: Path) -> Any:
    extras = {"request.json": json.dumps(request).encode(), "script": script.encode()}
    for name, content in {**files, **extras}.items():
        (job / name).parent.mkdir(parents=True, exist_ok=True)
        (job / name).write_bytes(content)
    arguments = [RUNNER, parts.node_modules() / "pyodide", library, job, job / "script"]
    parts.call("run Pyodide under Node", [parts.node_program("node"), *map(str, arguments)], job)
    return json.loads((job / "answer.json").read_bytes())


def _plain_library() -> Path:
    return parts.node_modules() / "pyodide" / "python_stdlib.zip"


def _quick_library() -> Path:
    """The standard library with Pyodide's own start compiled: every edit waits for that start."""

    def fill(folder: Path) -> None:
        sources = parts.standard_library()
        (started,) = _trace([[]], {}, _plain_library())
        compiled = _compile(select(sources, started), _plain_library())
        with zipfile.ZipFile(folder / "stdlib.zip", "w") as archive:
            for name, content in {**sources, **compiled}.items():
                archive.writestr(name, content)

    return cached("stdlib", parts.pins(), fill) / "stdlib.zip"


def _trace(stages: Sequence[Iterable[str]], packages: Files, library: Path) -> list[set[str]]:
    with tempfile.TemporaryDirectory() as job:
        answer = _run(TRACE, [sorted(names) for names in stages], packages, Path(job), library)
    return [set(names) for names in answer]


def _compile(files: Files, library: Path, level: int = 0) -> dict[str, bytes]:
    recipe = {**parts.pins(), "script": COMPILE.encode(), "runner": RUNNER.read_bytes()}
    store = CACHE / f"bytecode{level}-{fingerprint(recipe)}"
    store.mkdir(parents=True, exist_ok=True)
    keys = {name: fingerprint({name: files[name]}) for name in files if name.endswith(".py")}
    missing = {key: name for name, key in keys.items() if not (store / key).exists()}
    if missing:
        with tempfile.TemporaryDirectory(dir=CACHE, prefix="draft-") as job:
            sources = {key: files[name] for key, name in missing.items()}
            problems = _run(COMPILE, [missing, level], sources, Path(job), library)
            for path in Path(job).glob("*.pyc"):
                path.replace(store / path.stem)
        if problems:
            raise BuildError("; ".join(problems))
    data = {name: content for name, content in files.items() if name not in keys}
    return data | {f"{name}c": (store / key).read_bytes() for name, key in keys.items()}


def module_name(path: str) -> str:
    """The name by which a source file is imported.

    >>> module_name("json/__init__.py"), module_name("json/decoder.py")
    ('json', 'json.decoder')
    """
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def select(files: Mapping[str, bytes], modules: set[str]) -> dict[str, bytes]:
    """The source files of `modules`."""
    return {p: files[p] for p in files if p.endswith(".py") and module_name(p) in modules}


def trace(stages: Sequence[Iterable[str]], packages: Files) -> list[set[str]]:
    """Import each group of names in turn, and tell which modules are loaded after each."""
    return _trace(stages, packages, _quick_library())


def precompile(files: Files, *, lean: bool = False) -> dict[str, bytes]:
    """`files` with each `.py` replaced by its `.pyc`. Only changed files are compiled anew.

    Lean bytecode lacks docstrings and assertions, as under `python -OO`.
    """
    return _compile(files, _quick_library(), 2 if lean else 0)
