"""A crowd whose people have names: from files, or from X."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from credibility.evidence import Floats, Ints
from credibility.people.crowd import Crowd, Writings
from credibility.people.follows import Follows
from credibility.people.interests import Vocabulary

STRANGER = 0  # an asker who has no post and no follow


class NamedCrowd:
    """People are numbered in the order of their names, so the order of the rows decides nothing."""

    def __init__(
        self,
        authors: Sequence[str],
        texts: Sequence[str],
        times_s: Floats,
        followers: Sequence[str],
        followees: Sequence[str],
    ) -> None:
        self.names = ["", *sorted(sorted({*authors, *followers, *followees}), key=len)]  # numbers by their value
        self.numbers = {name: number for number, name in enumerate(self.names) if name}
        self.texts, self.times_s, read = texts, times_s, cache(Vocabulary().read)
        self.crowd = Crowd(
            Writings(self._numbered(authors), [*map(read, texts)], times_s, len(self.names)),
            Follows(self._numbered(followers), self._numbered(followees), len(self.names)),
        )

    def latest_by(self, person: int, most: int) -> list[str]:
        rows = np.flatnonzero(self.crowd.writings.authors == person)
        return [self.texts[row] for row in rows[np.argsort(self.times_s[rows], kind="stable")][::-1][:most]]

    def near_twins(self) -> tuple[str, str] | None:
        """Two names that may be one person's. They stay two, since some services' ids differ only in case."""
        first: dict[str, str] = {}
        for name in self.numbers:
            if (other := first.setdefault(name.casefold().rstrip("."), name)) != name:
                return other, name
        return None

    def _numbered(self, names: Sequence[str]) -> Ints:
        return np.fromiter(map(self.numbers.__getitem__, names), np.int64, len(names))
