"""Arrays that take long to derive from a map. They are kept beside it, and memory-mapped from then on."""

import hashlib
import os
import shutil
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from routing.geo import Records
from routing.network import map_array

SETS_KEPT = 8
_RULES = ("costs", "costing", "facts", "landmarks", "network", "obstacles", "kernels/prices", "kernels/search")


class Shelf:
    """A set of arrays is known by what it was derived from and by the rules' source, so an upgrade derives it anew.

    The first of a set says what is closed, so it has a checksum. Reading all the others would slow each start.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._rules = b"".join(Path(__file__).parent.joinpath(f"{name}.py").read_bytes() for name in _RULES)

    def find(self, source: str, count: int) -> list[Records] | None:
        with suppress(OSError, ValueError, EOFError):
            arrays = [map_array(self._path(source) / f"{number}.npy") for number in range(count)]
            if int((self._path(source) / "checksum").read_text()) == zlib.crc32(arrays[0].data):
                with suppress(OSError):
                    os.utime(self._path(source))  # those that were used longest ago go first
                return arrays
        return None

    def keep(self, source: str, *arrays: Records) -> list[Records]:
        """Returns the ones to use. On a full or read-only disk, they serve from memory."""
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            for old in (*sorted(self._folder.iterdir(), key=os.path.getmtime)[: 1 - SETS_KEPT], self._path(source)):
                shutil.rmtree(old, ignore_errors=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as new:
                for number, array in enumerate(arrays):
                    with Path(new, f"{number}.npy").open("wb") as file:
                        np.save(file, array)
                        file.flush()
                        os.fsync(file.fileno())
                Path(new, "checksum").write_text(str(zlib.crc32(arrays[0].data)))
                Path(new).rename(self._path(source))
        return self.find(source, len(arrays)) or [*arrays]

    def _path(self, source: str) -> Path:
        return self._folder / hashlib.sha256(self._rules + source.encode()).hexdigest()[:24]
