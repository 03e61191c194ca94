"""Exported code is written once, in a small subset of Python, and rewritten for each language.

The subset is what the templates use: typed functions, dataclasses with no methods, constants,
`if`, `for`, `while`, lists, numbers and pygame's `Vector2`. Comments on lines of their own carry
over. A variable belongs to the block that first assigns it, as it does in the other languages.
"""
