"""Scenes kept and passed on: links, addresses and the shelf of autosaves."""
