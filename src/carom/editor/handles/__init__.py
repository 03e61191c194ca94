"""The handles of each kind of object. Importing a module here registers them."""

from carom.editor.handles import bodies, geometry, movers, space  # noqa: F401
