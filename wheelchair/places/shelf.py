"""Destinations in SQLite, with an FTS5 index: a file for a map's, and a temporary one for the posts.

SQLite holds a temporary database in memory until it outgrows 2 MB, and then in a file that has no name.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Literal

import numpy as np
import orjson

from routing.geo import Floats, Ints
from wheelchair.places.destination import Destination
from wheelchair.places.kinds import words_for
from wheelchair.places.spelling import UNSPACED, as_one_term, spellings, terms

PLACES_FILE = "places.sqlite"
KEPT_READ, PLACES_AT_ONCE = 2048, 20_000
_TABLES = """
    pragma secure_delete = on;
    create table places (number integer primary key, id text, kind text, genre text, lat real, lon real, facts text);
    create index by_id on places (id);
    create index by_genre on places (genre, lat, lon);
    create virtual table search using fts5(name, kind, more, whole, prefix = '1 2 3', tokenize = 'ascii');
    create table words (word text primary key) without rowid;
"""


def write_places(path: Path, places: Iterable[Destination]) -> None:
    with closing(shelf := Shelf(sqlite3.connect(path))):
        numbered = enumerate(places)
        while batch := dict[int, Destination | None](islice(numbered, PLACES_AT_ONCE)):
            shelf.put(batch)
        shelf.optimise()


class Shelf:
    """One thread at a time."""

    def __init__(self, connection: sqlite3.Connection | None = None) -> None:
        self._db = connection or sqlite3.connect("", check_same_thread=False)
        self.get = lru_cache(KEPT_READ)(self._read)  # what it gives is shared, and not to be changed
        if not self._db.execute("select 1 from sqlite_master").fetchone():
            self._db.executescript(_TABLES)

    @classmethod
    def of_map(cls, folder: Path) -> "Shelf":
        if not (path := folder / PLACES_FILE).exists():
            return cls()
        return cls(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True, check_same_thread=False))

    def close(self) -> None:
        self._db.close()

    def put(self, places: dict[int, Destination | None]) -> None:
        """None removes one."""
        rows, indexed, words = [], [], set()
        for number, place in places.items():
            if place:
                rows.append(
                    (number, place.id, place.kind, place.genre, place.lat, place.lon, orjson.dumps(place).decode())
                )
                kinds = (*words_for(place.kind), *words_for(place.genre)[:1]) if place.genre else ()
                spelt = [*map(spellings, ((place.name, *place.other_names), kinds, (place.address, place.comment)))]
                indexed.append((number, *map(terms, spelt), " ".join(map(as_one_term, spelt[0]))))
                words.update(" ".join(text for column in spelt for text in column).split())
        self.get.cache_clear()
        with self._db:
            self._db.executemany("delete from places where number = ?", zip(places))
            self._db.executemany("delete from search where rowid = ?", zip(places))
            self._db.executemany("insert into places values (?, ?, ?, ?, ?, ?, ?)", rows)
            self._db.executemany("insert into search (rowid, name, kind, more, whole) values (?, ?, ?, ?, ?)", indexed)
            worth_guessing = (word for word in words if len(word) > 2 and (word.isalpha() or UNSPACED.match(word)))
            self._db.executemany("insert or ignore into words values (?)", zip(worth_guessing))

    def optimise(self) -> None:
        with self._db:
            self._db.execute("insert into search (search) values ('optimize')")

    def matching(self, query: str) -> Ints:
        (found,) = self._db.execute(
            "select json_group_array(rowid) from search where search match ?", [query]
        ).fetchone()
        return np.array(orjson.loads(found), np.int64)

    def words(self) -> list[str]:
        return [word for (word,) in self._db.execute("select word from words")]

    def positions(self) -> Floats:
        """The latitudes and the longitudes, in order of number. As JSON, so that SQLite does the work."""
        query = "select json_group_array(lat), json_group_array(lon) from (select * from places order by number)"
        return np.array([*map(orjson.loads, self._db.execute(query).fetchone())], np.float64)

    def numbers_by(self, column: Literal["kind", "genre"]) -> dict[str, Ints]:
        rows = self._db.execute(f"select {column}, json_group_array(number) from places group by {column}")
        return {name: np.sort(orjson.loads(numbers)) for name, numbers in rows}

    def _read(self, number: int) -> Destination:
        return Destination(
            **orjson.loads(*self._db.execute("select facts from places where number = ?", [number]).fetchone())
        )

    def number_of(self, id_: str) -> int | None:
        row = self._db.execute("select number from places where id = ?", [id_]).fetchone()
        return row[0] if row else None

    def within(self, genre: str, west: float, south: float, east: float, north: float) -> list[int]:
        query = "select number from places where genre = ? and lat between ? and ? and lon between ? and ?"
        return [number for (number,) in self._db.execute(query, (genre, south, north, west, east))]
