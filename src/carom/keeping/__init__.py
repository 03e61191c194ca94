"""Scenes kept and passed on: links, addresses, the shelf of autosaves, and files on disk."""
