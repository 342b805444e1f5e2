"""Scores become hazards: which posts block this rider, and how much the others may cost."""

import numpy as np

from credibility.evidence import Records
from routing.geo import METRES_PER_DEGREE, Position
from routing.hazards import Hazard, Place
from wheelchair.posts.ledger import Ledger
from wheelchair.store.bodies import BARRIER_GENRES, E7, GENRES, PostBody

BLOCKS_FROM = 0.9
NEIGHBOURHOOD_M = 250.0
MOST_PER_AUTHOR = 2.0  # the probabilities of one author's reports in one neighbourhood add up to no more

THREAT = np.dtype([("probability", "f8"), ("blocks", "?"), ("changed", "i8")])  # all zero for what is no hazard
_BARRIERS = [GENRES.index(genre) for genre in BARRIER_GENRES]


def threats(ledger: Ledger, rider: int | None) -> Records:
    """A row for each post of the ledger."""
    rows = np.flatnonzero(ledger.in_force & np.isin(ledger.posts["genre"], _BARRIERS))
    posts, scores = ledger.posts[rows], ledger.scores[rows]
    is_own = posts["author"] == rider
    blocks = is_own | ((scores["probability"] >= BLOCKS_FROM) & scores["confirmed"])

    # Nobody closes a street to others by flooding it with reports.
    column, row = (
        ((posts[axis] + 180) * METRES_PER_DEGREE // NEIGHBOURHOOD_M).astype(np.int64) for axis in ("lon", "lat")
    )
    group = np.unique(posts["author"] << 36 | column << 18 | row, return_inverse=True)[1]
    total = np.bincount(group, scores["probability"] * ~blocks)[group]
    capped = scores["probability"] * np.where(blocks, 1, MOST_PER_AUTHOR / np.maximum(total, MOST_PER_AUTHOR))

    found = np.zeros(len(ledger.posts), THREAT)
    # Rounded, so that a rebuild which barely moves a score does not place its hazard again.
    found["probability"][rows] = np.where(is_own, 1.0, np.maximum(capped.round(3), 0.001))
    found["blocks"][rows], found["changed"][rows] = blocks, scores["changed"]
    return found


def as_hazard(post_id: str, body: PostBody, probability: float, blocks: bool) -> Hazard:
    position = Position(body.lat_e7 / E7, body.lon_e7 / E7, body.accuracy_m)
    stretch = tuple((lon / E7, lat / E7) for lon, lat in body.stretch_e7)
    place = Place(position, body.heading_deg, body.level, stretch)
    return Hazard(post_id, body.genre, place, probability, blocks, body.measure)
