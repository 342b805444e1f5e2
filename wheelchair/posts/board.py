"""The rider's view of the store: what they write goes in signed, and what everyone wrote comes out scored."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from routing.geo import Box
from routing.hazards import Hazard, Place
from wheelchair.errors import NotFoundError, RefusalError
from wheelchair.posts.hazards import THREAT, as_hazard, threats
from wheelchair.posts.ledger import Ledger
from wheelchair.store.bodies import E7, Genre, PostBody, VoteBody, VoteValue, shared_time_s
from wheelchair.store.database import Store
from wheelchair.store.keys import load_key
from wheelchair.store.records import record_id


class Post(NamedTuple):
    id: str
    body: PostBody
    credibility: float
    is_own: bool
    blocks: bool


class Board:
    """One thread at a time."""

    def __init__(self, data: Path, *, create: bool = True) -> None:
        self.store = Store(data, create=create)
        self._rider = load_key(data, create=create)
        self.ledger = Ledger()
        self.hazards: dict[str, Hazard] = {}
        self._threats = np.zeros(0, THREAT)
        self._unsent: dict[str, Hazard | None] = {}
        self.version = 0  # rises whenever a post or a score has changed
        self.refresh()
        self.rebuilt_at = self.ledger.seq

    def post(self, genre: Genre, place: Place, comment: str, measure: float | None, now_s: float) -> Post:
        record = self._rider.post(post_body(genre, place, comment, measure, now_s))
        self.store.add([record])
        self.refresh()
        return self.get(record.envelope.id)

    def vote(self, post_id: str, value: VoteValue, now_s: float) -> Post:
        self._number(post_id)
        earlier = self.store.latest(record_id(self._rider.name, post_id))
        body = VoteBody(time_s=shared_time_s(now_s), value=value)
        self.store.add([self._rider.vote(post_id, body, earlier.counter + 1 if earlier else 1)])
        self.refresh()
        return self.get(post_id)

    def withdraw(self, post_id: str) -> None:
        self._number(post_id)
        envelope = self.store.latest(post_id)
        if envelope is None or envelope.author != self._rider.name:
            raise RefusalError("Only its author can withdraw a post. Vote no on it instead.")
        self.store.add([self._rider.withdrawal(envelope.nonce)])
        self.refresh()

    def get(self, post_id: str) -> Post:
        return self._posts([self._number(post_id)])[0]

    def within(self, box: Box, most: int) -> list[Post]:
        """The posts in a box: first those that block, then the most credible."""
        west, south, east, north = box
        lat, lon = self.ledger.posts["lat"], self.ledger.posts["lon"]
        between = (lon >= west) & (lon <= east) if west <= east else (lon >= west) | (lon <= east)
        rows = np.flatnonzero(self.ledger.in_force & between & (lat >= south) & (lat <= north))
        order = np.lexsort((-self.ledger.scores["probability"][rows], ~self._threats["blocks"][rows]))
        return self._posts(rows[order[:most]].tolist())

    def refresh(self) -> None:
        """Take in the records that this or another program has added to the store."""
        changes = self.store.changes_since(self.ledger.seq)
        if changes.seq != self.ledger.seq or not len(self._threats):
            self._adopt(self.ledger.with_changes(changes))

    def adopt_rebuilt(self, ledger: Ledger) -> None:
        """Take the scores of a full rebuild, and catch up with what arrived while it ran."""
        self.rebuilt_at = ledger.seq
        changes = self.store.changes_since(ledger.seq)
        self._adopt(ledger if changes.seq == ledger.seq else ledger.with_changes(changes))

    def take_hazard_changes(self) -> dict[str, Hazard | None]:
        changes, self._unsent = self._unsent, {}
        return changes

    def _adopt(self, ledger: Ledger) -> None:
        now, before = threats(ledger, self.store.person_number(self._rider.name)), np.zeros(len(ledger.posts), THREAT)
        before[: len(self._threats)] = self._threats
        for number, post_id, body in self.store.post_bodies(np.flatnonzero(now != before).tolist()):
            probability, blocks, _ = now[number].tolist()
            if body and probability:
                self._unsent[post_id] = self.hazards[post_id] = as_hazard(post_id, body, probability, blocks)
            elif self.hazards.pop(post_id, None):
                self._unsent[post_id] = None
        self.ledger, self._threats = ledger, now
        self.version += 1

    def _number(self, post_id: str) -> int:
        self.refresh()
        number = self.store.post_number(post_id)
        if number is None:
            raise NotFoundError("There is no such post. It may have been withdrawn.")
        return number

    def _posts(self, numbers: list[int]) -> list[Post]:
        rider = self.store.person_number(self._rider.name)
        authors, probabilities, blocks = (
            self.ledger.posts["author"],
            self.ledger.scores["probability"],
            self._threats["blocks"],
        )
        found = {
            number: Post(post_id, body, probabilities.item(number), authors.item(number) == rider, blocks.item(number))
            for number, post_id, body in self.store.post_bodies(numbers)
            if body
        }
        return [found[number] for number in numbers if number in found]


def post_body(genre: Genre, place: Place, comment: str, measure: float | None, now_s: float) -> PostBody:
    return PostBody(
        time_s=shared_time_s(now_s),
        genre=genre,
        lat_e7=round(place.position.lat * E7),
        lon_e7=round(place.position.lon * E7),
        comment=comment,
        measure=measure,
        accuracy_m=place.position.accuracy_m,
        heading_deg=place.heading_deg,
        level=place.level,
        stretch_e7=tuple((round(lon * E7), round(lat * E7)) for lon, lat in place.stretch),
    )
