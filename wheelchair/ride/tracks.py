"""A track is recorded only between the rider's start and stop, and never across a restart."""

import logging
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from firmware_bridge.readings import Fix
from firmware_bridge.rows import COLUMNS, as_row
from wheelchair.errors import StorageError
from wheelchair.settings.files import make_private_folder

log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, data: Path) -> None:
        self._folder = data / "tracks"
        self.path: Path | None = None
        self._held: Fix | None = None  # until the next moment, since later sentences add to it

    def start(self, today: datetime) -> None:
        path = self.path or self._folder / f"{today:%Y-%m-%dT%H%M%S}.csv"
        try:
            make_private_folder(self._folder)
            if not path.exists():
                path.write_text(COLUMNS)
        except OSError as error:
            raise StorageError(f"A track cannot be recorded ({error.strerror}). Free some space.") from error
        self.path = path

    def stop(self) -> None:
        with suppress(OSError):
            self._write_held()
        self.path = self._held = None

    def take(self, fix: Fix) -> None:
        try:
            if self._held and self._held.received_s != fix.received_s:
                self._write_held()
            self._held = fix if self.path else None
        except OSError as error:
            log.warning("The track has ended (%s).", error.strerror)
            self.path = self._held = None

    def _write_held(self) -> None:
        if self.path and self._held:
            with self.path.open("a") as file:
                file.write(as_row(self._held))
