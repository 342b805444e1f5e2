"""What a chair takes from a hub or a file. Either may lie, and neither can touch what is the rider's own."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wheelchair.errors import RefusalError
from wheelchair.posts.photos import is_rebuilt
from wheelchair.store.keys import retire_key
from wheelchair.store.records import Record
from wheelchair.store.sharing import SharingStore
from wheelchair.sync.wire import Parcel, Photo, unpacked

VERIFIERS, PART = 2, 100


class Checked(NamedTuple):
    records: list[Record]
    photos: list[Photo]
    dropped: int


def checked(parcel: Parcel, hub: str) -> Checked:
    """The slow part, which needs no store."""
    photos = [photo for photo in parcel.photos if is_rebuilt(photo.jpeg)]
    parts = [parcel.records[at : at + PART] for at in range(0, len(parcel.records), PART)]
    with ThreadPoolExecutor(VERIFIERS) as pool:  # verifying a signature lets go of the interpreter
        records = [record for part in pool.map(lambda part: _sound(part, hub), parts) for record in part]
    return Checked(records, photos, len(parcel.records) + len(parcel.photos) - len(records) - len(photos))


def _sound(given: Iterable[object], hub: str) -> list[Record]:
    records = []
    for each in given:
        with suppress(RefusalError):
            records.append(unpacked(each, hub))
    return records


def heed_own_erasure(records: Iterable[Record], data: Path, store: SharingStore, rider: str) -> None:
    """The rider may have erased their key from a browser or another card."""
    for record in records:
        if record.envelope.kind == "erasure" and record.envelope.author == rider and not store.is_barred(rider):
            retire_key(data, store, record)


def take_in(parcel: Checked, store: SharingStore, rider: str, *, is_from_hub: bool, is_joined: bool) -> None:
    def is_welcome(record: Record) -> bool:
        kind, target = record.envelope.kind, record.envelope.target
        if kind == "enrolment":  # a hub cannot enrol a rider unasked
            return is_joined and target == rider
        if kind in ("import", "removal", "photo-removal"):
            name = record.envelope.id if kind == "import" else target or ""
            return not store.is_riders_own(name, rider, record.envelope.author)
        return kind != "flag"

    store.take(filter(is_welcome, parcel.records), is_from_hub=is_from_hub)
    for photo in parcel.photos:
        store.take_photo(photo.post, photo.jpeg)
