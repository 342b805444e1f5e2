"""Each import writes a folder of its own. One small file names the current one, and is replaced last."""

import fcntl
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wheelchair.errors import RefusalError
from wheelchair.settings.files import flush, make_private_folder, write_whole


def current_map(data: Path) -> Path | None:
    try:
        return data / "maps" / (data / "maps" / "current").read_text().strip()
    except FileNotFoundError:
        return None


@contextmanager
def new_map(data: Path) -> Iterator[Path]:
    """An empty folder that becomes the current map if the block ends well."""
    maps = data / "maps"
    make_private_folder(data)
    make_private_folder(maps)
    with (maps / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise RefusalError(f"Another map is being imported into {data}. Wait for it to finish.") from error
        try:
            folder = Path(tempfile.mkdtemp(prefix="map-", dir=maps))
            yield folder
            for path in (*folder.rglob("*"), folder, maps):
                flush(path)
            write_whole(maps / "current", folder.name.encode())
        finally:
            # This also clears what a power cut left. A running daemon keeps the files that it has open.
            for other in set(maps.glob("map-*")) - {current_map(data)}:
                shutil.rmtree(other)
