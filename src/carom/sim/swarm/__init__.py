"""Swarms, on NumPy. Only a scene that has one imports this package."""
