"""Fixtures for all of the tests."""

import os
import shutil

import pytest


@pytest.fixture(scope="session")
def program():
    """Finds a program by any of its names. Without it a test is skipped, but fails in CI."""

    def find(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
        return path

    return find
