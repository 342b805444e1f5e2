"""One sync: requests go on until nothing is left to send or to take. It can be cut at any byte, and begun again."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from wheelchair.errors import RefusalError, StorageError
from wheelchair.store.keys import living_key
from wheelchair.store.records import VERSION, Record
from wheelchair.store.sharing import SharingStore
from wheelchair.sync.intake import checked, heed_own_erasure, take_in
from wheelchair.sync.wire import MOST_OFFERED, MOST_TAKEN, PARCEL_BYTES, Areas, Ask, Cursor, Photo, Reply, packed

LEAST_FREE_BYTES = 200 << 20  # are left for the rider's own posts, however much a hub has to give
MOST_REQUESTS = 5000


class Progress(BaseModel):
    """How far a hub has been read."""

    address: str = ""
    hub: str = ""  # its key
    areas: Areas | None = None
    version: str = VERSION  # a later release reads again what this one could not
    cursor: Cursor = Cursor()

    @classmethod
    def of(cls, store: SharingStore) -> "Progress":
        return cls.model_validate_json(store.note("progress") or "{}")


@dataclass
class Tally:
    sent: int = 0
    taken: int = 0
    photos: int = 0
    dropped: int = 0  # forged or malformed
    refused: int = 0
    problem: str = ""  # why the hub did not accept something


class Session:
    def __init__(self, data: Path, store: SharingStore, address: str, areas: Areas | None, *, is_joined: bool) -> None:
        self._data, self._store, self._is_joined, self.tally = data, store, is_joined, Tally()
        self._rider, self._progress = living_key(data, store).name, Progress.of(store)
        # Nothing is offered until the hub has said who it is, and the cursor belongs to one set of areas.
        self._is_known = self._progress.address == address
        if (self._progress.areas, self._progress.version) != (areas, VERSION):
            self._progress.cursor = Cursor(mark=self._progress.cursor.mark)
        self._progress = self._progress.model_copy(update={"address": address, "areas": areas, "version": VERSION})
        self._put_off = {"waiting": 0, "photos": 0}  # at the head of the outbox, to be tried another time
        self._was_reset = False

    def run(self, exchange: Callable[[Ask], Reply], most: int = MOST_TAKEN) -> Tally:
        more = True
        for _ in range(MOST_REQUESTS):
            records, shown = self._offer()
            if not (more or records or shown):
                return self.tally
            has_room = shutil.disk_usage(self._data).free >= LEAST_FREE_BYTES
            ask = self._ask(records, shown, most if has_room else 0)
            reply = exchange(ask)
            self._take(ask, reply, records, shown)
            more = reply.more and has_room
            if not has_room and not records and not shown:
                raise StorageError("The disk is nearly full, so nothing is taken from the hub. Free some space.")
        raise RefusalError("The hub has more to give. The next sync goes on from here.")

    def _offer(self) -> tuple[list[Record], Record | None]:
        """Records or, when none is left, one post whose photos are to go."""
        if not self._is_known:
            return [], None
        whose = self._rider, self._progress.hub, self._is_joined
        records, size = [], 0
        for record in self._store.outbox(*whose, "waiting", self._put_off["waiting"], MOST_OFFERED):
            if size < PARCEL_BYTES:
                records.append(record)
                size += len(record.body_bytes or b"")
        shown = [] if records else self._store.outbox(*whose, "photos", self._put_off["photos"], 1)
        return records, shown[0] if shown else None

    def _ask(self, records: list[Record], shown: Record | None, most: int) -> Ask:
        is_awaited = self._is_joined and not (
            self._is_known and self._store.is_enrolled(self._rider, self._progress.hub)
        )
        jpegs = self._store.photos_of([shown] if shown else []).values()
        return Ask(
            areas=self._progress.areas,
            cursor=self._progress.cursor,
            most=most,
            member=self._rider if is_awaited else None,
            records=[packed(record) for record in records],
            photos=[Photo(post=shown.envelope.id, jpeg=jpeg) for jpeg in jpegs] if shown else [],
        )

    def _take(self, ask: Ask, reply: Reply, records: list[Record], shown: Record | None) -> None:
        if len(reply.verdicts) != len(ask.records) + len(ask.photos) or (reply.reset and self._was_reset):
            raise RefusalError("The hub's answer makes no sense. Try again later.")
        parcel, store = checked(reply, reply.hub), self._store
        heed_own_erasure(parcel.records, self._data, store, self._rider)
        before, self._is_known = Progress.of(store), True
        self._progress = self._progress.model_copy(update={"hub": reply.hub, "cursor": reply.cursor})
        if self._progress == before and not (reply.records or reply.photos or records or shown):
            return  # no news, and so no wear on the card
        with store.together():
            store.set_states(self._states(reply, records, shown))
            if reply.reset:
                self._was_reset, self._put_off = True, dict.fromkeys(self._put_off, 0)
                store.offer_again(self._rider)
            take_in(parcel, store, self._rider, is_from_hub=True, is_joined=self._is_joined)
            store.write_note("progress", self._progress.model_dump_json())
        self.tally.taken += sum(record.envelope.author not in (self._rider, reply.hub) for record in parcel.records)
        self.tally.photos += len(parcel.photos)
        self.tally.dropped += parcel.dropped

    def _states(self, reply: Reply, records: list[Record], shown: Record | None) -> dict[str, str]:
        states, tally = {}, self.tally
        if reply.reset:
            return {}  # all is offered again
        if shown and any(each.verdict == "retry" for each in reply.verdicts):
            self._put_off["photos"] += 1
        elif shown:
            states[shown.digest] = "sent"
        for record, said in zip(records, reply.verdicts, strict=False):
            is_own = record.envelope.author == self._rider
            if said.verdict == "accepted":
                states[record.digest] = "photos" if said.photos else "sent"
                tally.sent += is_own
            elif said.verdict == "retry" and is_own:
                self._put_off["waiting"] += 1
            else:
                states[record.digest] = "refused"
                tally.refused += is_own
            if is_own and said.verdict != "accepted":
                tally.problem = said.reason
        return states
