"""Hide some of a person's follows, and see which method finds them again."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from credibility.evidence import Floats, Ints, Mask
from credibility.people.crowd import Candidates, Crowd
from credibility.people.follows import Follows
from credibility.people.paper import Options
from credibility.people.recommending import METHODS, scores_by
from credibility.people.viewpoint import Viewpoint

HIDDEN_SHARE = 0.2
TOP = 10
RESTART, STEPS = 0.15, 20  # of personalised PageRank
COMPARED = (*METHODS, "mutual", "pagerank")
_GAINS = 1 / np.log2(np.arange(2, TOP + 2))


class Trial(NamedTuple):
    """One ego and keyword: each method's nDCG, in the order of `COMPARED`."""

    with_follows: list[float]
    as_newcomer: list[float]  # who follows nobody and whom nobody follows, but who has posted


def ndcg(scores: Floats, is_wanted: Mask, lots: Floats) -> float:
    """`lots` order equal scores, since people's numbers may betray who is wanted."""
    best = np.lexsort((lots, -scores))[:TOP]
    return float(is_wanted[best] @ _GAINS[: len(best)] / _GAINS[: is_wanted.sum()].sum())


def trials(crowd: Crowd, ego: int, keywords: Mapping[str, Candidates], options: Options, seed: int) -> Iterator[Trial]:
    """One for each keyword that has a hidden follow among its candidates. Follows that stay known are not ranked."""
    random, followed = np.random.default_rng((seed, ego)), crowd.follows.followed_by(ego)
    hidden = random.permutation(followed)[: round(HIDDEN_SHARE * len(followed))]
    if not (asked := [each for each in keywords.values() if np.isin(each.people, hidden).any()]):
        return
    graphs = crowd.follows.hiding(ego, hidden), crowd.follows.hiding(ego, followed, followers_too=True)
    views = [Viewpoint(crowd._replace(follows=follows), ego) for follows in graphs]
    ranks = _pagerank(graphs[0], ego), np.zeros(crowd.follows.people)
    for candidates in asked:
        lots = random.random(len(candidates.people))
        is_ranked = views[0].followed[candidates.people] == 0
        yield Trial(
            *(
                _judged(view, candidates, rank, options, hidden, is_ranked, lots)
                for view, rank in zip(views, ranks, strict=True)
            )
        )


def _judged(
    view: Viewpoint, candidates: Candidates, rank: Floats, options: Options, hidden: Ints, kept: Mask, lots: Floats
) -> list[float]:
    mutual, is_wanted = view.mutual(candidates.people), np.isin(candidates.people, hidden)
    scores = [scores_by(method, view, candidates, mutual, options) for method in METHODS]
    return [ndcg(each[kept], is_wanted[kept], lots[kept]) for each in (*scores, mutual, rank[candidates.people])]


def _pagerank(follows: Follows, ego: int) -> Floats:
    rank = start = follows.marks(ego)
    for _ in range(STEPS):
        rank = (1 - RESTART) * follows.over_followers(rank / np.maximum(follows.followees, 1))
        rank += (1 - rank.sum()) * start
    return rank
