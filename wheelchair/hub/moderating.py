"""What those who run a hub can do: invite, look at flags, remove, revoke and publish."""

import hashlib
import re
import secrets
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

import sqlalchemy as sa

from wheelchair.errors import NotFoundError, RefusalError
from wheelchair.hub.judging import DAY_S, judge_record
from wheelchair.hub.keeping import held, is_barred, stored
from wheelchair.hub.tables import Database, Write, dismissed, invites, members, records
from wheelchair.store.bodies import FlagBody, PostBody
from wheelchair.store.records import import_id

INVITE_DAYS = 30
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is mistaken for another; sixteen hold 79 bits


class Flagged(NamedTuple):
    post: str
    author: str
    body: PostBody
    reasons: Counter[str]


def invite(database: Database, count: int, now_s: float) -> list[str]:
    codes = ["-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4)) for _ in range(count)]
    with database.writing() as write:
        until_s = int(now_s) + INVITE_DAYS * DAY_S
        write.execute(invites.insert(), [{"hash": _hash(code), "until_s": until_s} for code in codes])
    return codes


def enrol(database: Database, key: str, code: str, now_s: float) -> None:
    """The same key may use its code again, since its first answer may have been lost."""
    this = invites.c.hash == _hash(code)
    with database.writing() as write:
        row = write.execute(invites.select().where(this)).first()
        if row is None or (row.key != key and (row.key or row.until_s < now_s)):
            raise RefusalError("That invite is mistyped, used or expired. Check it, or ask for another.")
        member = write.execute(members.select().where(members.c.key == key)).first()
        if is_barred(write, key) or (member and member.is_revoked):
            raise RefusalError("This key has been revoked or erased. Erase it on your side too, to get a new one.")
        if not member:
            write.execute(invites.update().where(this).values(key=key))
            _decree(write, "enrolment", key, now_s)


def queue(database: Database) -> list[Flagged]:
    """The most flagged first."""
    flag, found = records.alias(), dict[str, Flagged]()
    is_open = (flag.c.kind == "flag") & flag.c.body.is_not(None) & flag.c.digest.not_in(sa.select(dismissed.c.flag))
    query = sa.select(records, flag.c.body.label("said")).join(flag, flag.c.target == records.c.id).where(is_open)
    with database.reading() as connection:
        for row in connection.execute(query.order_by(flag.c.seq)):
            if isinstance(body := stored(row).body, PostBody):
                entry = found.setdefault(row.id, Flagged(row.id, row.author, body, Counter()))
                entry.reasons[FlagBody.model_validate_json(row.said).reason] += 1
    return sorted(found.values(), key=lambda entry: -entry.reasons.total())


def dismiss(database: Database, post: str) -> None:
    """The post stays. A new flag brings it back to the queue."""
    with database.writing() as write:
        _dismiss(write, _whole(write, post, "post", records.c.id, records.c.body.is_not(None)))


def remove(database: Database, post: str, now_s: float, *, only_photos: bool = False) -> None:
    with database.writing() as write:
        is_post = records.c.kind.in_(["post", "import"]) & records.c.body.is_not(None)
        post_id = _whole(write, post, "post", records.c.id, is_post)
        record = stored(write.execute(records.select().where(records.c.id == post_id)).one())
        if only_photos:
            for name in record.photos:
                _decree(write, "removal", name, now_s)
            _dismiss(write, post_id)
        elif record.envelope.kind == "import":
            judge_record(write, write.hub.revised(record.envelope, None), now_s)
        else:
            _decree(write, "removal", post_id, now_s)


def revoke(database: Database, key: str, now_s: float, *, erase: bool = False) -> None:
    with database.writing() as write:
        whole_key = _whole(write, key, "member", members.c.key, sa.true())
        _decree(write, "revocation", whole_key, now_s)
        if erase:
            _decree(write, "removal", whole_key, now_s)


def publish(database: Database, bodies: Iterable[PostBody], now_s: float) -> int:
    """Imported posts, under the hub's key. Returns how many were new or changed."""
    count = 0
    with database.writing() as write:
        for body in bodies:
            if body.source and not body.private:
                before = held(write, import_id(body.source))
                if before is None or (before.body is not None and stored(before).body != body):
                    judge_record(
                        write, write.hub.imported(body.source, body, before.counter + 1 if before else 1), now_s
                    )
                    count += 1
    return count


def _decree(write: Write, kind: Literal["enrolment", "revocation", "removal"], target: str, now_s: float) -> None:
    judge_record(write, write.hub.decree(kind, target), now_s)


def _dismiss(write: Write, post_id: str) -> None:
    is_open = (records.c.kind == "flag") & records.c.digest.not_in(sa.select(dismissed.c.flag))
    flags = sa.select(records.c.digest).where(records.c.target == post_id, is_open)
    write.execute(dismissed.insert().from_select(["flag"], flags))


def _whole(write: Write, start: str, what: str, column: sa.ColumnElement[str], among: sa.ColumnElement[bool]) -> str:
    """An id may be given by its beginning."""
    query = sa.select(column).where(among, column.startswith(start.strip().lower(), autoescape=True)).limit(2)
    found = write.execute(query).scalars().all()
    if len(start.strip()) < 8 or len(found) != 1:
        raise NotFoundError(f"No one {what} has an id that starts with {start!r}. Give eight characters of it or more.")
    return found[0]


def _hash(code: str) -> str:
    return hashlib.sha256(re.sub("[^0-9A-Z]", "", code.upper()).encode()).hexdigest()
