"""The hub's side of a sync: it judges what is offered, and answers with the next page of the chair's areas."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from wheelchair.errors import RefusalError
from wheelchair.hub.judging import judge_photo, judge_record, later, refused
from wheelchair.hub.tables import EVERYWHERE, Database, Row, head, marks, photos, reach, records, signer
from wheelchair.posts.photos import is_rebuilt
from wheelchair.store.records import Record, id_about
from wheelchair.sync.wire import PARCEL_BYTES, Ask, Cursor, NewerFormatError, Packed, Photo, Reply, Verdict, unpacked

PHOTOS_A_PAGE = 8
NOWHERE = 0, 0, -1, -1
_SIDES = "west", "south", "east", "north"


def _inside(table: sa.Table) -> sa.ColumnElement[bool]:
    west, south, east, north = (sa.bindparam(side, type_=sa.BigInteger) for side in _SIDES)
    return table.c.x.between(west, east) & table.c.y.between(south, north)


_HEAD = head.select()
_MARK = marks.select().where(marks.c.mark == sa.bindparam("mark"))
_WIRE = sa.select(records.c.seq, records.c.envelope, records.c.signature, records.c.body, records.c.received_s)
_RECORDS = (
    _WIRE.where(records.c.seq > sa.bindparam("after"))
    .where((records.c.subject == EVERYWHERE) | sa.exists().where(_inside(reach), reach.c.subject == records.c.subject))
    .order_by(records.c.seq)
    .limit(sa.bindparam("most"))
)
_PHOTOS = (
    sa.select(photos.c.seq, photos.c.post, photos.c.jpeg)
    .where(photos.c.seq > sa.bindparam("after"), photos.c.seq <= sa.bindparam("until"), _inside(photos))
    .order_by(photos.c.seq)
    .limit(sa.bindparam("most"))
)


def exchange(database: Database, ask: Ask, now_s: float) -> Reply:
    with database.reading() as connection:
        top = connection.execute(_HEAD).one()
        mark, hub = ask.cursor.mark, signer(top.secret).name
        reset = mark not in ("", top.mark) and not connection.execute(_MARK, {"mark": mark}).first()
    reply = Reply(hub=hub, cursor=Cursor() if reset else ask.cursor.model_copy(), reset=reset)
    reply.verdicts = _judged(database, ask, hub, now_s)
    with database.reading() as connection:
        top = connection.execute(_HEAD).one() if reply.verdicts else top
        if ask.most and min(reply.cursor.records, reply.cursor.photos) < top.seq:
            _fill(connection, reply, ask, top.seq)
            top = connection.execute(_HEAD).one()  # the mark must cover all that was read
        if ask.member and (enrolment := latest(connection, id_about(hub, "enrolment", ask.member))):
            reply.records.append(enrolment)
    reply.cursor.mark = top.mark
    return reply


def latest(connection: sa.Connection, record_id: str) -> Packed | None:
    row = connection.execute(_WIRE.where(records.c.id == record_id, records.c.kind != "flag")).first()
    return None if row is None else _packed(row)


def _judged(database: Database, ask: Ask, hub: str, now_s: float) -> list[Verdict]:
    # Signatures and photos are checked before the lock is taken.
    offered: list[Record | Photo | Verdict] = [_checked(given, hub) for given in ask.records]
    offered += [
        each if is_rebuilt(each.jpeg) else refused("The photo is not a small, bare JPEG.") for each in ask.photos
    ]
    if not all(isinstance(each, Verdict) for each in offered):
        with database.writing() as write:
            for number, each in enumerate(offered):
                if isinstance(each, Record):
                    offered[number] = judge_record(write, each, now_s)
                elif isinstance(each, Photo):
                    offered[number] = judge_photo(write, each, now_s)
    return [each for each in offered if isinstance(each, Verdict)]


def _checked(given: object, hub: str) -> Record | Verdict:
    try:
        return unpacked(given, hub)
    except NewerFormatError as error:
        return later(str(error))
    except RefusalError as error:
        return refused(str(error))


def _fill(connection: sa.Connection, reply: Reply, ask: Ask, top_seq: int) -> None:
    """Photos come only once no record is left, so each finds its post."""
    cursor, areas = reply.cursor, dict(zip(_SIDES, ask.areas or NOWHERE, strict=True))
    found: Sequence[Row] = connection.execute(_RECORDS, areas | {"after": cursor.records, "most": ask.most}).all()
    page = _fitting(found, (len(row.envelope) + len(row.body or b"") for row in found))
    reply.records, reply.more = [_packed(row) for row in page], len(page) < len(found) or len(found) == ask.most
    cursor.records = page[-1].seq if reply.more else max(top_seq, cursor.records, *(row.seq for row in page[-1:]))
    if reply.more:
        return
    most = 1 if page else min(PHOTOS_A_PAGE, 1 + ask.most // 200)
    found = connection.execute(_PHOTOS, areas | {"after": cursor.photos, "until": cursor.records, "most": most}).all()
    reply.more = bool(found)
    if not found:
        cursor.photos = cursor.records
    elif not page:
        page = _fitting(found, (len(row.jpeg) for row in found))
        reply.photos, cursor.photos = [Photo(post=row.post, jpeg=row.jpeg) for row in page], page[-1].seq


def _fitting(rows: Iterable[Row], sizes: Iterable[int]) -> list[Row]:
    page, total = [], 0
    for row, size in zip(rows, sizes, strict=True):
        if total < PARCEL_BYTES:
            page.append(row)
            total += size
    return page


def _packed(row: Row) -> Packed:
    _, envelope, signature, body, received_s = row
    return envelope.decode(), signature.hex(), body and body.decode(), received_s
