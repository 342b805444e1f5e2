"""The rider's key: made once, on the chair, and readable by its owner alone."""

from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from wheelchair.errors import StorageError
from wheelchair.settings.files import write_whole
from wheelchair.store.bodies import PostBody
from wheelchair.store.database import Store
from wheelchair.store.records import Author, Record

KEY_FILE = "key.pem"
NEXT_KEY_FILE = "key.next.pem"


def load_key(data: Path, *, create: bool = True) -> Author:
    """Without `create`, a rider who has no key yet gets one that is not kept."""
    return _load(data / KEY_FILE, create)


def living_key(data: Path, store: Store, *, create: bool = True) -> Author:
    """The rider's key or, once that has been erased, the next one."""
    while store.is_barred((rider := load_key(data, create=create)).name):
        if not create:
            return _load(data / NEXT_KEY_FILE, create)
        _load(data / NEXT_KEY_FILE, create)
        (data / NEXT_KEY_FILE).replace(data / KEY_FILE)
    return rider


def retire_key(data: Path, store: Store, erasure: Record) -> None:
    """Erase all that the rider's key has signed. Posts that are only for the rider pass to the next key."""
    heir, kept = _load(data / NEXT_KEY_FILE, True), store.private_posts(erasure.envelope.author)
    again = [heir.post(each.body) for each in kept if isinstance(each.body, PostBody)]
    store.add([*again, erasure], store.photos_of(kept))
    living_key(data, store)


def _load(path: Path, create: bool) -> Author:
    if not path.exists():
        if not create:
            return Author(Ed25519PrivateKey.generate())
        write_whole(path, Ed25519PrivateKey.generate().private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    try:
        key = load_pem_private_key(path.read_bytes(), password=None)
    except (ValueError, TypeError):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise StorageError(f"{path} is not an Ed25519 key. Restore it, or remove it to post as a new rider.")
    return Author(key)
