"""Every model against verdicts, and the paper's two tables against people's ratings."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from credibility.evidence import Floats, counted
from credibility.metrics import NAMES, Comparison, Estimate
from credibility.models import PAPER_VARIANTS
from wheelchair.evaluation.files import Dataset

Scores = dict[str, Floats]  # by model
RATED_MODELS = [*PAPER_VARIANTS, "default"]
TABLE_TITLES = {
    "pearson": "Table 1: Pearson's correlation with the mean rating",
    "spearman": "Table 2: Spearman's rank correlation with the mean rating",
}


class Part(NamedTuple):
    name: str
    posts: int
    models: dict[str, dict[str, Estimate]]


def against_verdicts(dataset: Dataset, scores: Scores, truth: Floats) -> list[Part]:
    is_voted = np.bincount(counted(dataset.posts, dataset.votes)["post"], minlength=len(truth)) > 0
    parts = {"voted": is_voted & ~np.isnan(truth), "unvoted": ~is_voted & ~np.isnan(truth)}
    if all(rows.any() for rows in parts.values()):
        parts["all"] = ~np.isnan(truth)
    found = []
    for name, mask in parts.items():
        if len(rows := np.flatnonzero(mask)):
            authors = dataset.posts["author"][rows]
            models = {model: Comparison(each[rows], truth[rows]).estimates(authors) for model, each in scores.items()}
            found.append(Part(name, len(rows), models))
    return found


def against_ratings(scores: Scores, ratings: dict[str, Floats]) -> dict[str, dict[str, dict[str, float]]]:
    """By metric, condition and model."""
    tables: dict[str, dict[str, dict[str, float]]] = {metric: {} for metric in TABLE_TITLES}
    for condition, means in ratings.items():
        if (rated := ~np.isnan(means)).any():
            metrics = {model: Comparison(scores[model][rated], means[rated]).metrics() for model in RATED_MODELS}
            for metric, table in tables.items():
                table[condition or "all"] = {model: each[metric] for model, each in metrics.items()}
    return tables


def as_json(parts: list[Part], tables: dict[str, dict[str, dict[str, float]]] | None) -> dict[str, Any]:
    def metrics(found: dict[str, Estimate]) -> dict[str, Any]:
        return {name: estimate._asdict() for name, estimate in found.items()}

    verdicts = {
        part.name: {"posts": part.posts, "models": {model: metrics(found) for model, found in part.models.items()}}
        for part in parts
    }
    return {"verdicts": verdicts, "ratings": tables}


def as_text(parts: list[Part], tables: dict[str, dict[str, dict[str, float]]] | None) -> Iterator[str]:
    for part in parts:
        yield f"{part.name.capitalize()} posts with a verdict: {part.posts:,}. In brackets, the 95% interval."
        rows = [[model, *map(_with_interval, found.values())] for model, found in part.models.items()]
        yield from _aligned([["Model", *(name.upper() if name == "auc" else name.title() for name in NAMES)], *rows])
    for metric, table in (tables or {}).items():
        yield TABLE_TITLES[metric]
        rows = [[condition, *map(_figure, found.values())] for condition, found in table.items()]
        yield from _aligned([["Condition", *RATED_MODELS], *rows])


def _figure(value: float) -> str:
    return "-" if np.isnan(value) else f"{value:.3f}"


def _with_interval(estimate: Estimate) -> str:
    value, low, high = map(_figure, estimate)
    return value if value == "-" else f"{value} [{low}, {high}]"


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    yield ""
