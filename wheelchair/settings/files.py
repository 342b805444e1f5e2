"""Where things are kept, and how they get there safely."""

import os
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from wheelchair.errors import RefusalError

_PACKAGE = Path(__file__).parent.parent
# The wheel carries config/ inside the package; a checkout has it beside.
STOCK_CONFIG = _PACKAGE / "config" if (_PACKAGE / "config").is_dir() else _PACKAGE.parent / "config"


def data_folder(named: Path | None) -> Path:
    folder = named.expanduser() if named else platformdirs.user_data_path("wheelchair-nav")
    if folder.exists() and not folder.is_dir():
        raise RefusalError(f"The data folder {folder} is a file. Name a folder with --data or WHEELCHAIR_DATA.")
    return folder


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return {key.lower(): value for key, value in tomllib.loads(path.read_text("utf-8-sig")).items()}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise RefusalError(f"{path} is not TOML in UTF-8 ({error}). Correct that line.") from error


def flush(path: Path) -> None:
    """Push a file, or a folder's list of names, through to the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_whole(path: Path, content: bytes) -> None:
    """After a power cut the file is either the old one or the new one. Only its owner can read it."""
    with replacing(path) as new:
        new.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A private file beside `path`, which takes its place if the block ends well."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    os.close(descriptor)
    try:
        yield (new := Path(name))
        flush(new)
        new.replace(path)
        flush(path.parent)
    finally:
        Path(name).unlink(missing_ok=True)
