"""A second store that follows the first, record by record, and takes its place if a power cut damages it.

It is written at other moments than the first, and only with what is new, so it costs the card little. An erasure
reaches it as any other record does.
"""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from hashlib import sha256
from itertools import starmap
from pathlib import Path

from routing.phrases import Phrase
from wheelchair.errors import RefusalError
from wheelchair.settings.files import flush
from wheelchair.store.database import STORE_FILE, Store
from wheelchair.store.records import Record

SPARE_FOLDER = "spare"
DAMAGED_FILE = "store.damaged.sqlite"
BATCH = 400  # a second; more would make requests wait for the interpreter


class Spare:
    """Has its own connections, for a background thread."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self.copied = -1

    def catch_up(self) -> None:
        """One batch."""
        if self.copied < 0:
            _drop_if_damaged(self._data)
        with closing(Store(self._data)) as store, closing(Store(self._data / SPARE_FOLDER)) as spare:
            copied = spare.bookmark("copied")
            self.copied, records = store.records_since(copied if copied <= store.last_seq() else 0, BATCH)
            if records:
                spare.add(records, store.photos_of(records), bookmarks={"copied": self.copied})


def is_sound(path: Path) -> bool:
    """Opening it also rolls back a write that was cut short."""
    try:
        with ThreadPoolExecutor() as threads:
            return all([*threads.map(_passes, (path, path), (_has_sound_structure, _has_intact_records))])
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode != sqlite3.SQLITE_ERROR  # locked, unreadable or on a full disk is no damage
    except (sqlite3.DatabaseError, TypeError):
        return False


def _passes(path: Path, check: Callable[[sqlite3.Connection], bool]) -> bool:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=30)) as connection:
        connection.text_factory = bytes
        return check(connection)


def _has_sound_structure(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("pragma quick_check(1)").fetchone()[0] == b"ok")


def _has_intact_records(connection: sqlite3.Connection) -> bool:
    has_records = connection.execute("select 1 from sqlite_master where name = 'records'").fetchone()
    return not has_records or all(starmap(_is_intact, connection.execute("select digest, envelope, body from records")))


def _is_intact(digest: bytes, envelope: bytes, body: bytes | None) -> bool:
    return sha256(envelope).hexdigest().encode() == digest and (
        body is None or sha256(body).hexdigest().encode() in envelope
    )


def _drop_if_damaged(data: Path) -> None:
    if (spare := data / SPARE_FOLDER / STORE_FILE).exists() and not is_sound(spare):
        shutil.rmtree(spare.parent)


def mend(data: Path) -> str | None:
    """Check the store, and fall back on the spare. Returns what to tell the rider, if that was needed."""
    path, spare = data / STORE_FILE, data / SPARE_FOLDER / STORE_FILE
    if (is_there := path.exists() and path.stat().st_size > 0) and is_sound(path):
        return None
    _drop_if_damaged(data)
    if not (has_spare := spare.exists() and spare.stat().st_size > 0) and not is_there:
        return None
    if is_there:
        path.replace(data / DAMAGED_FILE)
    path.with_name(f"{STORE_FILE}-journal").unlink(missing_ok=True)
    if has_spare:
        shutil.copy(spare, copy := path.with_suffix(".new"))
        flush(copy)
        with closing(Store(spare.parent)) as kept:
            kept.add([], bookmarks={"copied": kept.last_seq()})  # the two now number their records alike
        copy.replace(path)
    with closing(Store(data)) as store:
        records, photos = _salvaged(data / DAMAGED_FILE) if is_there else ([], {})
        store.add(records, photos)
    if has_spare:
        return Phrase(
            "The store of posts was damaged, and has been restored from its backup. The very newest may be missing."
        )
    return Phrase(
        "The store of posts was damaged, and had no backup. {n:,} of its records could be saved.", n=len(records)
    )


def _salvaged(path: Path) -> tuple[list[Record], dict[str, bytes]]:
    """Whatever can still be read, from either end, and bears its author's signature."""
    records = []
    for row in _readable(path, "select envelope, signature, body from records order by seq"):
        with suppress(RefusalError, TypeError):
            records.append(Record.verify(*row))
    return records, {row[0].decode(): row[1] for row in _readable(path, "select hash, jpeg from photos order by rowid")}


def _readable(path: Path, query: str) -> Iterator[tuple[bytes, ...]]:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as connection:
        connection.text_factory = bytes
        yield from connection.execute(query)
        return
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as connection:
        connection.text_factory = bytes
        yield from connection.execute(f"{query} desc")
