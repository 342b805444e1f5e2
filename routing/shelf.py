"""Arrays that take long to derive from a map. They are kept beside it, and memory-mapped from then on."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from routing.geo import Records
from routing.network import map_array

ARRAYS_KEPT = 20  # three for each set of limits
_RULES = ("costs", "costing", "facts", "landmarks", "obstacles", "kernels/prices")


class Shelf:
    """An array is known by what it was derived from, and by the source of the rules, so an upgrade derives it anew."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._rules = b"".join(Path(__file__).parent.joinpath(f"{name}.py").read_bytes() for name in _RULES)

    def find(self, what: str, source: str) -> Records | None:
        with suppress(OSError, ValueError, EOFError):
            return map_array(self._path(what, source))
        return None

    def keep(self, what: str, source: str, array: Records) -> Records:
        """Returns the one to use. On a full or read-only disk, it serves from memory."""
        if not (path := self._path(what, source)).exists():
            with suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                for old in sorted(self._folder.iterdir(), key=os.path.getmtime)[:-ARRAYS_KEPT]:
                    old.unlink()
                with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
                    np.save(file, array)
                    file.flush()
                    os.fsync(file.fileno())
                Path(file.name).replace(path)
        return array if (kept := self.find(what, source)) is None else kept.view(array.dtype)

    def _path(self, what: str, source: str) -> Path:
        return self._folder / f"{what}-{hashlib.sha256(self._rules + source.encode()).hexdigest()[:24]}.npy"
