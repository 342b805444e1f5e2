"""Whom to follow among the candidates, and why."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from credibility.evidence import Floats
from credibility.people.crowd import Candidates, Crowd
from credibility.people.paper import PAPER_METHODS, Options, paper_scores
from credibility.people.viewpoint import Viewpoint

METHODS = ("default", *PAPER_METHODS)
ALIKE_FROM = 0.2  # a similarity that is worth a mention
HELD_UP_FROM, DOUBTED_BELOW = 0.8, 0.4


class Question(NamedTuple):
    method: str = "default"
    top: int = 10
    options: Options = Options()
    with_followed: bool = False  # they count as candidates either way; this lists them too
    phrase: Callable[..., str] = str.format  # makes a reason of its wording and its values


class Recommendation(NamedTuple):
    person: int
    score: float
    reasons: list[str]
    is_followed: bool
    posts: int
    mutual: int
    followers: int
    similarity: float


def scores_by(method: str, view: Viewpoint, candidates: Candidates, mutual: Floats, options: Options) -> Floats:
    if method == "default":
        return view.default_scores(candidates, mutual)
    people = candidates.people
    return paper_scores(method, mutual, view.follows.followers[people], view.similarity[people], options)


def recommend(crowd: Crowd, candidates: Candidates, asker: int, question: Question) -> list[Recommendation]:
    """Best first. Of equals, the lower number."""
    view, people = Viewpoint(crowd, asker), candidates.people
    mutual = view.mutual(people)
    scores = scores_by(question.method, view, candidates, mutual, question.options).round(9) + 0.0
    order = np.argsort(-scores, kind="stable")
    order = order if question.with_followed else order[view.followed[people[order]] == 0]
    ties = view.follows.over_followers(view.followed), view.follows.over_followees(view.followed)
    found, phrase = [], question.phrase
    for place in order[: question.top].tolist():
        person = int(people[place])
        counts = int(candidates.posts[place]), int(mutual[place]), int(view.follows.followers[person])
        facts = bool(view.followed[person]), *counts, round(float(view.similarity[person]), 9)
        each = Recommendation(person, float(scores[place]), [], *facts)
        each.reasons.append(phrase("1 post about this" if each.posts == 1 else "{n:,} posts about this", n=each.posts))
        if question.method == "default":
            each.reasons.extend(_own_reasons(view, person, candidates.credibility[place], ties, phrase))
        each.reasons.extend(_papers_reasons(view, each, question.method, phrase))
        found.append(each)
    return found


def _own_reasons(
    view: Viewpoint, person: int, credibility: float, ties: tuple[Floats, Floats], phrase: Callable[..., str]
) -> Iterator[str]:
    if credibility >= HELD_UP_FROM:
        yield phrase("what they posted about it is credible")
    elif credibility < DOUBTED_BELOW:
        yield phrase("what they posted about it is doubtful or out of date")
    if count := int(ties[0][person]):
        yield phrase("followed by {n:,} whom you follow", n=count)
    if count := int(ties[1][person]):
        yield phrase("follows {n:,} whom you follow", n=count)
    if view.follows_back[person]:
        yield phrase("follows you")
    if view.kindred[person] >= ALIKE_FROM**2:
        yield phrase("followed by people who write about what you do")


def _papers_reasons(view: Viewpoint, each: Recommendation, method: str, phrase: Callable[..., str]) -> Iterator[str]:
    if (n := each.mutual) and method.startswith(("default", "common")):
        others = phrase("1 other" if n == 1 else "{n:,} others", n=n)
        yield phrase("followed by {others} who posted about this", others=others)
    if method.startswith("followers"):
        yield phrase("1 follower" if each.followers == 1 else "{n:,} followers", n=each.followers)
    if each.similarity >= ALIKE_FROM and method.endswith(("default", "similar")):
        if category := view.interests.shared_category(view.asker, each.person):
            yield phrase("shares your interest in {category}", category=phrase(category))
        else:
            yield phrase("writes about what you do")
