"""Our own community's posts and follows, kept ready for questions. Only what has changed is read again."""

from contextlib import closing
from pathlib import Path
from threading import Lock

import numpy as np

from credibility.people.crowd import Crowd, Writings
from credibility.people.follows import Follows
from credibility.people.interests import Text, Vocabulary
from credibility.people.recommending import Question, Recommendation, recommend
from wheelchair.people.genres import GENRE_WORDS
from wheelchair.posts.ledger import NOBODY, Ledger
from wheelchair.store.database import Store

BATCH = 50_000  # rows at a time, since a writer waits while the store is being read


class Community:
    """It opens the store for itself, so that a long first reading holds up no ride."""

    def __init__(self, data: Path) -> None:
        self._data, self._lock, self._vocabulary = data, Lock(), Vocabulary()
        self._texts: dict[int, tuple[tuple[str, str], Text]] = {}  # by the post's number: its words, and them read
        self._pairs = np.zeros((1, 2), np.int64)  # by the follow's number
        self._posts_seq = self._follows_seq = 0
        self._written = np.zeros(0, np.int64)  # the rows of the ledger that are in the writings
        self._crowd: Crowd | None = None

    def ask(
        self, keyword: str, ledger: Ledger, rider: int | None, muted: set[int], question: Question
    ) -> list[Recommendation]:
        asker = rider or NOBODY
        with self._lock:
            crowd = self._caught_up(ledger, muted, asker)
            credibility = ledger.scored.scores["probability"][self._written]
        return recommend(crowd, crowd.writings.candidates(keyword, asker, credibility), asker, question)

    def _caught_up(self, ledger: Ledger, muted: set[int], asker: int) -> Crowd:
        with closing(Store(self._data, create=False)) as store:
            is_rewritten, is_relinked = self._read_posts(store, ledger), self._read_follows(store)
        authors, crowd = ledger.posts["author"], self._crowd
        is_written = ledger.in_force & ~ledger.origins["is_imported"] & ~np.isin(authors, list(muted))
        rows = np.array([row for row in np.flatnonzero(is_written).tolist() if row in self._texts], np.int64)
        people = max(int(authors.max()), int(self._pairs.max()), asker) + 1
        if crowd is None or people > crowd.follows.people:
            crowd, people = None, people + people // 8  # with room, so that not every newcomer costs a rebuild
        else:
            people = crowd.follows.people
        if crowd and not is_rewritten and np.array_equal(rows, self._written):
            writings = crowd.writings
        else:
            texts = [self._texts[row][1] for row in rows.tolist()]
            writings = Writings(authors[rows], texts, ledger.posts["time_s"][rows], people)
        follows = crowd.follows if crowd and not is_relinked else Follows(self._pairs[:, 0], self._pairs[:, 1], people)
        self._crowd, self._written = Crowd(writings, follows), rows
        return self._crowd

    def _read_posts(self, store: Store, ledger: Ledger) -> bool:
        """Whether any words have changed. A vote changes a post's row, but not its words."""
        origins, is_rewritten = ledger.origins, False
        rows = np.flatnonzero((origins["changed"] > self._posts_seq) & ~origins["is_imported"]).tolist()
        for start in range(0, len(rows), BATCH):
            for number, _, body in store.post_bodies(rows[start : start + BATCH]):
                if body is None:
                    self._texts.pop(number, None)
                    continue
                words = f"{body.genre} {body.name} {body.comment}", GENRE_WORDS[body.genre]
                if number not in self._texts or self._texts[number][0] != words:
                    self._texts[number], is_rewritten = (words, self._vocabulary.read(*words)), True
        self._posts_seq = max(self._posts_seq, ledger.seq)
        return is_rewritten

    def _read_follows(self, store: Store) -> bool:
        before = self._follows_seq
        while rows := store.follows_since(self._follows_seq, BATCH):
            batch = np.array(rows, np.int64)
            if (missing := batch[:, 1].max() + 1 - len(self._pairs)) > 0:
                self._pairs = np.pad(self._pairs, ((0, missing + len(self._pairs) // 8), (0, 0)))
            self._pairs[batch[:, 1]], self._follows_seq = batch[:, 2:], rows[-1][0]
        return self._follows_seq != before
