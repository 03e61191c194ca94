"""The archives that static/runtime.js unpacks into Python's file system."""

import gzip
import io
import re
import sys
import tarfile
from pathlib import Path

from carom.site import Files, parts
from carom.site.checkout import PACKAGE, cached, read_tree
from carom.site.interpreter import module_name, precompile, select, trace
from carom.site.split import imported_names, split

LIBRARY = f"lib/python{parts.PYTHON_VERSION}"
# Editing one of these changes what the cached bundles should hold.
RECIPE = ("bundles.py", "interpreter.py", "run_pyodide.mjs")

# What `need(name)` loads. "start" is loaded before Python starts.
GROUPS = {
    "start": ["python", "carom"],
    "tools": ["python-tools", "carom-tools"],
    "numpy": ["python-tools", "numpy"],
    "stdlib": ["python-tools", "python-rest"],
}

# No trace of imports finds these: `ast.unparse`, `int` and the codecs load them when called.
LOADED_ON_CALL = {
    "_ast_unparse",
    "_pylong",
    *(f"encodings.{name}" for name in ("ascii", "latin_1", "cp437", "utf_8_sig", "unicode_escape")),
    *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")),
}
BUILD_TIME_ONLY = re.compile(
    r"\.dist-info/|/(tests|f2py|_pyinstaller|include|_examples)/|_tests\.cpython|\.(pyi|pxd|a)$"
)


def pack(files: Files, folder: str = LIBRARY, extras: Files | None = None) -> bytes:
    """A gzipped tar, the same bytes for the same files."""
    entries = {f"{folder}/{name}": content for name, content in files.items()} | dict(extras or {})
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(entries):
            entry = tarfile.TarInfo(name)
            entry.size = len(entries[name])
            archive.addfile(entry, io.BytesIO(entries[name]))
    return gzip.compress(buffer.getvalue(), compresslevel=6, mtime=0)


def _package(name: str) -> dict[str, bytes]:
    return {p: data for p, data in parts.wheel(name).items() if not BUILD_TIME_ONLY.search(p)}


def _compile_used(files: Files, used: set[str]) -> dict[str, bytes]:
    """Bytecode for what is known to be imported, and the smaller source for the rest."""
    sources = select(files, used)
    return {p: files[p] for p in files if p not in sources} | precompile(sources)


def _pyscript_cache(sources: Files) -> dict[str, bytes]:
    """PyScript writes its Python module as source on every load; this saves compiling it."""
    tag = "cpython-" + parts.PYTHON_VERSION.replace(".", "")
    return {
        f"home/pyodide/pyscript/__pycache__/{name.removesuffix('.pyc')}.{tag}.pyc": code
        for name, code in precompile(sources, lean=True).items()
    }


def _write_libraries(folder: Path, first_imports: set[str], tool_imports: set[str]) -> None:
    print("Compiling Python's libraries for the browser ...", file=sys.stderr)
    stdlib, msgspec, numpy = parts.standard_library(), _package("msgspec"), _package("numpy")
    pyscript = read_tree(parts.node_modules() / "@pyscript/core/src/stdlib/pyscript")
    wanted = LOADED_ON_CALL.union(first_imports, *map(imported_names, pyscript.values()))
    of_numpy = {name for name in wanted if name.partition(".")[0] == "numpy"}
    stages = [wanted - of_numpy, {*tool_imports, *of_numpy, "numpy", "numpy.random"}]
    first, used = trace(stages, msgspec | numpy)
    start = precompile(select(stdlib, first), lean=True) | _compile_used(msgspec, first)
    later = {p: stdlib[p] for p in stdlib.keys() - select(stdlib, first).keys()}
    # A package's functions import more of that package when they are called, so it comes whole.
    roots = {path.partition("/")[0] for path in select(later, used)}
    tools = {path: later[path] for path in later if path.partition("/")[0] in roots}
    bundles = {
        "python": pack(start, extras=_pyscript_cache(pyscript)),
        "python-tools": pack(_compile_used(tools, used)),
        "python-rest": pack({path: later[path] for path in later if path not in tools}),
        "numpy": pack(_compile_used(numpy, used)),
    }
    for name, content in bundles.items():
        (folder / name).write_bytes(content)


def _importable(names: set[str]) -> set[str]:
    """`names` less the classes and functions among them, which would only defeat the cache."""
    listing = cached("names", parts.pins(), _write_names) / "names"
    return names & set(listing.read_text(encoding="utf-8").split())


def _write_names(folder: Path) -> None:
    paths = [*parts.standard_library(), *parts.wheel("msgspec"), *parts.wheel("numpy")]
    names = [module_name(path) for path in paths if path.endswith(".py")]
    (folder / "names").write_text("\n".join(names), encoding="utf-8")


def bundles(package: Files) -> dict[str, bytes]:
    """Every bundle that GROUPS names, given the files of the `carom` package."""
    first, tools = split(package)
    imports = _importable(first.imports), _importable(tools.imports)
    recipe = {name: (PACKAGE / "site" / name).read_bytes() for name in RECIPE}
    inputs = {**parts.pins(), **recipe, "imports": repr([*map(sorted, imports)]).encode()}
    libraries = cached("libraries", inputs, lambda folder: _write_libraries(folder, *imports))
    precompile(first.files | tools.files)  # one run of Node for both shares
    return read_tree(libraries) | {
        "carom": pack(precompile(first.files)),
        "carom-tools": pack(precompile(tools.files)),
    }
