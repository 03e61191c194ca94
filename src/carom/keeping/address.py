"""What the fragment of the page's address asks for, such as `#embed&experiment=paddle`."""

import re
from typing import NamedTuple

#: Some programs escape a link that is already escaped, which turns `%3D` into `%253D`.
_ESCAPE = r"%(?:25)*([0-9A-Fa-f]{2})"


class Address(NamedTuple):
    #: The slug of a built-in experiment.
    experiment: str | None = None
    #: A packed snapshot.
    scene: str | None = None
    #: An empty canvas.
    new: bool = False
    embed: bool = False

    @classmethod
    def read(cls, fragment: str) -> "Address":
        """Unknown parts are left for others.

        >>> Address.read("#embed&amp;experiment%3DPaddle).")
        Address(experiment='paddle', scene=None, new=False, embed=True)
        """
        if not fragment:
            return cls()
        plain = re.sub(_ESCAPE, lambda found: chr(int(found[1], 16)), fragment)
        pairs = (part.partition("=") for part in re.split("&amp;|&", plain.lstrip("#")))
        parts = {key.strip(): value for key, _, value in pairs}
        slug = parts.get("experiment")
        return cls(
            slug and slug.strip(" \t\r\n.,;:!?/()[]<>*_'\"’”»").lower(),
            parts.get("scene"),
            "new" in parts,
            "embed" in parts,
        )

    @property
    def opens_something(self) -> bool:
        return self.new or self.experiment is not None or self.scene is not None

    @property
    def fragment(self) -> str:
        """The reverse of `read`. The scene comes last, where stray punctuation does no harm."""
        parts = ["embed"] * self.embed + ["new"] * self.new
        if self.experiment is not None:
            parts.append(f"experiment={self.experiment}")
        if self.scene is not None:
            parts.append(f"scene={self.scene}")
        return "#" + "&".join(parts) if parts else ""
