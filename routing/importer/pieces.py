"""Edges as short straight pieces, for questions about what lies beside what."""

from typing import Any, NamedTuple, Self

import numpy as np
import shapely

from routing.geo import Floats, Ints, Records


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """For groups of the given sizes: each member's group, and its number within that group."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]


class Pieces(NamedTuple):
    edge: Ints
    vertex: Ints  # the one at or before the piece's start
    start: Floats  # metres east and north
    end: Floats

    @classmethod
    def of(cls, edges: Records, chosen: Ints, xy_m: Floats, longest_m: float = np.inf) -> Self:
        first, last = edges["first_vertex"][chosen], edges["last_vertex"][chosen]
        owner, number = spread(last - first)
        vertex = first[owner] + number
        step = xy_m[vertex + 1] - xy_m[vertex]
        length_m = np.hypot(*step.T)
        parts = np.where(length_m > 0, length_m // longest_m + 1, 0).astype(np.int64)
        whole, part = spread(parts)
        step = step[whole] / parts[whole, None]
        start = xy_m[vertex[whole]] + step * part[:, None]
        return cls(chosen[owner[whole]], vertex[whole], start, start + step)

    def lines(self) -> Any:
        return shapely.linestrings(np.stack((self.start, self.end), axis=1))
