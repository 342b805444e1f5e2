"""What a large store has been worked into, kept so that the next start has only to catch up.

It holds numbers, places and scores, and no text. If it is missing, damaged or of another store, a start takes longer.
"""

import hashlib
import secrets
import shutil
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

import credibility
import routing
from credibility.judging import Reputations
from credibility.scoring import Scored
from credibility.standing import Standing
from routing.geo import Records
from routing.hazards import Hazards
from routing.planner import Worked
from routing.rider import Limits
from wheelchair.posts.ledger import Ledger
from wheelchair.store.database import STORE_FILE, Store

HEAD_START_FILE = f"{STORE_FILE}.npz"
BOOKMARK = "head start"  # the store holds a random number, which ties it to the file


class HeadStart(NamedTuple):
    ledger: Ledger
    threats: Records
    map_name: str
    worked: Worked


def read_head_start(data: Path) -> HeadStart | None:
    # The zip format has a checksum for each array.
    unreadable = OSError, ValueError, EOFError, KeyError, BadZipFile
    with suppress(*unreadable), (data / HEAD_START_FILE).open("rb") as file, np.load(file) as kept:
        with closing(Store(data, create=False)) as store:
            if kept["origin"] != _origin(store.bookmark(BOOKMARK)):
                return None
        seq, *rebuilt_at, version = kept["counts"].tolist()
        posts, origins, votes, said_s, scores, *rest = (kept[name] for name in kept if name.startswith("arr_"))
        scored = Scored(scores, Reputations(Standing(*rest[:3]), *rest[3:]))
        ledger = Ledger(seq, posts, origins, votes, said_s, scored, (*rebuilt_at,))
        hazards, (map_name, limits) = Hazards(kept["hazards"], kept["points"], version), kept["names"].tolist()
        worked = Worked(hazards, Limits.model_validate_json(limits), *(kept[name] for name in Worked._fields[2:]))
        return HeadStart(ledger, kept["threats"], map_name, worked)
    return None


def write_head_start(data: Path, kept: HeadStart) -> None:
    """Unless the disk has little room."""
    ledger, threats, map_name, worked = kept
    (scores, (standing, *reputations)), mark = ledger.scored, secrets.randbits(62)
    if shutil.disk_usage(data).free < (data / STORE_FILE).stat().st_size:
        return
    (data / HEAD_START_FILE).touch(0o600)
    np.savez(
        data / HEAD_START_FILE,
        *(ledger.posts, ledger.origins, ledger.votes, ledger.votes_said_s, scores, *standing, *reputations),
        origin=_origin(mark),
        counts=[ledger.seq, *ledger.rebuilt_at, worked.hazards.version],
        names=[map_name, worked.limits.model_dump_json()],
        threats=threats,
        hazards=worked.hazards.rows,
        points=worked.hazards.points,
        **{name: getattr(worked, name) for name in Worked._fields[2:]},
    )
    with closing(Store(data)) as store:
        store.add([], bookmarks={BOOKMARK: mark})


def _origin(mark: int) -> str:
    """Of the store's mark and the code, so that an upgrade works everything out anew."""
    here = Path(__file__).parent
    folders = (*map(Path, (*credibility.__path__, *routing.__path__)), here, here.with_name("store"))
    code = b"".join(path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py")))
    return f"{mark} {hashlib.sha256(code).hexdigest()}"
