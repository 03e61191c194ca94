"""Turns the checkout into a static site, and serves or writes it."""

from collections.abc import Mapping

# Contents by relative path, with forward slashes. A site is one of these, and so is a bundle.
Files = Mapping[str, bytes]


class BuildError(ValueError):
    """The site cannot be made or written, for a reason that the user can mend."""
