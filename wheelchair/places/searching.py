"""Search by name, kind or address: the closest match first, and of equal matches the nearest."""

from functools import cache

import numpy as np

from routing.geo import Position
from wheelchair.places.catalogue import Catalogue, Entry, Known, Listing
from wheelchair.places.destination import Destination
from wheelchair.places.kinds import words_for
from wheelchair.places.queries import MOST_WORDS, query_of
from wheelchair.places.spelling import as_one_term, folded, spellings

LOOKED_AT = 12  # of each shelf's nearest by name, and again by anything
NEAR_M = 300.0
# In doublings of the distance:
WHOLE_NAME, START_OF_NAME, IN_NAME, OF_KIND = 6.0, 3.5, 2.5, 5.0
PROMINENT = 2.5
PROMINENCE = {"street": 0.5, "bus_stop": -1.0, "station-entrance": -1.0, "lift": -2.0}


def search(catalogue: Catalogue, text: str, near: Position, most: int) -> list[Known]:
    if not (words := folded(text).split()[:MOST_WORDS]):
        return []
    spellers = catalogue.spellers()
    choices = [[word, *(each for speller in spellers for each in speller.compounds(word))] for word in words]
    found = catalogue.matching(query_of(choices))
    if not _count(found):
        is_unknown = [len(words) == 1 or not _count(catalogue.matching(query_of([each]))) for each in choices]
        for word, own, is_wrong in zip(words, choices, is_unknown, strict=True):
            if is_wrong or not any(is_unknown):
                own += [each for speller in spellers for each in speller.guesses(word)]
        found = catalogue.matching(query_of(choices))
    if not _count(found):
        return []

    by_name, ranked = catalogue.matching(f"name : ({query_of(choices)})"), {}
    starting = (
        catalogue.matching(f"name : ^{query_of([words[:1]])[1:-1]} AND {query_of(choices)}")
        if _count(by_name) > LOOKED_AT
        else ()
    )
    typed = " ".join(words)
    whole = catalogue.matching(f'whole : "{as_one_term(typed)}"')
    for listings, least in ((found, 0.0), (by_name, IN_NAME), (starting, START_OF_NAME), (whole, START_OF_NAME)):
        for listing in listings:
            far = np.log2(1 + listing.apart_m(near) / NEAR_M)
            count = max(LOOKED_AT, most)
            far[catalogue.is_prominent(listing)] -= PROMINENT
            for row in np.argpartition(far, count)[:count].tolist() if len(far) > count else range(len(far)):
                ranked[Entry(listing.is_posted, listing.numbers.item(row))] = least, far.item(row)
    scores = {entry: _fit(catalogue.place(entry), typed, least) - far for entry, (least, far) in ranked.items()}
    return distinct(catalogue, sorted(scores, key=lambda entry: (-scores[entry], entry)), most)


def distinct(catalogue: Catalogue, entries: list[Entry], most: int) -> list[Known]:
    found: list[Known] = []
    seen: set[object] = set()
    for entry in entries:
        if len(found) < most and entry not in seen:
            known = catalogue.known(entry)
            place = known.place  # a map has one stop, station or address several times over
            alike = (
                (place.kind, place.name, place.address, place.floor, round(place.lat * 300), round(place.lon * 300))
                if place.name or place.address
                else entry
            )
            if alike not in seen and not known.entries & seen:
                found.append(known)
            seen |= {*known.entries, alike}
    return found


def _count(listings: tuple[Listing, ...]) -> int:
    return sum(len(listing.numbers) for listing in listings)


def _fit(place: Destination, typed: str, least: float) -> float:
    names = spellings((place.name, *place.other_names))
    is_whole = typed in names or (
        place.kind == "address" and sorted(typed.split()) == sorted(folded(place.address).split())
    )
    is_whole |= any(typed == f"{name} {word}" for name in names for word in _kind_spellings(place.kind))
    fit = WHOLE_NAME if is_whole else START_OF_NAME if any(name.startswith(typed) for name in names) else least
    if place.genre and typed in _kind_spellings(place.kind):
        fit = max(fit, OF_KIND)
    return fit + PROMINENCE.get(place.kind, 0.0)


@cache
def _kind_spellings(kind: str) -> list[str]:
    return spellings(words_for(kind))
