"""A chair as a member of its hub: joining, syncing, leaving and erasing. It has its own connection to the store."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from routing.network import Network
from wheelchair.errors import NotReadyError, printable
from wheelchair.maps.shelf import current_map
from wheelchair.posts.head_start import HEAD_START_FILE
from wheelchair.settings.files import write_whole
from wheelchair.settings.options import change_settings, load_settings
from wheelchair.store.keys import living_key, retire_key
from wheelchair.store.records import id_about
from wheelchair.store.sharing import SharingStore
from wheelchair.store.spare import DAMAGED_FILE, SPARE_FOLDER
from wheelchair.sync.link import Link, hub_address
from wheelchair.sync.session import Progress, Session, Tally
from wheelchair.sync.wire import MOST_TAKEN, Areas, Ask, Reply, areas_over

SYNCED_FILE = "synced"
NO_HUB = "No hub is set. Name one with: wheelchair sync --hub URL"


class Standing(NamedTuple):
    hub: str
    state: str  # `none`, `reading`, `awaiting`, `member` or `revoked`
    key: str
    waiting: int
    share_answers: bool


class Member:
    def __init__(self, data: Path) -> None:
        self._data = data

    def standing(self) -> Standing:
        settings = load_settings(self._data)
        with closing(SharingStore(self._data)) as store:
            key, progress = living_key(self._data, store).name, Progress.of(store)
            if not settings.hub:
                state = "none"
            elif settings.joined != settings.hub:
                state = "reading"
            elif progress.address != hub_address(settings.hub) or not store.is_enrolled(key, progress.hub):
                state = "awaiting"
            else:
                state = "revoked" if store.latest(id_about(progress.hub, "revocation", key)) else "member"
            return Standing(settings.hub, state, key, store.count_waiting(key), settings.share_answers)

    def synced_s(self) -> float | None:
        """When a sync last ran to its end."""
        with suppress(OSError, ValueError):
            return float((self._data / SYNCED_FILE).read_text())
        return None

    def note_synced(self, now_s: float) -> None:
        write_whole(self._data / SYNCED_FILE, b"%d" % now_s)

    def set(self, **changes: object) -> None:
        change_settings(self._data, **changes)

    def join(self, address: str | None, invite: str | None) -> None:
        """With no invite, the chair waits for someone to enrol its key at the hub."""
        if not (address := address or load_settings(self._data).hub):
            raise NotReadyError(NO_HUB)
        with closing(Link(address)) as link:
            if invite is not None:
                link.join(self.standing().key, invite)
        self.set(hub=address, joined=address)

    def erase(self) -> None:
        """The hub hears of it at the next sync."""
        self.set(joined=None)
        with closing(SharingStore(self._data)) as store:
            retire_key(self._data, store, erasure := living_key(self._data, store).erasure())
        for name in (DAMAGED_FILE, HEAD_START_FILE):
            (self._data / name).unlink(missing_ok=True)
        if (self._data / SPARE_FOLDER).exists():  # no daemon may be running to pass it on
            with closing(SharingStore(self._data / SPARE_FOLDER)) as spare:
                spare.add([erasure])

    def sync(self, address: str | None = None, most: int = MOST_TAKEN, check: Callable[[], object] = bool) -> Tally:
        """`check` is called before each request, and may raise to stop."""
        settings = load_settings(self._data)
        if not (address := address or settings.hub):
            raise NotReadyError(NO_HUB)
        with closing(Link(address)) as link, closing(SharingStore(self._data)) as store:

            def exchange(ask: Ask) -> Reply:
                check()
                return link.exchange(ask)

            is_joined = bool(settings.joined) and hub_address(settings.joined) == link.address
            tally = Session(self._data, store, link.address, self.areas(), is_joined=is_joined).run(exchange, most)
        tally.problem = printable(tally.problem)
        return tally

    def areas(self) -> Areas | None:
        """They follow from the map alone, never from where the chair is."""
        folder = current_map(self._data)
        return areas_over(Network.load(folder).bounds) if folder else None
