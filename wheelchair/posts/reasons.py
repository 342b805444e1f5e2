"""Why a post scores as it does, in plain words."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from routing.phrases import Phrase
from wheelchair.posts.ageing import DAY_S
from wheelchair.store.bodies import PostBody

TELLING_RECORD = 0.3  # log-odds
FADED_BELOW = 0.8
SEEN = {
    365 * DAY_S: "seen {n} years ago",
    30 * DAY_S: "seen {n} months ago",
    7 * DAY_S: "seen {n} weeks ago",
    DAY_S: "seen {n} days ago",
    3600: "seen {n} hours ago",
}


def reasons(score: Mapping[str, Any], body: PostBody, is_own: bool, now_s: float) -> list[str]:
    """`score` is a row of `credibility.scoring.SCORE`. The phrases read as one sentence when joined by semicolons."""
    said: list[str] = [*_others(score), *_at_source(body)] or [Phrase("nobody else has checked it")]
    if not body.source and not is_own and score["record"] >= TELLING_RECORD:
        said.append(Phrase("its author's other posts have held up"))
    elif not body.source and not is_own and score["record"] <= -TELLING_RECORD:
        said.append(Phrase("its author's other posts have been disputed"))
    if body.source:
        said.append(Phrase("listed by {source}", source=body.source.name))
    is_only_imported = body.source and not body.source.dated and score["seen_s"] == body.time_s and not score["agree"]
    if math.isnan(score["seen_s"]):
        said.append(Phrase("its date is unknown"))
    elif not is_only_imported:
        said.append(_seen(now_s - score["seen_s"]))
    if score["lasting"] < FADED_BELOW:
        said.append(Phrase("it may have gone since"))
    return said


def _others(score: Mapping[str, Any]) -> Iterator[Phrase]:
    if n := score["locals_agree"]:
        yield Phrase("1 rider who knows this area agrees" if n == 1 else "{n:,} riders who know this area agree", n=n)
    if (n := score["agree"] - score["locals_agree"]) and score["locals_agree"]:
        yield Phrase("1 more rider agrees" if n == 1 else "{n:,} more riders agree", n=n)
    elif n:
        yield Phrase("1 rider agrees" if n == 1 else "{n:,} riders agree", n=n)
    if n := score["disagree"]:
        yield Phrase("1 rider says it is not there" if n == 1 else "{n:,} riders say it is not there", n=n)
    if n := score["so_so"] + score["newcomers_so_so"]:
        yield Phrase("1 rider says so-so" if n == 1 else "{n:,} riders say so-so", n=n)
    if n := score["newcomers_agree"]:
        yield _capped(Phrase("1 newcomer agrees" if n == 1 else "{n:,} newcomers agree", n=n), n)
    if n := score["newcomers_disagree"]:
        yield _capped(Phrase("1 newcomer disagrees" if n == 1 else "{n:,} newcomers disagree", n=n), n)


def _capped(said: Phrase, count: int) -> Phrase:
    return Phrase("{votes}, which counts as about one", votes=said) if count > 2 else said


def _at_source(body: PostBody) -> Iterator[Phrase]:
    if body.source and (count := body.source.agree + body.source.disagree):
        yield Phrase("{some} of {n} who checked it at its source agreed", some=body.source.agree, n=count)


def _seen(age_s: float) -> Phrase:
    if DAY_S <= age_s < 2 * DAY_S:
        return Phrase("seen 1 day ago")
    for span_s, wording in SEEN.items():
        if age_s >= 2 * span_s:
            return Phrase(wording, n=int(age_s // span_s))
    return Phrase("seen just now" if age_s < 3600 else "seen about an hour ago")
