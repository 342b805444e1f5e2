"""The one call through which the application scores posts."""

from typing import NamedTuple

import numpy as np

from credibility.evidence import Floats, Mask, Records, counted
from credibility.paper import paper_scores

PROBABILITY_RANGE = (0.01, 0.99)
ESTABLISHED_AFTER = 3  # posts that someone else has approved


class Scores(NamedTuple):
    probability: Floats  # that the post is true
    reputation: Floats  # what the post contributes to the scores of others
    confirmed: Mask  # by someone established


def score(posts: Records, votes: Records, frozen: Floats | None = None) -> Scores:
    """Score every post or, given `frozen` reputations, only those that have NaN there.

    The paper's score is not a probability. Clamped, it stands in for one.
    """
    reliability, paper_score = paper_scores(posts, votes, frozen)
    approvals = votes[(votes["value"] > 0) & (votes["voter"] != posts["author"][votes["post"]])]
    authors, approved = np.unique(posts["author"][np.unique(approvals["post"])], return_counts=True)
    last = counted(posts, votes[~np.isnan(paper_score[votes["post"]])])
    confirmed = np.zeros(len(posts), np.bool_)
    confirmed[last["post"][(last["value"] > 0) & np.isin(last["voter"], authors[approved >= ESTABLISHED_AFTER])]] = True
    return Scores(np.clip(paper_score, *PROBABILITY_RANGE), reliability, confirmed)
