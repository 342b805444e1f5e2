"""The data folder holds the present rider's things, so every command works on theirs. The others' are in lockers.

Changing rider moves files, with nothing open. Each move can be repeated, so a power cut loses and mixes nothing.
"""

import shutil
from contextlib import closing
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from routing.phrases import Phrase
from wheelchair.errors import NotFoundError, RefusalError, StorageError
from wheelchair.places.personal import PERSONAL_FILE
from wheelchair.posts.muting import MUTES_FILE
from wheelchair.ride.memory import RIDE_FILE
from wheelchair.settings.files import (
    MOVING_FILE,
    flush,
    make_private_folder,
    read_model,
    read_toml,
    write_model,
    write_whole,
)
from wheelchair.settings.options import with_settings
from wheelchair.settings.preferences import PREFERENCES_FILE, Rider, load_rider
from wheelchair.store.database import STORE_FILE
from wheelchair.store.keys import KEY_FILE, NEXT_KEY_FILE, load_key
from wheelchair.store.sharing import SharingStore
from wheelchair.store.spare import DAMAGED_FILE, SPARE_FOLDER, mend
from wheelchair.sync.member import SYNCED_FILE

LOCKERS = "riders"
MOST_RIDERS = 50
LEAST_FREE_BYTES = 20 << 20
_WAY_IN = {"input", "scan_s", "dwell_s", "speak_labels"}
OWN_SETTINGS = ("profile", "language", "joined", "share_answers")
_OWN_FILES = STORE_FILE, DAMAGED_FILE, KEY_FILE, NEXT_KEY_FILE, PREFERENCES_FILE, PERSONAL_FILE, MUTES_FILE, RIDE_FILE
_OWN = (*(f"{name}*" for name in _OWN_FILES), SPARE_FOLDER, SYNCED_FILE, "muted", "tracks", "x")


class Roll(BaseModel):
    present: int = 1
    riders: list[int] = [1]
    last: int = 1  # a number is never given twice
    moving: Literal["out", "in"] | None = None
    coming: int = 0
    erasing: list[int] = []


def read_roll(data: Path) -> Roll:
    return read_model(data / LOCKERS / "roll.json", Roll)


def locker(data: Path, number: int) -> Path:
    return data / LOCKERS / str(number)


def call(data: Path, number: int | None, *, erasing: bool = False) -> None:
    """Note who comes next, for `settle` to carry out. None is a new rider."""
    if shutil.disk_usage(data).free < LEAST_FREE_BYTES:
        raise StorageError(Phrase("The disk is too full to change rider. Free some space."))
    roll = read_roll(data)
    if number is None:
        if len(roll.riders) - erasing >= MOST_RIDERS:
            raise RefusalError(Phrase("A chair holds at most {n} riders. Erase one first.", n=MOST_RIDERS))
        number = roll.last = roll.last + 1
        roll.riders.append(number)
    check_listed(roll, number)
    roll.moving, roll.coming = "out", number
    roll.erasing += [roll.present] * erasing
    _note(data, roll)


def erase(data: Path, number: int) -> None:
    """Of a rider who is not the present one, whose public records the present one has."""
    check_listed(roll := read_roll(data), number)
    _note(data, roll.model_copy(update={"erasing": [*{*roll.erasing, number}]}))
    finish_erasing(data)
    shutil.rmtree(locker(data, number), ignore_errors=True)


def check_listed(roll: Roll, number: int) -> None:
    if number not in roll.riders or number in roll.erasing:
        raise NotFoundError(Phrase("There is no such rider."))


def settle(data: Path) -> None:
    if (roll := read_roll(data)).moving:
        write_whole(data / MOVING_FILE, b"")
    if roll.moving == "out":
        make_private_folder(folder := locker(data, roll.present))
        write_whole(folder / "settings.toml", with_settings(folder, _own_settings(data)).encode())
        if not (coming := locker(data, roll.coming) / "settings.toml").exists():
            _welcome(data, coming)
        _move(data, folder)
        roll.moving, roll.present = "in", roll.coming
        _note(data, roll)
    if roll.moving == "in":
        _move(folder := locker(data, roll.present), data)
        write_whole(data / "settings.toml", with_settings(data, _own_settings(folder)).encode())
        roll.moving = None
        _note(data, roll)
    if (data / MOVING_FILE).exists():
        (data / MOVING_FILE).unlink()


def _welcome(data: Path, settings: Path) -> None:
    """A newcomer starts with the language and the way in that the chair was left with, so that they can answer."""
    write_model(settings.with_name(PREFERENCES_FILE), Rider(**load_rider(data).model_dump(include=_WAY_IN)))
    write_whole(settings, with_settings(settings.parent, {"language": _own_settings(data)["language"]}).encode())


def finish_erasing(data: Path) -> None:
    """Only others' records stay in an erased rider's store, until the present rider has them too."""
    roll = read_roll(data)
    for number in roll.erasing[:]:
        if ((folder := locker(data, number)) / KEY_FILE).exists():
            _erase_records(data, folder)
        for path in folder.glob("*"):
            if path.name != STORE_FILE:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        roll.riders.remove(number)
        roll.erasing.remove(number)
        _note(data, roll)


def _erase_records(data: Path, folder: Path) -> None:
    for each in (others := list((data / LOCKERS).glob("[0-9]*"))):
        mend(each)
    erasure = load_key(folder).erasure()
    with closing(SharingStore(folder, create=False)) as theirs:
        state = "waiting" if theirs.has_been_member(erasure.envelope.author) else "kept"  # no hub knows of them
    for home in (data, *others, *(each / SPARE_FOLDER for each in (data, *others))):
        with closing(SharingStore(home, create=home == data)) as store, store.together():
            store.add([erasure])
            store.set_states({erasure.digest: state})


def _own_settings(folder: Path) -> dict[str, object]:
    lines = read_toml(path) if (path := folder / "settings.toml").exists() else {}
    return {name: lines.get(name) for name in OWN_SETTINGS}


def _move(source: Path, target: Path) -> None:
    for path in [path for pattern in _OWN for path in source.glob(pattern)]:
        path.replace(target / path.name)
    flush(target)
    flush(source)


def _note(data: Path, roll: Roll) -> None:
    write_model(data / LOCKERS / "roll.json", roll)
