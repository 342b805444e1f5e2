"""Where the rider is, in words that someone on the phone can act on."""

import math
from collections.abc import Iterator

import numpy as np

from routing.geo import Position, apart_m, metres_per_degree
from routing.kernels.nearby import anchors_near
from routing.network import Network
from routing.phrases import Phrase, length
from routing.wording import COMPASS
from wheelchair.places.catalogue import MapPlaces
from wheelchair.places.destination import Destination

ON_STREET_M, NEAR_STREET_M = 25.0, 150.0
ADDRESS_M, PLACE_M, LANDMARK_M = 60.0, 200.0, 1500.0
LOOKED_AT = 60
AT_M = 15.0


def whereabouts_in_words(network: Network, places: MapPlaces, here: Position) -> list[Phrase]:
    return [*_streets(network, here), *_places(places, here)]


def _streets(network: Network, here: Position) -> Iterator[Phrase]:
    near = np.sort(anchors_near(network.graph, here.lon, here.lat, NEAR_STREET_M), order="gap_m")
    gaps_m: dict[str, float] = {}
    for street, gap_m in zip(network.graph.edges["street"][near["edge"]].tolist(), near["gap_m"], strict=True):
        if street:
            gaps_m.setdefault(network.texts[street], gap_m)
    if gaps_m:
        street, *others = gaps_m
        said = Phrase("On {street}" if gaps_m[street] <= ON_STREET_M else "Near {street}", street=street)
        yield Phrase("{street}, near {other}", street=said, other=others[0]) if others else said


def _places(places: MapPlaces, here: Position) -> Iterator[Phrase]:
    far_m = places.columns[0].apart_m(here)

    def within(radius_m: float, among: object = True) -> list[Destination]:
        rows = np.flatnonzero((far_m <= radius_m) & np.asarray(among))
        return [places.shelf.get(row) for row in rows[np.argsort(far_m[rows])][:LOOKED_AT].tolist()]

    if address := next((each.address for each in within(ADDRESS_M) if each.address), None):
        yield Phrase("Nearest address: {address}", address=address)
    nearby, landmarks = [each for each in within(PLACE_M) if each.genre], within(LANDMARK_M, places.is_prominent)
    named = (next((each for each in found if each.name), None) for found in (nearby, landmarks))
    yield from {place.name: _seen_from(place, here) for place in named if place}.values()


def _seen_from(place: Destination, here: Position) -> Phrase:
    if (far_m := apart_m(place.position, here)) <= AT_M:
        return Phrase("At {place}", place=place.name)
    east, north = metres_per_degree(here.lat) * (here.lon - place.lon, here.lat - place.lat)
    compass = Phrase(COMPASS[round(math.degrees(math.atan2(east, north)) / 45) % 8])
    return Phrase("{length} {compass} of {place}", length=length(round(far_m, -1)), compass=compass, place=place.name)
