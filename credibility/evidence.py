"""The arrays that every model reads. People and genres are numbers; `id` only orders records of the same moment."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Records = NDArray[Any]

POST = np.dtype([("id", "i8"), ("author", "i8"), ("genre", "i8"), ("lat", "f8"), ("lon", "f8"), ("time_s", "f8")])
# `post` is a row of the posts, and `value` is 1 for yes, 0 for so-so and -1 for no.
VOTE = np.dtype([("id", "i8"), ("post", "i8"), ("voter", "i8"), ("value", "i8"), ("time_s", "f8")])


def counted(posts: Records, votes: Records) -> Records:
    """Each voter's last vote on each post, except on their own."""
    votes = votes[votes["voter"] != posts["author"][votes["post"]]]
    votes = votes[np.lexsort((votes["id"], votes["time_s"], votes["voter"], votes["post"]))]
    is_last = np.ones(len(votes), np.bool_)
    is_last[:-1] = (np.diff(votes["post"]) != 0) | (np.diff(votes["voter"]) != 0)
    last: Records = votes[is_last]
    return last
