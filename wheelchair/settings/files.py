"""Where things are kept, and how they get there safely."""

import os
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
from pydantic import BaseModel, ValidationError

from routing.phrases import Phrase
from wheelchair.errors import RefusalError, StorageError, first_problem

_PACKAGE = Path(__file__).parent.parent
# The wheel carries config/ inside the package; a checkout has it beside.
STOCK_CONFIG = _PACKAGE / "config" if (_PACKAGE / "config").is_dir() else _PACKAGE.parent / "config"

MOVING_FILE = "changing-rider"

Model = TypeVar("Model", bound=BaseModel)


def data_folder(named: Path | None, *, may_be_moving: bool = False) -> Path:
    folder = named.expanduser() if named else platformdirs.user_data_path("wheelchair-nav")
    if folder.exists() and not folder.is_dir():
        raise RefusalError(f"The data folder {folder} is a file. Name a folder with --data or WHEELCHAIR_DATA.")
    if not may_be_moving and (folder / MOVING_FILE).exists():
        raise RefusalError("The chair is changing rider. Wait a moment, or start `wheelchair serve` to finish that.")
    return folder


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return {key.lower(): value for key, value in tomllib.loads(path.read_text("utf-8-sig")).items()}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise RefusalError(f"{path} is not TOML in UTF-8 ({error}). Correct that line.") from error


def read_model(path: Path, model: type[Model]) -> Model:
    """With no file, the defaults."""
    try:
        return model.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return model()
    except ValidationError as error:
        raise StorageError(f"{path} is damaged ({first_problem(error.errors())}) Restore or remove it.") from error


def write_model(path: Path, content: BaseModel) -> None:
    save(path, content.model_dump_json().encode())


def save(path: Path, content: bytes) -> None:
    """For what the rider has chosen, who must hear if it is not kept."""
    try:
        make_private_folder(path.parent)
        write_whole(path, content)
    except OSError as error:
        problem = Phrase("That cannot be saved ({cause}). Check the disk's free space.", cause=error.strerror)
        raise StorageError(problem) from error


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
