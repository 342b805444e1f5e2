"""For its page, the hub syncs with itself as a chair would. So scores, routes and search are the chair's own code."""

import fcntl
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Lock
from typing import IO

import sqlalchemy as sa

from wheelchair.hub.exchanging import exchange
from wheelchair.hub.tables import Database, head
from wheelchair.navigator import Navigator
from wheelchair.settings.files import make_private_folder
from wheelchair.store.sharing import SharingStore
from wheelchair.sync.session import Session
from wheelchair.sync.wire import areas_over

WORLD = areas_over((-180, -90, 180, 90))


class Mirror:
    """It has a folder of its own, since the data folder may also be a rider's, and takes only the map from there."""

    def __init__(self, data: Path, database: Database, clock: Callable[[], float]) -> None:
        self._folder, self._database, self._clock = data / "hub" / "mirror", database, clock
        make_private_folder(self._folder.parent)
        make_private_folder(self._folder)
        with suppress(FileExistsError):
            (self._folder / "maps").symlink_to(Path("..", "..", "maps"))
        self._mark, self._lock = "", Lock()
        with self._turn() as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            SharingStore(self._folder).close()
        self.navigator = Navigator(self._folder, create=False)

    def catch_up(self, *, wait: bool = True) -> None:
        """The workers share the store, and take turns to fill it."""
        with self._database.reading() as connection:
            mark = connection.execute(sa.select(head.c.mark)).scalar_one()
        with self._lock, self._turn() as file, suppress(BlockingIOError):
            if mark != self._mark:
                fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                with closing(SharingStore(self._folder)) as store:
                    session = Session(self._folder, store, "here", WORLD, is_joined=False)
                    session.run(lambda ask: exchange(self._database, ask, self._clock()))
                self._mark = mark

    def refresh(self) -> None:
        """Before a visitor reads, so that they see what they have just written."""
        self.catch_up()
        with self.navigator.world.changing():
            self.navigator.world.board.refresh()

    def _turn(self) -> IO[str]:
        return (self._folder / "lock").open("w")
