"""The vector math of 2D games."""
