"""Why a post scores as it does, in plain words."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from wheelchair.posts.ageing import DAY_S
from wheelchair.store.bodies import PostBody

TELLING_RECORD = 0.3  # log-odds
FADED_BELOW = 0.8
_SPANS = ((365 * DAY_S, "year"), (30 * DAY_S, "month"), (7 * DAY_S, "week"), (DAY_S, "day"), (3600, "hour"))


def reasons(score: Mapping[str, Any], body: PostBody, is_own: bool, now_s: float) -> list[str]:
    """`score` is a row of `credibility.scoring.SCORE`. The phrases read as one sentence when joined by semicolons."""
    said = [*_others(score), *_at_source(body)] or ["nobody else has checked it"]
    if not body.source and not is_own and score["record"] >= TELLING_RECORD:
        said.append("its author's other posts have held up")
    elif not body.source and not is_own and score["record"] <= -TELLING_RECORD:
        said.append("its author's other posts have been disputed")
    if body.source:
        said.append(f"listed by {body.source.name}")
    is_only_imported = body.source and not body.source.dated and score["seen_s"] == body.time_s and not score["agree"]
    if math.isnan(score["seen_s"]):
        said.append("its date is unknown")
    elif not is_only_imported:
        said.append(f"seen {_ago(now_s - score['seen_s'])}")
    if score["lasting"] < FADED_BELOW:
        said.append("it may have gone since")
    return said


def _others(score: Mapping[str, Any]) -> Iterator[str]:
    if locals_ := score["locals_agree"]:
        yield f"{_riders(locals_)} who {_verb('know', locals_)} this area {_verb('agree', locals_)}"
    if others := score["agree"] - locals_:
        yield f"{_riders(others, 'more ' if locals_ else '')} {_verb('agree', others)}"
    if count := score["disagree"]:
        yield f"{_riders(count)} {_verb('say', count)} it is not there"
    if count := score["so_so"] + score["newcomers_so_so"]:
        yield f"{_riders(count)} {_verb('say', count)} so-so"
    for count, verb in ((score["newcomers_agree"], "agree"), (score["newcomers_disagree"], "disagree")):
        if count:
            said = f"{count:,} {'newcomer' if count == 1 else 'newcomers'} {_verb(verb, count)}"
            yield said + ", which counts as about one" * (count > 2)


def _at_source(body: PostBody) -> Iterator[str]:
    if body.source and body.source.agree + body.source.disagree:
        yield f"{body.source.agree} of {body.source.agree + body.source.disagree} who checked it at its source agreed"


def _riders(count: int, kind: str = "") -> str:
    return f"{count:,} {kind}rider{'s' * (count != 1)}"


def _verb(verb: str, count: int) -> str:
    return verb + "s" * (count == 1)


def _ago(age_s: float) -> str:
    for span_s, name in _SPANS:
        if (count := int(age_s // span_s)) >= (1 if name == "day" else 2):
            return f"{count} {name}{'s' * (count != 1)} ago"
    return "just now" if age_s < 3600 else "about an hour ago"
