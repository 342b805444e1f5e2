"""The best few places by riding time plus doubts. They are tried nearest first, until no farther one could win."""

import bisect
import heapq
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import repeat
from typing import NamedTuple, TypeVar

import numpy as np

from routing.errors import OffMapError
from routing.geo import Position, apart_m
from routing.phrases import Phrase
from routing.plan import Trip
from routing.planner import Planner
from wheelchair.places.catalogue import NAMED_GENRES, Catalogue, Entry, Known, Listing
from wheelchair.places.judging import Verdict, Way, of_the_place, of_the_rider, of_the_visit, together
from wheelchair.places.personal import Wishes

MOST_DOORS = 4
DOOR_SLACK_M = 80.0  # a door may lie this much nearer than its place's middle
# A recommendation looks at the nearest so many of the map's places, and of the posts.
CONSIDERED, MOST_ROUTED = 120, 25
SAME_KIND_S = 120.0  # for each of its kind that is listed before it

Item = TypeVar("Item")


class Found(NamedTuple):
    known: Known
    way: Way | None
    verdict: Verdict

    @property
    def seconds(self) -> float:
        return (self.way.seconds if self.way else np.inf) + self.verdict.seconds


class Ranker(NamedTuple):
    catalogue: Catalogue
    planner: Planner
    trip: Trip  # from the rider; its end is not used
    now: datetime
    wishes: Wishes
    followed: Collection[int]

    def doors(self, known: Known) -> list[Position]:
        """Nearest first. With none, the place itself."""
        place = known.place
        doors = [*place.entrances]
        if place.genre in (*NAMED_GENRES, ""):
            doors += self.catalogue.posted_doors(place, self.trip.limits.min_width_m)
        place.entrances = doors
        return sorted((Position(*door) for door in doors), key=lambda door: apart_m(door, self.trip.start))[
            :MOST_DOORS
        ] or [place.position]

    def way_to(self, doors: list[Position]) -> Way | None:
        ways = []
        for door in doors:
            try:
                plan = self.planner.plan(self.trip._replace(end=door, routes=1), explain=False)
            except OffMapError:
                continue
            if plan.routes:
                ways.append(Way(door, plan.routes[0].duration_s + plan.end_gap.metres / self._pace_mps, plan))
        return min(ways, key=lambda way: (bool(way.plan.end_gap.blockers), way.seconds), default=None)

    def judged(self, known: Known, *, routed: bool = True, must_be_open: bool = False) -> Found:
        doors = self.doors(known)
        verdict = of_the_place(known, self.wishes, self.trip.limits.min_width_m)
        return self._visited(known, doors, verdict, must_be_open) if routed else Found(known, None, verdict)

    def nearest(self, need: str, most: int) -> list[Found]:
        best: list[Found] = []
        for least_s, known in self._outwards(self.catalogue.of_kind(need)):
            enough_s = best[most - 1].seconds if len(best) >= most else np.inf
            if least_s - DOOR_SLACK_M / self._pace_mps >= enough_s:
                break
            doors = self.doors(known)
            verdict = of_the_place(known, self.wishes, self.trip.limits.min_width_m)
            if not verdict.is_usable or self._least_s(doors[0]) + verdict.seconds >= enough_s:
                continue
            if (found := self._visited(known, doors, verdict, True)).way and found.verdict.is_usable:
                bisect.insort(best, found, key=lambda each: each.seconds)
        return best[:most]

    def recommended(self, most: int) -> list[Found]:
        hopes = []
        for least_s, known in self._outwards(self.catalogue.of_genres(NAMED_GENRES), CONSIDERED):
            if (known.place.name or known.posts) and (known.place.genre != "other" or known.posts):
                verdicts = (
                    of_the_rider(known, self.wishes, self.followed),
                    of_the_place(known, self.wishes, self.trip.limits.min_width_m),
                )
                if (verdict := together(*verdicts)).is_usable:
                    hopes.append((least_s + verdict.seconds, known, verdict))
        routed = _varied([(seconds, known.place.kind, (known, verdict)) for seconds, known, verdict in hopes])[
            : max(most, MOST_ROUTED)
        ]
        found = [self._visited(known, self.doors(known), verdict, False) for known, verdict in routed]
        return _varied([(each.seconds, each.known.place.kind, each) for each in found if each.way])[:most]

    @property
    def _pace_mps(self) -> float:
        return self.trip.limits.speed_kmh / 3.6

    def _least_s(self, position: Position) -> float:
        return apart_m(self.trip.start, position) / self._pace_mps

    def _visited(self, known: Known, doors: list[Position], verdict: Verdict, must_be_open: bool) -> Found:
        if not (way := self.way_to(doors)):
            return Found(
                known, None, together(verdict, Verdict(0.0, [Phrase("there is no route for your chair")], [], False))
            )
        hours = self.planner.timetable.hours(known.place.opening_hours)
        return Found(
            known, way, together(verdict, of_the_visit(known, way, hours, self.now, must_be_open=must_be_open))
        )

    def _outwards(self, listings: tuple[Listing, ...], most: int | None = None) -> Iterator[tuple[float, Known]]:
        """Each place once, with the least time that it could take to get there."""
        near = []
        for listing in listings:
            far_m = listing.apart_m(self.trip.start)
            rows = np.argsort(far_m)[:most]
            near.append(
                zip(
                    far_m[rows].tolist(),
                    map(Entry, repeat(listing.is_posted), listing.numbers[rows].tolist()),
                    strict=True,
                )
            )
        seen: set[Entry] = set()
        for far_m, entry in heapq.merge(*near):
            if entry not in seen:
                known = self.catalogue.known(entry)
                if not known.entries & seen:
                    yield far_m / self._pace_mps, known
                seen |= known.entries


def _varied(rows: list[tuple[float, str, Item]]) -> list[Item]:
    """By their seconds, but so that one kind does not fill the list."""
    counts: Counter[str] = Counter()
    spread = []
    for seconds, kind, item in sorted(rows, key=lambda row: row[0]):
        spread.append((seconds + SAME_KIND_S * counts[kind], item))
        counts[kind] += 1
    return [item for _, item in sorted(spread, key=lambda row: row[0])]
