"""When the daemon writes its head start."""

import time

import numpy as np

from credibility.evidence import POST
from routing.rider import Limits
from wheelchair.navigator.world import World
from wheelchair.posts.ageing import DAY_S
from wheelchair.posts.head_start import HEAD_START_FILE, HeadStart, write_head_start

PLACE = ["lat", "lon"]
FROM_POSTS = 10_000  # fewer are worked out in a moment
AFTER_RECORDS = 5000
AT_MOST_EVERY_S = 600.0  # it is large, and the card wears


class Remembering:
    def __init__(self, world: World, kept: HeadStart | None) -> None:
        self._world, self._next_s = world, 0.0
        self._note(kept)

    def keep_up(self, limits: Limits) -> None:
        world, board = self._world, self._world.board
        with world.lock:
            ledger = board.ledger.everyone
            if not np.array_equal(ledger.posts[PLACE][self._own], self._places):  # they have taken a place back
                (world.data / HEAD_START_FILE).unlink(missing_ok=True)
                self._note(None)
            if not world.map or len(ledger.posts) < FROM_POSTS:
                return
            is_behind = ledger.seq >= self._seq + AFTER_RECORDS or ledger.rebuilt_at[1] >= self._hour_s + DAY_S
            name = world.map.folder.name
            if (
                time.monotonic() < self._next_s
                or not (is_behind or (name, limits) != self._made_for)
                or board.heeds_unsaved
            ):
                return
            self._note(kept := HeadStart(ledger, board.threats, name, world.map.planner.worked_out(limits)))
        self._next_s = time.monotonic() + AT_MOST_EVERY_S
        write_head_start(world.data, kept)

    def _note(self, kept: HeadStart | None) -> None:
        self._made_for = kept and (kept.map_name, kept.worked.limits)
        self._seq, self._hour_s = (kept.ledger.seq, kept.ledger.rebuilt_at[1]) if kept else (0, 0)
        posts = kept.ledger.posts if kept else np.empty(0, POST)
        self._own = np.flatnonzero(posts["author"] == self._world.board.rider)
        self._places = posts[PLACE][self._own]
