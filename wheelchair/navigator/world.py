"""What the navigator's parts share, under one lock: the map, the posts, the ride and the clock."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from routing.errors import MapError
from routing.phrases import Phrase
from routing.rider import Limits
from wheelchair.clock import Clock
from wheelchair.maps.opened import OpenMap, no_map
from wheelchair.maps.shelf import current_map
from wheelchair.posts.board import Board
from wheelchair.posts.head_start import HeadStart
from wheelchair.ride.ride import Ride
from wheelchair.store.database import last_written_s


class World:
    def __init__(self, data: Path, clock: Clock | None, kept: HeadStart | None, *, create: bool) -> None:
        self.data, self.lock, self.clock = data, RLock(), clock or Clock(last_written_s(data))
        self.may_write = create
        self.map: OpenMap | None = None
        self.problems: list[str] = []
        try:
            self.map = OpenMap(folder) if (folder := current_map(data)) else None
        except MapError:
            if not create:
                raise
            self.problems.append(Phrase("The map cannot be opened. Get it again."))  # which needs the page to be up
        self.board = Board(data, create=create, clock=self.clock.now_s, kept=kept)
        if kept and not create and self.board.ledger.is_stale(now_s := self.clock.now_s()):  # it has no chores to come
            self.board.adopt_rebuilt(self.board.ledger.rebuilt(now_s))
        if kept and self.map and kept.map_name == self.map.folder.name:
            self.map.planner.resume(kept.worked)
        self.ride: Ride | None = None
        self.unprepared: Limits | None = None  # whose landmarks are still to be built
        self.listeners: set[Callable[[], object]] = set()  # called after each change, on the thread that made it
        self._passed_on = 0
        self._pass_on_hazards()

    def opened(self) -> OpenMap:
        if self.map is None:
            raise no_map(self.data)
        return self.map

    @contextmanager
    def changing(self) -> Iterator[None]:
        try:
            with self.lock:
                try:
                    yield
                finally:
                    self._pass_on_hazards()
        finally:
            self.notify()

    def notify(self) -> None:
        for listener in list(self.listeners):
            listener()

    def _pass_on_hazards(self) -> None:
        if (hazards := self.board.hazards).version != self._passed_on:
            self._passed_on = hazards.version
            if self.map:
                self.map.planner.layer.follow(hazards)
            if self.ride:
                self.ride.take_hazards(hazards, time.monotonic())
