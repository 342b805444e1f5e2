"""What each person last said of each thing, by reporting it or by voting on a report of it."""

from typing import NamedTuple

import numpy as np

from credibility.evidence import Floats, Ints, Mask, Records, last_of_each, numbered, pair, sums
from credibility.nearness import things


class Claims(NamedTuple):
    # For each claim, in the order of their things:
    thing: Ints  # the row of its first report
    person: Ints
    value: Ints  # 1, 0 or -1
    time_s: Floats
    post: Ints  # the report that was made, or voted on
    is_vote: Mask  # on someone else's report
    # For each post:
    spot: Ints  # the row of the first report of its thing, counting earlier times that it was there
    thing_of: Ints
    own: Ints  # its author's claim
    speaker: Ints  # all of one author's reports of one thing are one report, and this is the row that stands for it

    def of_others(self, values: Floats | Mask) -> Floats:
        """For each post, the sum over the claims about its thing, without its author's."""
        found: Floats = sums(self.thing, values, len(self.own))[self.thing_of] - values[self.own]
        return found


def claims_in(posts: Records, votes: Records) -> Claims:
    """A yes on one's own post says that it is still there. Any other vote on it says nothing."""
    spot, reports = things(posts), np.arange(len(posts))
    thing_of = _since_last_no(spot, posts, votes)
    votes = votes.take(np.argsort(votes["post"]))
    is_own = votes["voter"] == posts["author"][votes["post"]]
    kept = np.flatnonzero(~is_own | (votes["value"] > 0))
    voted, is_own = votes["post"][kept], is_own[kept]
    post, person = np.concatenate((reports, voted)), np.concatenate((posts["author"], votes["voter"][kept]))
    value = np.concatenate((np.ones_like(reports), votes["value"][kept]))
    time_s = np.concatenate((posts["time_s"], votes["time_s"][kept]))
    is_vote = np.concatenate((np.zeros(len(posts), np.bool_), ~is_own))
    keys = pair(thing_of[post], person)
    last = last_of_each(keys, time_s, np.concatenate((posts["id"], votes["id"][kept])))
    own = np.searchsorted(last_keys := keys[last], keys[: len(posts)])
    speakers = last_of_each(own, posts["time_s"], posts["id"])
    speaker = speakers[np.searchsorted(own[speakers], own)]
    said = person[last], value[last], time_s[last], post[last], is_vote[last]
    return Claims(last_keys >> 32, *said, spot, thing_of, own, speaker)


def _since_last_no(spot: Ints, posts: Records, votes: Records) -> Ints:
    """A report that comes after a no starts afresh: a lift that was mended can break again."""
    thing_of, is_shared = spot.copy(), np.bincount(spot)[spot] > 1
    rows, noes = np.flatnonzero(is_shared), votes.compress((votes["value"] < 0) & is_shared[votes["post"]])
    moments = numbered(np.concatenate((posts["time_s"][rows], noes["time_s"])))[1]
    at = pair(spot[np.concatenate((rows, noes["post"]))], moments)
    spells = numbered(pair(spot[rows], np.searchsorted(np.sort(at[len(rows) :]), at[: len(rows)])))[1]
    firsts = last_of_each(spells, -posts["time_s"][rows], -posts["id"][rows])
    thing_of[rows] = rows[firsts[spells]]
    return thing_of
