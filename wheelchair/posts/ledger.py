"""The posts and votes in force, as arrays with a row for each number that the store has given out."""

import math
from typing import Any, NamedTuple, Self

import numpy as np

from credibility.evidence import POST, VOTE, Floats, Ints, Mask, Records
from credibility.scoring import Scored, rescore, score
from wheelchair.posts.ageing import ageing_at
from wheelchair.store.bodies import shared_time_s
from wheelchair.store.database import Changes

NOBODY = 0  # the store numbers people from 1, so this is the author or voter of a row that is not in force
ORIGIN = np.dtype([("changed", "i8"), ("is_imported", "?"), ("said_s", "f8")])
_NO_POST, _NO_VOTE = (0, NOBODY, 0, math.nan, math.nan, 0.0, 0, 0, 0), (0, 0, NOBODY, 0, 0.0)


class Ledger(NamedTuple):
    """Never edited, so it can be scored on another thread while records arrive."""

    seq: int
    posts: Records
    origins: Records
    votes: Records
    votes_said_s: Floats  # as their voters dated them
    scored: Scored
    rebuilt_at: tuple[int, int]  # the `seq` and the hour of the last scoring from nothing
    unmuted: "Ledger | None" = None  # what this one was made from, if it leaves out people whom the rider muted

    @classmethod
    def of(cls, everything: Changes, now_s: float) -> "Ledger":
        posts, votes = np.array([_NO_POST], POST), np.array([_NO_VOTE], VOTE)
        empty = cls(0, posts, np.zeros(1, ORIGIN), votes, np.zeros(1), score(posts, votes[:0]), (0, 0))
        return empty._with_rows(everything).rebuilt(now_s)

    @property
    def in_force(self) -> Mask:
        found: Mask = self.posts["author"] != NOBODY
        return found

    @property
    def everyone(self) -> "Ledger":
        """With nobody muted. `rebuilt` and `with_changes` start from it, and leave the muting to be done again."""
        return self.unmuted or self

    def is_stale(self, now_s: float) -> bool:
        return self.rebuilt_at != (self.seq, shared_time_s(now_s))

    def rebuilt(self, now_s: float) -> "Ledger":
        """Every post from nothing: a pure function of the records and the hour, whatever order they came in."""
        ledger, hour_s = self.everyone, shared_time_s(now_s)
        scored = score(ledger.posts, ledger.votes_in_force(), ageing_at(hour_s))
        return ledger._replace(scored=scored, rebuilt_at=(self.seq, hour_s))

    def with_changes(self, changes: Changes, now_s: float) -> "Ledger":
        """Posts that changed are scored at once, with every reputation frozen."""
        ledger, changed = self.everyone._with_rows(changes), changes.posts["number"]
        ageing = ageing_at(shared_time_s(now_s))
        return ledger._replace(scored=rescore(ledger.posts, ledger.votes_in_force(), ledger.scored, changed, ageing))

    def leaving_out(self, posts: Ints, votes: Ints) -> Self:
        """These rows are no longer in force. The scores are still the old ones."""
        return self._replace(
            posts=_with_rows(self.posts, posts, _NO_POST),
            votes=_with_rows(self.votes, votes, _NO_VOTE),
            unmuted=self.everyone,
        )

    def votes_in_force(self) -> Records:
        return self.votes.compress(self.in_force[self.votes["post"]])

    def _with_rows(self, changes: Changes) -> Self:
        posts, votes = (
            rows[list(kind.names or ())].astype(kind) for rows, kind in ((changes.posts, POST), (changes.votes, VOTE))
        )
        posts[posts["author"] == NOBODY], votes[votes["post"] == 0] = _NO_POST, _NO_VOTE
        origins = np.empty(len(posts), ORIGIN)
        origins["changed"], origins[["is_imported", "said_s"]] = changes.seq, changes.posts[["is_imported", "said_s"]]
        return self._replace(
            seq=changes.seq,
            posts=_with_rows(self.posts, changes.posts["number"], posts),
            origins=_with_rows(self.origins, changes.posts["number"], origins),
            votes=_with_rows(self.votes, changes.votes["number"], votes),
            votes_said_s=_with_rows(self.votes_said_s, changes.votes["number"], changes.votes["said_s"]),
        )


def _with_rows(table: Records, numbers: Ints, rows: Any) -> Records:
    if not len(numbers):
        return table
    grown = np.zeros(max(len(table), numbers.max() + 1), table.dtype)
    grown.view("u1")[: table.nbytes] = table.view("u1")  # several times faster than field by field
    grown[numbers] = rows
    return grown
