"""Puts the built page into Carom's wheel, so that whoever installs the wheel needs no Node.js."""

import shutil
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PrebuiltSite(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        if not (shutil.which("node") and shutil.which("npm")):
            # The library and the other commands need no page; `serve` and `build` say what to do.
            self.app.display_warning("Node.js is not installed, so this wheel will lack the page.")
            return
        sys.path.insert(0, str(Path(self.root, "src")))
        from carom.site.current import PREBUILT, current_site

        path = Path(self.scratch.name, PREBUILT.name)
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in current_site().items():
                archive.writestr(zipfile.ZipInfo(name), content)
        build_data["force_include"][str(path)] = f"carom/site/{PREBUILT.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
