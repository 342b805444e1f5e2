"""Each rider has a store of their own. What is public in the others' is copied into the present rider's."""

import shutil
from contextlib import closing
from pathlib import Path

from wheelchair.riders.lockers import LOCKERS, read_roll
from wheelchair.store.database import STORE_FILE
from wheelchair.store.sharing import SharingStore

BATCH = 1000


def pass_on(data: Path) -> bool:
    """One batch. False once there is nothing left."""
    for path in sorted((data / LOCKERS).glob(f"*/{STORE_FILE}")):
        bookmark = f"rider {path.parent.name}"
        with closing(SharingStore(path.parent)) as theirs, closing(SharingStore(data)) as ours:
            seq, records = theirs.for_next_rider(ours.bookmark(bookmark), BATCH)
            if records:
                ours.take_from_rider(records, theirs.photos_of(records), {bookmark: seq})
                return True
        if int(path.parent.name) not in read_roll(data).riders:
            shutil.rmtree(path.parent)
    return False
