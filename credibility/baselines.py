"""The published methods that the default model is measured against. They see the votes and nothing else."""

import numpy as np

from credibility.evidence import Floats, Records, counted, sums
from credibility.judging import logit, sigmoid

ROUNDS = 50
SMOOTHING = 0.1  # votes in each cell of a voter's table, so that no chance is 0


def vote_share(posts: Records, votes: Records) -> Floats:
    """A so-so is half a yes, and a post with no vote gets a half."""
    votes = counted(posts, votes)
    count = np.bincount(votes["post"], minlength=len(posts))
    found: Floats = 0.5 + sums(votes["post"], votes["value"] / 2, len(posts)) / np.maximum(count, 1)
    return found


def dawid_skene(posts: Records, votes: Records) -> Floats:
    """Expectation-maximisation over each voter's chances of a no, a so-so and a yes, from the vote share."""
    belief, votes = vote_share(posts, votes), counted(posts, votes)
    if not len(votes):
        return belief
    voted, post, choice = np.unique(votes["post"]), votes["post"], 3 * votes["voter"] + votes["value"] + 1
    for _ in range(ROUNDS):
        log_odds = np.full(len(posts), logit(np.clip(belief[voted].mean(), 0.001, 0.999)))
        for sign, share in ((1, belief), (-1, 1 - belief)):
            counts = sums(choice, share[post], 3 * votes["voter"].max() + 3).reshape(-1, 3) + SMOOTHING
            chances = counts / counts.sum(axis=1, keepdims=True)
            log_odds += sign * sums(post, np.log(chances).ravel()[choice], len(posts))
        belief = sigmoid(log_odds)
    return belief
