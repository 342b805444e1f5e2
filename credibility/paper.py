"""Eqs. 1-8 of Yamamoto et al., "Credibility of the posted information on a map". docs/posts.md has the formulas."""

from typing import Any, NamedTuple

import numpy as np

from credibility.evidence import Floats, Records, counted

R_DEFAULT = 0.2
ALPHA = 0.2
VOTE_REACH_M = 30_000.0  # sigma 1
GEO_REACH_M = 15_000.0  # sigma 2
R_RANGE = (0.001, 0.999)  # eq. 3 can leave (0, 1), where eq. 6 is undefined
NEAREST_M = 1.0  # eq. 2 divides by the distance
EARTH_RADIUS_M = 6_371_008.8


class PaperScores(NamedTuple):
    reliability: Floats  # R
    score: Floats  # I


def paper_scores(posts: Records, votes: Records, frozen: Floats | None = None) -> PaperScores:
    """Replay the records in time order. Posts that have an R in `frozen`, and not NaN, keep it and get no score."""
    fresh = np.ones(len(posts), np.bool_) if frozen is None else np.isnan(frozen)
    reliability = np.full(len(posts), np.nan) if frozen is None else frozen.copy()
    lat, lon = np.radians(posts["lat"]), np.radians(posts["lon"])
    on_sphere = np.column_stack((np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)))

    def distances_m(post: int, others: Records) -> Floats:
        chords = np.linalg.norm(on_sphere[others] - on_sphere[post], axis=1)
        metres: Floats = 2 * EARTH_RADIUS_M * np.arcsin(np.minimum(chords / 2, 1))
        return metres

    def pull(post: int, others: Records, reach_m: float) -> float:
        """The sum that eqs. 3 and 7 share, times the sigmoid's slope of eqs. 4-6."""
        nearness = np.exp(-(distances_m(post, others) ** 2) / (2 * reach_m**2))
        return float(ALPHA * reliability[post] * (1 - reliability[post]) * (reliability[others] @ nearness))

    order = np.lexsort((posts["id"], posts["time_s"]))
    turn = np.argsort(order)
    written = _by_author_and_genre(posts, order)
    votes = counted(posts, votes[fresh[votes["post"]]])
    # A vote cannot precede its post, whatever the voter's clock said.
    voted_s = np.maximum(votes["time_s"], posts["time_s"][votes["post"]])
    events: list[tuple[Any, ...]] = [
        (posts["time_s"][post], 0, turn[post], post, posts["author"][post], 0) for post in np.flatnonzero(fresh)
    ]
    events += [(at_s, 1, id_, *vote) for at_s, (id_, *vote, _) in zip(voted_s.tolist(), votes.tolist(), strict=True)]

    for time_s, is_vote, _, post, person, value in sorted(events):
        theirs = written.get((person, posts["genre"][post]), order[:0])
        if is_vote:
            change = value * pull(post, theirs[posts["time_s"][theirs] <= time_s], VOTE_REACH_M)  # eq. 3
            reliability[post] = np.clip(reliability[post] + change, *R_RANGE)
        elif len(earlier := theirs[turn[theirs] < turn[post]]):
            weights = 1 / np.maximum(distances_m(post, earlier), NEAREST_M)  # eqs. 1 and 2
            reliability[post] = reliability[earlier] @ weights / weights.sum()
        else:
            reliability[post] = R_DEFAULT

    score = np.full(len(posts), np.nan)
    for post in np.flatnonzero(fresh).tolist():
        theirs = written[posts["author"][post], posts["genre"][post]]
        score[post] = reliability[post] * (1 + pull(post, theirs[theirs != post], GEO_REACH_M))  # eqs. 7 and 8
    return PaperScores(reliability, score)


def _by_author_and_genre(posts: Records, order: Records) -> dict[tuple[int, int], Records]:
    order = order[np.lexsort((posts["genre"][order], posts["author"][order]))]
    cuts = np.flatnonzero((np.diff(posts["author"][order]) != 0) | (np.diff(posts["genre"][order]) != 0)) + 1
    return {(posts["author"][rows[0]], posts["genre"][rows[0]]): rows for rows in np.split(order, cuts) if len(rows)}
