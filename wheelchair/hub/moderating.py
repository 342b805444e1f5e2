"""What those who run a hub can do: invite, look at flags, remove, revoke and publish."""

import hashlib
import re
import secrets
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from wheelchair.errors import NotFoundError, RefusalError
from wheelchair.hub.judging import DAY_S, judge_record
from wheelchair.hub.keeping import held, is_barred, stored
from wheelchair.hub.tables import Database, Row, Write, dismissed, invites, members, records
from wheelchair.store.bodies import HEX_32, FlagBody, PostBody
from wheelchair.store.pseudonyms import pseudonym
from wheelchair.store.records import Decree, import_id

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
        member = _member(write, key)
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
    """A whole id need not be held here: after a restore, the page and chairs may have posts that the hub has lost."""
    with database.writing() as write:
        is_post = records.c.kind.in_(["post", "import"]) & records.c.body.is_not(None)
        if re.fullmatch(HEX_32, post) and not only_photos and not held(write, post) and not _member(write, post):
            return _decree(write, "removal", post, now_s)
        post_id = _whole(write, post, "post", records.c.id, is_post)
        record = stored(write.execute(records.select().where(records.c.id == post_id)).one())
        if only_photos:
            for name in record.photos:
                _decree(write, "photo-removal", name, now_s)
            return _dismiss(write, post_id)
        if record.envelope.kind == "import":
            judge_record(write, write.hub.revised(record.envelope, None), now_s)
        return _decree(write, "removal", post_id, now_s)


def revoke(database: Database, who: str, now_s: float, *, erase: bool = False) -> None:
    """By key, or by the pseudonym that a rider who has lost their key can still tell."""
    with database.writing() as write:
        keys = write.execute(sa.select(members.c.key)).scalars() if " " in who.strip() else ()
        named = [key for key in keys if pseudonym(key).lower().split() == who.lower().split()]
        key = _whole(write, named[0] if len(named) == 1 else who, "member", members.c.key, sa.true())
        _decree(write, "revocation", key, now_s)
        if erase:
            _decree(write, "removal", key, now_s)


def publish(database: Database, source: str, bodies: Iterable[PostBody], now_s: float) -> int:
    """These become all the posts of that source, under the hub's key. Returns how many came, changed or went."""
    wanted = {import_id(body.source): body for body in bodies if body.source and not body.private}
    with database.writing() as write:
        published = {row.id: stored(row) for row in write.execute(records.select().where(records.c.kind == "import"))}
        changes = [
            write.hub.revised(record.envelope, None)
            for id_, record in published.items()
            if id_ not in wanted
            and isinstance(record.body, PostBody)
            and record.body.source
            and record.body.source.name == source
        ]
        for id_, body in wanted.items():
            before = published.get(id_)
            if body.source and (before is None or before.body != body) and not is_barred(write, id_):
                changes.append(write.hub.imported(body.source, body, before.envelope.counter + 1 if before else 1))
        for record in changes:
            judge_record(write, record, now_s)
    return len(changes)


def _member(write: Write, key: str) -> Row | None:
    return write.execute(members.select().where(members.c.key == key)).first()


def _decree(write: Write, kind: Decree, target: str, now_s: float) -> None:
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
