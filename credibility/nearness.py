"""Which posts lie near which. Grids stand in for distances between all pairs, so the work grows as the posts do."""

import math
from functools import cached_property

import numpy as np
from scipy.sparse import coo_array, csr_array

from credibility.evidence import Floats, Ints, Records, numbered, pair

EARTH_RADIUS_M = 6_371_008.8
METRES_PER_DEGREE = math.radians(EARTH_RADIUS_M)
SAME_THING_M = 8.0


def _north(lat: Floats, cell_m: float) -> Floats:
    return (lat + 91) * (METRES_PER_DEGREE / cell_m)


def _east(lon: Floats, row: Ints, cell_m: float) -> Floats:
    """Each row of cells has its own scale, so that cells are square at any latitude."""
    cells_per_degree = METRES_PER_DEGREE / cell_m
    east: Floats = (lon + 180) * cells_per_degree * np.abs(np.cos(np.radians(row / cells_per_degree - 91))) + 1
    return east


class Grid:
    """Spreads each post over the four corners of its cell. Two posts are as near as their spreads overlap: 1 at one
    spot, about a half at 0.7 cells, and 0 from two cells on. Posts with no place all lie at one spot."""

    def __init__(self, posts: Records, cell_m: float) -> None:
        north, lon = _north(np.nan_to_num(posts["lat"]), cell_m), np.nan_to_num(posts["lon"])
        corners, shares = [], []
        for row in (north.astype(np.int64), north.astype(np.int64) + 1):
            east = _east(lon, row, cell_m)
            for column in (east.astype(np.int64), east.astype(np.int64) + 1):
                corners.append(pair(row, column))
                shares.append((1 - np.abs(north - row)) * (1 - np.abs(east - column)))
        # The two rows' cells are not aligned, so it takes a corner of each to name the four.
        _, below = numbered(corners[0])
        cells, self._cell = numbered(pair(below, corners[2] & 0xFFFFFFFF))
        one_in_each = np.empty(len(cells), np.int64)
        one_in_each[self._cell] = np.arange(len(posts))
        known, numbers = numbered(np.column_stack([each[one_in_each] for each in corners]).ravel())
        self._cells = numbers.reshape(-1, 4)
        self._corners = self._cells.take(self._cell, 0)
        self._shares = np.column_stack(shares) / np.linalg.norm(shares, axis=0)[:, None]
        self._authors, self._corner_count = np.repeat(posts["author"], 4), len(known)

    @cached_property
    def _by_author(self) -> csr_array:
        own_corners, columns = numbered(pair(self._authors, self._corners.ravel()))
        starts = np.arange(0, len(columns) + 1, 4)
        return csr_array((self._shares.ravel(), columns, starts), (len(self._shares), len(own_corners)))

    def own_sums(self, values: Floats) -> Floats:
        """For each post, the sum of its author's other posts' values, each by its nearness."""
        found: Floats = self._by_author @ (values @ self._by_author) - values
        return found

    def posted_near(self, people: Ints, rows: Ints) -> Floats:
        """How much each of these people has posted near the post in each of these rows."""
        if not len(people):
            return np.zeros(0)
        shape = max(self._authors.max(), people.max()) + 1, self._corner_count
        posted = coo_array((self._shares.ravel(), (self._authors, self._corners.ravel())), shape).tocsr()
        asked, answer = numbered(people * len(self._cells) + self._cell[rows])
        person, cell = np.divmod(asked, len(self._cells))
        at_corners = posted[np.repeat(person, 4), self._cells[cell].ravel()].reshape(-1, 4)
        found: Floats = np.einsum("ij,ij->i", at_corners.take(answer, 0), self._shares.take(rows, 0))
        return found


def things(posts: Records) -> Ints:
    """For each post, the row of the first report of the same thing: of one genre and variety, a few metres apart.

    A report joins only one that has joined no other, so a row of reports along a street does not become one thing.
    """
    thing = np.arange(len(posts))
    placed = np.flatnonzero(np.isfinite(posts["lat"] + posts["lon"]))
    if not len(placed):
        return thing
    by_age = placed[np.argsort(pair(numbered(posts["time_s"][placed])[1], numbered(posts["id"][placed])[1]))]
    sort = numbered(pair(posts["genre"], posts["variety"]))[1][by_age]
    lat, lon = posts["lat"][by_age], posts["lon"][by_age]
    row = _north(lat, SAME_THING_M).astype(np.int64)

    def cells(sort: Ints, row: Ints, lon: Floats) -> Ints:
        found: Ints = sort << 45 | row << 23 | _east(lon, row, SAME_THING_M).astype(np.int64)
        return found

    keys = cells(sort, row, lon)
    age = np.argsort(pair(numbered(keys)[1], np.arange(len(keys))))  # from here on, by cell and then by age
    keys, sort, row, lat, lon = keys[age], sort[age], row[age], lat[age], lon[age]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    first_keys, cos_lat = np.append(keys[firsts], [1 << 62] * 3), np.cos(np.radians(lat))
    joined = np.arange(len(age))
    for north in (-1, 0, 1):
        middle = cells(sort, row + north, lon)
        west = np.searchsorted(first_keys, middle - 1)
        for found in (west, west + 1, west + 2):
            one = np.flatnonzero(first_keys[found] <= middle + 1)
            other = firsts[found[one]]
            apart_m = METRES_PER_DEGREE * np.hypot(lat[one] - lat[other], (lon[one] - lon[other]) * cos_lat[one])
            joins = (apart_m <= SAME_THING_M) & (age[other] < age[joined[one]])
            joined[one[joins]] = other[joins]
    stays = joined[joined] == joined
    thing[by_age[age[stays]]] = by_age[age[joined[stays]]]
    return thing


def around(posts: Records, rows: Ints) -> Ints:
    """Every post that could report the same thing as one of these, and a few more."""
    cell_m = 4 * SAME_THING_M
    row, lon = _north(np.nan_to_num(posts["lat"]), cell_m).astype(np.int64), np.nan_to_num(posts["lon"])
    wanted = [
        pair(row[rows] + north, _east(lon[rows], row[rows] + north, cell_m).astype(np.int64) + east)
        for north in (-1, 0, 1)
        for east in (-1, 0, 1)
    ]
    near = np.flatnonzero(np.isin(row, np.add.outer(row[rows], (-1, 0, 1))))
    is_near = np.isin(pair(row[near], _east(lon[near], row[near], cell_m).astype(np.int64)), wanted)
    found: Ints = near[is_near & np.isin(posts["genre"][near], posts["genre"][rows])]
    return found
