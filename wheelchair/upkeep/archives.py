"""Zip files that carry a rider to a new card (a backup), or a map and settings to many chairs (a bundle)."""

import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Literal

from routing.planner import Planner
from wheelchair.errors import RefusalError
from wheelchair.maps.opened import no_map
from wheelchair.maps.shelf import current_map, new_map
from wheelchair.places.personal import PERSONAL_FILE
from wheelchair.posts.muting import MUTES_FILE
from wheelchair.riders.lockers import locker, read_roll
from wheelchair.settings.files import make_private_folder, read_toml, write_whole
from wheelchair.settings.options import with_settings
from wheelchair.settings.preferences import PREFERENCES_FILE, load_rider
from wheelchair.settings.profiles import riders_limits
from wheelchair.store.database import STORE_FILE, Store
from wheelchair.store.keys import KEY_FILE, load_key
from wheelchair.store.records import Record
from wheelchair.store.spare import is_sound
from wheelchair.sync.link import hub_address

Kind = Literal["backup", "bundle"]
FORMAT_FILE = "format"
BATCH = 2000
OF_ONE_CHAIR = (
    "gps",
    "gps_baud",
    "chair",
    "port",
    "screen_inches",
)  # settings that a chair keeps, whatever it is given
OF_ONE_RIDER = ("joined", "share_answers")  # and that a bundle does not carry either
_SETTINGS = r"settings\.toml|profiles/[^/\\]+\.toml"
_MEMBERS = {
    "backup": rf"{_SETTINGS}|key\.pem|store\.sqlite|mutes\.txt|places\.json|rider\.json",
    "bundle": rf"{_SETTINGS}|map/(landmarks/)?[\w-]+\.\w+",
}


def write_backup(data: Path, file: IO[bytes]) -> None:
    if not (data / KEY_FILE).exists():
        raise RefusalError(f"There is no rider in {data} to back up. Name their folder with --data.")
    with _packing(file, "backup", data) as archive, tempfile.TemporaryDirectory(dir=data) as scratch:
        with closing(Store(data, create=False)) as store:
            store.copy_to(copy := Path(scratch, STORE_FILE))
        if not is_sound(copy):
            raise RefusalError("The store is damaged. Restart the daemon, which restores it, and back up again.")
        for path in (
            copy,
            data / KEY_FILE,
            *data.glob("settings.toml"),
            *data.glob(MUTES_FILE),
            *data.glob(PERSONAL_FILE),
            *data.glob(PREFERENCES_FILE),
        ):
            archive.write(path, path.name)


def restore(data: Path, file: IO[bytes]) -> tuple[int, list[Path]]:
    """Records are added to those that are there. Returns their number, and where the files that were replaced went."""
    with _unpacked(file, "backup", data) as folder:
        if not (folder / KEY_FILE).exists() or not (folder / STORE_FILE).exists() or not is_sound(folder / STORE_FILE):
            raise RefusalError("The backup's key or store is missing or damaged. Use another backup.")
        _check_whose(data, load_key(folder).name)
        count = seq = 0
        with closing(Store(folder)) as theirs, closing(Store(data)) as ours:
            while (batch := theirs.records_since(seq, BATCH))[1]:
                seq, records = (
                    batch[0],
                    [Record.verify(each.envelope_bytes, each.signature, each.body_bytes) for each in batch[1]],
                )
                ours.add(records, theirs.photos_of(records))
                count += len(records)
        here = read_toml(data / "settings.toml") if (data / "settings.toml").exists() else {}
        if devices := {name: here[name] for name in OF_ONE_CHAIR if name in here}:
            (folder / "settings.toml").write_text(with_settings(folder, devices))
        files = (
            path
            for name in (KEY_FILE, "settings.toml", "profiles/*", MUTES_FILE, PERSONAL_FILE, PREFERENCES_FILE)
            for path in folder.glob(name)
        )
        return count, _adopt(list(files), folder, data)


