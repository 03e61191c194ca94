"""What a state says of each mover, worked out only for those that are asked about."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from carom.sim.pursuit.actor import Actor

Reading = TypeVar("Reading")


class Readings(Mapping[str, Reading]):
    """By name. The `actors` must be copies, since the world may have moved on before it is read."""

    def __init__(self, actors: dict[str, Actor], read: Callable[[Actor], Reading]) -> None:
        self._actors, self._read = actors, read
        self._known: dict[str, Reading] = {}

    def __getitem__(self, name: str) -> Reading:
        if name not in self._known:
            self._known[name] = self._read(self._actors[name])
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._actors)

    def __len__(self) -> int:
        return len(self._actors)

    def __repr__(self) -> str:
        return repr(dict(self))
