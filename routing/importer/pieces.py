"""Edges as short straight pieces, for questions about what lies beside what."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np
import shapely

from routing.geo import Floats, Ints, Mask, Records

AT_ONCE = 50_000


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
        return cls(*map(np.concatenate, zip(*cls.in_batches(edges, chosen, xy_m, longest_m), strict=True)))

    @classmethod
    def in_batches(cls, edges: Records, chosen: Ints, xy_m: Floats, longest_m: float) -> Iterator[Self]:
        for batch in np.array_split(chosen, len(chosen) // AT_ONCE + 1):
            first, last = edges["first_vertex"][batch], edges["last_vertex"][batch]
            owner, number = spread(last - first)
            vertex = first[owner] + number
            step = xy_m[vertex + 1] - xy_m[vertex]
            length_m = np.hypot(*step.T)
            whole, part = spread(parts := np.where(length_m > 0, length_m // longest_m + 1, 0).astype(np.int64))
            step = step[whole] / parts[whole, None]
            start = xy_m[vertex[whole]] + step * part[:, None]
            yield cls(batch[owner[whole]], vertex[whole], start, start + step)

    def only(self, rows: Ints | Mask) -> "Pieces":
        return Pieces(self.edge[rows], self.vertex[rows], self.start[rows], self.end[rows])

    def lines(self) -> Any:
        return shapely.linestrings(np.stack((self.start, self.end), axis=1))

    def in_bands(self, others: "Pieces", reach_m: float) -> Iterator[tuple["Pieces", "Pieces"]]:
        """From south to north, each with the others that may be within reach. A city's would not fit in memory."""
        south, north = (extreme(others.start[:, 1], others.end[:, 1]) for extreme in (np.minimum, np.maximum))
        for rows in np.array_split(np.argsort(self.start[:, 1]), max(len(self.edge), len(south)) // AT_ONCE + 1):
            ends = np.concatenate((self.start[rows, 1], self.end[rows, 1]))
            low, high = ends.min(initial=np.inf) - reach_m, ends.max(initial=-np.inf) + reach_m
            yield self.only(rows), others.only((north >= low) & (south <= high))
