"""A hub's backup is an SQLite file with the same tables, so it also moves a hub from one database to another."""

import time
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from wheelchair.errors import RefusalError
from wheelchair.hub.keeping import held, is_barred, is_news, keep, stored
from wheelchair.hub.tables import Database, head, invites, members, metadata, records, sqlite_url
from wheelchair.settings.files import replacing
from wheelchair.store.spare import is_sound

ROWS_AT_ONCE = 200


def back_up(database: Database, path: Path) -> None:
    """Whole, while the hub runs."""
    with (
        replacing(path) as new,
        closing(Database(sqlite_url(new))) as copy,
        database.snapshot() as source,
        copy.writing() as write,
    ):
        _copy(source, write.connection)


def restore(database: Database, path: Path) -> None:
    """What was erased, corrected or revoked since the backup stays so, if this database still knows of it."""
    _check(path)
    with closing(Database(sqlite_url(path))) as copy, copy.snapshot() as source, database.writing() as write:
        secret = source.execute(sa.select(head.c.secret)).scalar_one()
        is_same_hub = write.execute(sa.select(head.c.secret)).scalar_one() == secret
        if not is_same_hub and write.execute(members.select()).first():
            raise RefusalError("That is the backup of another hub, and this one has members. Use an empty database.")
        is_later_word = records.c.body.is_(None) | (records.c.counter > 1)
        since = [stored(row) for row in write.execute(records.select().where(is_later_word).order_by(records.c.seq))]
        _copy(source, write.connection)
        write.execute(invites.delete().where(invites.c.key.is_(None)))  # they may have been used since
        write.seq = write.began_seq = source.execute(sa.select(head.c.seq)).scalar_one()
        for record in since:
            before = held(write, record.envelope.id)
            if (record.ends or before) and is_news(record, before) and not is_barred(write, record.envelope.author):
                keep(write, record, before, time.time())


def _check(path: Path) -> None:
    path.open("rb").close()
    engine = sa.create_engine(sqlite_url(path), poolclass=sa.NullPool)
    if not is_sound(path) or not set(metadata.tables) <= set(sa.inspect(engine).get_table_names()):
        raise RefusalError(f"{path} is not a whole backup of a hub. Make one with: wheelchair hub backup FILE")


def _copy(source: sa.Connection, target: sa.Connection) -> None:
    for table in metadata.sorted_tables:
        target.execute(table.delete())
        for rows in source.execute(table.select().execution_options(yield_per=ROWS_AT_ONCE)).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
