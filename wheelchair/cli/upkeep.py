"""`wheelchair doctor`, `backup`, `restore` and `bundle ...`"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from wheelchair.cli.shared import Data, say
from wheelchair.errors import RefusalError

bundle = typer.Typer(help="Carry a map, settings and a hub's address to many chairs.")

Archive = Annotated[Path, typer.Argument(metavar="FILE", help="A zip file, or - for standard input or output.")]


def doctor(data: Data = None) -> None:
    """Check the receiver, chair, map, store, disk, clock and speech."""
    from wheelchair.settings.files import data_folder
    from wheelchair.upkeep.doctor import examine

    failed = []
    for part, verdict, text in examine(data_folder(data)):
        print(f"{verdict:<5}{part:<10}{text}", flush=True)
        failed += [part] * (verdict == "FAIL")
    if failed:
        raise RefusalError(f"To be put right: {', '.join(failed)}.")


def backup(file: Archive, data: Data = None) -> None:
    """Write the present rider's key, settings and posts into one file."""
    from wheelchair.settings.files import data_folder
    from wheelchair.upkeep.archives import write_backup

    with _written(file) as output:
        write_backup(data_folder(data), output)
    say("The present rider's backup is written. Keep it safe: whoever has it can post as this rider.")


def restore(file: Archive, data: Data = None) -> None:
    """Take a backup's key and settings, and add its posts to those here."""
    from wheelchair.settings.files import data_folder
    from wheelchair.upkeep import archives

    with _read(file) as content:
        count, set_aside = archives.restore(folder := data_folder(data), content)
    _sum_up(f"The rider's key, settings and {count:,} records are restored.", set_aside, folder)


@bundle.command()
def make(
    file: Archive,
    hub: Annotated[str | None, typer.Option(metavar="URL", help="The hub's address.")] = None,
    data: Data = None,
) -> None:
    """Write this folder's map, settings and profiles into one file, with no key and no post."""
    from wheelchair.settings.files import data_folder
    from wheelchair.upkeep.archives import write_bundle

    with _written(file) as output:
        write_bundle(data_folder(data), output, hub)
    say("The bundle is written.")


@bundle.command()
def apply(file: Archive, data: Data = None) -> None:
    """Take a bundle's map, settings and profiles. The chair keeps its own key and posts."""
    from wheelchair.settings.files import data_folder
    from wheelchair.upkeep.archives import apply_bundle

    with _read(file) as content:
        set_aside = apply_bundle(folder := data_folder(data), content)
    _sum_up("The bundle's map and settings are in place.", set_aside, folder)


def _sum_up(done: str, set_aside: list[Path], folder: Path) -> None:
    from wheelchair.http.supervision import running_port

    kept = f" What they replace is kept as {', '.join(path.name for path in set_aside)}." if set_aside else ""
    say(done + kept + (" Restart the daemon to use them." if running_port(folder) else ""))


@contextmanager
def _written(file: Path) -> Iterator[IO[bytes]]:
    from wheelchair.settings.files import replacing

    if file.name == "-":
        yield sys.stdout.buffer
    elif file.is_dir() or not file.parent.is_dir():
        raise RefusalError(f"{file} cannot be written. Name a file in a folder that exists, such as backup.zip.")
    else:
        with replacing(file) as new, new.open("wb") as output:
            yield output


@contextmanager
def _read(file: Path) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() if file.name == "-" else file.open("rb") as content:
        if file.name == "-":
            shutil.copyfileobj(sys.stdin.buffer, content)
        yield content
