"""Balls among walls and paddles. `table.py` is what the world drives."""
