"""The hub's database: the same tables and the same code on SQLite and on PostgreSQL."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from wheelchair.errors import RefusalError, StorageError
from wheelchair.store.records import Author

FORMAT = 1
WAIT_FOR_WRITER_S = 30
EVERYWHERE = "*"  # the subject of a record that goes to every chair

Row = sa.Row[*tuple[Any, ...]]
metadata = sa.MetaData()


def _table(name: str, key: str, /, **types: Any) -> sa.Table:
    keys = key.split()
    columns = (sa.Column(each, kind, primary_key=each in keys, autoincrement=False) for each, kind in types.items())
    return sa.Table(name, metadata, *columns)


_TEXT, _NUMBER, _BYTES = sa.Text, sa.BigInteger, sa.LargeBinary
# One row. `seq` is the last number given out, and `mark` the name of the write that gave it.
head = _table("head", "format", format=_NUMBER, secret=_BYTES, seq=_NUMBER, mark=_TEXT)
marks = _table("marks", "mark", mark=_TEXT)
# Only the revision in force. A record goes to each area in which its `subject` has posted; with none, to nobody.
records = _table(
    "records",
    "id",
    **dict.fromkeys(("id", "digest", "kind", "author", "target", "subject"), _TEXT),
    **dict.fromkeys(("seq", "counter", "received_s"), _NUMBER),
    **dict.fromkeys(("envelope", "signature", "body"), _BYTES),
)
reach = _table("reach", "x y subject", x=_NUMBER, y=_NUMBER, subject=_TEXT)
photos = _table("photos", "post hash", post=_TEXT, hash=_TEXT, seq=_NUMBER, x=_NUMBER, y=_NUMBER, jpeg=_BYTES)
members = _table("members", "key", key=_TEXT, is_revoked=sa.Boolean, day=_NUMBER, records=_NUMBER, bytes=_NUMBER)
invites = _table("invites", "hash", hash=_TEXT, until_s=_NUMBER, key=_TEXT)
barred = _table("barred", "name", name=_TEXT)  # keys, posts and photos that can never come back
dismissed = _table("dismissed", "flag", flag=_TEXT)

for _table_, _names in ((records, ("seq", "author", "target", "subject seq")), (reach, ("subject",))):
    for _name in _names:
        sa.Index(f"{_table_.name}_by_{_name.replace(' ', '_')}", *(_table_.c[each] for each in _name.split()))
sa.Index("photos_by_seq", photos.c.seq)
sa.Index("photos_by_hash", photos.c.hash)


def sqlite_url(path: Path) -> str:
    return sa.URL.create("sqlite", database=str(path.absolute())).render_as_string()


class Database:
    """Safe to call from any thread, and from several programs."""

    def __init__(self, url: str, *, may_create: bool = True) -> None:
        self._engine = _engine(url)
        with self._explained(), self._engine.begin() as connection:
            self.is_new = not sa.inspect(connection).has_table(head.name)
            if self.is_new and not may_create:
                raise RefusalError("There is no hub here. Name its folder with --data, or its --database.")
            metadata.create_all(connection)
            if not (row := connection.execute(head.select()).first()):
                first = {"format": FORMAT, "secret": secrets.token_bytes(32), "seq": 0, "mark": secrets.token_hex(8)}
                row = connection.execute(head.insert().values(first).returning(head)).one()
                connection.execute(marks.insert().values(mark=row.mark))
        if row.format != FORMAT:
            raise StorageError("The hub's database was written by a newer release. Upgrade wheelchair-nav to open it.")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """Each statement sees what was committed before it."""
        with self._explained(), self._engine.connect() as connection:
            yield connection.execution_options(isolation_level="AUTOCOMMIT")

    @contextmanager
    def snapshot(self) -> Iterator[sa.Connection]:
        """All statements see one moment."""
        with self._explained(), self._engine.connect() as connection:
            if self._engine.name == "sqlite":
                connection.exec_driver_sql("begin")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator["Write"]:
        """Writers take turns. Were a number taken outside the lock, a reader could pass it before it is committed."""
        with self._explained(), self._engine.begin() as connection:
            row = connection.execute(head.update().values(seq=head.c.seq).returning(head)).one()
            yield (write := Write(connection, row.seq, signer(row.secret)))
            if write.seq != write.began_seq:
                connection.execute(marks.insert().values(mark=(mark := secrets.token_hex(8))))
                connection.execute(head.update().values(seq=write.seq, mark=mark))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", error)).splitlines()[0]
            raise StorageError(
                f"The hub's database cannot be used ({cause}). Check its address and its server."
            ) from error


class Write:
    def __init__(self, connection: sa.Connection, seq: int, hub: Author) -> None:
        self.connection, self.execute, self.hub = connection, connection.execute, hub
        self.seq = self.began_seq = seq

    def next_seq(self) -> int:
        self.seq += 1
        return self.seq


def signer(secret: bytes) -> Author:
    return Author(Ed25519PrivateKey.from_private_bytes(secret))


def _engine(given: str) -> sa.Engine:
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("")
    if url.get_backend_name() in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query})  # its own is 130 s
        return sa.create_engine(url, pool_pre_ping=True, hide_parameters=True)
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise RefusalError("The database is named like postgresql://USER@HOST/NAME or sqlite:///FILE.")
    Path(url.database or "").touch(0o600)  # it holds the hub's key
    engine = sa.create_engine(url, connect_args={"timeout": WAIT_FOR_WRITER_S}, hide_parameters=True)
    pragmas = "pragma synchronous = extra; pragma secure_delete = on"
    sa.event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
    return engine
