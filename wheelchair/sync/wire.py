"""What a chair and a hub say to each other. Neither believes the other: each checks every record for itself."""

import math
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from routing.geo import Box
from wheelchair.errors import RefusalError, TooLargeError
from wheelchair.store.bodies import MOST_PHOTOS, Hex32
from wheelchair.store.records import HUB_KINDS, VERSION, Record

AREA_DEGREES = 0.25  # about 28 km from south to north
MOST_OFFERED = 200  # records in a request
MOST_TAKEN = 5000  # and in a reply
PARCEL_BYTES = 3 << 20  # of records or photos, after which no more are put in
LARGEST_MESSAGE_BYTES = 8 << 20
MOST_VALUES = 100_000  # in a message, however nested. A full reply has a quarter of this.
LONGEST_INVITE = 200

# A record travels as the exact text that was signed: envelope, signature in hex, body, and the hub's receipt.
Packed = tuple[str, str, str | None, int | None]
Seq = Annotated[int, Field(ge=0, lt=1 << 53)]
Column = Annotated[int, Field(ge=-1000, le=1000)]
Areas = tuple[Column, Column, Column, Column]  # west, south, east and north, in whole areas
_PACKED: TypeAdapter[Packed] = TypeAdapter(tuple[str, str, str | None, Seq | None])


class NewerFormatError(RefusalError):
    """The record may be fine, but it takes a later release to tell."""


class Message(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class Photo(Message):
    post: Hex32
    jpeg: bytes


class Cursor(Message):
    records: Seq = 0
    photos: Seq = 0
    # Names the hub's last write. A hub that does not know it has been restored from a backup, or is another hub.
    mark: Annotated[str, Field(max_length=64)] = ""


class Ask(Message):
    areas: Areas | None = None
    cursor: Cursor = Cursor()
    most: Annotated[int, Field(ge=0, le=MOST_TAKEN)] = MOST_TAKEN
    member: Hex32 | None = None  # a key that awaits its enrolment
    records: Annotated[list[Any], Field(max_length=MOST_OFFERED)] = []  # each is judged alone
    photos: Annotated[list[Photo], Field(max_length=MOST_PHOTOS)] = []


class Verdict(Message):
    verdict: Literal["accepted", "retry", "refused"]
    reason: Annotated[str, Field(max_length=300)] = ""
    photos: Annotated[list[Hex32], Field(max_length=MOST_PHOTOS)] = []  # that the hub still lacks


class Parcel(Message):
    records: Annotated[list[Any], Field(max_length=MOST_TAKEN + 1)] = []
    photos: Annotated[list[Photo], Field(max_length=MOST_TAKEN)] = []


class Reply(Parcel):
    hub: Hex32  # its key
    cursor: Cursor
    reset: bool = False
    more: bool = False
    verdicts: Annotated[list[Verdict], Field(max_length=MOST_OFFERED + MOST_PHOTOS)] = []  # records, then photos


class Joining(Message):
    key: Hex32
    invite: Annotated[str, Field(max_length=LONGEST_INVITE)]


def refuse_if_intricate(message: bytes) -> None:
    """Before it is parsed: megabytes of tiny lists would take sixty times their size in memory."""
    unescaped = message.replace(b"\\\\", b"").replace(b'\\"', b"")
    pieces = unescaped.split(b'"', 2 * MOST_VALUES)
    if len(pieces) > 2 * MOST_VALUES or sum(map(b"".join(pieces[::2]).count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise TooLargeError(f"The message holds over {MOST_VALUES:,} values, and was dropped.")


def area_of(degrees: float) -> int:
    return math.floor(degrees / AREA_DEGREES)


def areas_over(box: Box) -> Areas:
    west, south, east, north = box
    return area_of(west), area_of(south), area_of(east), area_of(north)


def packed(record: Record) -> Packed:
    body = None if record.body_bytes is None else record.body_bytes.decode()
    return record.envelope_bytes.decode(), record.signature.hex(), body, record.received_s


def unpacked(given: object, hub: str | None) -> Record:
    """Refuses all but a whole, public record that its author signed."""
    try:
        envelope, signature, body, received_s = _PACKED.validate_python(given)
        parts = envelope.encode(), bytes.fromhex(signature), None if body is None else body.encode()
    except (ValidationError, ValueError):
        raise RefusalError("That is not a record.") from None
    try:
        record = Record.verify(*parts)
    except RefusalError:
        if '"wheelchair-record/' in envelope[:40] and f'"{VERSION}"' not in envelope[:40]:
            raise NewerFormatError("The record is of a newer format than is known here.") from None
        raise
    if body is None and not record.ends:  # or anyone could strip a revision, and so erase a post
        raise RefusalError("The record's body is missing.")
    if record.is_private:
        raise RefusalError("The record is private.")
    if record.envelope.kind in HUB_KINDS and record.envelope.author != hub:
        raise RefusalError("Only the hub can sign such a record.")
    return record if received_s is None else replace(record, received_s=received_s)
