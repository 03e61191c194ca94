"""Finds Chromium for the tests and benchmarks. Run as a script, it installs one if need be."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    """The Chromium on the PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=on_path(), args=["--disable-gpu"])


def install():
    if on_path():
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update"], check=False)
        subprocess.run(
            [
                "apt-get",
                "install",
                "-y",
                "--no-install-recommends",
                "chromium",
                "fonts-dejavu-core",
            ],
            check=False,
        )
    if not on_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
