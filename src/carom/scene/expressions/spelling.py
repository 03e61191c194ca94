"""Finds the name that a mistyped one was meant to be."""

from functools import lru_cache

#: One slip turns any shorter name into almost any other, so a suggestion would be a guess.
SHORTEST_WITH_A_SLIP = 3


class Speller:
    """Two names are near if they agree, but for case, once each has lost at most one letter.

    That covers a letter dropped, added, changed or swapped. An index of those forms answers at
    once, where comparing every mistake with every name of a large scene would take seconds.

    >>> names = Speller(("ball", "left bat"))
    >>> names.nearest("blal"), names.nearest("left")
    ('ball', 'left bat')
    """

    def __init__(self, names: tuple[str, ...]) -> None:
        self._index = {form: name for name in reversed(names) for form in _slips(name)}
        self._index.update({name.casefold().partition(" ")[0]: name for name in names})
        self._index.update({name.casefold(): name for name in names})

    def nearest(self, name: str) -> str | None:
        forms = (name.casefold(), *_slips(name))
        return next((self._index[form] for form in forms if form in self._index), None)


#: A mistake stays on screen for many frames, among the same names.
speller = lru_cache(maxsize=16)(Speller)


def _slips(name: str) -> list[str]:
    word = name.casefold()
    if len(word) < SHORTEST_WITH_A_SLIP:
        return []
    return [word[:index] + word[index + 1 :] for index in range(len(word))]
