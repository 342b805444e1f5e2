"""Who is established. Keys are free, so standing comes from other people.

The community's members have had their posts approved by each other, which nobody can do for themselves. Anyone else is
established by a history of voting with them. A script can have that too, so it does not outweigh the members' word.
"""

from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from credibility.claims import Claims
from credibility.evidence import Floats, Ints, Mask, Records, pair, sums

APPROVALS, PARTNERS = 3, 2  # given or received, and with how many members, for membership
AGREEMENTS = 5.0  # make a history
SHARED_BEYOND = 8  # people who agree on one thing share that many agreements, so a crowd gains nothing by echoing it
TIED_FROM = 0.75  # the share of each other's approved posts that two keys of one ring have approved
LARGEST_CIRCLE = 6  # that many friends may well have seen all of each other's reports; twenty have not
MUTUAL_SHARE = 1 / 3  # of the community's work; below it, this is a community in which some post and others vote
ROUNDS = 3
DAY_S = 86_400


class Standing(NamedTuple):
    is_member: Mask  # for each person
    established: Mask  # likewise; every member is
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
    is_approved = np.bincount(approved, minlength=len(posts)) > 0
    is_tied = counts >= TIED_FROM * sums(posts["author"], is_approved, people)[author]
    is_tied[is_tied] = np.isin(links[is_tied], pair(author[is_tied], voter[is_tied]))

    is_inside = _among_regulars(voter, author, counts * ~is_tied, people)
    if not is_inside.any():  # a community starts as a circle of friends
        is_tied &= sums(voter, is_tied, people)[voter] >= LARGEST_CIRCLE
        is_inside = _among_regulars(voter, author, counts * ~is_tied, people)

    # A group's work is the days on which its people posted something that was approved. A ring is made in a day.
    days = np.sort(pair(posts["author"], (posts["time_s"].clip(0, 1e12) // DAY_S).astype(np.int64))[is_approved])
    days = days[np.diff(days, prepend=-1) != 0]  # np.unique would hash them, which is far slower for a million
    work = sums(days >> 32, (sums(author, is_inside, people) > 0)[days >> 32], people)
    is_member = _foremost(_groups(voter[is_inside], author[is_inside], people, "weak"), work, posts)
    circle = _groups(voter[is_inside], author[is_inside], people, "strong")
    in_a_circle = np.bincount(circle)[circle] > 1
    core = _foremost(circle, work * (is_member & in_a_circle), posts)
    if work[core].sum() >= MUTUAL_SHARE * work[is_member].sum():
        is_member = core | (sums(author, is_inside & core[voter], people) >= PARTNERS)
    else:
        is_member &= ~in_a_circle
    is_tied |= (circle[voter] == circle[author]) & ~is_member[author]

    theirs = sums(claims.thing, np.where(is_member[claims.person], claims.value, 0.0), len(posts))
    agrees = claims.is_vote & (claims.value * theirs[claims.thing] > 0) & ~is_member[claims.person]
    credit = agrees * SHARED_BEYOND / np.maximum(sums(claims.thing, agrees)[claims.thing], SHARED_BEYOND)
    return Standing(is_member, is_member | (sums(claims.person, credit, people).round(6) >= AGREEMENTS), links[is_tied])


def _among_regulars(voter: Ints, author: Ints, counts: Ints, people: int) -> Mask:
    """The links between people who have enough of them with others who have too."""
    links = coo_array((counts, (voter, author)), (people, people)).tocsr()
    links += links.T
    regulars = np.ones(people, np.bool_)
    for _ in range(ROUNDS):
        regulars &= (links @ regulars >= APPROVALS) & (links.sign() @ regulars >= PARTNERS)
    found: Mask = regulars[voter] & regulars[author] & (counts > 0)
    return found


def _groups(voter: Ints, author: Ints, people: int, connection: Literal["weak", "strong"]) -> Ints:
    found: Ints = connected_components(
        coo_array((np.ones(len(voter)), (voter, author)), (people, people)), True, connection
    )[1]
    return found


def _foremost(group: Ints, work: Floats, posts: Records) -> Mask:
    """The people of the group that has done most; of equals, the one that posted first."""
    totals = sums(group, work)
    if not totals.any():
        return np.zeros(len(group), np.bool_)
    rows = np.flatnonzero(totals[group[posts["author"]]] == totals.max())
    rows = rows[posts["time_s"][rows] == posts["time_s"][rows].min()]
    found: Mask = group == group[posts["author"][rows[posts["id"][rows].argmin()]]]
    return found
