"""The rider's view of the store: what everyone wrote, scored, and what that means for this rider's routes."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from credibility.evidence import Floats, Ints, Records
from credibility.nearness import SAME_THING_M
from credibility.scoring import SCORE
from routing.geo import Box, Position, metres_per_degree
from routing.hazards import Hazard, Hazards, joined
from routing.phrases import Phrase
from wheelchair.errors import NotFoundError
from wheelchair.posts.hazards import THREAT, as_hazard, threats
from wheelchair.posts.head_start import HeadStart
from wheelchair.posts.ledger import NOBODY, Ledger
from wheelchair.posts.muting import read_mutes, without, write_mutes
from wheelchair.posts.reasons import reasons
from wheelchair.posts.writing import NO_SUCH_POST, Pen
from wheelchair.store.bodies import VOTE_NUMBERS, PostBody, shared_time_s
from wheelchair.store.database import Store
from wheelchair.store.keys import living_key

MOST_OF_ONE_THING = 40
MOST_CLUSTERS = 1000
STAYS_THOUGH_MUTED = Phrase("you muted its author, but a confirmed barrier stays")
_NO_WORDS = {"comment": "", "name": "", "floor": "", "hours": "", "photos": ()}
_VOTE_WORDS = {number: word for word, number in VOTE_NUMBERS.items()}


class Post(NamedTuple):
    id: str
    body: PostBody
    credibility: float
    reasons: list[str]
    thing: str  # the same for all reports of one thing
    is_own: bool
    own_vote: str | None
    blocks: bool
    is_cleared: bool
    author: str | None = None  # their key; an imported post has none


class Board:
    """One thread at a time. What `pen` writes shows after `refresh`."""

    def __init__(
        self, data: Path, *, create: bool = True, clock: Callable[[], float] = time.time, kept: HeadStart | None = None
    ) -> None:
        self.store, self.clock = Store(data, create=create), clock
        self.pen = Pen(self.store, living_key(data, self.store, create=create))
        self._data, self.muted = data, read_mutes(data)  # their keys
        self.version = 0  # rises whenever a post or a score has changed
        if kept:
            self.hazards, self.threats = kept.worked.hazards, kept.threats
            self.adopt_rebuilt(kept.ledger)
        else:
            self.hazards, self.threats = Hazards(), np.zeros(0, THREAT)
            self._adopt(Ledger.of(self.store.changes_since(0), clock()))

    def get(self, post_id: str) -> Post:
        return self._posts(np.array([self._number(post_id)]))[0]

    def alike(self, post_id: str) -> list[Post]:
        """The other reports of the same thing, and any others that its icon may hide."""
        number, things, posts = self._number(post_id), self.ledger.scored.scores["thing"], self.ledger.posts
        apart_m = _apart_m(posts, Position(posts["lat"][number], posts["lon"][number]))
        rows = np.flatnonzero(self.ledger.in_force & ((things == things[number]) | (apart_m <= SAME_THING_M)))
        return self._posts(self._gravest_first(rows[rows != number])[:MOST_OF_ONE_THING])

    def within(self, box: Box, most: int, near: Position | None = None) -> list[Post]:
        """Gravest first or, with `near`, nearest first."""
        rows = self._gravest_first(self._rows_within(box))
        if near:
            rows = rows[np.argsort(_apart_m(self.ledger.posts[rows], near), kind="stable")]
        return self._posts(rows[:most])

    def clusters(self, box: Box, cell_m: float) -> list[tuple[Post, int]]:
        """For each cell of a grid, the gravest post and the number of things that are still there."""
        rows = self._rows_within(box)
        rows = self._gravest_first(rows[~self.is_cleared[rows]])
        rows = rows[np.sort(np.unique(self.ledger.scored.scores["thing"][rows], return_index=True)[1])]
        east, north = metres_per_degree(round((box[1] + box[3]) / 2)) / cell_m  # rounded, so the grid stays put
        cells = np.floor(self.ledger.posts["lon"][rows] * east) + 1j * np.floor(self.ledger.posts["lat"][rows] * north)
        _, first, counts = np.unique(cells, return_index=True, return_counts=True)
        order = np.argsort(first)[:MOST_CLUSTERS]
        return list(zip(self._posts(rows[first[order]]), counts[order].tolist(), strict=False))

    def latest_by(self, person: int, most: int) -> list[Post]:
        """Even if they are muted, so that the rider can think again."""
        posts = self.ledger.everyone.posts
        rows = np.flatnonzero(posts["author"] == person)
        return self._posts(rows[np.lexsort((-rows, -posts["time_s"][rows]))][:most], heed_mutes=False)

    def mute(self, key: str, on: bool) -> None:
        if on != (key in self.muted):
            write_mutes(self._data, muted := self.muted ^ {key})
            self.muted = muted
            self._adopt(self.ledger)

    def refresh(self) -> None:
        """Take in the records that this or another program has added to the store."""
        if (changes := self.store.changes_since(self.ledger.seq)).seq != self.ledger.seq:
            self._adopt(self.ledger.with_changes(changes, self.clock()))

    def adopt_rebuilt(self, ledger: Ledger) -> None:
        """Take the scores of a full rebuild, and catch up with what arrived while it ran."""
        changes = self.store.changes_since(ledger.seq)
        self._adopt(ledger if changes.seq == ledger.seq else ledger.with_changes(changes, self.clock()))

    def heed(self, hazard: Hazard) -> None:
        """One that is in no store."""
        self.hazards = self.hazards.changed([(~self.hazards.version, hazard)])  # a number that no post has

    @property
    def heeds_unsaved(self) -> bool:
        return bool((self.hazards.rows["number"] < 0).any())

    def _adopt(self, ledger: Ledger) -> None:
        if self.store.is_barred(self.pen.rider.name):
            self.pen.rider = living_key(self._data, self.store)
        self.rider = self.store.person_number(self.pen.rider.name)
        self.muted_numbers = {number for key in self.muted if (number := self.store.person_number(key))}
        ledger = without(ledger.everyone, self.muted_numbers, self.rider, hour_s := shared_time_s(self.clock()))
        now, self.is_cleared = threats(ledger, self.rider, hour_s)
        before = joined(self.threats, np.zeros(len(now) - len(self.threats), THREAT))
        is_rewritten = now["changed"] != before["changed"]
        hazards = self.hazards
        if len(numbers := np.flatnonzero((now != before) & ~is_rewritten)):
            hazards = hazards.reweighed(numbers, now[numbers])
        if len(numbers := np.flatnonzero(is_rewritten)):
            hazards = hazards.changed(self._read_hazards(numbers, now))
        self.ledger, self.hazards, self.threats = ledger, hazards, now
        self.version += 1

    def _read_hazards(self, numbers: Ints, now: Records) -> Iterator[tuple[int, Hazard | None]]:
        for number, post_id, body in self.store.sightings(numbers.tolist()):
            probability, blocks, thing, _ = now.item(number)
            if body and probability:
                yield number, as_hazard(post_id, body, probability, blocks, thing)
            else:
                now[number] = 0  # another program may have withdrawn it since the ledger was read
                yield number, None

    def _number(self, post_id: str) -> int:
        self.refresh()
        number = self.store.post_number(post_id)
        if number is None or number >= len(self.ledger.posts):
            raise NotFoundError(NO_SUCH_POST)
        if self.ledger.posts["author"][number] == NOBODY:
            raise NotFoundError(Phrase("You have muted this post's author. Unmute them to read it."))
        return number

    def _rows_within(self, box: Box) -> Ints:
        west, south, east, north = box
        lat, lon = self.ledger.posts["lat"], self.ledger.posts["lon"]
        between = (lon >= west) & (lon <= east) if west <= east else (lon >= west) | (lon <= east)
        return np.flatnonzero(between & (lat >= south) & (lat <= north))

    def _gravest_first(self, rows: Ints) -> Ints:
        """Those that block, then the most credible, and last those that have cleared."""
        probability, ids = self.ledger.scored.scores["probability"][rows], self.ledger.posts["id"][rows]
        return rows[np.lexsort((ids, -probability, self.is_cleared[rows], ~self.threats["blocks"][rows]))]

    def _posts(self, rows: Ints, *, heed_mutes: bool = True) -> list[Post]:
        ledger = self.ledger if heed_mutes or self.ledger.in_force[rows].all() else self.ledger.everyone
        posts, votes, now_s = ledger.posts, ledger.votes, self.clock()
        own_votes = dict(votes[votes["voter"] == self.rider][["post", "value"]].tolist())
        bodies = {number: (post_id, body) for number, post_id, body in self.store.post_bodies(rows.tolist()) if body}
        scores, keys = ledger.scored.scores[rows], self.store.person_keys({*posts["author"][rows].tolist()})
        columns = rows, scores, posts["id"][scores["thing"]], posts["author"][rows]
        flags = self.threats["blocks"][rows], self.is_cleared[rows]
        found, listed = [], (each.tolist() for each in (*columns, *flags))
        for number, values, thing, author, blocks, is_cleared in zip(*listed, strict=True):
            if number in bodies:
                (post_id, body), score = bodies[number], dict(zip(SCORE.names or (), values, strict=True))
                is_own, key = author == self.rider, keys.get(author)
                why, vote = reasons(score, body, is_own, now_s), _VOTE_WORDS.get(own_votes.get(number, 2))
                if heed_mutes and key in self.muted:
                    body, why = body.model_copy(update=_NO_WORDS), [*why, STAYS_THOUGH_MUTED]
                judged = score["probability"], why, f"{thing:015x}"
                found.append(Post(post_id, body, *judged, is_own, vote, blocks, is_cleared, key))
        return found


def _apart_m(posts: Records, position: Position) -> Floats:
    east_m, north_m = metres_per_degree(position.lat)
    found: Floats = np.hypot((posts["lon"] - position.lon) * east_m, (posts["lat"] - position.lat) * north_m)
    return found
