"""The arrays that every model reads. People and genres are numbers from 0; `id` orders records of the same moment."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Records = NDArray[Any]

# `lat` and `lon` are NaN for a post with no place. `agree` and `disagree` are the votes that an imported post had.
# Reports of one thing share a `variety`, from 0, which stands for such differences as floors.
POST = np.dtype(
    [
        *(("id", "i8"), ("author", "i8"), ("genre", "i8"), ("lat", "f8"), ("lon", "f8"), ("time_s", "f8")),
        *(("variety", "i4"), ("agree", "i4"), ("disagree", "i4")),
    ],
    align=True,
)
# `post` is a row of the posts, and `value` is 1 for yes, 0 for so-so and -1 for no.
VOTE = np.dtype([("id", "i8"), ("post", "i8"), ("voter", "i8"), ("value", "i8"), ("time_s", "f8")])


def pair(first: Ints, second: Ints) -> Ints:
    """One number for two, which sorts by the first."""
    return first << 32 | second


def numbered(keys: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The distinct keys in order, and the place of each key among them."""
    return np.unique(keys, return_inverse=True)


def last_of_each(keys: Ints, time_s: Floats, ids: Ints) -> Ints:
    """The row of the latest record with each key, in the keys' order."""
    order = np.argsort(keys)
    is_last = np.append(np.diff(keys[order]) != 0, True)[: len(keys)]
    repeated = np.flatnonzero(~(is_last & np.roll(is_last, 1)))  # few, so the slow sort is kept for them
    rows = order[repeated]
    order[repeated] = rows[np.lexsort((ids[rows], time_s[rows], keys[rows]))]
    last: Ints = order[is_last]
    return last


def counted(posts: Records, votes: Records) -> Records:
    """Each voter's last vote on each post, except on their own."""
    votes = votes[last_of_each(pair(votes["post"], votes["voter"]), votes["time_s"], votes["id"])]
    others: Records = votes[votes["voter"] != posts["author"][votes["post"]]]
    return others


def sums(groups: Ints, values: Floats | Mask, count: int = 0) -> Floats:
    return np.bincount(groups, values, count).astype(np.float64, copy=False)
