"""The store: a set of records in SQLite."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from sqlite_utils import Database

from credibility.evidence import POST, VOTE, Records
from wheelchair.errors import StorageError
from wheelchair.settings.files import make_private_folder
from wheelchair.store.applying import SOURCE_PREFIX, apply
from wheelchair.store.bodies import GENRES, PostBody, Sighting
from wheelchair.store.migrations import migrations
from wheelchair.store.records import Envelope, Record

STORE_FILE = "store.sqlite"
WAIT_FOR_WRITER_S = 30.0
UNWRITTEN_PAGES = 8000  # a large write that outgrows them spills to the disk, and shuts readers out while it lasts
ROWS_AT_ONCE = 5000
_AGED = "min(time_s, coalesce(received_s, time_s))"


def last_written_s(data: Path) -> float:
    with suppress(OSError):
        return (data / STORE_FILE).stat().st_mtime
    return 0.0


# `said_s` is the author's own date, and `time_s` no later than when a hub received the record.
POST_CHANGE = np.dtype(
    [("number", "i8"), ("is_imported", "?"), ("said_s", "f8"), *((name, POST[name]) for name in POST.names or ())]
)
VOTE_CHANGE = np.dtype([("number", "i8"), ("said_s", "f8"), *((name, VOTE[name]) for name in VOTE.names or ())])
_GENRE_NUMBERS = {genre: number for number, genre in enumerate(GENRES)}


class Changes(NamedTuple):
    """Rows that records have touched. A post that is not in force has 0 for its author, and a vote for its post."""

    seq: int
    posts: Records
    votes: Records


def _rank(record_id: str) -> int:
    return int(record_id[:15], 16)


class Store:
    """One thread at a time."""

    def __init__(self, data: Path, *, create: bool = True) -> None:
        """Without `create`, a store that does not exist reads as an empty one."""
        self._path = data / STORE_FILE
        if create and not self._path.exists():
            make_private_folder(data)
            self._path.touch(0o600)
        location = self._path if self._path.exists() else ":memory:"
        with self._explained():
            self._db = Database(
                sqlite3.connect(location, WAIT_FOR_WRITER_S, check_same_thread=False), execute_plugins=False
            )
            # A rollback journal, since WAL has a race between two writing programs before SQLite 3.51.3.
            # EXTRA makes a commit survive a power cut that comes straight after it.
            self._db.execute("pragma synchronous = extra")
            self._db.execute("pragma secure_delete = on")
            self._db.execute(f"pragma cache_spill = {UNWRITTEN_PAGES}")
            with closing(Database(memory=True)) as empty:
                known = {migration.name for migration in migrations.pending(empty)}
            if {migration.name for migration in migrations.applied(self._db)} - known:
                raise StorageError(f"{self._path} was written by a newer release. Upgrade wheelchair-nav to open it.")
            if migrations.pending(self._db):
                with self._db.conn:
                    self._db.execute("begin immediate")  # another program may be about to apply them too
                    migrations.apply(self._db)

    def copy_to(self, path: Path) -> None:
        """Whole, even while another program writes."""
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            self._db.conn.backup(copy)

    def close(self) -> None:
        self._db.close()

    def add(
        self,
        records: Iterable[Record],
        photos: Mapping[str, bytes] | None = None,
        bookmarks: Mapping[str, int] | None = None,
    ) -> None:
        """All are on disk when this returns, or none is. A photo is kept, by its hash, while a post shows it."""
        with self._explained(), self._db.atomic():
            for record in records:
                apply(self._db.conn, record, photos or {})
            self._db.conn.executemany("insert or replace into bookmarks values (?, ?)", (bookmarks or {}).items())

    def bookmark(self, name: str) -> int:
        """How far something has got, as it was stored together with the records that took it there."""
        return int(self._value("select value from bookmarks where name = ?", name) or 0)

    def last_seq(self) -> int:
        return int(self._value("select max(seq) from records") or 0)

    def records_since(self, seq: int, most: int) -> tuple[int, list[Record]]:
        """In the order in which they came, and the `seq` of the last."""
        found = self._records("seq > ? order by seq limit ?", seq, most)
        return max(found, default=seq), list(found.values())

    def guessed(self, author: str) -> dict[int, Record]:
        """One author's records whose date is marked as a guess, by their `seq`."""
        person = self.person_number(author)
        theirs = "select record from posts where author = ? union all select record from votes where voter = ?"
        return self._records(f"""seq in ({theirs}) and cast(body as text) ->> 'time_is_guess'""", person, person)

    def photos_of(self, records: Iterable[Record]) -> dict[str, bytes]:
        named = ((record.envelope.id, name) for record in records for name in record.photos)
        return {name: jpeg for post_id, name in named if (jpeg := self.photo(post_id, name))}

    def changes_since(self, seq: int) -> Changes:
        with self._explained(), self._db.atomic():
            last = self.last_seq()
            posts = f"""select id, genre, number, source is not null, coalesce(time_s, 0), coalesce(author, 0),
                       lat, lon, coalesce({_AGED}, 0), coalesce(variety, 0), coalesce(agree, 0), coalesce(disagree, 0)
                       from posts where changed > ?"""
            votes = f"""select id, number, coalesce(time_s, 0),
                       coalesce(iif(about != (select gist from posts where number = post), null, post), 0),
                       coalesce(voter, 0), coalesce(value, 0), coalesce({_AGED}, 0) from votes where changed > ?"""
            post_rows = (
                (number, is_imported, said_s, _rank(id_), author, _GENRE_NUMBERS.get(genre, 0), *rest)
                for id_, genre, number, is_imported, said_s, author, *rest in self._db.execute(posts, [seq])
            )
            vote_rows = (
                (number, said_s, _rank(id_), *rest) for id_, number, said_s, *rest in self._db.execute(votes, [seq])
            )
            return Changes(last, np.fromiter(post_rows, POST_CHANGE), np.fromiter(vote_rows, VOTE_CHANGE))

    def post_bodies(self, numbers: list[int]) -> Iterator[tuple[int, str, PostBody | None]]:
        return (
            (number, id_, PostBody.model_validate_json(body) if body else None)
            for number, id_, body in self._bodies(numbers)
        )

    def sightings(self, numbers: list[int]) -> Iterator[tuple[int, str, Sighting | None]]:
        """Twice as quick as reading whole bodies."""
        return (
            (number, id_, Sighting.model_validate_json(body) if body else None)
            for number, id_, body in self._bodies(numbers)
        )

    def _bodies(self, numbers: list[int]) -> Iterator[tuple[int, str, bytes | None]]:
        query = """select number, posts.id, body from posts left join records on seq = record
                   where number in (select value from json_each(?))"""
        for first in range(0, len(numbers), ROWS_AT_ONCE):
            with self._explained():
                rows = self._db.execute(
                    query, [orjson.dumps(numbers[first : first + ROWS_AT_ONCE]).decode()]
                ).fetchall()
            yield from rows

    def post_body(self, post_id: str) -> PostBody | None:
        body = self._value("select body from posts join records on seq = record where posts.id = ?", post_id)
        return None if body is None else PostBody.model_validate_json(body)

    def photo(self, post_id: str, photo_hash: str) -> bytes | None:
        return self._value("select jpeg from photos where post = ? and hash = ?", post_id, photo_hash)  # type: ignore[no-any-return]

    def imported_from(self) -> dict[str, list[int]]:
        """The numbers of the imported posts in force, by their source's name."""
        query = "select source, json_group_array(number) from posts where source is not null group by source"
        with self._explained():
            return {source: orjson.loads(numbers) for source, numbers in self._db.execute(query)}

    def post_number(self, post_id: str) -> int | None:
        """None unless the post is in force."""
        return self._value("select number from posts where id = ? and record is not null", post_id)  # type: ignore[no-any-return]

    def person_number(self, key: str) -> int | None:
        return self._value("select number from people where key = ?", key)  # type: ignore[no-any-return]

    def person_keys(self, numbers: Iterable[int]) -> dict[int, str]:
        """A source of imported posts is no person, and is left out."""
        query = "select number, key from people where number in (select value from json_each(?))"
        with self._explained():
            rows = self._db.execute(query, [orjson.dumps(list(numbers)).decode()]).fetchall()
        return {number: key for number, key in rows if not key.startswith(SOURCE_PREFIX)}

    def followed_by(self, key: str) -> set[int]:
        query = "select followee from follows where follower = (select number from people where key = ?)"
        with self._explained():
            return {number for (number,) in self._db.execute(query, [key])}

    def follows_since(self, seq: int, most: int) -> list[tuple[int, int, int, int]]:
        """Each row's `changed`, number, follower and followee, oldest first. One that has ended has 0 for both."""
        query = """select changed, number, coalesce(follower, 0), coalesce(followee, 0) from follows
                   where changed > ? order by changed limit ?"""
        with self._explained():
            return self._db.execute(query, [seq, most]).fetchall()

    def is_barred(self, name: str) -> bool:
        """Whether this key, post or photo has been erased for good."""
        return bool(self._value("select 1 from barred where name = ?", name))

    def private_posts(self, author: str) -> list[Record]:
        which = "author = ? and kind = 'post' and private and body is not null"
        return list(self._records(which, author).values())

    def latest(self, record_id: str) -> Envelope | None:
        found = self._value("select envelope from records where id = ? order by counter desc", record_id)
        return None if found is None else Envelope.model_validate_json(found)

    def in_force(self, record_id: str) -> Record | None:
        return next(iter(self._records("id = ? order by counter desc limit 1", record_id).values()), None)

    def _records(self, which: str, *values: object) -> dict[int, Record]:
        with self._explained():
            rows = self._db.execute(
                f"select seq, envelope, signature, body, received_s from records where {which}", values
            ).fetchall()
        return {seq: Record.stored(*parts) for seq, *parts in rows}

    def _value(self, query: str, *values: object) -> Any:
        with self._explained():
            row = self._db.execute(query, values).fetchone()
        return row and row[0]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            is_damaged = type(error) is sqlite3.DatabaseError
            advice = (
                "Start `wheelchair serve`, which restores it from its backup."
                if is_damaged
                else "Check the disk's free space and the file's permissions."
            )
            raise StorageError(f"{self._path} cannot be used ({error}). {advice}") from error
