"""The store as sync sees it: what is waiting to go, and how far the hub has been read."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from wheelchair.store.applying import apply, put_photo
from wheelchair.store.database import Store
from wheelchair.store.records import Record, id_about

_WHOLE = "not private and (ends or body is not null)"
# Its index answers this, so others' records from a carried file, which wait for ever, are not read.
_OUTBOX = "state in ('waiting', 'photos') and (author = ?1 or ends)"
# Whoever holds an ending offers it, so that a hub which was restored hears of it even if its author is gone.
# A rider who no longer shares can still take back what they shared.
_OFFERED = f"""{_OUTBOX} and iif(author = ?1, ?2 or (?3 and ends and kind not in ('follow', 'vote')), ends)
               and {_WHOLE} and kind != 'import'"""
_MEMBERS = "select cast(envelope as text) ->> 'target' from records where kind = 'enrolment'"


class Handed(NamedTuple):
    seq: int
    records: list[Record]
    states: dict[str, str]  # by digest


class SharingStore(Store):
    @contextmanager
    def together(self) -> Iterator[None]:
        """A page of records is stored with its cursor, or not at all."""
        with self._explained(), self._db.atomic():
            self._db.conn.execute("delete from notes where 0")  # takes the write lock, before anything is read
            yield

    def note(self, name: str) -> str:
        return str(self._value("select text from notes where name = ?", name) or "")

    def write_note(self, name: str, text: str) -> None:
        self._db.conn.execute("insert or replace into notes values (?, ?)", (name, text))

    def is_enrolled(self, key: str, hub: str) -> bool:
        return bool(hub and self.latest(id_about(hub, "enrolment", key)))

    def outbox(self, rider: str, hub: str, is_joined: bool, state: str, skip: int, most: int) -> list[Record]:
        """Enrolments first, since the hub takes nothing else from a key that it has forgotten."""
        of_this_hub = "(kind != 'enrolment' or author = ?7)"  # another hub has no business with the rider's key
        which = f"{_OFFERED} and {of_this_hub} and state = ?4 order by kind != 'enrolment', seq limit ?5 offset ?6"
        is_enrolled = self.is_enrolled(rider, hub)
        return list(
            self._records(which, rider, is_joined and is_enrolled, is_enrolled, state, most, skip, hub).values()
        )

    def count_waiting(self, rider: str) -> int:
        query = f"select count(*) from records where {_OUTBOX} and {_WHOLE} and (author = ?1 or kind = 'erasure')"
        return int(self._value(query, rider))

    def set_states(self, states: Mapping[str, str]) -> None:
        """By digest."""
        self._db.conn.executemany("update records set state = ?2 where digest = ?1", states.items())

    def offer_again(self, rider: str) -> None:
        query = "update records set state = 'waiting' where state != 'kept' and (author = ? or ends)"
        self._db.conn.execute(query, [rider])

    def is_riders_own(self, name: str, rider: str, hub: str) -> bool:
        """Their key, a record of theirs, a post that they imported, or a photo of any of these."""
        query = """select 1 from records where id in (select ?1 union select post from photos where hash = ?1)
                   and (author = ?2 or (state = 'kept' and author != ?3))"""
        return name == rider or bool(self._value(query, name, rider, hub))

    def take(self, records: Iterable[Record], *, is_from_hub: bool) -> None:
        for record in records:
            if is_from_hub or not self.holds(record.digest):
                apply(self._db.conn, record, {}, is_from_hub=is_from_hub)

    def take_photo(self, post_id: str, jpeg: bytes) -> None:
        """Only one that the post's author signed for."""
        if (body := self.post_body(post_id)) and (name := hashlib.sha256(jpeg).hexdigest()) in body.photos:
            put_photo(self._db.conn, post_id, name, jpeg)

    def for_next_rider(self, seq: int, most: int) -> Handed:
        """All that another rider of this chair may have. They send none of it, but for a member's taking back."""
        is_personal = "kind in ('flag', 'enrolment') or (kind = 'follow' and state != 'sent')"
        found = self._records(f"seq > ? and {_WHOLE} and not ({is_personal}) order by seq limit ?", seq, most)
        query = f"""select digest, case when kind = 'import' then 'kept' when not ends or state = 'sent' then 'sent'
                    when kind != 'vote' and author in ({_MEMBERS}) then 'waiting' else 'kept' end
                    from records where seq > ? and seq <= ?"""
        last = max(found, default=seq)
        return Handed(last, list(found.values()), dict(self._db.conn.execute(query, (seq, last))))

    def has_been_member(self, key: str) -> bool:
        return bool(self._value(f"select ? in ({_MEMBERS})", key))

    def holds(self, digest: str) -> bool:
        return bool(self._value("select 1 from records where digest = ?", digest))

    def public_since(self, seq: int, most: int) -> tuple[int, list[Record]]:
        """All that another chair may have, and the `seq` of the last."""
        which = f"seq > ? and {_WHOLE} and state != 'kept' and kind not in ('flag', 'enrolment') order by seq limit ?"
        found = self._records(which, seq, most)
        return max(found, default=seq), list(found.values())
