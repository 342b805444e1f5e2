"""Sync with no hub: the same records in a file, a parcel on each line."""

from pathlib import Path
from typing import IO

from pydantic import ValidationError

from wheelchair.errors import RefusalError, TooLargeError
from wheelchair.store.keys import living_key
from wheelchair.store.sharing import SharingStore
from wheelchair.sync.intake import checked, heed_own_erasure, take_in
from wheelchair.sync.session import Progress, Tally
from wheelchair.sync.wire import LARGEST_MESSAGE_BYTES, Parcel, Photo, packed, refuse_if_intricate

FORMAT = b"wheelchair-records/1"
RECORDS_A_LINE = 50  # the largest that there can be still fit in one message
LINES_A_WRITE = 40


def write_records(store: SharingStore, file: IO[bytes]) -> int:
    """Everything that is not private, whoever wrote it."""
    file.write(FORMAT + b"\n")
    seq = count = 0
    while (batch := store.public_since(seq, RECORDS_A_LINE))[1]:
        seq, records = batch
        count += len(records)
        file.write(_line(Parcel(records=[packed(record) for record in records])))
        for record in records:
            for jpeg in store.photos_of([record]).values():
                file.write(_line(Parcel(photos=[Photo(post=record.envelope.id, jpeg=jpeg)])))
    return count


def read_records(data: Path, store: SharingStore, file: IO[bytes]) -> Tally:
    """A line that is damaged is counted, and the others are taken."""
    if file.readline(100).strip().removeprefix(b"\xef\xbb\xbf") != FORMAT:
        raise RefusalError(
            "That is not a file of records. Make one on the other chair with: wheelchair sync --save FILE"
        )
    rider, hub, tally = living_key(data, store).name, Progress.of(store).hub, Tally()
    lines = iter(lambda: file.readline(LARGEST_MESSAGE_BYTES), b"")
    while batch := [line for _, line in zip(range(LINES_A_WRITE), lines, strict=False)]:
        parcels = []
        for line in filter(bytes.strip, batch):
            try:
                refuse_if_intricate(line)
                parcels.append(parcel := checked(Parcel.model_validate_json(line), hub))
            except (ValidationError, TooLargeError):
                tally.dropped += 1
                continue
            heed_own_erasure(parcel.records, data, store, rider)
        with store.together():
            for parcel in parcels:
                take_in(parcel, store, rider, is_from_hub=False, is_joined=False)
                tally.taken += len(parcel.records)
                tally.photos += len(parcel.photos)
                tally.dropped += parcel.dropped
    return tally


def _line(parcel: Parcel) -> bytes:
    return parcel.model_dump_json(exclude_defaults=True).encode() + b"\n"
