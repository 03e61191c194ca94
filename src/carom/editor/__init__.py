"""Pointer and keys -> edits. Runs and is tested without a browser."""
