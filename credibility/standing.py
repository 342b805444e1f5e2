"""Who is established. Keys are free, so standing comes from a history of agreement with other people."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from credibility.claims import Claims
from credibility.evidence import Ints, Mask, Records, pair, sums

AGREEMENTS = 3  # make a history,
PARTNERS = 2  # with this many people who have one themselves
TIED_FROM = 0.75  # the share of each other's approved posts that two keys of one ring have approved
LARGEST_CIRCLE = 6  # that many friends may well have seen all of each other's reports; twenty have not
ROUNDS = 3


class Standing(NamedTuple):
    established: Mask  # for each person
    ties: Ints  # pairs of a voter and an author, whose approval of each other is no news

    def vouches(self, claims: Claims, authors: Ints) -> Mask:
        """Whether each claim counts as that of an established person."""
        found: Mask = self.established[claims.person]
        if len(self.ties):
            found &= ~np.isin(pair(claims.person, authors[claims.post]), self.ties)
        return found


def standing_of(posts: Records, claims: Claims, people: int) -> Standing:
    approves = claims.is_vote & (claims.value > 0)
    approved = claims.post[approves]
    links, counts = np.unique(pair(claims.person[approves], posts["author"][approved]), return_counts=True)
    voter, author = links >> 32, links & 0xFFFFFFFF
    approved_posts = sums(posts["author"], np.bincount(approved, minlength=len(posts)) > 0, people)
    is_tied = counts >= TIED_FROM * approved_posts[author]
    is_tied[is_tied] = np.isin(links[is_tied], pair(author[is_tied], voter[is_tied]))

    core = _community(posts, voter[~is_tied], author[~is_tied], counts[~is_tied], people)
    if not core.any():  # a community starts as a circle of friends
        is_tied &= sums(voter, is_tied, people)[voter] >= LARGEST_CIRCLE
        core = _community(posts, voter[~is_tied], author[~is_tied], counts[~is_tied], people)

    # Anyone else earns standing by voting with the established on things where they have spoken.
    theirs = np.where(core[claims.person], claims.value, 0.0)
    agrees = claims.is_vote & (claims.value * sums(claims.thing, theirs, len(posts))[claims.thing] > 0)
    return Standing(core | (sums(claims.person, agrees, people) >= AGREEMENTS), links[is_tied])


def _community(posts: Records, voter: Ints, author: Ints, counts: Ints, people: int) -> Mask:
    """Of the groups that approvals link, the one with the most authors; of equals, the one that posted first."""
    links = coo_array((counts, (voter, author)), (people, people)).tocsr()
    links += links.T
    members = np.ones(people, np.bool_)
    for _ in range(ROUNDS):
        members &= (links @ members >= AGREEMENTS) & (links.sign() @ members >= PARTNERS)
    inside = members[voter] & members[author]
    if not inside.any():
        return np.zeros(people, np.bool_)
    inner = coo_array((counts[inside], (voter[inside], author[inside])), (people, people))
    group = connected_components(inner, directed=False)[1]
    sizes = sums(group, np.bincount(author[inside], minlength=people) > 0)
    rows = np.flatnonzero(sizes[group[posts["author"]]] == sizes.max())
    rows = rows[posts["time_s"][rows] == posts["time_s"][rows].min()]
    found: Mask = group == group[posts["author"][rows[posts["id"][rows].argmin()]]]
    return found
