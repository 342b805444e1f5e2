"""The posts and votes in force, as arrays with a row for each number that the store has given out."""

from typing import Any, NamedTuple, Self

import numpy as np

from credibility.evidence import POST, VOTE, Mask, Records
from credibility.scoring import score
from wheelchair.store.bodies import GENRES
from wheelchair.store.database import Changes

NOBODY = 0  # the store numbers people from 1, so this is the author or voter of a row that is not in force
SCORE = np.dtype([("probability", "f8"), ("reputation", "f8"), ("confirmed", "?"), ("changed", "i8")])
_NO_POST, _NO_VOTE = (0, NOBODY, 0, 0.0, 0.0, 0.0), (0, 0, NOBODY, 0, 0.0)
_GENRE_NUMBERS = {genre: number for number, genre in enumerate(GENRES)}


class Ledger(NamedTuple):
    """Never edited, so it can be scored on another thread while records arrive."""

    seq: int = 0
    posts: Records = np.zeros(1, POST)
    votes: Records = np.zeros(1, VOTE)
    scores: Records = np.zeros(1, SCORE)

    @property
    def in_force(self) -> Mask:
        found: Mask = self.posts["author"] != NOBODY
        return found

    def with_changes(self, changes: Changes) -> Self:
        """Posts that changed are scored at once, with every other post's reputation frozen."""
        post_rows = {
            number: (_rank(id_), author, _GENRE_NUMBERS[genre], *rest[:3]) if author else _NO_POST
            for number, id_, author, genre, *rest in changes.posts
        }
        vote_rows = {
            number: (_rank(id_), post, *rest) if post else _NO_VOTE for number, id_, post, *rest in changes.votes
        }
        scores = _with_rows(self.scores, dict.fromkeys(post_rows, (0.0, np.nan, False, changes.seq)))
        posts, votes = _with_rows(self.posts, post_rows), _with_rows(self.votes, vote_rows)
        return type(self)(changes.seq, posts, votes, scores)._scored(np.isnan(scores["reputation"]))

    def rescored(self) -> Self:
        """Every post from nothing: a pure function of the records, whatever order they came in."""
        return self._scored(self.in_force)

    def _scored(self, fresh: Mask) -> Self:
        in_force = self.in_force
        votes = self.votes[in_force[self.votes["post"]]]
        votes["post"] = (np.cumsum(in_force) - 1)[votes["post"]]
        found = score(self.posts[in_force], votes, np.where(fresh, np.nan, self.scores["reputation"])[in_force])
        scores = self.scores.copy()
        for name, values in found._asdict().items():
            scores[name][fresh & in_force] = values[fresh[in_force]]
        return self._replace(scores=scores)


def _rank(record_id: str) -> int:
    return int(record_id[:15], 16)


def _with_rows(table: Records, rows: dict[int, tuple[Any, ...]]) -> Records:
    grown = np.zeros(max(len(table), max(rows, default=0) + 1), table.dtype)
    grown[: len(table)] = table
    grown[list(rows)] = np.array(list(rows.values()), table.dtype)
    return grown
