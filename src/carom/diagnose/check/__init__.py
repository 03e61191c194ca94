"""Checks a user's own `bounce`, `steer` or `intercept` against the library, and runs scripts."""
