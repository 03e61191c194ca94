"""Fills in index.html, so that it shows the opening scene without asking for another file."""

import json
import re
import subprocess
import sys
from pathlib import Path

from carom.site import BuildError, Files, parts
from carom.site.checkout import PACKAGE

# static/boot.js sets this attribute if the address asks for a scene that the poster does not show.
HIDE_POSTER = "[data-other-scene] .poster { visibility: hidden; }"
ICON = re.compile(rb"""#icon-([a-z0-9-]+)["']|\bicon\(\s*["']([a-z0-9-]+)["']""")

# A process of its own sees edited source, which the server's loaded modules would not.
DRAW = """
import json, sys
sys.path.insert(0, sys.argv[1])
from carom import experiments
from carom.picture import colours, poster
print(json.dumps([colours.stylesheet(), poster.poster(experiments.load(experiments.FIRST))]))
"""


def _colours_and_poster() -> list[str]:
    done = subprocess.run([sys.executable, "-c", DRAW, str(PACKAGE.parent)], capture_output=True)
    if done.returncode:
        report = done.stderr.decode(errors="replace")
        sys.stderr.write(report)
        raise BuildError(f"could not draw the opening scene: {report.strip().splitlines()[-1]}")
    return list(json.loads(done.stdout))


def _symbol(name: str, icons: Path) -> str:
    path = icons / f"{name}.svg"
    if not path.exists():
        raise BuildError(f"Lucide has no icon called {name!r}")
    svg = path.read_text(encoding="utf-8")
    drawing = " ".join(svg[svg.index("viewBox") : svg.rindex("</svg>")].split())
    return f'<symbol id="icon-{name}" {drawing}</symbol>'


def sprite(sources: Files) -> str:
    """A hidden SVG with each icon that `sources` name as `#icon-NAME` or `icon("NAME")`."""
    names = {(a or b).decode() for source in sources.values() for a, b in ICON.findall(source)}
    icons = parts.node_modules() / "lucide-static" / "icons"
    symbols = "".join(_symbol(name, icons) for name in sorted(names))
    return f'<svg style="display:none" aria-hidden="true">{symbols}</svg>'


def fill(template: str, static: Files, icons: str, plan: dict[str, object]) -> str:
    """The page as it is served. `plan` tells static/boot.js what to fetch."""
    colours, poster = _colours_and_poster()
    sheets = [name for name in static if name.startswith("tools/") and name.endswith(".css")]
    styles = b"\n".join(static[name] for name in ["page.css", *sheets]).decode()
    replacements = {
        "<!-- carom:head -->": f"<style>{colours}{HIDE_POSTER}</style>",
        "<!-- carom:icons -->": icons,
        "<!-- carom:poster -->": poster,
        '<link rel="stylesheet" href="static/page.css">': f"<style>{styles}</style>",
        '<script src="static/boot.js"></script>': (
            f'<script type="application/json" id="carom-plan">{json.dumps(plan)}</script>'
            f"<script>{static['boot.js'].decode()}</script>"
        ),
        'config="pyscript.toml"': f'config="{plan["app"]}/pyscript.toml"',
    }
    for marker in replacements:
        if marker not in template:
            raise BuildError(f"index.html lacks {marker}")
    template = template.replace('="static/', f'="{plan["app"]}/static/')
    for marker, content in replacements.items():
        template = template.replace(
            marker.replace('="static/', f'="{plan["app"]}/static/'), content
        )
    return template
