"""What the rider says, as signed records in the store."""

import hashlib
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from routing.hazards import Place
from routing.phrases import Phrase
from wheelchair.errors import NotFoundError, RefusalError, first_problem
from wheelchair.store.bodies import (
    E7,
    MOST_PHOTOS,
    Details,
    FlagBody,
    FlagReason,
    Genre,
    PostBody,
    VoteBody,
    VoteValue,
    shared_time_s,
)
from wheelchair.store.database import Store
from wheelchair.store.records import Author, Envelope, id_about, record_id

HOUR_S = 3600
NO_SUCH_POST = Phrase("There is no such post. It may have been withdrawn.")


class Pen:
    def __init__(self, store: Store, rider: Author) -> None:
        self._store, self.rider = store, rider

    def post(self, genre: Genre, place: Place, details: Details | None, now_s: float, is_guess: bool = False) -> str:
        body = post_body(genre, place, now_s, details).model_copy(update={"time_is_guess": is_guess})
        self._store.add([record := self.rider.post(body)])
        return record.envelope.id

    def vote(
        self, post_id: str, value: VoteValue, now_s: float, is_guess: bool = False, *, private: bool = False
    ) -> None:
        post = self._body(post_id)
        about, private = post.gist, private or post.private
        body = VoteBody(time_s=shared_time_s(now_s), time_is_guess=is_guess, value=value, about=about, private=private)
        earlier = self._store.latest(record_id(self.rider.name, post_id))
        self._store.add([self.rider.vote(post_id, body, earlier.counter + 1 if earlier else 1)])

    def retract_vote(self, post_id: str) -> None:
        self._body(post_id)
        if (earlier := self._store.in_force(record_id(self.rider.name, post_id))) and earlier.body:
            # An empty revision is public, and would show where the rider has been. A vote about nothing is void.
            void = earlier.body.model_copy(update={"about": "", "value": "so-so"}) if earlier.is_private else None
            self._store.add([self.rider.revised(earlier.envelope, void)])

    def follow(self, key: str, on: bool) -> None:
        earlier = self._store.latest(id_about(self.rider.name, "follow", key))
        if on != bool(earlier and earlier.body_hash):
            self._store.add([self.rider.follow(key, on, earlier.counter + 1 if earlier else 1)])

    def flag(self, post_id: str, reason: FlagReason) -> None:
        self._body(post_id)
        earlier = self._store.latest(id_about(self.rider.name, "flag", post_id))
        self._store.add([self.rider.flag(post_id, FlagBody(reason=reason), earlier.counter + 1 if earlier else 1)])

    def correct(self, post_id: str, changes: Mapping[str, Any], photos: Mapping[str, bytes] | None = None) -> None:
        """The post keeps its date: a correction is not a new sighting."""
        envelope, before = self._own(post_id, "change"), self._body(post_id)
        if changes.get("genre", before.genre) != before.genre:
            changes = {"measure": None, **changes}  # it was in another unit
        try:
            body = PostBody.model_validate(dict(before) | dict(changes))
        except ValidationError as error:
            raise RefusalError(first_problem(error.errors())) from error
        # Others may hold what was shared, and cannot be sent a private revision. An empty one takes it back.
        recalled = [self.rider.revised(envelope, None)] if body.private and not before.private else []
        if recalled:
            photos = {name: jpeg for name in body.photos if (jpeg := self._store.photo(post_id, name))}
        if body != before:
            self._store.add(
                [*recalled, self.rider.revised(recalled[0].envelope if recalled else envelope, body)], photos
            )

    def add_photo(self, post_id: str, jpeg: bytes) -> None:
        shown = dict.fromkeys((*self._body(post_id).photos, name := hashlib.sha256(jpeg).hexdigest()))
        if len(shown) > MOST_PHOTOS:
            raise RefusalError(f"A post has at most {MOST_PHOTOS} photos. Remove one first.")
        self.correct(post_id, {"photos": tuple(shown)}, {name: jpeg})

    def remove_photo(self, post_id: str, name: str) -> None:
        if name not in (shown := self._body(post_id).photos):
            raise NotFoundError("The post has no such photo.")
        self.correct(post_id, {"photos": tuple(each for each in shown if each != name)})

    def withdraw(self, post_id: str) -> None:
        self._store.add([self.rider.withdrawal(self._own(post_id, "withdraw").nonce)])

    def redate(self, first_seq: int, correction_s: float, started_s: float) -> None:
        """Once the date is known. Records after `first_seq` were written since the start, by a clock that was off by
        `correction_s`. If it was off, earlier ones are taken to be from that start, so that none fades too soon."""
        revisions = []
        for seq, record in self._store.guessed(self.rider.name).items():
            if body := record.body:
                time_s = body.time_s + HOUR_S / 2 + correction_s if seq > first_seq else started_s
                time_s = shared_time_s(time_s) if abs(correction_s) > HOUR_S / 2 else body.time_s
                revisions.append(
                    self.rider.revised(
                        record.envelope, body.model_copy(update={"time_s": time_s, "time_is_guess": False})
                    )
                )
        self._store.add(revisions)

    def _body(self, post_id: str) -> PostBody:
        if (body := self._store.post_body(post_id)) is None:
            raise NotFoundError(NO_SUCH_POST)
        return body

    def _own(self, post_id: str, verb: str) -> Envelope:
        self._body(post_id)
        envelope = self._store.latest(post_id)
        if envelope is None or (envelope.kind, envelope.author) != ("post", self.rider.name):
            raise RefusalError(f"Only its author can {verb} a post. Vote no on it instead.")
        return envelope


def post_body(genre: Genre, place: Place, now_s: float, details: Details | None = None) -> PostBody:
    return PostBody(time_s=shared_time_s(now_s), genre=genre, **place_fields(place), **dict(details or Details()))


def place_fields(place: Place) -> dict[str, Any]:
    return {
        "lat_e7": round(place.position.lat * E7),
        "lon_e7": round(place.position.lon * E7),
        "accuracy_m": place.position.accuracy_m,
        "heading_deg": place.heading_deg,
        "level": place.level,
        "stretch_e7": tuple((round(lon * E7), round(lat * E7)) for lon, lat in place.stretch),
    }
