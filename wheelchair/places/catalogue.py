"""The map's places and people's posts as one list, in which what several say of one place is put together."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from routing.geo import METRES_PER_DEGREE, Floats, Ints, Mask, Position, apart_m, metres_per_degree
from wheelchair.places.destination import Destination, posted
from wheelchair.places.queries import Speller
from wheelchair.places.shelf import Shelf
from wheelchair.places.spelling import folded
from wheelchair.posts.board import Board
from wheelchair.store.bodies import BARRIER_GENRES, GENRES

SAME_FACILITY_M, SAME_NAME_M = 15.0, 60.0
NAMED_GENRES = ["food", "shop", "sight", "other"]
POSTED_DOOR_M = 20.0  # beyond the place's own reach
BELIEVED_FROM = 0.5
PROMINENT_KINDS = ("station", "district", "hospital", "townhall", "attraction", "university")
_KINDS_OF_POSTS = np.array(GENRES)


class Entry(NamedTuple):
    is_posted: bool
    number: int


class Listing(NamedTuple):
    """A column for each, over one shelf's numbers."""

    shelf: Shelf
    is_posted: bool
    numbers: Ints
    lat: Floats
    lon: Floats

    def only(self, kept: object) -> "Listing":
        return self._replace(numbers=self.numbers[kept], lat=self.lat[kept], lon=self.lon[kept])  # type: ignore[call-overload]

    def apart_m(self, position: Position) -> Floats:
        east_m, north_m = metres_per_degree(position.lat)
        found: Floats = np.hypot((self.lon - position.lon) * east_m, (self.lat - position.lat) * north_m)
        return found


@dataclass
class Known:
    """One place, and all that is said of it."""

    place: Destination
    entries: set[Entry]
    is_mapped: bool
    posts: list[tuple[str, float, int]]  # id, credibility and author; the most credible first


class MapPlaces:
    def __init__(self, folder: Path | None) -> None:
        self.shelf = Shelf.of_map(folder) if folder else Shelf()

    @cached_property
    def columns(self) -> tuple[Listing, dict[str, Ints], dict[str, Ints]]:
        """All of them, and their numbers by kind and by genre."""
        lat, lon = self.shelf.positions()
        everything = Listing(self.shelf, False, np.arange(len(lat)), lat, lon)
        return everything, self.shelf.numbers_by("kind"), self.shelf.numbers_by("genre")

    @cached_property
    def is_prominent(self) -> Mask:
        everything, by_kind, _ = self.columns
        return np.isin(everything.numbers, [number for kind in PROMINENT_KINDS for number in by_kind.get(kind, ())])

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.shelf)

    def prepare(self) -> None:
        """Read what the first search would. Any thread may."""
        _ = self.is_prominent, self.speller


