"""How well scores agree with verdicts or ratings."""

from typing import NamedTuple

import numpy as np

from credibility.evidence import Floats, Ints, numbered, sums

NAMES = ("pearson", "spearman", "auc", "brier")
RESAMPLES = 400
BINS = 10


class Estimate(NamedTuple):
    """With its 95% interval. NaN where it is undefined, as a correlation with a constant is."""

    value: float
    low: float
    high: float


class Comparison:
    """Each metric takes a weight for each post, which is how a resample repeats some and leaves others out."""

    def __init__(self, scores: Floats, truth: Floats) -> None:
        self._scores, self._truth = scores, truth
        self._places = numbered(scores)[1], numbered(truth)[1]

    def metrics(self, weights: Floats | None = None) -> dict[str, float]:
        weights = np.ones(len(self._truth)) if weights is None else weights
        score_ranks, truth_ranks = (_ranks(places, weights) for places in self._places)
        true, total = weights @ self._truth, weights.sum()
        with np.errstate(invalid="ignore", divide="ignore"):
            found = (
                _correlation(self._scores, self._truth, weights),
                _correlation(score_ranks, truth_ranks, weights),
                ((weights * self._truth) @ score_ranks - true**2 / 2) / (true * (total - true)),
                weights @ (self._scores.clip(0, 1) - self._truth) ** 2 / total,
            )
        return {name: float(value) if np.isfinite(value) else np.nan for name, value in zip(NAMES, found, strict=True)}

    def estimates(self, authors: Ints) -> dict[str, Estimate]:
        """Whole authors are resampled, since one author's posts stand or fall together."""
        known, author = numbered(authors)
        random, count = np.random.default_rng(0), len(known)
        drawn = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
        resampled = np.array([[*self.metrics(times[author].astype(np.float64)).values()] for times in drawn])
        found = {}
        for (name, value), values in zip(self.metrics().items(), resampled.T, strict=True):
            defined = values[~np.isnan(values)]
            found[name] = Estimate(
                value, *(np.percentile(defined, (2.5, 97.5)).tolist() if len(defined) else [np.nan] * 2)
            )
        return found

    def calibration(self) -> tuple[Floats, Floats]:
        """The mean score and the share that is true, in bins of about as many posts each."""
        edges = np.quantile(self._scores, np.arange(1, BINS) / BINS)
        bins = numbered(np.searchsorted(edges, self._scores))[1]
        return sums(bins, self._scores) / np.bincount(bins), sums(bins, self._truth) / np.bincount(bins)


def _ranks(places: Ints, weights: Floats) -> Floats:
    """The weight below each value, and half of the weight that ties with it."""
    tied = sums(places, weights)
    found: Floats = (np.cumsum(tied) - tied / 2)[places]
    return found


def _correlation(one: Floats, other: Floats, weights: Floats) -> float:
    if min(np.ptp(each[weights > 0]) for each in (one, other)) < 1e-12:
        return np.nan
    one, other = (each - weights @ each / weights.sum() for each in (one, other))
    return float(weights @ (one * other) / np.sqrt((weights @ one**2) * (weights @ other**2)))
