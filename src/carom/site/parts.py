"""Third-party parts, fetched by npm and pip and checked by them against the pinned hashes."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from carom.site import BuildError
from carom.site.checkout import ROOT, cached

# What the pinned Pyodide is; its wheels and bytecode fit no other version.
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
WHEEL_PINS = "requirements/browser.txt"
NPM_PINS = ("package.json", "package-lock.json")


def pins() -> dict[str, bytes]:
    """The files that decide every third-party byte of the site."""
    return {name: (ROOT / name).read_bytes() for name in (*NPM_PINS, WHEEL_PINS)}


def node_program(name: str) -> str:
    """The path of `node` or `npm`."""
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"building the page needs Node.js 20 or later, and `{name}` is not found")
    return path


def call(purpose: str, command: list[str], folder: Path) -> None:
    """Run a program, showing its output only if it fails."""
    done = subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        sys.stderr.write((done.stdout + done.stderr).decode(errors="replace"))
        raise BuildError(f"could not {purpose}: see the messages above")


def node_modules() -> Path:
    """The folder that holds the npm packages."""
    inputs = {name: (ROOT / name).read_bytes() for name in NPM_PINS}

    def install(folder: Path) -> None:
        npm = node_program("npm")
        print("Fetching PyScript and Pyodide with npm (once) ...", file=sys.stderr)
        for name, content in inputs.items():
            (folder / name).write_bytes(content)
        call("fetch the npm packages", [npm, "ci", "--ignore-scripts", "--include=dev"], folder)

    return cached("npm", inputs, install) / "node_modules"


def wheel(name: str) -> dict[str, bytes]:
    """The files in the browser's wheel of a pinned package."""

    def download(folder: Path) -> None:
        print("Fetching the browser's Python packages with pip (once) ...", file=sys.stderr)
        command = [sys.executable, "-m", "pip", "download", "--requirement", str(ROOT / WHEEL_PINS)]
        command += ["--require-hashes", "--no-deps", "--only-binary=:all:"]
        command += ["--platform", PLATFORM, "--python-version", PYTHON_VERSION]
        call("fetch the browser's wheels", command, folder)

    wheels = cached("wheels", {WHEEL_PINS: (ROOT / WHEEL_PINS).read_bytes()}, download)
    return unzip(next(wheels.glob(f"{name}-*.whl")))


def unzip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def standard_library() -> dict[str, bytes]:
    """The source of Pyodide's standard library."""
    return unzip(node_modules() / "pyodide" / "python_stdlib.zip")
