"""How everyone stands to one asker, and the default method, which rests on that."""

from functools import cached_property

import numpy as np

from credibility.evidence import Floats, Ints
from credibility.people.crowd import Candidates, Crowd

# Chosen on the tuning half of the egos in benchmarks/people.py.
FAINTEST = 1 / 300  # the tie at which it starts to tell
CIRCLE, KINDRED, SIMILAR, FOLLOWS_BACK, MUTUAL = 2.0, 0.5, 1.0, 0.5, 0.2
# Judgements: no public follow graph has credibility. A disputed author loses about as much as a close tie gains.
CREDIBLE, PROLIFIC, ENOUGH_POSTS = 4.0, 0.5, 10


class Viewpoint:
    """Each array has a place for every person, and is worked out when it is first needed."""

    def __init__(self, crowd: Crowd, asker: int) -> None:
        self.asker, self.follows, self.interests = asker, crowd.follows, crowd.writings.interests
        self.followed = self.follows.marks(self.follows.followed_by(asker))

    def mutual(self, people: Ints) -> Floats:
        """For each of them, how many of the others follow them."""
        return self.follows.over_followers(self.follows.marks(people))[people]

    @cached_property
    def by_words(self) -> Floats:
        return self.interests.by_words(self.asker)

    @cached_property
    def similarity(self) -> Floats:
        return self.interests.similarity(self.asker, self.by_words)

    @cached_property
    def follows_back(self) -> Floats:
        return self.follows.over_followees(self.follows.marks(self.asker))

    @cached_property
    def circle(self) -> Floats:
        """Ties to those whom the asker follows. Each of them has one share to give out in each direction."""
        follows = self.follows
        onward = follows.over_followers(self.followed / np.maximum(follows.followees, 1))
        return onward + follows.over_followees(self.followed / np.maximum(follows.followers, 1))

    @cached_property
    def kindred(self) -> Floats:
        """Being followed by people who write as the asker does. This is what a newcomer has for a circle."""
        weights = self.by_words**2
        weights[self.asker] = 0
        return self.follows.over_followers(weights)

    def default_scores(self, candidates: Candidates, mutual: Floats) -> Floats:
        people = candidates.people
        # The famous are tied to everyone, which is the paper's own reason for eq. 1.
        faintest = FAINTEST * np.sqrt(1 + self.follows.followers[people])
        found: Floats = (
            CIRCLE * np.log1p(self.circle[people] / faintest)
            + KINDRED * np.log1p(self.kindred[people] / faintest)
            + SIMILAR * self.by_words[people]
            + FOLLOWS_BACK * self.follows_back[people]
            + MUTUAL * np.log1p(mutual)
            + PROLIFIC * np.log(np.minimum(candidates.posts, ENOUGH_POSTS))
            + CREDIBLE * np.log(2 * np.nan_to_num(candidates.credibility, nan=0.5).clip(0.05))
        )
        return found
