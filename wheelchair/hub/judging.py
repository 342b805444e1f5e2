"""Who may write what, and how much. Each record and photo gets a verdict of its own."""

import hashlib

import sqlalchemy as sa

from wheelchair.hub.keeping import area, areas_of, held, is_barred, is_news, keep, stored
from wheelchair.hub.tables import Write, members, photos
from wheelchair.store.bodies import PostBody
from wheelchair.store.records import PHOTO, Record
from wheelchair.sync.wire import Photo, Verdict

DAY_S = 86_400
RECORDS_A_DAY = 2000  # for each key
BYTES_A_DAY = 100 << 20
MOST_AREAS = 200  # in which one key posts; each new one has all that the key wrote sent again

_MEMBER = members.select().where(members.c.key == sa.bindparam("whose"))
_CHARGE = members.update().where(members.c.key == sa.bindparam("whose"))
ACCEPTED = Verdict(verdict="accepted")


def refused(reason: str) -> Verdict:
    return Verdict(verdict="refused", reason=reason[:300])


def later(reason: str) -> Verdict:
    return Verdict(verdict="retry", reason=reason)


def judge_record(write: Write, record: Record, now_s: float) -> Verdict:
    """A copy or an older revision counts as accepted, so that a lost reply or a replay does no harm."""
    envelope, before = record.envelope, held(write, record.envelope.id)
    if is_news(record, before):
        if is_barred(write, envelope.author, envelope.id if envelope.kind == "post" else None):
            return ACCEPTED if record.ends else refused("It has been erased, or removed by a moderator.")
        # Nothing keeps a member from taking back what the hub holds of theirs.
        takes_back = envelope.kind == "erasure" or (record.ends and before is not None and before.body is not None)
        size = len(record.envelope_bytes) + len(record.body_bytes or b"")
        if objection := _charge(write, envelope.author, None if takes_back else size, now_s, record.ends):
            return objection
        if envelope.kind == "post" and isinstance(record.body, PostBody):
            known = areas_of(write, envelope.author)
            if len(known | {area(record.body)}) > MOST_AREAS:
                return refused(f"One key posts in at most {MOST_AREAS} areas.")
        keep(write, record, before, now_s)
    elif before is None or before.digest != record.digest:
        return ACCEPTED
    lacking = [name for name in record.photos if _is_lacking(write, envelope.id, name)]
    return Verdict(verdict="accepted", photos=lacking)


def judge_photo(write: Write, photo: Photo, now_s: float) -> Verdict:
    name, row = hashlib.sha256(photo.jpeg).hexdigest(), held(write, photo.post)
    if row is None or not isinstance(body := stored(row).body, PostBody) or name not in body.photos:
        return refused("No post shows that photo.")
    if _is_lacking(write, photo.post, name):
        if objection := _charge(write, row.author, len(photo.jpeg), now_s):
            return objection
        x, y = area(body)
        write.execute(
            photos.insert().values(post=photo.post, hash=name, seq=write.next_seq(), x=x, y=y, jpeg=photo.jpeg)
        )
    return ACCEPTED


def _is_lacking(write: Write, post_id: str, name: str) -> bool:
    there = write.execute(sa.select(photos.c.seq).where(photos.c.post == post_id, photos.c.hash == name)).first()
    return not there and not is_barred(write, PHOTO + name)


def _charge(write: Write, key: str, size: int | None, now_s: float, is_ending: bool = False) -> Verdict | None:
    """With no size, it is enough to have been a member."""
    if key == write.hub.name:
        return None
    if not (member := write.execute(_MEMBER, {"whose": key}).first()):
        return later("This key has not joined the hub. Ask for an invite.")
    if size is None:
        return None
    if member.is_revoked and not is_ending:
        return refused("The hub has revoked this key.")
    day = int(now_s // DAY_S)
    count, total = (member.records + 1, member.bytes + size) if member.day == day else (1, size)
    if count > RECORDS_A_DAY or total > BYTES_A_DAY:
        return later("This key has sent all that it may in one day. The rest goes tomorrow.")
    write.execute(_CHARGE, {"whose": key, "day": day, "records": count, "bytes": total})
    return None
