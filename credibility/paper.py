"""Eqs. 1-8 of Yamamoto et al., "Credibility of the posted information on a map". docs/credibility.md lists them."""

from typing import Any, NamedTuple

import numpy as np

from credibility.evidence import Floats, Records, counted
from credibility.nearness import EARTH_RADIUS_M

FLAT_VOTE = 0.2
LOWEST_R, HIGHEST_R = 0.001, 0.999  # eq. 3 can leave (0, 1), where eq. 6 is undefined
NEAREST_M = 1.0  # eq. 2 divides by the distance


class Variant(NamedTuple):
    geo: bool = True  # eqs. 7 and 8
    weighted: bool = True  # a vote counts by its voter's posts nearby; else it counts FLAT_VOTE
    r_default: float = 0.2
    alpha: float = 0.2
    vote_reach_m: float = 30_000.0  # sigma 1
    geo_reach_m: float = 15_000.0  # sigma 2


class PaperScores(NamedTuple):
    reliability: Floats  # R
    score: Floats  # I


def paper_scores(posts: Records, votes: Records, variant: Variant | None = None) -> PaperScores:
    """Replay the records in time order. Posts with no place all lie at one spot."""
    variant, reliability = variant or Variant(), np.full(len(posts), np.nan)
    lat, lon = (np.radians(np.nan_to_num(posts[axis])) for axis in ("lat", "lon"))
    on_sphere = np.column_stack((np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)))

    def distances_m(post: int, others: Records) -> Floats:
        chords = np.linalg.norm(on_sphere[others] - on_sphere[post], axis=1)
        metres: Floats = 2 * EARTH_RADIUS_M * np.arcsin(np.minimum(chords / 2, 1))
        return metres

    def slope(post: int) -> float:
        """What eqs. 4-6 come to."""
        return float(variant.alpha * reliability[post] * (1 - reliability[post]))

    def nearby(post: int, others: Records, reach_m: float) -> float:
        """The sum that eqs. 3 and 7 share."""
        if not len(others):
            return 0.0
        return float(reliability[others] @ np.exp(-(distances_m(post, others) ** 2) / (2 * reach_m**2)))

    order = np.lexsort((posts["id"], posts["time_s"]))
    turn = np.argsort(order)
    written = _by_author_and_genre(posts, order)
    votes = counted(posts, votes)
    # A vote cannot precede its post, whatever the voter's clock said.
    voted_s = np.maximum(votes["time_s"], posts["time_s"][votes["post"]])
    events: list[tuple[Any, ...]] = [
        (posts["time_s"][post], 0, turn[post], post, posts["author"][post], 0) for post in range(len(posts))
    ]
    events += [(at_s, 1, id_, *vote) for at_s, (id_, *vote, _) in zip(voted_s.tolist(), votes.tolist(), strict=True)]

    for time_s, is_vote, _, post, person, value in sorted(events):
        theirs = written.get((person, posts["genre"][post]), order[:0])
        if is_vote:
            theirs = theirs[posts["time_s"][theirs] <= time_s]
            weight = nearby(post, theirs, variant.vote_reach_m) if variant.weighted else FLAT_VOTE
            reliability[post] = min(max(reliability[post] + slope(post) * value * weight, LOWEST_R), HIGHEST_R)  # eq. 3
        elif len(earlier := theirs[turn[theirs] < turn[post]]):
            weights = 1 / np.maximum(distances_m(post, earlier), NEAREST_M)  # eqs. 1 and 2
            reliability[post] = reliability[earlier] @ weights / weights.sum()
        else:
            reliability[post] = variant.r_default

    score = reliability.copy()
    for post in range(len(posts) if variant.geo else 0):
        theirs = written[posts["author"][post], posts["genre"][post]]
        score[post] *= 1 + slope(post) * nearby(post, theirs[theirs != post], variant.geo_reach_m)  # eqs. 7 and 8
    return PaperScores(reliability, score)


def _by_author_and_genre(posts: Records, order: Records) -> dict[tuple[int, int], Records]:
    order = order[np.lexsort((posts["genre"][order], posts["author"][order]))]
    cuts = np.flatnonzero((np.diff(posts["author"][order]) != 0) | (np.diff(posts["genre"][order]) != 0)) + 1
    return {(posts["author"][rows[0]], posts["genre"][rows[0]]): rows for rows in np.split(order, cuts) if len(rows)}
