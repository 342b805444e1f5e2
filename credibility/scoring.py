"""The default model: the probability that each post is true now, and what that rests on."""

from typing import NamedTuple

import numpy as np

from credibility.claims import claims_in
from credibility.evidence import Floats, Ints, Records, pair
from credibility.judging import CROWD_WEIGHTS, Constants, Judge, Reputations, logit, sigmoid
from credibility.learning import learn, unlearnt
from credibility.nearness import around
from credibility.standing import standing_of

SURE = 0.9  # no post reaches this without a yes from someone established
SETTLED_BY = 3  # established people who agree, with none against,
SETTLED = 0.95  # lift a post to about this
SUREST = 0.995
CLOCKS_DIFFER_S = 86_400.0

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


class Ageing(NamedTuple):
    now_s: float
    half_life_s: Floats  # for each genre; infinite for one that does not fade
    permanent: Floats  # the share of a genre's things that stay for good

    def lasting(self, genres: Ints, age_s: Floats) -> Floats:
        """Something of unknown age counts as one half-life old."""
        half_life_s, permanent = self.half_life_s[genres], self.permanent[genres]
        half_lives = np.where(np.isnan(age_s), np.isfinite(half_life_s), np.maximum(age_s, 0) / half_life_s)
        found: Floats = permanent + (1 - permanent) * np.exp2(-half_lives)
        return found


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
    reputations = learn(judge, unlearnt(standing, _genres(posts), len(posts)))
    scores = _scores(judge, reputations, ageing).take(place)
    scores["thing"] = order[scores["thing"]]
    return Scored(scores, reputations._replace(belief=reputations.belief[place], taught=reputations.taught[place]))


def rescore(posts: Records, votes: Records, before: Scored, changed: Ints, ageing: Ageing | None = None) -> Scored:
    """The changed posts, and the other reports of their things, with every reputation as it was. Rows may be new."""
    scores, known = _grown(before.scores, np.zeros(len(posts), SCORE)), before.reputations
    established = _grown(known.standing.established, np.zeros(_people(posts, votes), np.bool_))
    blank = unlearnt(known.standing._replace(established=established), _genres(posts), len(posts))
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
    claims, vouched = judge.claims, judge.vouched
    says_yes, says_no, weights = claims.value > 0, claims.value < 0, judge.weights(reputations)
    found = np.zeros(len(claims.own), SCORE)
    found["thing"], found["record"] = claims.thing_of, (record := judge.record(reputations))
    for name, said in {"agree": says_yes, "so_so": claims.value == 0, "disagree": says_no}.items():
        found[name], found[f"newcomers_{name}"] = claims.of_others(said & vouched), claims.of_others(said & ~vouched)
    found["locals_agree"] = claims.of_others(says_yes & vouched & judge.is_local)
    found["confirmed"] = np.bincount(claims.post[says_yes & vouched & claims.is_vote], minlength=len(found)) > 0
    found["confirmed"] |= (found["agree"] > 0) & (vouched[claims.own] | (claims.thing_of == np.arange(len(found))))

    # A date in the future would be the latest for ever, so it counts as unknown.
    time_s = np.where(claims.time_s > (ageing.now_s + CLOCKS_DIFFER_S if ageing else np.inf), np.nan, claims.time_s)
    seen_s = _latest(claims.thing[says_yes], time_s[says_yes], len(found))
    heed, is_gone, lasting = np.ones(len(time_s)), np.zeros(len(time_s), np.bool_), np.ones(len(found))
    if ageing:
        lasting = ageing.lasting(judge.genre, ageing.now_s - seen_s[claims.thing_of])
        heed = ageing.lasting(judge.genre[claims.post], seen_s[claims.thing] - time_s)
        # A no since the last trusted sighting does not dispute that it was there. It says that it has gone.
        trusted_s = _latest(claims.thing[says_yes & vouched], time_s[says_yes & vouched], len(found))
        is_gone = says_no & vouched & ~(time_s < trusted_s[claims.thing])

    then = logit(reputations.base_rate)[judge.genre] + record + judge.evidence(weights, heed * ~is_gone)[0]
    ayes, noes = (claims.of_others(heed * (said & vouched & ~is_gone)).round() for said in (says_yes, says_no))
    is_settled = (ayes >= SETTLED_BY) & (noes == 0)
    belief = sigmoid(then)
    belief = np.where(is_settled, np.maximum(belief, SETTLED + (belief - SETTLED) / 20), belief)
    belief = np.where(found["confirmed"], belief * SUREST, np.interp(belief, (0, 0.8, 1), (0, 0.8, SURE - 0.01)))
    gone = CROWD_WEIGHTS[0] * claims.of_others(heed * is_gone)
    # Rounded, since the last bits of a sum depend on the order of its terms.
    found["probability"] = sigmoid(logit(np.maximum(belief * lasting, 1e-9)) + gone).round(6)
    found["seen_s"], found["lasting"] = seen_s[claims.thing_of], lasting
    return found


def _latest(groups: Ints, time_s: Floats, count: int) -> Floats:
    found = np.full(count, np.nan)
    np.fmax.at(found, groups, time_s)
    return found


def _people(posts: Records, votes: Records) -> int:
    return int(max(posts["author"].max(initial=0), votes["voter"].max(initial=0))) + 1


def _genres(posts: Records) -> int:
    return int(posts["genre"].max(initial=0)) + 1


def _grown(known: Records, blank: Records) -> Records:
    """Joined as bytes, which is several times faster than field by field."""
    return np.concatenate((known.view("u1"), blank[len(known) :].view("u1"))).view(known.dtype)
