"""`people evaluate` on a follow graph: every method's nDCG@10 at finding hidden follows."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from credibility.people.crowd import Candidates
from credibility.people.paper import Options
from credibility.people.trials import COMPARED, HIDDEN_SHARE, TOP, trials
from credibility.people.words import line_of
from routing.tables import Columns
from wheelchair.errors import RefusalError
from wheelchair.people.files import names_in
from wheelchair.people.named import STRANGER, NamedCrowd

FEWEST_FOLLOWS = 3  # of which one is hidden
MOST_EGOS = 1000  # when no file names them
MOST_KEYWORDS = 50  # of one ego
MOST_CANDIDATES = 2000


def egos_of(named: NamedCrowd, path: Path | None, seed: int) -> list[int]:
    if path:
        return [named.numbers[name] for name in names_in(Columns(path, ["user"]), "user") if name in named.numbers]
    authors = np.unique(named.crowd.writings.authors)
    able = authors[named.crowd.follows.followees[authors] >= FEWEST_FOLLOWS]
    return sorted(np.random.default_rng(seed).permutation(able)[:MOST_EGOS].tolist())


def compare(
    named: NamedCrowd, egos: list[int], options: Options, seed: int, fewest: int, show: Callable[[str, float], None]
) -> dict[str, Any]:
    """Each ego asks for each word of their own posts that has enough candidates."""
    writings = named.crowd.writings
    everyone = cache(lambda keyword: writings.candidates(keyword, STRANGER))
    found = []
    for done, ego in enumerate(egos):
        show("Hiding follows", done / len(egos))
        words = dict.fromkeys(word for text in named.latest_by(ego, MOST_CANDIDATES) for word in line_of(text).split())
        asked: dict[str, Candidates] = {}
        for word in words:
            is_other = (posted := everyone(word)).people != ego
            if fewest <= is_other.sum() <= MOST_CANDIDATES and len(asked) < MOST_KEYWORDS:
                asked[word] = Candidates(*(each[is_other] for each in posted))
        found += [(ego, trial) for trial in trials(named.crowd, ego, asked, options, seed)]
    if not found:
        raise RefusalError(
            f"No ego has a hidden follow among {fewest} or more candidates. Lower --fewest, or give more follows."
        )
    means = np.mean([trial for _, trial in found], axis=0).round(4).T.tolist()
    methods = {name: {"ndcg": own, "ndcg_no_follows": new} for name, (own, new) in zip(COMPARED, means, strict=True)}
    return {"queries": len(found), "egos": len({ego for ego, _ in found}), "methods": methods}


def comparison_lines(found: dict[str, Any]) -> Iterator[str]:
    yield f"nDCG@{TOP}, {HIDDEN_SHARE:.0%} of follows hidden: {found['queries']:,} queries by {found['egos']:,} egos"
    yield f"{'method':<20}{'with follows':>14}{'with none':>12}"
    for name, row in found["methods"].items():
        yield f"{name:<20}{row['ndcg']:>14.3f}{row['ndcg_no_follows']:>12.3f}"
