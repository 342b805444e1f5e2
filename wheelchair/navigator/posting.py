"""The rider reads and writes posts, and the routes follow."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from routing.geo import Box, Position
from routing.hazards import Hazard, Place
from routing.phrases import Phrase
from wheelchair.errors import NotFoundError, NotReadyError, StorageError
from wheelchair.navigator.riding import Riding
from wheelchair.navigator.world import World
from wheelchair.posts.board import Post
from wheelchair.posts.writing import place_fields
from wheelchair.store.bodies import BARRIER_GENRES, Details, FlagReason, Genre, VoteValue
from wheelchair.store.spare import Spare

REBUILDING_SHARE = 0.05  # of the time, at most, goes to rebuilding scores


class Posting:
    def __init__(
        self, world: World, rides: Riding, is_near_home: Callable[[Position], bool], shares_answers: Callable[[], bool]
    ) -> None:
        self._is_near_home, self._shares_answers = is_near_home, shares_answers
        self._world, self._board, self._rides, self._spare = world, world.board, rides, Spare(world.data)
        self._next_rebuild_s = 0.0
        self._first_seq: int | None = world.board.ledger.seq  # until the records with a guessed date are put right

    def add(self, genre: Genre, place: Place | None, details: Details | None = None) -> Post:
        with self._world.changing():
            if not (place := place or self._rides.here()):
                raise NotReadyError("There is no GPS fix to put the post at. Wait for one, or give lat and lon.")
            details = details or Details()
            if "private" not in details.model_fields_set and self._is_near_home(place.position):
                details = details.model_copy(update={"private": True})
            try:
                return self._board.get(self._board.pen.post(genre, self._checked(place), details, *self._moment()))
            except StorageError as error:
                if genre not in BARRIER_GENRES:
                    raise
                # The barrier is there, whether or not it can be written down.
                self._board.heed(Hazard(f"unsaved-{time.monotonic()}", genre, place, 1.0, True, details.measure))
                raise StorageError(
                    Phrase("The report is not saved, but routes avoid it until the next restart. {cause}", cause=error)
                ) from error

    def correct(self, post_id: str, changes: Mapping[str, Any], place: Place | None = None) -> Post:
        with self._world.changing():
            moved = place_fields(self._checked(place)) if place else {}
            if place and place.level is None:
                del moved["level"]  # it stays on its floor
            self._board.pen.correct(post_id, moved | dict(changes))
            return self._board.get(post_id)

    def add_photo(self, post_id: str, jpeg: bytes) -> Post:
        with self._world.changing():
            self._board.pen.add_photo(post_id, jpeg)
            return self._board.get(post_id)

    def remove_photo(self, post_id: str, name: str) -> None:
        with self._world.changing():
            self._board.pen.remove_photo(post_id, name)
            self._board.refresh()

    def photo(self, post_id: str, name: str) -> bytes:
        with self._world.lock:
            if (jpeg := self._board.store.photo(post_id, name)) is None:
                raise NotFoundError("There is no such photo. It may have been removed.")
            return jpeg

    def vote(self, post_id: str, value: VoteValue, *, private: bool = False) -> Post:
        with self._world.changing():
            self._board.pen.vote(post_id, value, *self._moment(), private=private)
            return self._board.get(post_id)

    def retract_vote(self, post_id: str) -> None:
        with self._world.changing():
            self._board.pen.retract_vote(post_id)
            self._board.refresh()

    def answer(self, value: VoteValue | None) -> None:
        """To "still there?". Such answers would trace the ride, so they are private unless the rider chose."""
        with self._world.changing():
            if not (ride := self._world.ride) or not (question := ride.state.asking.question):
                raise NotReadyError(Phrase("No question is being asked."))
            ride.answered()
            if value:
                self.vote(question.about["post"], value, private=not self._shares_answers())

    def flag(self, post_id: str, reason: FlagReason) -> None:
        with self._world.changing():
            self._board.pen.flag(post_id, reason)
            self._board.refresh()

    def withdraw(self, post_id: str) -> None:
        with self._world.changing():
            self._board.pen.withdraw(post_id)
            self._board.refresh()

    def with_alike(self, post_id: str) -> tuple[Post, list[Post]]:
        with self._world.changing():
            return self._board.get(post_id), self._board.alike(post_id)

    def within(self, box: Box, most: int, near: Position | None = None) -> list[Post]:
        with self._world.lock:
            return self._board.within(box, most, near)

    def clusters(self, box: Box, cell_m: float) -> list[tuple[Post, int]]:
        with self._world.lock:
            return self._board.clusters(box, cell_m)

    def keep_up(self) -> None:
        with self._world.changing():
            self._put_dates_right()
            self._board.refresh()
            ledger, now_s = self._board.ledger, self._board.clock()
        if ledger.is_stale(now_s) and (began_s := time.monotonic()) >= self._next_rebuild_s:
            ledger = ledger.rebuilt(now_s)
            self._next_rebuild_s = began_s + (time.monotonic() - began_s) / REBUILDING_SHARE
            with self._world.changing():
                self._board.adopt_rebuilt(ledger)
        if self._world.may_write and self._spare.copied != ledger.seq:
            self._spare.catch_up()

    def _moment(self) -> tuple[float, bool]:
        """The date, and whether it is a guess."""
        self._put_dates_right()
        return self._world.clock.now_s(), self._first_seq is not None

    def _put_dates_right(self) -> None:
        clock = self._world.clock
        if self._first_seq is not None and (correction_s := clock.correction_s()) is not None:
            first_seq, self._first_seq = self._first_seq, None
            self._board.pen.redate(first_seq, correction_s, clock.guessed_start_s + correction_s)

    def _checked(self, place: Place) -> Place:
        if self._world.map:
            self._world.map.planner.refuse_if_swapped(place.position, "post")
        return place
