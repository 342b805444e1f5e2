"""A record is an envelope that its author signed, and a body that can be erased without breaking the signature."""

import hashlib
import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

import orjson
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from wheelchair.errors import RefusalError, TooLargeError, first_problem
from wheelchair.store.bodies import Body, FlagBody, FollowBody, Hex32, PostBody, Source, VoteBody

VERSION = "wheelchair-record/1"  # also keeps a signature from being taken for one made for another purpose

LONGEST_ENVELOPE_BYTES = 1 << 10
LONGEST_BODY_BYTES = 48 << 10

# A kind that this release does not know is kept and passed on, and means nothing here.
Kind = Annotated[str, Field(pattern="^[a-z-]{1,24}$")]
Decree = Literal["enrolment", "revocation", "removal", "photo-removal"]
PHOTO = "photo:"  # before the name of one that is barred: an author can name anything as a photo, a key included
HUB_KINDS = ("import", *get_args(Decree))  # taken from others only if the hub signed them
_ENDINGS = ("withdrawal", "erasure", *get_args(Decree))  # these have no body
_ABOUT = ("follow", "flag", *get_args(Decree))  # one record for each author and target
_ANY_OBJECT = TypeAdapter(dict[str, object])
_BODIES: dict[str, type[Body]] = {
    "post": PostBody,
    "import": PostBody,
    "vote": VoteBody,
    "follow": FollowBody,
    "flag": FlagBody,
}


class Envelope(BaseModel, frozen=True, strict=True):
    version: Literal["wheelchair-record/1"]
    kind: Kind
    id: Hex32
    author: Hex32
    nonce: Hex32
    counter: Annotated[int, Field(ge=1, lt=1 << 53)]
    target: Hex32 | None
    body_hash: Hex32 | None


@dataclass(frozen=True)
class Record:
    """Signed and well formed."""

    envelope_bytes: bytes
    signature: bytes
    body_bytes: bytes | None
    envelope: Envelope
    body: Body | None
    received_s: int | None = None  # by the hub, if that was before the date that the record claims

    @classmethod
    def verify(cls, envelope_bytes: bytes, signature: bytes, body_bytes: bytes | None) -> Self:
        if len(envelope_bytes) > LONGEST_ENVELOPE_BYTES or len(body_bytes or b"") > LONGEST_BODY_BYTES:
            raise TooLargeError("The record is too large.")
        try:
            envelope = Envelope.model_validate_json(envelope_bytes)
            Ed25519PublicKey.from_public_bytes(bytes.fromhex(envelope.author)).verify(signature, envelope_bytes)
            if body_bytes is not None and (envelope.kind in _ENDINGS or _hash(body_bytes) != envelope.body_hash):
                raise RefusalError("The record's body is not the one that was signed.")
            body = _body_of(envelope, body_bytes)
            if body is None and body_bytes is not None:
                _ANY_OBJECT.validate_json(body_bytes)  # other text could grow sixfold on the wire
        except InvalidSignature as error:
            raise RefusalError("The record's signature is not its author's.") from error
        except ValidationError as error:
            raise RefusalError(f"The record is malformed: {first_problem(error.errors())}") from error
        is_one_vote = envelope.kind != "vote" or envelope.nonce == envelope.target
        if envelope.id != _id_of(envelope.kind, envelope.author, envelope.nonce) or not is_one_vote:
            raise RefusalError("The record's id does not belong to its author.")
        if envelope.kind in _ABOUT and not (
            envelope.target and envelope.nonce == _nonce_for(envelope.kind, envelope.target)
        ):
            raise RefusalError("The record's id does not belong to the person or post that it names.")
        if isinstance(body, PostBody):
            claimed = body.source and _source_nonce(body.source)
            if claimed != (envelope.nonce if envelope.kind == "import" else None):
                raise RefusalError("The record's id does not belong to its source.")
        return cls(envelope_bytes, signature, body_bytes, envelope, body)

    @classmethod
    def stored(cls, envelope_bytes: bytes, signature: bytes, body_bytes: bytes | None, received_s: int | None) -> Self:
        """From our own store, which took it only once it was checked."""
        envelope = Envelope.model_validate_json(envelope_bytes)
        return cls(envelope_bytes, signature, body_bytes, envelope, _body_of(envelope, body_bytes), received_s)

    @cached_property
    def digest(self) -> str:
        return _hash(self.envelope_bytes)

    @property
    def ends(self) -> bool:
        """It never had a body: all that it does is to put something in or out of force."""
        return self.envelope.body_hash is None

    @property
    def is_private(self) -> bool:
        return isinstance(self.body, PostBody | VoteBody) and self.body.private

    @property
    def photos(self) -> tuple[str, ...]:
        return self.body.photos if isinstance(self.body, PostBody) else ()

    @property
    def barred(self) -> str | None:
        """The key, post or photo that it erases for good."""
        kind, author, target = self.envelope.kind, self.envelope.author, self.envelope.target
        names = {
            "erasure": author,
            "removal": target if target != author else None,
            "photo-removal": f"{PHOTO}{target}",
        }
        return names.get(kind)


