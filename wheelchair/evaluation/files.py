"""Posts, votes, verdicts and ratings from CSV files."""

import math
import unicodedata
from collections.abc import Callable, Mapping
from itertools import repeat
from pathlib import Path

import numpy as np

from credibility.evidence import POST, VOTE, Floats, Ints, numbered, sums
from routing.tables import Columns, Row, column_name
from wheelchair.exchange.columns import BLANKS, as_typed, times_s

LAT, LON = ("lat", "latitude"), ("lon", "lng", "longitude")
POST_COLUMNS = (("author",), ("genre",), LAT, LON, ("time",))
VOTE_WORDS = {"true": 1, "false": -1, "yes": 1, "agree": 1, "so-so": 0, "unsure": 0, "no": -1, "disagree": -1}
TRUTH_WORDS = {"true": 1, "yes": 1, "false": 0, "no": 0}


class Dataset:
    """Names and numbers are given out in sorted order, so the order of the rows decides nothing."""

    def __init__(self, posts_file: Path, votes_file: Path) -> None:
        self._table = posts = Columns(posts_file, ["post_id"])
        votes = Columns(votes_file, ["post_id", "voter", "vote"])
        self.missing = [names[0] for names in POST_COLUMNS if not posts.texts.keys() & names]
        self.ids, keys = posts.texts["post_id"], _keys(posts, "post_id")
        self._rows = {key: row for row, key in enumerate(keys)}
        if len(self._rows) < len(keys) or "" in self._rows:
            row = next(row for row, key in enumerate(keys) if self._rows[key] != row or not key)
            raise posts.row(row).error(f"the post_id {self.ids[row][:40]!r} is blank or repeated. Give each its own.")

        authors, voters = _keys(posts, "author"), _keys(votes, "voter")
        people = {name: number for number, name in enumerate(sorted({*authors, *voters} - {""}))}
        self.posts = np.zeros(len(posts), POST)
        in_order = sorted(sorted(keys), key=len)  # which for numbers is by value
        self.posts["id"][_numbers_of(in_order, self._rows, -1)] = np.arange(len(keys))
        self.posts["author"] = _numbers_of(authors, people, len(people) + self.posts["id"])  # a blank is a new person
        genres = _keys(posts, "genre")
        spelt = {genre: column_name(genre).replace("_", "") for genre in {*genres}}
        numbers = {name: number for number, name in enumerate(sorted({*spelt.values()}))}
        self.posts["genre"] = _numbers_of(genres, {genre: numbers[name] for genre, name in spelt.items()}, 0)
        self.posts["lat"] = _checked(posts, _named(posts, *LAT), lambda lat: np.abs(lat) <= 90, "a latitude")
        self.posts["lon"] = _checked(posts, _named(posts, *LON), lambda lon: np.abs(lon) <= 180, "a longitude")
        self.posts["lat"][np.isnan(self.posts["lon"])] = np.nan
        self.posts["time_s"] = times_s(posts)

        found = np.zeros(len(votes), VOTE)
        found["post"], found["time_s"] = self.rows_of(votes), times_s(votes)
        values = _checked(votes, "vote", lambda vote: np.isin(vote, (1, 0, -1)), "1, 0 or -1", VOTE_WORDS)
        found["value"] = np.nan_to_num(values)
        found["voter"] = _numbers_of(voters, people, len(people) + len(posts) + np.arange(len(votes)))
        self.votes = found[(found["post"] >= 0) & ~np.isnan(values)]
        post, voter, value = self.posts["id"][self.votes["post"]], self.votes["voter"], self.votes["value"]
        self.votes["id"] = post << 34 | voter << 2 | value + 1
        self.votes_left_out = len(found) - len(self.votes)

    def rows_of(self, table: Columns) -> Ints:
        """-1 for a post that is not known."""
        return _numbers_of(_keys(table, "post_id"), self._rows, -1)

    def verdicts(self) -> Floats:
        """NaN for a post that has none. Nothing else reads this column."""
        return _checked(self._table, "truth", lambda truth: np.isin(truth, (0, 1)), "1 or 0", TRUTH_WORDS)

    def mean_ratings(self, path: Path) -> dict[str, Floats]:
        """For each condition, each post's mean rating, or NaN."""
        table = Columns(path, ["post_id", "rating"])
        rows, ratings = self.rows_of(table), _checked(table, "rating", np.isfinite, "a number")
        if (rows < 0).any():
            raise table.row(int(rows.argmin())).error("its post_id is not in the file of posts. Correct or remove it.")
        names, condition = numbered(np.array(_keys(table, "condition")))
        means = {}
        for number, name in enumerate(names.tolist()):
            kept = (condition == number) & ~np.isnan(ratings)
            count = np.bincount(rows[kept], minlength=len(self.posts))
            means[name] = sums(rows[kept], ratings[kept], len(count)) / np.where(count, count, np.nan)
        return means


def _keys(table: Columns, column: str) -> list[str]:
    """Names, with one spelling for each: some keyboards write in full width."""
    cells = table.texts.get(column, [""] * len(table))
    if (whole := "".join(cells)).isascii() and whole.isdigit():
        return cells
    keys = {cell: as_typed(unicodedata.normalize("NFKC", cell).lstrip("'")) for cell in {*cells}}
    return [keys[cell] for cell in cells]


def _named(table: Columns, *names: str) -> str:
    return next((name for name in names if name in table.texts), names[0])


def _numbers_of(names: list[str], numbers: Mapping[str, int], otherwise: Ints | int) -> Ints:
    found = np.fromiter(map(numbers.get, names, repeat(-1)), np.int64, len(names))
    return np.where(found < 0, otherwise, found)


def _checked(
    table: Columns,
    column: str,
    is_right: Callable[[Floats], object],
    wanted: str,
    words: Mapping[str, int] | None = None,
) -> Floats:
    def read(row: Row, column: str) -> float:
        word = row.cells[column].casefold()
        return math.nan if word in BLANKS else words[word] if words and word in words else row.number(column)

    values = np.array(table.numbers(column, read))
    if len(wrong := np.flatnonzero(~np.isnan(values) & ~np.asarray(is_right(values), np.bool_))):
        row = table.row(wrong[0])
        raise row.error(f"{column} is {row.cells[column][:40]!r}, which is not {wanted}. Correct it.")
    return values
