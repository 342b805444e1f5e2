"""The default model: the probability that each post is true now, and what that rests on."""

from typing import NamedTuple

import numpy as np

from credibility.ageing import Ageing, timeline
from credibility.claims import claims_in
from credibility.evidence import Ints, Records, pair
from credibility.judging import CROWD_WEIGHTS, Constants, Judge, Reputations, logit, sigmoid
from credibility.learning import learn, unlearnt
from credibility.nearness import around
from credibility.standing import Standing, standing_of

SURE = 0.9  # no post reaches this without a yes from someone established
SETTLED_BY = 3  # established people who agree, with none against,
SETTLED = 0.95  # lift a post to about this
SUREST = 0.995
CLEARED_BY = 2  # the most that "gone" from those who are not members adds up to
HEEDED_FROM = 0.6  # an older claim still weighs a little, but is not counted as someone's word

SCORE = np.dtype(
    [
        ("probability", "f8"),
        ("thing", "i8"),  # the row of the first report of the same thing
        ("seen_s", "f8"),  # when someone last said that it is there; NaN if every such date is in the future
        ("lasting", "f4"),  # the chance that it has lasted since
        ("record", "f4"),  # the log-odds that the author's other posts add
        # Established people, the author aside:
        *(("agree", "i4"), ("locals_agree", "i4"), ("so_so", "i4"), ("disagree", "i4")),
        *(("newcomers_agree", "i4"), ("newcomers_so_so", "i4"), ("newcomers_disagree", "i4")),
        ("confirmed", "?"),  # this very report has a yes from someone established, or they reported the same
    ],
    align=True,
)


class Scored(NamedTuple):
    scores: Records
    reputations: Reputations


def score(posts: Records, votes: Records, ageing: Ageing | None = None, constants: Constants | None = None) -> Scored:
    """Every post from nothing. The order of the rows and the numbering of the people make no difference."""
    # With each author's posts side by side, the sums run through memory in order.
    order = np.argsort(pair(posts["author"], (np.nan_to_num(posts["lat"] + 90) * 1e6).astype(np.int64)))
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    posts, votes = posts.take(order), votes.copy()
    votes["post"] = place[votes["post"]]

    claims = claims_in(posts, votes)
    standing = standing_of(posts, claims, _people(posts, votes))
    judge = Judge(posts, claims, standing, constants or Constants())
    reputations = learn(judge, unlearnt(standing, _genres(posts), len(posts)), ageing)
    scores = _scores(judge, reputations, ageing).take(place)
    scores["thing"] = order[scores["thing"]]
    return Scored(scores, reputations._replace(belief=reputations.belief[place], taught=reputations.taught[place]))


def rescore(posts: Records, votes: Records, before: Scored, changed: Ints, ageing: Ageing | None = None) -> Scored:
    """The changed posts, and the other reports of their things, with every reputation as it was. Rows may be new."""
    scores, known = _grown(before.scores, np.zeros(len(posts), SCORE)), before.reputations
    is_member, established = (_grown(each, np.zeros(_people(posts, votes), np.bool_)) for each in known.standing[:2])
    blank = unlearnt(Standing(is_member, established, known.standing.ties), _genres(posts), len(posts))
    known = Reputations(blank.standing, *map(_grown, known[1:], blank[1:]))
    scores["thing"][len(before.scores) :] = np.arange(len(before.scores), len(posts))

    # Whoever has a say in those things brings their other posts, for their record and their knowledge of the place.
    is_near = np.isin(scores["thing"], scores["thing"][changed])
    is_near[around(posts, np.flatnonzero(is_near))] = True
    votes = votes.compress(is_near[votes["post"]])
    rows = np.flatnonzero(np.isin(posts["author"], np.concatenate((posts["author"][is_near], votes["voter"]))))
    votes["post"] = np.searchsorted(rows, votes["post"])
    theirs = posts.take(rows)
    judge = Judge(theirs, claims_in(theirs, votes), known.standing, Constants())
    found = _scores(judge, known._replace(belief=known.belief[rows], taught=known.taught[rows]), ageing)
    found["thing"] = rows[found["thing"]]
    is_touched = np.isin(found["thing"], found["thing"][np.isin(scores["thing"][rows], scores["thing"][changed])])
    scores[rows[is_touched]] = found[is_touched]
    return Scored(scores, known)


def _scores(judge: Judge, reputations: Reputations, ageing: Ageing | None) -> Records:
    claims, vouched, found = judge.claims, judge.vouched, np.zeros(len(judge.author), SCORE)
    found["seen_s"], found["lasting"], heed, is_gone = times = timeline(claims, judge.genre, vouched, ageing)
    found["thing"], found["record"] = claims.spot, (record := judge.record(reputations))
    yes, so_so, no = ((claims.value == value) & (heed > HEEDED_FROM) for value in (1, 0, -1))
    for name, said in {"agree": yes, "so_so": so_so, "disagree": no}.items():
        found[name], found[f"newcomers_{name}"] = claims.of_others(said & vouched), claims.of_others(said & ~vouched)
    found["locals_agree"] = claims.of_others(yes & vouched & judge.is_local)
    found["confirmed"] = np.bincount(claims.post[yes & vouched & claims.is_vote], minlength=len(found)) > 0
    found["confirmed"] |= (found["agree"] > 0) & (vouched[claims.own] | (claims.thing_of == np.arange(len(found))))

    # What enough members have confirmed, only a member can call into doubt.
    by_member = vouched & reputations.standing.is_member[claims.person]
    others_count = claims.of_others(yes & by_member) < SETTLED_BY
    doubts, others_doubts = (claims.of_others(no & ~is_gone & whose) for whose in (by_member, vouched & ~by_member))
    is_settled = (found["agree"] >= SETTLED_BY) & (doubts + others_count * others_doubts == 0)
    gone, others_gone = (claims.of_others(heed * (is_gone & whose)) for whose in (by_member, ~by_member))
    gone += others_count * np.minimum(others_gone, CLEARED_BY)

    evidence = judge.evidence(judge.weights(reputations), heed * ~is_gone)[0]
    belief = sigmoid(logit(reputations.base_rate)[judge.genre] + record + evidence)
    belief = np.where(is_settled, np.maximum(belief, SETTLED + (belief - SETTLED) / 25), belief)
    belief = np.where(found["confirmed"], belief * SUREST, np.interp(belief, (0, 0.8, 1), (0, 0.8, SURE - 0.01)))
    # Rounded, since the last bits of a sum depend on the order of its terms.
    found["probability"] = sigmoid(logit(np.maximum(belief * times.lasting, 1e-9)) + CROWD_WEIGHTS[0] * gone).round(6)
    return found


def _people(posts: Records, votes: Records) -> int:
    return int(max(posts["author"].max(initial=0), votes["voter"].max(initial=0))) + 1


def _genres(posts: Records) -> int:
    return int(posts["genre"].max(initial=0)) + 1


def _grown(known: Records, blank: Records) -> Records:
    """Joined as bytes, which is several times faster than field by field."""
    return np.concatenate((known.view("u1"), blank[len(known) :].view("u1"))).view(known.dtype)
