"""The application object that commands and HTTP handlers call. Each of its parts is safe to call from any thread."""

import gc
import logging
import time
from collections.abc import Mapping, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

from routing.explaining import Json
from routing.geo import Box, Position
from routing.plan import Trip
from routing.rider import Limits
from routing.stops import stitched
from routing.verdicts import ways_within
from wheelchair.clock import Clock
from wheelchair.maps.fetching import Fetcher
from wheelchair.maps.opened import OpenMap
from wheelchair.maps.shelf import current_map
from wheelchair.navigator.finding import Finding
from wheelchair.navigator.following import Following
from wheelchair.navigator.posting import Posting
from wheelchair.navigator.remembering import Remembering
from wheelchair.navigator.riding import Riding
from wheelchair.navigator.sharing import Sharing
from wheelchair.navigator.tailoring import Tailoring
from wheelchair.navigator.taking_turns import TakingTurns
from wheelchair.navigator.world import World
from wheelchair.posts.head_start import read_head_start
from wheelchair.settings.languages import catalogue, languages
from wheelchair.settings.options import load_settings
from wheelchair.settings.preferences import load_rider
from wheelchair.settings.profiles import changed

log = logging.getLogger(__name__)


class Navigator:
    def __init__(self, data: Path, *, demo: str | None = None, create: bool = True, clock: Clock | None = None) -> None:
        """A caller that only plans passes `create=False`, and leaves the data folder as it found it."""
        self.data, self.demo = data, demo
        self.settings, rider = load_settings(data), load_rider(data)
        self.watchers = 0  # of the events
        self.world = World(data, clock, kept := read_head_start(data), create=create)
        self.notices: list[str] = list(self.world.problems)  # for the rider, until they have seen them
        self.rides = Riding(self.world, self.settings, rider.units)
        self.tailoring = Tailoring(self.world, self.rides, rider, self.settings.profile.strip().lower())
        self.turns = TakingTurns(self.world, self.rides, self.tailoring)
        self.fetcher = Fetcher(data, self.world.notify)
        self.world.unprepared = self.limits()
        self._remembering = Remembering(self.world, kept)
        self.people = Following(self.world)
        self.places = Finding(self.world, self.rides, self.people.followed_numbers)
        self.sharing = Sharing(self.world)
        self.posts = Posting(self.world, self.rides, self.places.is_near_home, self.sharing.shares_answers)
        self._folder = self.world.map.folder if self.world.map else current_map(data)

    def warm_up(self) -> None:
        if self.world.map:
            self.world.map.warm_up(self.limits())

    def close(self) -> None:
        self.fetcher.stop()
        with self.world.lock:
            self.rides.recorder.stop()
            self.places.close()
            self.world.board.store.close()

    def limits(self, profile: str | None = None, changes: Mapping[str, Any] | None = None) -> Limits:
        """With no profile, the rider's own."""
        return changed(self.tailoring.limits() if profile is None else self.tailoring.profiles.limits(profile), changes)

    def ways(self, box: Box, limits: Limits) -> list[Json]:
        with self.world.lock:
            planner = self.world.opened().planner
            prices = planner.prices(limits)
        return ways_within(planner.network.graph, prices, box)

    def setup(self) -> Json:
        return {
            "map": self.world.map and self.world.map.describe(self.world.clock.now_s()),
            "profile": self.tailoring.profile,
            "profiles": self.tailoring.profiles.names,
            "languages": {code: catalogue(code)["name"] for code in languages()},
        }

    def routes(self, trip: Trip, stops: Sequence[Position] = ()) -> Json:
        with self.world.lock:
            writer = self.world.opened().writer
            if not stops:
                return writer.answer(self.rides.plan(trip))
            trip = self.rides.completed(trip)
            answers, leg = [], trip._replace(routes=1)
            for end in (*stops, trip.end):
                answers.append(writer.answer(plan := self.rides.plan(leg._replace(end=end))))
                taken = timedelta(seconds=sum(route.duration_s for route in plan.routes))
                leg = leg._replace(start=end, when=leg.when and leg.when + taken)
            return stitched(answers, trip)

    def dismiss_notices(self) -> None:
        with self.world.changing():
            self.notices = []

    def snapshot(self) -> Json:
        """Everything that the page follows, by topic."""
        world = self.world
        with world.lock:
            return {
                "rider": self.tailoring.snapshot() | self.turns.snapshot(),
                "download": (progress := self.fetcher.progress) and progress.model_dump(),
                "setup": {
                    **self.setup(),
                    "demo": self.demo,
                    "screen_inches": self.settings.screen_inches,
                    "clock": world.clock.describe(),
                    "notices": self.notices,
                },
                "posts": {"count": int(world.board.ledger.in_force.sum()), "version": world.board.version},
                "mine": self.places.personal.model_dump(),
                "sync": self.sharing.snapshot(),
                **self.rides.snapshot(),
            }

    def keep_up(self) -> None:
        """The slow chores, for a background thread. Each does its work outside the lock."""
        self.tailoring.keep_up()
        if is_new_map := (folder := current_map(self.data)) != self._folder:
            self._folder = folder
            self._switch_map(folder)
        with self.world.lock:
            limits, self.world.unprepared, opened = self.world.unprepared, None, self.world.map
        if limits and opened:
            opened.planner.prepare(limits)
        self.places.keep_up()
        if is_new_map:
            gc.collect()  # the old map holds memory and disk until then
        self.posts.keep_up()
        if self.world.may_write:
            self._remembering.keep_up(self.limits())

    def _switch_map(self, folder: Path | None) -> None:
        if folder is None:
            return
        opened, world = OpenMap(folder), self.world
        opened.planner.layer.follow(world.board.hazards)
        opened.warm_up(self.limits())
        with world.changing():
            opened.planner.layer.follow(world.board.hazards)
            world.map, world.unprepared = opened, self.limits()
            if world.ride and not world.ride.move_to_map(opened.planner, opened.writer, time.monotonic()):
                log.warning("The new map has no route for the ride in progress, which goes on by the old map.")
