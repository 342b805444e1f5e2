"""The chair keeps in step with its hub by itself. The network is never touched under the navigator's lock."""

import random
from threading import Event, Lock

from routing.explaining import Json
from wheelchair.errors import NotReadyError, RefusalError
from wheelchair.navigator.world import World
from wheelchair.store.pseudonyms import pseudonym
from wheelchair.sync.member import Member, Standing

EVERY_S = 30.0
AWAITING_EVERY_S = 5.0  # for a while after the rider has asked to join
AWAITING_TRIES = 120
LONGEST_WAIT_S = 300.0
MOST_TAKEN, LEAST_TAKEN = 1000, 10  # in a page; the rider's own post waits while one is stored
NOTE_EVERY_S = 3600.0  # the time of the last sync is written down, which spares the card


def pause_s(failures: int, chance: float) -> float:
    """Chairs that lost the hub together do not come back together."""
    return min(LONGEST_WAIT_S, EVERY_S * 2 ** min(max(failures - 1, 0), 8)) * (0.9 + 0.2 * chance)


class Sharing:
    def __init__(self, world: World) -> None:
        self._world, self._member, self._one_at_a_time = world, Member(world.data), Lock()
        self.standing: Standing | None = None
        self._synced_s = self._noted_s = self._member.synced_s()
        self._problem, self._failures, self._eager = "", 0, 0
        self._seq, self._due_s = -1, 0.0

    def snapshot(self) -> Json | None:
        if not (standing := self.standing):
            return None
        age_s = self._synced_s and max(0.0, self._world.clock.now_s() - self._synced_s) // 60 * 60
        return standing._asdict() | {"name": pseudonym(standing.key), "age_s": age_s, "problem": self._problem}

    def keep_up(self, now_s: float, stop: Event) -> None:
        """What the rider writes goes at once, unless the hub is out of reach."""
        before = self.standing
        if self._world.board.ledger.seq != self._seq or now_s >= self._due_s:
            self._look()
        is_written = before and self.standing and self.standing.waiting > before.waiting and not self._failures
        if now_s >= self._due_s or is_written:
            if self.standing and self.standing.hub:
                self.sync(stop)
            is_eager = self._eager > 0 and not self._failures and self.standing and self.standing.state == "awaiting"
            self._eager -= 1
            self._due_s = now_s + (AWAITING_EVERY_S if is_eager else pause_s(self._failures, random.random()))

    def sync(self, stop: Event | None = None) -> None:
        def check() -> None:
            if stop and stop.is_set():
                raise NotReadyError("The navigator is stopping.")

        with self._one_at_a_time:
            try:
                # A link that keeps breaking gets smaller pages.
                self._problem = self._member.sync(
                    None, max(LEAST_TAKEN, MOST_TAKEN >> 2 * self._failures), check
                ).problem
                self._failures, self._synced_s = 0, self._world.clock.now_s()
                if abs(self._synced_s - (self._noted_s or 0)) >= NOTE_EVERY_S:
                    self._member.note_synced(self._synced_s)
                    self._noted_s = self._synced_s
            except (RefusalError, OSError) as error:
                self._problem, self._failures = str(error), self._failures + 1
        self._look()

    def hurry(self) -> None:
        self._due_s, self._eager = 0.0, AWAITING_TRIES

    def join(self, invite: str | None) -> None:
        self._member.join(None, invite)
        self._changed()

    def leave(self) -> None:
        self._member.set(joined=None)
        self._changed()

    def share_answers(self, on: bool) -> None:
        self._member.set(share_answers=on)
        self._changed()

    def erase(self) -> None:
        with self._world.lock:  # so that nothing is signed with the old key after it
            self._member.erase()
            self._changed()

    def shares_answers(self) -> bool:
        return bool(self.standing and self.standing.share_answers and self.standing.state == "member")

    def _changed(self) -> None:
        self._look()
        self.hurry()

    def _look(self) -> None:
        with self._world.changing():
            self._world.board.refresh()
            self._seq = self._world.board.ledger.seq
        self.standing = self._member.standing()
        self._world.notify()
