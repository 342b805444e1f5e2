"""What one record does to the store's tables. The same records in any order leave the same ones in force."""

import sqlite3
from collections.abc import Mapping

import orjson

from wheelchair.store.bodies import E7, VOTE_NUMBERS, FollowBody, PostBody, VoteBody
from wheelchair.store.records import PHOTO, Record

SOURCE_PREFIX = "source:"  # of the key of a source of imported posts
_SAID = {
    "posts": "author, genre, lat, lon, time_s, received_s, variety, source, agree, disagree, gist",
    "votes": "post, voter, value, time_s, received_s, about",
    "follows": "follower, followee",
}


def _upsert(table: str, columns: str) -> str:
    marks, given = ", ?" * (columns.count(",") + 1), "excluded." + columns.replace(", ", ", excluded.")
    return f"""insert into {table} (id, {columns}) values (?{marks})
               on conflict (id) do update set ({columns}) = ({given}) returning number"""


_PUT = {table: _upsert(table, f"record, changed, {columns}") for table, columns in _SAID.items()}
_TOUCH_POST = _upsert("posts", "changed")


def apply(db: sqlite3.Connection, record: Record, photos: Mapping[str, bytes], *, is_from_hub: bool = False) -> None:
    envelope = record.envelope
    state = "sent" if is_from_hub else "kept" if record.is_private or envelope.kind == "import" else "waiting"
    # The write comes first: SQLite does not wait for another writer in a transaction that has read.
    added = db.execute(
        """insert or ignore into records
           (digest, id, kind, counter, author, ends, private, state, received_s, envelope, signature, body)
           select ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? where not exists (select 1 from barred where name in (?, ?))""",
        (
            *(record.digest, envelope.id, envelope.kind, envelope.counter, envelope.author, record.ends),
            *(record.is_private, state, record.received_s, record.envelope_bytes, record.signature, record.body_bytes),
            None if envelope.kind == "import" else envelope.author,
            envelope.id if envelope.kind == "post" else None,
        ),
    )
    if not added.rowcount:
        if is_from_hub or record.received_s is not None:
            _take_receipt(db, record)
        return
    seq = added.lastrowid
    if record.barred:
        _bar(db, record.barred, seq)
    is_new = db.execute("select count(*) from records where id = ?", [envelope.id]).fetchone()[0] == 1
    if is_new or _supersedes(db, record, seq):
        _put_in_force(db, record, seq)
        for name in photos.keys() & record.photos:
            put_photo(db, envelope.id, name, photos[name])


def put_photo(db: sqlite3.Connection, post_id: str, name: str, jpeg: bytes) -> None:
    query = "insert or ignore into photos select ?, ?, ? where not exists (select 1 from barred where name = ?)"
    db.execute(query, (post_id, name, jpeg, PHOTO + name))


def _take_receipt(db: sqlite3.Connection, record: Record) -> None:
    """The record moves to the end of the order, so that every reader of changes learns of its new age."""
    moved = db.execute(
        """update records set received_s = ?1, seq = (select max(seq) + 1 from records)
           where digest = ?2 and received_s is not ?1 and body is not null and not exists
           (select 1 from records as later where later.id = records.id and later.counter > records.counter)
           returning seq""",
        (record.received_s, record.digest),
    ).fetchone()
    if moved:
        _put_in_force(db, record, moved[0])


def _supersedes(db: sqlite3.Connection, record: Record, seq: int | None) -> bool:
    """Erases what loses: withdrawal is final, then the highest counter wins, then the lowest digest."""
    id_ = record.envelope.id
    order = "kind = 'withdrawal' desc, counter desc, digest"
    query = f"select seq, kind = 'vote' and private from records where id = ? order by {order}"
    winner, is_private_vote = db.execute(query, [id_]).fetchone()
    if not is_private_vote:  # the others go on seeing the vote that was shared before it
        db.execute("update records set body = null where id = ? and seq != ? and body is not null", (id_, winner))
    if winner != seq:
        return False
    if record.envelope.kind == "withdrawal":  # of what nobody else has seen, it is nobody's business
        unseen = "not exists (select 1 from records where id = ?2 and seq != ?1 and not private)"
        db.execute(f"update records set private = 1, state = 'kept' where seq = ?1 and {unseen}", (seq, id_))
    _put_out_of_force(db, id_, seq, record.photos)
    return True


def _bar(db: sqlite3.Connection, name: str, seq: int | None) -> None:
    """A key, a post or a photo goes, and can never come back. An import is the rider's file, whoever signed it."""
    db.execute("insert or ignore into barred values (?)", [name])
    gone = (
        "delete from records where (author = ?1 and kind not in ('import', 'erasure')) or (id = ?1 and kind = 'post')"
    )
    for (id_,) in set(db.execute(f"{gone} returning id", [name])):
        _put_out_of_force(db, id_, seq, ())
    if name.startswith(PHOTO):
        db.execute("delete from photos where hash = ?", [name.removeprefix(PHOTO)])


def _put_out_of_force(db: sqlite3.Connection, id_: str, seq: int | None, kept_photos: tuple[str, ...]) -> None:
    db.execute("update posts set changed = ? where number = (select post from votes where id = ?)", (seq, id_))
    for table, said in _SAID.items():
        cleared = ", ".join(f"{column} = null" for column in ("record", *said.split(", ")))
        db.execute(f"update {table} set changed = ?, {cleared} where id = ?", (seq, id_))
    unshown = "delete from photos where post = ? and hash not in (select value from json_each(?))"
    db.execute(unshown, (id_, orjson.dumps(kept_photos).decode()))


def _put_in_force(db: sqlite3.Connection, record: Record, seq: int | None) -> None:
    envelope, body = record.envelope, record.body
    row = envelope.id, seq, seq
    if isinstance(body, PostBody):
        # An imported post speaks for its source, and not for whoever imported it.
        person = _numbered(db, SOURCE_PREFIX + body.source.name if body.source else envelope.author)
        origin = (body.source.name, body.source.agree, body.source.disagree) if body.source else (None,) * 3
        seen = body.lat_e7 / E7, body.lon_e7 / E7, body.time_s, record.received_s
        said = person, body.genre, *seen, body.variety, *origin, body.gist
        (number,) = db.execute(_PUT["posts"], (*row, *said)).fetchone()
        db.execute("update votes set changed = ? where post = ?", (seq, number))  # their gist may be another
    elif isinstance(body, VoteBody):
        (number,) = db.execute(_TOUCH_POST, (envelope.target, seq)).fetchone()
        cast = _numbered(db, envelope.author), VOTE_NUMBERS[body.value], body.time_s, record.received_s, body.about
        db.execute(_PUT["votes"], (*row, number, *cast)).fetchone()
    elif isinstance(body, FollowBody) and envelope.target and envelope.target != envelope.author:
        db.execute(_PUT["follows"], (*row, _numbered(db, envelope.author), _numbered(db, envelope.target))).fetchone()


def _numbered(db: sqlite3.Connection, key: str) -> int | None:
    known = db.execute("select number from people where key = ?", [key]).fetchone()
    return known[0] if known else db.execute("insert into people (key) values (?)", [key]).lastrowid
