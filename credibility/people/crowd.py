"""Everyone's posts and follows, and who among them has posted about a keyword."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from credibility.evidence import Floats, Ints, numbered, sums
from credibility.people.follows import Follows
from credibility.people.interests import Interests, Text
from credibility.people.words import needles_of

LATEST_POSTS = 2000


class Candidates(NamedTuple):
    people: Ints
    posts: Ints  # that match
    credibility: Floats  # the mean of those posts'; NaN where it is not known


class Writings:
    def __init__(self, authors: Ints, texts: Sequence[Text], times_s: Floats, people: int) -> None:
        """Of posts with one time, the later in the list is the newer."""
        self.authors, self.interests = authors, Interests(authors, texts, people)
        self._newest_first = np.argsort(times_s, kind="stable")[::-1]
        self._lines = [texts[row].line for row in self._newest_first.tolist()]

    def candidates(self, keyword: str, asker: int, credibility: Floats | None = None) -> Candidates:
        """The other authors of the latest posts that match."""
        needles = sorted(needles_of(keyword), key=len, reverse=True)
        lines, rarest = self._lines, needles[0] if needles else "\n"
        likely = [place for place, line in enumerate(lines) if rarest in line]
        places = (place for place in likely if all(needle in lines[place] for needle in needles))
        rows = self._newest_first[list(islice(places, LATEST_POSTS))]
        return self.authors_of(rows, asker, credibility)

    def authors_of(self, rows: Ints, asker: int, credibility: Floats | None = None) -> Candidates:
        rows = rows[self.authors[rows] != asker]
        people, place = numbered(self.authors[rows])
        counts = np.bincount(place)
        believed = np.full(len(rows), np.nan) if credibility is None else credibility[rows]
        return Candidates(people, counts, sums(place, believed) / counts)


class Crowd(NamedTuple):
    writings: Writings
    follows: Follows
