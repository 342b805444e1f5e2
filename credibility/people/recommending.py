"""Whom to follow among the candidates, and why."""

from collections.abc import Iterator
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
    found = []
    for place in order[: question.top].tolist():
        person = int(people[place])
        counts = int(candidates.posts[place]), int(mutual[place]), int(view.follows.followers[person])
        facts = bool(view.followed[person]), *counts, round(float(view.similarity[person]), 9)
        each = Recommendation(person, float(scores[place]), [], *facts)
        each.reasons.append(f"{_counted(each.posts, 'post')} about this")
        if question.method == "default":
            each.reasons.extend(_own_reasons(view, person, candidates.credibility[place], ties))
        each.reasons.extend(_papers_reasons(view, each, question.method))
        found.append(each)
    return found


def _own_reasons(view: Viewpoint, person: int, credibility: float, ties: tuple[Floats, Floats]) -> Iterator[str]:
    if credibility >= HELD_UP_FROM:
        yield "what they posted about it is credible"
    elif credibility < DOUBTED_BELOW:
        yield "what they posted about it is doubtful or out of date"
    if count := int(ties[0][person]):
        yield f"followed by {count:,} whom you follow"
    if count := int(ties[1][person]):
        yield f"follows {count:,} whom you follow"
    if view.follows_back[person]:
        yield "follows you"
    if view.kindred[person] >= ALIKE_FROM**2:
        yield "followed by people who write about what you do"


def _papers_reasons(view: Viewpoint, each: Recommendation, method: str) -> Iterator[str]:
    if each.mutual and method.startswith(("default", "common")):
        yield f"followed by {_counted(each.mutual, 'other')} who posted about this"
    if method.startswith("followers"):
        yield _counted(each.followers, "follower")
    if each.similarity >= ALIKE_FROM and method.endswith(("default", "similar")):
        category = view.interests.shared_category(view.asker, each.person)
        yield f"shares your interest in {category}" if category else "writes about what you do"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
