"""The data folder holds the present rider's things, so every command works on theirs. The others' are in lockers.

Changing rider moves files, with nothing open. Each move can be repeated, so a power cut loses and mixes nothing.
"""

import shutil
from contextlib import closing
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from routing.phrases import Phrase
from wheelchair.errors import NotFoundError, RefusalError
from wheelchair.places.personal import PERSONAL_FILE
from wheelchair.posts.muting import MUTES_FILE
from wheelchair.ride.memory import RIDE_FILE
from wheelchair.settings.files import flush, make_private_folder, read_model, read_toml, write_model, write_whole
from wheelchair.settings.options import with_settings
from wheelchair.settings.preferences import PREFERENCES_FILE
from wheelchair.store.database import STORE_FILE, Store
from wheelchair.store.keys import KEY_FILE, NEXT_KEY_FILE, load_key
from wheelchair.store.spare import DAMAGED_FILE, SPARE_FOLDER
from wheelchair.sync.member import SYNCED_FILE

LOCKERS = "riders"
MOST_RIDERS = 50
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
    """Of a rider who is not the present one."""
    check_listed(roll := read_roll(data), number)
    roll.erasing.append(number)
    _note(data, roll)
    settle(data)


def check_listed(roll: Roll, number: int) -> None:
    if number not in roll.riders:
        raise NotFoundError(Phrase("There is no such rider."))


def settle(data: Path) -> None:
    roll = read_roll(data)
    if roll.moving == "out":
        make_private_folder(folder := locker(data, roll.present))
        write_whole(folder / "settings.toml", with_settings(folder, _own_settings(data)).encode())
        _move(data, folder)
        roll.moving, roll.present = "in", roll.coming
        _note(data, roll)
    if roll.moving == "in":
        make_private_folder(folder := locker(data, roll.present))
        _move(folder, data)
        # A newcomer starts in the language that the chair was left in.
        lines = _own_settings(folder) if (folder / "settings.toml").exists() else _newcomers_settings(data)
        write_whole(data / "settings.toml", with_settings(data, lines).encode())
        roll.moving = None
        _note(data, roll)
    for number in roll.erasing[:]:
        _empty(data, locker(data, number))
        roll.riders.remove(number)
        roll.erasing.remove(number)
        _note(data, roll)


def _empty(data: Path, folder: Path) -> None:
    """Only others' records stay in their store, until the present rider has them too."""
    if (folder / KEY_FILE).exists():
        erasure = load_key(folder).erasure()
        homes = data, *(data / LOCKERS).glob("[0-9]*")
        for home in (*homes, *(each / SPARE_FOLDER for each in homes)):
            with closing(Store(home, create=home == data)) as store:
                store.add([erasure])
    for path in folder.glob("*"):
        if path.name != STORE_FILE:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _own_settings(folder: Path) -> dict[str, object]:
    lines = read_toml(path) if (path := folder / "settings.toml").exists() else {}
    return {name: lines.get(name) for name in OWN_SETTINGS}


def _newcomers_settings(data: Path) -> dict[str, object]:
    return dict.fromkeys(OWN_SETTINGS) | {"language": _own_settings(data)["language"]}


def _move(source: Path, target: Path) -> None:
    for path in [path for pattern in _OWN for path in source.glob(pattern)]:
        path.replace(target / path.name)
    flush(target)
    flush(source)


def _note(data: Path, roll: Roll) -> None:
    make_private_folder(data / LOCKERS)
    write_model(data / LOCKERS / "roll.json", roll)
