"""What the records teach about genres, authors and voters, with no verdict from anyone.

Each round judges every post by the present reputations, and then takes the reputations from those judgements.
"""

import numpy as np

from credibility.ageing import Ageing
from credibility.evidence import Floats, Ints, Mask, sums
from credibility.judging import CROWD, CROWD_WEIGHTS, Judge, Reputations, logit, sigmoid
from credibility.standing import Standing

ROUNDS = 5
BASE_RATE = 0.75  # of a genre of which nothing is known
TEACHING = 1.5  # votes weigh this much more while learning, or the priors would mostly confirm themselves
# How many observations it takes to move halfway:
GENRE_POSTS = 10.0  # a genre from BASE_RATE
CROWD_VOTES = 50.0  # the crowd from CROWD
VOTER_VOTES = 6.0  # a voter from the crowd
UNVOUCHED_POSTS = 2.0  # all of an author's posts on which only newcomers have voted teach as much as this many


def unlearnt(standing: Standing, genres: int, posts: int) -> Reputations:
    weights = np.tile(CROWD_WEIGHTS, (len(standing.established), 1))
    return Reputations(standing, np.full(genres, BASE_RATE), weights, np.zeros(posts), np.zeros(posts))


def learn(judge: Judge, known: Reputations, ageing: Ageing | None) -> Reputations:
    claims, genre, genres = judge.claims, judge.genre, len(known.base_rate)
    # Only votes teach. Else an author could earn a record by posting more, or by copying what others have posted.
    votes = np.flatnonzero(claims.is_vote & judge.vouched)
    heed = _as_dispute(judge, ageing)
    voted, vouched = (
        sums(claims.speaker[claims.post[said]], heed[said], len(genre)) > 0.5 for said in (claims.is_vote, votes)
    )
    of_author = _shared(judge.author, vouched, voted, UNVOUCHED_POSTS)
    of_genre = _shared(genre, vouched, voted, GENRE_POSTS)
    choices, voted_on = judge.choice[votes], claims.post[votes]
    for _ in range(ROUNDS):
        prior = logit(known.base_rate)[genre] + judge.record(known)
        evidence, undamped = judge.evidence(judge.weights(known), heed)
        belief = sigmoid(prior + TEACHING * evidence)
        surprise = sums(genre, (belief - sigmoid(prior)) * of_genre, genres)
        surprise += GENRE_POSTS * (BASE_RATE - known.base_rate)
        base_rate = np.clip(known.base_rate + surprise / (sums(genre, of_genre, genres) + GENRE_POSTS), 0.03, 0.97)
        weights = _voters(choices, sigmoid(prior + undamped)[voted_on], heed[votes], len(known.weights))
        known = Reputations(known.standing, base_rate, weights, belief, of_author)
    return known


def _as_dispute(judge: Judge, ageing: Ageing | None) -> Floats:
    """A no says nothing against its author, or of its voter, as far as the thing may have gone by then."""
    claims, heed = judge.claims, np.ones(len(judge.claims.thing))
    if ageing:
        no = np.flatnonzero(claims.value < 0)
        lasting = ageing.lasting(judge.genre[claims.post[no]], claims.time_s[no] - judge.posted_s[claims.post[no]])
        heed[no] = np.log(1 - lasting * (1 - CROWD[0, 0] / CROWD[1, 0])) / CROWD_WEIGHTS[0]
    return heed


def _shared(groups: Ints, vouched: Mask, voted: Mask, most: float) -> Floats:
    """1 for a post that someone established has voted on. The other voted posts of a group share `most`."""
    others = voted & ~vouched
    found: Floats = vouched + others * most / np.maximum(sums(groups, others)[groups], most)
    return found


def _voters(choices: Ints, belief: Floats, heed: Floats, people: int) -> Floats:
    """Dawid and Skene's table for each voter, drawn towards the crowd's. A yes never lowers, nor does a no raise."""
    chances = []
    for share, assumed in zip((belief, 1 - belief), CROWD, strict=True):
        counts = sums(choices, share * heed, 3 * people).reshape(-1, 3)
        crowd = counts.sum(axis=0) + CROWD_VOTES * assumed
        counts += VOTER_VOTES * crowd / crowd.sum()
        chances.append(counts / counts.sum(axis=1, keepdims=True))
    found: Floats = np.clip(np.log(chances[0] / chances[1]), (-np.inf, 0, 0), (0, 0, np.inf))
    return found
