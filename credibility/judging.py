"""Reputations become log-odds: a prior for each post, and a weight for each claim. docs/credibility.md explains."""

from typing import NamedTuple

import numpy as np

from credibility.claims import Claims
from credibility.evidence import Floats, Records, sums
from credibility.nearness import Grid
from credibility.standing import Standing

# The chances of a no, a so-so and a yes on a true post, and on a false one, until the records show otherwise.
CROWD = np.array([[0.07, 0.06, 0.87], [0.6, 0.1, 0.3]])
CROWD_WEIGHTS = np.log(CROWD[0] / CROWD[1])
NEIGHBOURHOOD_M, TOWN_M = 700.0, 20_000.0
# Each of these earns half of the most that can be had:
LOCAL_POSTS = 10.0  # a voter's in the town
VOTED_POSTS = 5.0  # a voter's own, that others have voted on
CONFIRMED_POSTS = 15.0  # an author's, counted as in `Constants.local_author`
NEWCOMERS_ALIKE = 0.8  # any number of newcomers weigh less than 1 / 0.8 of one


class Constants(NamedTuple):
    """Chosen by `benchmarks/tuning.py`. A zero removes the part that it names."""

    record: float = 0.7  # property 1: how fast the fate of an author's other posts moves this one
    credible_voter: float = 0.5  # property 2: how much a voter's record as an author scales their vote
    local_voter: float = 0.6  # property 3: the most that posts in the town add to a vote's weight of a half
    local_author: float = 6.0  # property 4: how many times more another post of the author's counts when next door
    experience: float = 0.25  # the log-odds between an author with no confirmed post and one with very many
    alike: float = 0.7  # people err alike, so n votes count as n ** (1 - alike)


class Reputations(NamedTuple):
    standing: Standing
    base_rate: Floats  # for each genre
    weights: Floats  # for each person, the log-odds that their no, so-so and yes add
    belief: Floats  # for each post: that it was true,
    taught: Floats  # and how much that says of its author; 0 unless others have voted on it


def logit(probability: Floats) -> Floats:
    found: Floats = np.log(probability / (1 - probability))
    return found


def sigmoid(log_odds: Floats) -> Floats:
    found: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return found


class Judge:
    """Holds what stays the same for one set of posts, while the reputations change."""

    def __init__(self, posts: Records, claims: Claims, standing: Standing, constants: Constants) -> None:
        self.claims, self._constants = claims, constants
        self.author, self.genre = np.ascontiguousarray(posts["author"]), np.ascontiguousarray(posts["genre"])
        self.posted_s = posts["time_s"]
        self.vouched = standing.vouches(claims, self.author)
        self.choice = 3 * claims.person + claims.value + 1  # in a flattened table of people by values
        self._neighbourhoods = Grid(posts, NEIGHBOURHOOD_M)

        posted = Grid(posts, TOWN_M).posted_near(claims.person, claims.post)
        self.is_local = posted >= LOCAL_POSTS
        knows = np.where(np.isnan(posts["lat"])[claims.post], 0.5, posted / (posted + LOCAL_POSTS))
        self._knowledge = (0.5 + constants.local_voter * knows) * (claims.value != 0)  # a so-so only dilutes
        at_source = posts["agree"] * CROWD_WEIGHTS[2] + posts["disagree"] * CROWD_WEIGHTS[0]
        self._imported = at_source * np.maximum(posts["agree"] + posts["disagree"], 1.0) ** -constants.alike

    def record(self, reputations: Reputations) -> Floats:
        """The log-odds that its author's other posts add to each post's base rate."""
        constants, base_rate, belief = self._constants, reputations.base_rate[self.genre], reputations.belief

        def of_other_posts(values: Floats) -> Floats:
            values = values * reputations.taught
            anywhere: Floats = sums(self.author, values)[self.author] - values
            return anywhere + constants.local_author * self._neighbourhoods.own_sums(values)

        # One Newton step of a logistic regression on the author.
        surprise, spread = of_other_posts(belief - base_rate), of_other_posts(base_rate * (1 - base_rate))
        confirmed = of_other_posts(np.maximum(2 * belief - 1, 0))
        found: Floats = constants.record * surprise / (1 + constants.record * spread)
        found += constants.experience * (confirmed / (confirmed + CONFIRMED_POSTS) - 0.5)
        return found[self.claims.speaker]

    def weights(self, reputations: Reputations) -> Floats:
        """The log-odds that each claim would add if it stood alone."""
        people, taught = len(reputations.weights), reputations.taught
        surprise = sums(self.author, taught * (reputations.belief - reputations.base_rate[self.genre]), people)
        surprise /= sums(self.author, taught, people) + VOTED_POSTS
        as_author = np.exp(self._constants.credible_voter * surprise)
        found: Floats = (reputations.weights * as_author[:, None]).ravel()[self.choice] * self._knowledge
        return found

    def evidence(self, weights: Floats, heed: Floats | float = 1.0) -> tuple[Floats, Floats]:
        """The log-odds that other people add to each post; and what they would add if they did not err alike.

        Newcomers share one capped weight, which shrinks further where established people have spoken.
        """
        of_others = self.claims.of_others
        vouched, unvouched = np.where(self.vouched, heed, 0.0), np.where(self.vouched, 0.0, heed)
        established, crowd = of_others(vouched), 1 + NEWCOMERS_ALIKE * np.maximum(of_others(unvouched) - 1, 0)
        rest = of_others(weights * unvouched) / crowd / (1 + established) + self._imported
        theirs = of_others(weights * vouched)
        return theirs * np.maximum(established, 1) ** -self._constants.alike + rest, theirs + rest
