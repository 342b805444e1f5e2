"""The five methods of Makioka, Hirakawa and Ohzeki. docs/people.md gives the equations."""

from typing import NamedTuple

import numpy as np

from credibility.evidence import Floats

PAPER_METHODS = ("common", "common+similar", "followers", "similar", "followers+similar")  # in its Table 1's order


class Options(NamedTuple):
    alpha: float = 0.5  # of eqs. 5 and 6; similarity has the rest of the weight
    literal: bool = False  # eq. 1 as printed, whose denominator can be negative


def common(mutual: Floats, followers: Floats, *, literal: bool = False) -> Floats:
    """Eqs. 1 to 4. Where the literal denominator is zero, so is the score."""
    fame = _z(followers * mutual / (mutual.max(initial=0) + 1))
    denominator = fame + (1 if literal else -1) * fame.min(initial=0) + 1
    found: Floats = np.divide(_z(mutual), denominator, np.zeros(len(mutual)), where=np.abs(denominator) > 1e-12)
    return found


def paper_scores(method: str, mutual: Floats, followers: Floats, similarity: Floats, options: Options) -> Floats:
    if method == "similar":
        return similarity
    first = common(mutual, followers, literal=options.literal) if method.startswith("common") else followers
    return options.alpha * _minmax(first) + (1 - options.alpha) * similarity if "+" in method else first


def _has_spread(values: Floats) -> bool:
    # The deviation of equal numbers need not come out as exactly zero.
    return len(values) > 0 and bool(np.ptp(values) > 1e-12 * np.abs(values).max())


def _z(values: Floats) -> Floats:
    return (values - values.mean()) / values.std() if _has_spread(values) else np.zeros(len(values))


def _minmax(values: Floats) -> Floats:
    return (values - values.min()) / np.ptp(values) if _has_spread(values) else np.zeros(len(values))