class Catalogue:
    """One thread at a time."""

    def __init__(self, board: Board, mapped: MapPlaces) -> None:
        self._board, self.mapped, self._posts = board, mapped, Shelf()
        self._indexed: Ints = np.zeros(0, np.int64)  # the change of each post that the shelf holds; 0 for none
        self._indexed_version, self._speller = -1, Speller(self._posts)
        self._is_speller_stale = False

    def close(self) -> None:
        self.mapped.shelf.close()
        self._posts.close()

    def catch_up(self, most: int, genres: Sequence[str] = GENRES) -> bool:
        """Whether every post of these genres is indexed now."""
        if self._indexed_version == self._board.version:
            return True
        ledger = self._board.ledger
        wanted = ledger.origins["changed"] * ledger.in_force
        self._indexed = np.concatenate((self._indexed, np.zeros(len(wanted) - len(self._indexed), np.int64)))
        stale = np.flatnonzero(wanted != self._indexed)
        is_last = len(stale) <= most
        if not is_last:  # one that was indexed before may have had another genre
            stale = stale[np.isin(_KINDS_OF_POSTS, genres)[ledger.posts["genre"][stale]] | (self._indexed[stale] > 0)]
        changed: dict[int, Destination | None] = dict.fromkeys(stale[:most].tolist())
        for number, post_id, body in self._board.store.post_bodies(list(changed)):
            if body and wanted[number] and (body.genre not in BARRIER_GENRES or body.comment or body.name):
                changed[number] = posted(post_id, body)
        if changed:
            self._posts.put(changed)
        self._indexed[stale[:most]] = wanted[stale[:most]]
        self._is_speller_stale |= bool(changed)
        if is_last:
            self._indexed_version = self._board.version
        return len(changed) == len(stale)

    def spellers(self) -> tuple[Speller, Speller]:
        if self._is_speller_stale:
            self._speller, self._is_speller_stale = Speller(self._posts), False
        return self.mapped.speller, self._speller

    def matching(self, query: str) -> tuple[Listing, Listing]:
        numbers = self._posts.matching(query)
        return self.mapped.columns[0].only(self.mapped.shelf.matching(query)), self._of_posts(numbers)

    def of_kind(self, kind: str) -> tuple[Listing, Listing]:
        everything, by_kind, _ = self.mapped.columns
        return everything.only(by_kind.get(kind, everything.numbers[:0])), self._of_posts(self._posts_of([kind]))

    def of_genres(self, genres: list[str]) -> tuple[Listing, Listing]:
        everything, _, by_genre = self.mapped.columns
        numbers = np.concatenate([by_genre.get(genre, everything.numbers[:0]) for genre in genres])
        return everything.only(numbers), self._of_posts(self._posts_of(genres))

    def is_prominent(self, listing: Listing) -> Mask:
        return (
            np.zeros(len(listing.numbers), np.bool_) if listing.is_posted else self.mapped.is_prominent[listing.numbers]
        )

    def find(self, id_: str) -> Entry | None:
        if (number := self.mapped.shelf.number_of(id_)) is not None:
            return Entry(False, number)
        return None if (number := self._posts.number_of(id_)) is None else Entry(True, number)

    def place(self, entry: Entry) -> Destination:
        return (self._posts if entry.is_posted else self.mapped.shelf).get(entry.number)

    def known(self, entry: Entry) -> Known:
        """A believed post overrides the map, and a more credible post a less. On whether a chair fits, a no wins."""
        place = self.place(entry)
        radius_m = SAME_NAME_M if place.genre in NAMED_GENRES else SAME_FACILITY_M
        twins = {entry: place} | {
            other: each for other, each in self._around(place, place.genre, radius_m) if _is_same(place, each)
        }
        mapped = [each for each in twins.values() if not each.is_posted]
        posts = sorted(
            ((self._credibility(other), other, each) for other, each in twins.items() if each.is_posted),
            key=lambda each: -each[0],
        )
        believed = [each for credibility, _, each in posts if credibility >= BELIEVED_FROM]
        first = replace(mapped[0] if mapped else place)
        for each in reversed([*believed, *mapped[:1]] or [place]):
            first.facilities = first.facilities | each.facilities
            for name in ("comment", "floor", "hours", "opening_hours", "access", "level", "width_m"):
                if getattr(each, name) not in (None, ""):
                    setattr(first, name, getattr(each, name))
            first.name = first.name or each.name
        if any(each.facilities.get("chair_fits") is False for each in (*believed, *mapped[:1])):
            first.facilities["chair_fits"] = False
        authors = self._board.ledger.posts["author"]
        return Known(
            first,
            set(twins),
            bool(mapped),
            [(each.id, credibility, authors.item(other.number)) for credibility, other, each in posts],
        )

    def posted_doors(self, place: Destination, least_width_m: float) -> list[tuple[float, float]]:
        """A door that names another place is not this one's."""
        name = folded(place.name)
        return [
            (door.lat, door.lon)
            for entry, door in self._around(place, "entrance", SAME_NAME_M)
            if entry.is_posted
            and self._credibility(entry) >= BELIEVED_FROM
            and door.facilities.get("chair_fits", True)
            and (door.width_m or math.inf) >= least_width_m
            and (
                _share_a_name(name, folded(door.name))
                if door.name and name
                else apart_m(door.position, place.position) <= place.reach_m + POSTED_DOOR_M
            )
        ]

    def _credibility(self, entry: Entry) -> float:
        return float(self._board.ledger.scored.scores["probability"][entry.number])

    def _around(self, place: Destination, genre: str, radius_m: float) -> Iterator[tuple[Entry, Destination]]:
        north = (radius_m + place.reach_m) / METRES_PER_DEGREE
        east = north / math.cos(math.radians(place.lat))
        box = place.lon - east, place.lat - north, place.lon + east, place.lat + north
        entries = [Entry(True, each) for each in self._posts.within(genre, *box) if not self._board.is_cleared[each]]
        if place.is_posted and genre == place.genre:  # two places on the map are two places
            entries += [Entry(False, each) for each in self.mapped.shelf.within(genre, *box)]
        return ((entry, self.place(entry)) for entry in entries)

    def _posts_of(self, genres: list[str]) -> Ints:
        wanted = np.isin(_KINDS_OF_POSTS, genres)
        return np.flatnonzero(wanted[self._board.ledger.posts["genre"]] & self._board.ledger.in_force)

    def _of_posts(self, numbers: Ints) -> Listing:
        numbers, posts = numbers[~self._board.is_cleared[numbers]], self._board.ledger.posts
        return Listing(self._posts, True, numbers, posts["lat"][numbers], posts["lon"][numbers])


def _is_same(one: Destination, other: Destination) -> bool:
    gap_m = apart_m(one.position, other.position) - max(one.reach_m, other.reach_m)
    if one.genre in NAMED_GENRES:
        return (
            gap_m <= SAME_NAME_M and _share_a_name(folded(one.name), folded(other.name))
            if one.name and other.name
            else gap_m <= SAME_FACILITY_M / 3
        )
    if any(not each.is_posted and each.facilities.get("chair_fits") is False for each in (one, other)):
        return False  # a post does not undo the map's no, and may be of the accessible one next to it
    return gap_m <= SAME_FACILITY_M and _storey(one) == _storey(other)


def _storey(place: Destination) -> float | str:
    """With no word of it, the street's."""
    return place.floor or 0.0 if place.level is None else place.level


def _share_a_name(one: str, other: str) -> bool:
    return bool(one and other) and (one in other or other in one)
