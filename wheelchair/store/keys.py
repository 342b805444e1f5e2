"""The rider's key: made once, on the chair, and readable by its owner alone."""

from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from wheelchair.errors import StorageError
from wheelchair.settings.files import write_whole
from wheelchair.store.records import Author

KEY_FILE = "key.pem"


def load_key(data: Path, *, create: bool = True) -> Author:
    """Without `create`, a rider who has no key yet gets one that is not kept."""
    path = data / KEY_FILE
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
