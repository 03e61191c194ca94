"""Puts the site together from a checkout.

Everything but index.html and sw.js lies in folders named after their contents. So a page can
only ever load the files that it was built with, and any cache may keep them for good.
"""

import json
import re
import tomllib

from carom import experiments
from carom.site import Files, page, parts
from carom.site.bundles import GROUPS, LIBRARY, bundles
from carom.site.checkout import PACKAGE, ROOT, fingerprint, read_tree
from carom.site.notices import notices

# PyScript's own chunks that the page loads: those for its start, then the code editor's.
PYSCRIPT_START = re.compile(r"(core|error|toml)(-.*)?\.js")
PYSCRIPT_EDITOR = re.compile(r"(codemirror.*|index-.*)\.js")
LOOSE_SOURCES = ("index.html", "pyscript.toml", "LICENSE", "docs/scene.schema.json")
SOURCE_MAP = re.compile(rb"\n//# sourceMappingURL=\S+\s*$")


def sources() -> dict[str, bytes]:
    """Every file of the checkout that the site is made from."""
    return {
        **{f"carom/{name}": content for name, content in read_tree(PACKAGE).items()},
        **{f"static/{name}": content for name, content in read_tree(ROOT / "static").items()},
        **{name: (ROOT / name).read_bytes() for name in LOOSE_SOURCES},
        **parts.pins(),
    }


def _under(folder: str, files: Files) -> dict[str, bytes]:
    return {p.removeprefix(folder): files[p] for p in files if p.startswith(folder)}


def _pyodide() -> dict[str, bytes]:
    folder = parts.node_modules() / "pyodide"
    files = {name: (folder / name).read_bytes() for name in ("pyodide.asm.mjs", "pyodide.asm.wasm")}
    return files | {"pyodide.mjs": SOURCE_MAP.sub(b"", (folder / "pyodide.mjs").read_bytes())}


def _pyscript() -> dict[str, bytes]:
    return {
        path.name: SOURCE_MAP.sub(b"", path.read_bytes())
        for path in sorted((parts.node_modules() / "@pyscript/core/dist").iterdir())
        if PYSCRIPT_START.fullmatch(path.name) or PYSCRIPT_EDITOR.fullmatch(path.name)
    }


def _lock_without_packages() -> object:
    lock = json.loads((parts.node_modules() / "pyodide" / "pyodide-lock.json").read_bytes())
    return {"info": lock["info"], "packages": {}}


def assemble(source: Files) -> dict[str, bytes]:
    """The site made from `source`, as `sources` gives it."""
    site: dict[str, bytes] = {}

    def add(label: str, files: Files) -> str:
        folder = f"assets/{label}-{fingerprint(files)}"
        site.update({f"{folder}/{name}": content for name, content in files.items()})
        return folder

    static = _under("static/", source)
    package = {path: content for path, content in source.items() if path.startswith("carom/")}
    pyodide, pyscript = add("pyodide", _pyodide()), add("pyscript", _pyscript())
    # Not ".gz": some hosts would unzip such a file on the way, and others would not.
    archives = {
        name: f"{add(name, {'files.bundle': content})}/files.bundle"
        for name, content in bundles(package).items()
    }
    layout = {
        "pyodide": pyodide,
        "pyscript": pyscript,
        "library": f"/{LIBRARY}",
        "lock": _lock_without_packages(),
        "groups": {group: [archives[name] for name in names] for group, names in GROUPS.items()},
    }
    loose = {
        f"static/{name}": content
        for name, content in static.items()
        if name not in ("boot.js", "sw.js") and not name.endswith(".css")
    }
    loose["static/layout.js"] = f"export default {json.dumps(layout)};\n".encode()
    app = add("app", {**loose, "pyscript.toml": source["pyscript.toml"]})
    # PyScript looks for the interpreter beside the page, but for modules beside the configuration.
    site[f"{app}/pyscript.toml"] = source["pyscript.toml"].replace(
        b'interpreter = "./', f'interpreter = "./{app}/'.encode()
    )

    chunks = [name for name in _under(f"{pyscript}/", site) if PYSCRIPT_START.fullmatch(name)]
    downloads = [f"{pyodide}/pyodide.asm.wasm", *(archives[name] for name in GROUPS["start"])]
    downloads += [f"{app}/pyscript.toml", f"{app}/static/paint.js"]
    version = fingerprint({**source, "app": app.encode()})
    plan: dict[str, object] = {
        "version": version,
        "app": app,
        "plugins": tomllib.loads(source["pyscript.toml"].decode())["plugins"],
        "opening": experiments.FIRST,
        "pyscript": f"{pyscript}/core.js",
        "downloads": {path: len(site[path]) for path in downloads},
        "modules": [
            *(f"{pyodide}/{name}" for name in ("pyodide.asm.mjs", "pyodide.mjs")),
            *(f"{app}/static/{name}.js" for name in ("runtime", "layout", "canvas")),
            *(f"{pyscript}/{name}" for name in chunks),
        ],
    }
    icons = page.sprite({p: source[p] for p in source if not p.startswith("carom/site/")})
    html = page.fill(source["index.html"].decode(), static, icons, plan).encode()
    # The service worker keeps this copy: the one at the top may belong to a newer deployment.
    offline_page = f"{add('page', {'page.html': html})}/page.html"
    site["THIRD-PARTY-NOTICES.txt"] = notices(source["LICENSE"])
    site["scene.schema.json"] = source["docs/scene.schema.json"]
    deployment = {"version": version, "page": offline_page, "files": sorted(site)}
    site["sw.js"] = f"const deployment = {json.dumps(deployment)};\n".encode() + static["sw.js"]
    return site | {".nojekyll": b"", "index.html": html}
