"""The drawing of each kind of object. Importing a module here registers its figures."""

from carom.picture.figures import bodies, derived, geometry, movers, space  # noqa: F401