def _body_of(envelope: Envelope, body_bytes: bytes | None) -> Body | None:
    model = _BODIES.get(envelope.kind)
    return None if body_bytes is None or model is None else model.model_validate_json(body_bytes)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def record_id(author: str, nonce: str) -> str:
    return _hash(bytes.fromhex(author + nonce))


def import_id(source: Source) -> str:
    """The same on every chair, whoever imports it."""
    return _id_of("import", "", _source_nonce(source))


def id_about(author: str, kind: Kind, target: str) -> str:
    """Of a follow, a flag or a hub's decree."""
    return record_id(author, _nonce_for(kind, target))


def _nonce_for(kind: Kind, target: str) -> str:
    # Not the target itself, which is the nonce of a vote.
    return _hash(kind.encode() + bytes.fromhex(target))


def _id_of(kind: Kind, author: str, nonce: str) -> str:
    return record_id("" if kind == "import" else author, nonce)


def _source_nonce(source: Source) -> str:
    return _hash(orjson.dumps([source.name, source.id]))


class Author:
    """Someone who can sign."""

    def __init__(self, key: Ed25519PrivateKey) -> None:
        self._key = key
        self.name = key.public_key().public_bytes_raw().hex()

    def post(self, body: PostBody, nonce: str | None = None, counter: int = 1) -> Record:
        """A new post or, with an earlier one's nonce and a higher counter, its revision."""
        return self._sign("post", nonce or secrets.token_hex(32), counter, None, body)

    def imported(self, source: Source, body: PostBody | None, counter: int = 1) -> Record:
        """With no body, the post is out of force until it is imported again."""
        return self._sign("import", _source_nonce(source), counter, None, body)

    def vote(self, post_id: str, body: VoteBody, counter: int = 1) -> Record:
        # With the post as its nonce, all of one voter's votes on it are revisions of one record.
        return self._sign("vote", post_id, counter, post_id, body)

    def follow(self, followee: str, on: bool = True, counter: int = 1) -> Record:
        """To unfollow is a revision with no body. A withdrawal would be final."""
        return self._sign("follow", _nonce_for("follow", followee), counter, followee, FollowBody() if on else None)

    def flag(self, post_id: str, body: FlagBody, counter: int = 1) -> Record:
        return self._sign("flag", _nonce_for("flag", post_id), counter, post_id, body)

    def decree(self, kind: Decree, target: str) -> Record:
        """A hub's word on a key, a post or a photo."""
        return self._sign(kind, _nonce_for(kind, target), 1, target, None)

    def erasure(self) -> Record:
        """Of all that this key has signed, and ever will."""
        return self._sign("erasure", _nonce_for("erasure", self.name), 1, self.name, None)

    def revised(self, envelope: Envelope, body: Body | None) -> Record:
        return self._sign(envelope.kind, envelope.nonce, envelope.counter + 1, envelope.target, body)

    def withdrawal(self, nonce: str) -> Record:
        # It has the id of what it withdraws, which proves the authorship even where it arrives first.
        return self._sign("withdrawal", nonce, 1, record_id(self.name, nonce), None)

    def _sign(self, kind: Kind, nonce: str, counter: int, target: str | None, body: Body | None) -> Record:
        # The salt keeps anyone from guessing an erased body from its hash.
        salt = {"salt": secrets.token_hex(16)}
        body_bytes = None if body is None else orjson.dumps(salt | body.model_dump(exclude_defaults=True))
        fields = {"version": VERSION, "kind": kind, "id": _id_of(kind, self.name, nonce), "author": self.name}
        rest = {"nonce": nonce, "counter": counter, "target": target, "body_hash": body_bytes and _hash(body_bytes)}
        envelope_bytes = orjson.dumps(fields | rest)
        envelope = Envelope.model_validate_json(envelope_bytes)
        return Record(envelope_bytes, self._key.sign(envelope_bytes), body_bytes, envelope, body)
