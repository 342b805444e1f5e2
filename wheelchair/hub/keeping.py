"""What a record does to the hub's tables, once it is known that its author may write."""

from collections.abc import Iterable

import sqlalchemy as sa

from wheelchair.hub.tables import EVERYWHERE, Row, Write, barred, members, photos, reach, records
from wheelchair.store.bodies import E7, PostBody, shared_time_s
from wheelchair.store.records import PHOTO, Record
from wheelchair.sync.wire import area_of

_BY_ID = records.select().where(records.c.id == sa.bindparam("id"))
_IS_BARRED = barred.select().where(barred.c.name.in_([sa.bindparam("author"), sa.bindparam("id")]))
_AREAS = sa.select(reach.c.x, reach.c.y).where(reach.c.subject == sa.bindparam("subject"))
_ORPHANS = sa.select(records.c.id).where(
    records.c.target == sa.bindparam("id"), records.c.kind == "vote", records.c.subject.is_(None)
)


def held(write: Write, record_id: str | None) -> Row | None:
    return write.execute(_BY_ID, {"id": record_id}).first()


def stored(row: Row) -> Record:
    return Record.stored(row.envelope, row.signature, row.body, row.received_s)


def is_barred(write: Write, author: str, post_id: str | None = None) -> bool:
    return write.execute(_IS_BARRED, {"author": author, "id": post_id}).first() is not None


def is_news(record: Record, before: Row | None) -> bool:
    """The chair's rule: withdrawal is final, then the highest counter wins, then the lowest digest."""
    ours = record.envelope.kind != "withdrawal", -record.envelope.counter, record.digest
    return before is None or ours < (before.kind != "withdrawal", -before.counter, before.digest)


def area(body: PostBody) -> tuple[int, int]:
    return area_of(body.lon_e7 / E7), area_of(body.lat_e7 / E7)


def areas_of(write: Write, subject: str | None) -> set[tuple[int, int]]:
    return {(x, y) for x, y in write.execute(_AREAS, {"subject": subject})}


def keep(write: Write, record: Record, before: Row | None, now_s: float) -> None:
    envelope, body, subject = record.envelope, record.body, _subject(write, record)
    if record.barred:
        _bar(write, record.barred)
    if envelope.kind in ("enrolment", "revocation"):
        _admit(write, envelope.target, is_revoked=envelope.kind == "revocation")
    if before:
        write.execute(records.delete().where(records.c.id == envelope.id))
        write.execute(photos.delete().where(photos.c.post == envelope.id, photos.c.hash.not_in(record.photos)))
    if isinstance(body, PostBody):
        _place(write, envelope.id, subject, *area(body), is_revised=before is not None)
    hour_s = shared_time_s(now_s)
    row = {name: getattr(envelope, name) for name in ("id", "kind", "author", "target", "counter")}
    row |= {"envelope": record.envelope_bytes, "signature": record.signature, "body": record.body_bytes}
    row |= {"digest": record.digest, "received_s": hour_s if body and body.time_s > hour_s else None}
    write.execute(records.insert(), row | {"subject": subject, "seq": write.next_seq()})


def _subject(write: Write, record: Record) -> str | None:
    """A chair scores an author by all their posts and the votes on those, so these travel together."""
    envelope = record.envelope
    if envelope.kind in ("flag", "enrolment"):
        return None
    if record.ends:  # nobody knows where a stale copy may lie
        return EVERYWHERE
    if envelope.kind == "import" and isinstance(record.body, PostBody):
        return "imports {} {}".format(*area(record.body))
    if envelope.kind == "vote":
        post = held(write, envelope.target)
        return post.subject if post and post.kind in ("post", "import") and post.body else None
    if envelope.kind == "follow":
        return envelope.target if areas_of(write, envelope.target) else EVERYWHERE
    return envelope.author


def _place(write: Write, post_id: str, subject: str | None, x: int, y: int, *, is_revised: bool) -> None:
    if (x, y) not in areas_of(write, subject):
        write.execute(reach.insert().values(x=x, y=y, subject=subject))
        _announce(write, write.execute(sa.select(records.c.id).where(records.c.subject == subject)).scalars(), subject)
    _announce(write, write.execute(_ORPHANS, {"id": post_id}).scalars(), subject)
    moved = (photos.c.post == post_id) & ((photos.c.x != x) | (photos.c.y != y))
    for name in write.execute(sa.select(photos.c.hash).where(moved)).scalars().all() if is_revised else ():
        write.execute(photos.update().where(moved, photos.c.hash == name).values(x=x, y=y, seq=write.next_seq()))


def _announce(write: Write, ids: Iterable[str], subject: str | None) -> None:
    """With new numbers, so that they reach chairs whose cursors have passed them."""
    if rows := [{"which": each, "seq": write.next_seq(), "subject": subject} for each in ids]:
        write.execute(records.update().where(records.c.id == sa.bindparam("which")), rows)


def _bar(write: Write, name: str) -> None:
    if not is_barred(write, name):
        write.execute(barred.insert().values(name=name))
    gone = (records.c.author == name) & (records.c.kind != "erasure") | (records.c.id == name) & (
        records.c.kind == "post"
    )
    write.execute(photos.delete().where(photos.c.post.in_(sa.select(records.c.id).where(gone))))
    if name.startswith(PHOTO):
        write.execute(photos.delete().where(photos.c.hash == name.removeprefix(PHOTO)))
    write.execute(records.delete().where(gone))
    write.execute(reach.delete().where(reach.c.subject == name))


def _admit(write: Write, key: str | None, *, is_revoked: bool) -> None:
    if not write.execute(members.select().where(members.c.key == key)).first():
        write.execute(members.insert().values(key=key, is_revoked=is_revoked, day=0, records=0, bytes=0))
    elif is_revoked:
        write.execute(members.update().where(members.c.key == key).values(is_revoked=True))
