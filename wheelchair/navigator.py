"""The application object that commands and HTTP handlers call: the map, the posts, the position and the ride."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from typing import Any

from firmware_bridge.readings import Reading
from routing.explaining import Json
from routing.geo import Box, Position
from routing.hazards import Place
from routing.plan import Plan, Trip
from routing.rider import Limits
from wheelchair.errors import NotFoundError, NotReadyError
from wheelchair.maps.opened import OpenMap, no_map
from wheelchair.maps.shelf import current_map
from wheelchair.posts.board import Board, Post
from wheelchair.posts.writing import place_fields
from wheelchair.ride.ride import Ride
from wheelchair.ride.whereabouts import Whereabouts, position_of
from wheelchair.settings.options import load_settings
from wheelchair.settings.profiles import Profiles
from wheelchair.store.bodies import Details, Genre, VoteValue

REBUILDING_SHARE = 0.05  # of the time, at most, goes to rebuilding scores

log = logging.getLogger(__name__)


class Navigator:
    """Safe to call from any thread."""

    def __init__(self, data: Path, *, demo: str | None = None, create: bool = True) -> None:
        """A caller that only plans passes `create=False`, and leaves the data folder as it found it."""
        self.data, self.demo = data, demo
        self.settings, self.profiles = load_settings(data), Profiles(data)
        self.limits()
        self.whereabouts = Whereabouts()
        self.ride: Ride | None = None
        self.listeners: set[Callable[[], object]] = set()  # called after each change, on the thread that made it
        self._lock = RLock()
        self._folder = current_map(data)
        self.map = OpenMap(self._folder) if self._folder else None
        self.board = Board(data, create=create)
        self._next_rebuild_s = 0.0
        self._unprepared: Limits | None = self.limits()
        self._pass_on_hazards()

    def close(self) -> None:
        with self._lock:
            self.board.store.close()

    def limits(self, profile: str | None = None, changes: Mapping[str, Any] | None = None) -> Limits:
        return self.profiles.limits(self.settings.profile if profile is None else profile, changes)

    def starting_point(self) -> Position:
        with self._lock:
            self._map()
            if not (fix := self.whereabouts.current(time.monotonic())):
                raise NotReadyError("There is no GPS fix to start from. Wait for one, or give a starting point.")
            # During a ride the route says better than the fix which sidewalk the chair is on.
            ahead = self.ride and self.ride.place_ahead(0.0)
            return ahead.position if ahead else position_of(fix)

    def routes(self, trip: Trip) -> Json:
        with self._lock:
            return self._map().writer.answer(self._plan(trip))

    def start_ride(self, trip: Trip, choice: int) -> Json:
        with self._changing():
            plan, opened = self._plan(trip), self._map()
            if choice >= len(plan.routes):
                raise NotReadyError(
                    "That route is not on offer. Ask for routes, to see which are or what is in the way."
                )
            self.ride = Ride(opened.planner, opened.writer, plan, choice, time.monotonic())
            return self.ride.description

    def end_ride(self) -> None:
        with self._changing():
            self.ride = None

    def take_reading(self, reading: Reading) -> None:
        with self._changing():
            self.whereabouts.take(reading)
            now_s = time.monotonic()
            if self.ride and (fix := self.whereabouts.current(now_s)):
                self.ride.move(position_of(fix), now_s)

    def here(self) -> Place | None:
        """Where a report made now would lie."""
        with self._lock:
            if not (fix := self.whereabouts.current(time.monotonic())):
                return None
            position = position_of(fix)
            return (self.ride and self.ride.place_ahead(position.accuracy_m)) or Place(position, fix.heading_deg)

    def post(self, genre: Genre, place: Place | None, details: Details | None = None) -> Post:
        with self._changing():
            if not (place := place or self.here()):
                raise NotReadyError("There is no GPS fix to put the post at. Wait for one, or give lat and lon.")
            return self.board.get(self.board.pen.post(genre, self._checked(place), details, self.board.clock()))

    def correct(self, post_id: str, changes: Mapping[str, Any], place: Place | None = None) -> Post:
        with self._changing():
            moved = place_fields(self._checked(place)) if place else {}
            if place and place.level is None:
                del moved["level"]  # it stays on its floor
            self.board.pen.correct(post_id, moved | dict(changes))
            return self.board.get(post_id)

    def add_photo(self, post_id: str, jpeg: bytes) -> Post:
        with self._changing():
            self.board.pen.add_photo(post_id, jpeg)
            return self.board.get(post_id)

    def remove_photo(self, post_id: str, name: str) -> None:
        with self._changing():
            self.board.pen.remove_photo(post_id, name)
            self.board.refresh()

    def photo(self, post_id: str, name: str) -> bytes:
        with self._lock:
            if (jpeg := self.board.store.photo(post_id, name)) is None:
                raise NotFoundError("There is no such photo. It may have been removed.")
            return jpeg

    def vote(self, post_id: str, value: VoteValue) -> Post:
        with self._changing():
            self.board.pen.vote(post_id, value, self.board.clock())
            return self.board.get(post_id)

    def withdraw(self, post_id: str) -> None:
        with self._changing():
            self.board.pen.withdraw(post_id)
            self.board.refresh()

    def post_and_alike(self, post_id: str) -> tuple[Post, list[Post]]:
        with self._changing():
            return self.board.get(post_id), self.board.alike(post_id)

    def posts_within(self, box: Box, most: int) -> list[Post]:
        with self._lock:
            return self.board.within(box, most)

    def snapshot(self) -> Json:
        """Everything that the page follows, by topic."""
        with self._lock:
            here = self.here()
            position = self.whereabouts.describe(time.monotonic())
            if self.map and here:
                position["on_map"] = self.ride is not None or self.map.planner.covers(here.position)
            return {
                "setup": {
                    "map": self.map and self.map.describe(),
                    "profile": self.settings.profile,
                    "profiles": self.profiles.names,
                    "demo": self.demo,
                },
                "posts": {"count": int(self.board.ledger.in_force.sum()), "version": self.board.version},
                "position": position | {"here": here and _place_json(here)},
                "ride": self.ride and self.ride.description,
                "guidance": self.ride and self.ride.guidance(),
            }

    def keep_up(self) -> None:
        """The slow chores, for a background thread. Each does its work outside the lock."""
        if (folder := current_map(self.data)) != self._folder:
            self._folder = folder
            self._switch_map(folder)
        with self._lock:
            limits, self._unprepared, opened = self._unprepared, None, self.map
        if limits and opened:
            opened.planner.prepare(limits)
        with self._changing():
            self.board.refresh()
            ledger, now_s = self.board.ledger, self.board.clock()
        if ledger.is_stale(now_s) and (began_s := time.monotonic()) >= self._next_rebuild_s:
            ledger = ledger.rebuilt(now_s)
            self._next_rebuild_s = began_s + (time.monotonic() - began_s) / REBUILDING_SHARE
            with self._changing():
                self.board.adopt_rebuilt(ledger)

    def _switch_map(self, folder: Path | None) -> None:
        if folder is None:
            return
        opened = OpenMap(folder)
        with self._lock:
            hazards = dict(self.board.hazards)
        opened.planner.layer.update(hazards)
        with self._changing():
            opened.planner.layer.update(dict.fromkeys(hazards) | self.board.hazards)
            self.map, self._unprepared = opened, self.limits()
            if self.ride and not self.ride.move_to_map(opened.planner, opened.writer, time.monotonic()):
                log.warning("The new map has no route for the ride in progress, which goes on by the old map.")

    def _map(self) -> OpenMap:
        if self.map is None:
            raise no_map(self.data)
        return self.map

    def _checked(self, place: Place) -> Place:
        if self.map:
            self.map.planner.refuse_if_swapped(place.position, "post")
        return place

    def _plan(self, trip: Trip) -> Plan:
        plan = self._map().planner.plan(trip if trip.when else trip._replace(when=datetime.now(UTC)))
        self._unprepared = trip.limits
        return plan

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._pass_on_hazards()
        for listener in list(self.listeners):
            listener()

    def _pass_on_hazards(self) -> None:
        if changes := self.board.take_hazard_changes():
            if self.map:
                self.map.planner.layer.update(changes)
            if self.ride:
                self.ride.take_hazards(changes, time.monotonic())


def _place_json(place: Place) -> Json:
    return {
        **place.position._asdict(),
        "heading_deg": place.heading_deg,
        "level": place.level,
        "stretch": place.stretch,
    }
