"""Who follows whom. People are numbers from 0."""

from copy import copy
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from credibility.evidence import Floats, Ints


class Follows:
    def __init__(self, follower: Ints, followee: Ints, people: int) -> None:
        """A repeated follow counts once, and one of oneself not at all."""
        kept = follower != followee
        self._links = csr_array((np.ones(kept.sum()), (follower[kept], followee[kept])), (people, people))
        self._links.data[:] = 1
        self.people = people
        self._count()

    def followed_by(self, person: int) -> Ints:
        span = slice(*self._links.indptr[person : person + 2])
        found: Ints = self._links.indices[span][self._links.data[span] > 0].astype(np.int64)
        return found

    def marks(self, people: Ints | int) -> Floats:
        found = np.zeros(self.people)
        found[people] = 1
        return found

    def over_followers(self, weights: Floats) -> Floats:
        """For each person, the sum of the weights of those who follow them."""
        found: Floats = self._links.T @ weights
        return found

    def over_followees(self, weights: Floats) -> Floats:
        """For each person, the sum of the weights of those whom they follow."""
        found: Floats = self._links @ weights
        return found

    def hiding(self, person: int, followees: Ints, *, followers_too: bool = False) -> Self:
        """As if `person` did not follow these."""
        hidden, links = copy(self), self._links
        hidden._links = csr_array((links.data.copy(), links.indices, links.indptr), links.shape)
        span = slice(*links.indptr[person : person + 2])
        hidden._links.data[span][np.isin(links.indices[span], followees)] = 0
        if followers_too:
            hidden._links.data[links.indices == person] = 0
        hidden._count()
        return hidden

    def _count(self) -> None:
        everyone = np.ones(self.people)
        self.followers, self.followees = self.over_followers(everyone), self.over_followees(everyone)