def _check_whose(data: Path, key: str) -> None:
    """On a shared chair, a backup must not be mixed with another rider's things."""
    roll = read_roll(data)
    if any(load_key(locker(data, each), create=False).name == key for each in roll.riders):
        raise RefusalError("That is the backup of another of this chair's riders. Hand the chair over to them first.")
    if len(roll.riders) > 1 and load_rider(data).is_set_up and load_key(data, create=False).name != key:
        raise RefusalError("That is not the present rider's backup. Hand the chair over to a new rider first.")


def write_bundle(data: Path, file: IO[bytes], hub: str | None) -> None:
    """It holds no key and no post."""
    if (folder := current_map(data)) is None:
        raise no_map(data)
    changes = dict.fromkeys(OF_ONE_CHAIR + OF_ONE_RIDER) | ({"hub": hub_address(hub)} if hub else {})
    with _packing(file, "bundle", data) as archive:
        archive.writestr("settings.toml", with_settings(data, changes))
        for path in sorted(folder.rglob("*.*")):
            archive.write(path, f"map/{path.relative_to(folder)}")


def apply_bundle(data: Path, file: IO[bytes]) -> list[Path]:
    """The chair keeps its key, its posts and the settings that the bundle does not name."""
    with _unpacked(file, "bundle", data) as folder:
        with new_map(data) as new:
            try:
                shutil.copytree(folder / "map", new, dirs_exist_ok=True, copy_function=shutil.move)
                Planner(new)
            except (OSError, ValueError) as error:
                raise RefusalError(f"The bundle's map cannot be used ({error}). Make the bundle again.") from error
        if (settings := folder / "settings.toml").exists():
            settings.write_text(with_settings(data, read_toml(settings)))
        return _adopt([*folder.glob("settings.toml"), *folder.glob("profiles/*")], folder, data)


@contextmanager
def _packing(file: IO[bytes], kind: Kind, data: Path) -> Iterator[zipfile.ZipFile]:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.writestr(FORMAT_FILE, f"wheelchair-{kind}/1")
        for path in sorted(data.glob("profiles/*.toml")):
            archive.write(path, f"profiles/{path.name}")
        yield archive


@contextmanager
def _unpacked(file: IO[bytes], kind: Kind, data: Path) -> Iterator[Path]:
    """All is unpacked and checked before anything of the chair's is touched."""
    make_private_folder(data)
    with tempfile.TemporaryDirectory(dir=data, prefix=".unpacked-") as scratch:
        try:
            with zipfile.ZipFile(file) as archive:
                with archive.open(FORMAT_FILE) as marker:
                    found = marker.read(40).decode(errors="replace")
                if found != f"wheelchair-{kind}/1":
                    raise RefusalError(f"That is a {found!r}, and this command takes a wheelchair-{kind}/1.")
                members = [each for each in archive.infolist() if re.fullmatch(_MEMBERS[kind], each.filename)]
                if 2 * sum(each.file_size for each in members) > shutil.disk_usage(data).free:
                    raise RefusalError(f"There is no room in {data} to unpack the {kind}. Free some space.")
                archive.extractall(scratch, members)
        except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, NotImplementedError, RuntimeError) as error:
            raise RefusalError(f"That is not a whole {kind} of this program. Copy it again.") from error
        riders_limits(Path(scratch))
        yield Path(scratch)


def _adopt(paths: list[Path], folder: Path, data: Path) -> list[Path]:
    """A file that is replaced by another is kept beside it."""
    set_aside = []
    for path in paths:
        target, content = data / path.relative_to(folder), path.read_bytes()
        make_private_folder(target.parent)
        if target.exists() and (old := target.read_bytes()) != content:
            write_whole(kept := target.with_name(f"{target.name}.replaced-{zlib.crc32(old):08x}"), old)
            set_aside.append(kept)
        write_whole(target, content)
    return set_aside
