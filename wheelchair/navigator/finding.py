"""Where to go: search, the nearest of something, recommendations, and the rider's own places."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

from routing.explaining import Json
from routing.geo import Position, apart_m
from routing.phrases import Phrase
from routing.plan import Trip
from routing.rider import Limits
from wheelchair.errors import NotFoundError, StorageError
from wheelchair.navigator.riding import Riding
from wheelchair.navigator.world import World
from wheelchair.places.catalogue import Catalogue, MapPlaces
from wheelchair.places.describing import place_json
from wheelchair.places.kinds import Need, need_named
from wheelchair.places.locating import whereabouts_in_words
from wheelchair.places.personal import PERSONAL_FILE, Personal, Saved
from wheelchair.places.ranking import Ranker
from wheelchair.places.searching import search
from wheelchair.places.spelling import folded
from wheelchair.settings.files import read_model, write_model
from wheelchair.store.bodies import GENRES

WHILE_TYPING = 3  # of the nearest, so that a keystroke stays quick
NEAR_HOME_M = 150.0
POSTS_AT_A_TIME = 1500  # are indexed with the lock held


class Finding:
    def __init__(self, world: World, rides: Riding, followed: Callable[[], Collection[int]]) -> None:
        self._world, self._rides, self._followed = world, rides, followed
        self._catalogue = Catalogue(world.board, world.map.places if world.map else MapPlaces(None))
        self.personal = read_model(world.data / PERSONAL_FILE, Personal)

    def close(self) -> None:
        self._catalogue.close()

    def look_for(
        self,
        words: str,
        start: Position | None,
        limits: Limits,
        most: int,
        *,
        routed: bool = False,
        when: datetime | None = None,
    ) -> list[Json]:
        """With no words, recommendations. With the name of a need, the nearest usable ones if there are any."""
        with self._indexed():
            can_ride, ranker = self._can_ride(start), self.ranker(start, limits, when)
            if not folded(words):
                found = ranker.recommended(most) if can_ride else []
            elif not (
                can_ride
                and (need := need_named(words))
                and (found := ranker.nearest(need, most if routed else min(most, WHILE_TYPING)))
            ):
                matches = search(self._catalogue, words, ranker.trip.start, most)
                found = [ranker.judged(known, routed=routed and can_ride) for known in matches]
            return [place_json(each, ranker.trip.start) for each in found]

    def nearest(self, need: Need, start: Position | None, limits: Limits, most: int) -> list[Json]:
        with self._indexed([need, "entrance"]):
            ranker = self.ranker(start or self._rides.starting_point(), limits)
            self._world.opened().planner.refuse_if_off_map(ranker.trip.start, "start")
            return [place_json(each, ranker.trip.start) for each in ranker.nearest(need, most)]

    def place(self, place_id: str, start: Position | None, limits: Limits) -> Json:
        """With the entrance that is quickest to ride to."""
        with self._indexed():
            ranker = self.ranker(start, limits)
            if not (entry := self._catalogue.find(place_id)):
                raise NotFoundError(Phrase("There is no such place. The map may have changed: search again."))
            return place_json(
                ranker.judged(self._catalogue.known(entry), routed=self._can_ride(start)), ranker.trip.start
            )

    def named(self, words: str, start: Position | None, limits: Limits, when: datetime | None = None) -> Json:
        """Home, a favourite, or the best match."""
        for name, saved in (("home", self.personal.home), *((each.name, each) for each in self.personal.favourites)):
            if saved and folded(words) and folded(name) == folded(words):
                return saved.model_dump() | {"name": saved.name or "Home"}
        if folded(words) == "home":
            raise NotFoundError("No Home is set. Set it on the page, under My needs.")
        if not folded(words) or not (found := self.look_for(words, start, limits, 1, routed=True, when=when)):
            raise NotFoundError(f"No place is called {words[:60]!r}. Look for it with: wheelchair places WORDS")
        return found[0]

    def in_words(self, position: Position) -> list[Phrase]:
        with self._world.lock:
            opened = self._world.map
            return whereabouts_in_words(opened.planner.network, opened.places, position) if opened else []

    def change_personal(self, changes: Mapping[str, Any]) -> Personal:
        with self._world.changing():
            write_model(self._world.data / PERSONAL_FILE, changed := self.personal.model_copy(update=changes))
            self.personal = changed
            return changed

    def visited(self, place: Saved) -> None:
        with self._world.lock, suppress(StorageError):  # a full disk must not stop a ride
            self.change_personal({"recent": self.personal.having_visited(place).recent})

    def is_near_home(self, position: Position) -> bool:
        home = self.personal.home
        return home is not None and apart_m(Position(home.lat, home.lon), position) <= NEAR_HOME_M

    def keep_up(self) -> None:
        with self._world.lock:
            self._catch_up(GENRES)
        self._catalogue.mapped.prepare()

    @contextmanager
    def _indexed(self, genres: Sequence[str] = GENRES) -> Iterator[None]:
        """Holds the lock once their posts are indexed. Until then, the guidance gets its turns."""
        while True:
            with self._world.lock:
                if self._catch_up(genres):
                    yield
                    return
            time.sleep(0.001)

    def _catch_up(self, genres: Sequence[str]) -> bool:
        if self._world.map and self._catalogue.mapped is not self._world.map.places:
            self._catalogue.mapped.shelf.close()
            self._catalogue.mapped = self._world.map.places
        return self._catalogue.catch_up(POSTS_AT_A_TIME, genres)

    def _can_ride(self, start: Position | None) -> bool:
        start = start or ((here := self._rides.here()) and here.position) or None
        return start is not None and self._world.opened().planner.covers(start)

    def ranker(self, start: Position | None, limits: Limits, when: datetime | None = None) -> Ranker:
        """With no position, search goes by the middle of the map."""
        planner = self._world.opened().planner
        if start is None:
            start = self._rides.starting_point() if self._rides.here() else Position(*planner.network.centre[::-1])
        trip = self._rides.completed(Trip(start, start, limits, when=when))
        return Ranker(
            self._catalogue, planner, trip, when or self._world.clock.today(), self.personal, self._followed()
        )
