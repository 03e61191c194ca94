"""Targets, pursuers and turrets. `field.py` is what the world drives."""
