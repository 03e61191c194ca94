"""Shallow copies for the checkpoints and readings that a drag makes in every frame."""

from typing import TypeVar

Original = TypeVar("Original")


def twin_of(original: Original) -> Original:
    """`copy.copy` for a plain object, without its slow detour through pickling's protocol."""
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin
