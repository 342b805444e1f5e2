"""Scores become hazards: which posts block this rider, and how much the others may cost."""

import numpy as np

from credibility.evidence import Floats, Ints, Mask, Records, numbered, sums
from credibility.scoring import SURE
from routing.geo import METRES_PER_DEGREE, Position, apart_m
from routing.hazards import Hazard, Place
from wheelchair.posts.ageing import CLEARED_BELOW, ageing_at
from wheelchair.posts.ledger import Ledger
from wheelchair.store.bodies import BARRIER_GENRES, E7, GENRES, Sighting

OWN_BLOCKS_FROM = 0.6  # the chance that it has lasted since the rider saw it
GONE_WITHIN_M = 4.0  # a report farther from the one that the rider denies may be of the kerb opposite
NEIGHBOURHOOD_M = 250.0
# In one neighbourhood, the probabilities of unconfirmed reports add up to no more than this:
MOST_PER_AUTHOR = 2.0
MOST_FROM_NEWCOMERS = 6.0
STRETCH_WITHIN_M = 50.0  # of the icon, which is what people vote on

# All zero for a post that is no hazard. Rounded, so that a rebuild which barely moves a score changes no route.
THREAT = np.dtype([("probability", "f8"), ("blocks", "?"), ("thing", "i8"), ("changed", "i8")])
_BARRIERS = [GENRES.index(genre) for genre in BARRIER_GENRES]


def is_barrier(posts: Records) -> Mask:
    return np.isin(posts["genre"], _BARRIERS)


def is_sure(scores: Records) -> Mask:
    found: Mask = (scores["probability"] >= SURE) & scores["confirmed"]
    return found


def own_word(ledger: Ledger, rider: int | None) -> tuple[Floats, Mask]:
    """For each post, when the rider last saw it, or NaN; and whether they have said since that its thing is gone."""
    votes, scores = ledger.votes.compress(is_theirs := ledger.votes["voter"] == rider), ledger.scored.scores
    votes["time_s"] = ledger.votes_said_s[is_theirs]  # no hub can age what the rider saw
    is_own = ledger.posts["author"] == rider
    seen_s, yes = np.where(is_own, ledger.origins["said_s"], np.nan), votes[votes["value"] > 0]
    seen_s[yes["post"]] = np.fmax(seen_s[yes["post"]], yes["time_s"])
    no = votes[(votes["value"] < 0) & ~is_own[votes["post"]]]
    is_gone, lat, lon = np.zeros(len(seen_s), np.bool_), ledger.posts["lat"], ledger.posts["lon"]
    bear_on = np.flatnonzero(np.isin(scores["thing"], scores["thing"][no["post"]]))
    for post, said_s in no[["post", "time_s"]].tolist():
        rows = bear_on[scores["thing"][bear_on] == scores["thing"][post]]
        apart = np.hypot(lat[rows] - lat[post], (lon[rows] - lon[post]) * np.cos(np.radians(lat[post])))
        rows = rows[apart * METRES_PER_DEGREE <= GONE_WITHIN_M]
        is_gone[rows] |= ~(said_s < scores["seen_s"][rows])
        seen_s[rows[seen_s[rows] < said_s]] = np.nan
    return seen_s, is_gone


def threats(ledger: Ledger, rider: int | None, now_s: float) -> tuple[Records, Mask]:
    """A row for each post of the ledger, and whether it has cleared for this rider."""
    posts, scores = ledger.posts, ledger.scored.scores
    seen_s, is_gone = own_word(ledger, rider)
    own, seen = np.zeros(len(posts)), np.flatnonzero(~np.isnan(seen_s))
    own[seen] = ageing_at(now_s).lasting(posts["genre"][seen], now_s - seen_s[seen])
    blocks = (own >= OWN_BLOCKS_FROM) | is_sure(scores)
    probability = np.maximum(own, scores["probability"])
    is_cleared = ~blocks & (is_gone | (probability < CLEARED_BELOW))
    is_hazard = ledger.in_force & is_barrier(posts) & ~is_cleared

    # Nobody closes a street to others by flooding it with reports, from one key or from many.
    rows = np.flatnonzero(is_hazard & ~scores["confirmed"] & (own == 0) & ~ledger.origins["is_imported"])
    authors = posts["author"][rows]
    column, row = (
        ((posts[axis][rows] + 180) * METRES_PER_DEGREE // NEIGHBOURHOOD_M).astype(np.int64) for axis in ("lon", "lat")
    )
    cells = column << 18 | row
    probability[rows] = _capped(probability[rows], authors << 36 | cells, MOST_PER_AUTHOR)
    is_new = ~ledger.scored.reputations.standing.established[authors]
    probability[rows[is_new]] = _capped(probability[rows[is_new]], cells[is_new], MOST_FROM_NEWCOMERS)

    found = np.zeros(len(posts), THREAT)
    found["probability"] = np.where(probability < 0.01, np.maximum(probability.round(4), 1e-4), probability.round(2))
    found["probability"] *= is_hazard
    found["blocks"], found["changed"] = blocks & is_hazard, ledger.origins["changed"] * is_hazard
    found["thing"] = posts["id"][scores["thing"]] * is_hazard
    return found, is_cleared


def _capped(probability: Floats, groups: Ints, most: float) -> Floats:
    groups = numbered(groups)[1]
    found: Floats = probability * most / np.maximum(sums(groups, probability)[groups], most)
    return found


def place_of(body: Sighting) -> Place:
    position = Position(body.lat_e7 / E7, body.lon_e7 / E7, body.accuracy_m)
    stretch = tuple((lon / E7, lat / E7) for lon, lat in body.stretch_e7) if body.stretch_e7 else ()
    if stretch and apart_m(position, Position(*reversed(stretch[0]))) > STRETCH_WITHIN_M:
        stretch = ()
    return Place(position, body.heading_deg, body.level, stretch)


def as_hazard(post_id: str, body: Sighting, probability: float, blocks: bool, thing: int) -> Hazard:
    return Hazard(post_id, body.genre, place_of(body), probability, blocks, body.measure, thing)
