"""What the first screen left out, and where this deployment's files are."""

from typing import Any, Literal

from pyscript.js_modules import runtime

Group = Literal["tools", "numpy", "stdlib"]

_loaded: set[Group] = set()


async def need(group: Group) -> None:
    """Make a group importable: Carom's tools, NumPy, or the rest of the standard library.

    Raises `OSError` if it cannot be fetched; calling again tries again.
    """
    if group not in _loaded:
        try:
            await runtime.need(group)
        except Exception as error:
            raise OSError(
                "Part of Carom could not be loaded. Check your connection and try again, "
                "or reload the page."
            ) from error
        _loaded.add(group)


def has(group: Group) -> bool:
    """Whether `need(group)` has finished."""
    return group in _loaded


def address(path: str) -> str:
    """The URL of a file of the checkout, such as `static/worker.js`."""
    return str(runtime.address(path))


async def codemirror(*names: str) -> list[Any]:
    """PyScript's CodeMirror modules: any of core, state, view, language, commands and python."""
    modules = await runtime.codemirror()
    return [await loading for loading in [getattr(modules, name) for name in names]]
