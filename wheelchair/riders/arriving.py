"""Before a rider's navigator opens, their things are put in place, and they get the other riders' public records.

Each rider has a store of their own, so that nothing private needs hiding.
"""

import logging
import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from routing.phrases import Phrase
from wheelchair.errors import StorageError
from wheelchair.riders.lockers import LOCKERS, finish_erasing, read_roll, settle
from wheelchair.store.database import STORE_FILE
from wheelchair.store.keys import living_key
from wheelchair.store.sharing import SharingStore
from wheelchair.store.spare import mend
from wheelchair.sync.intake import Checked, heed_own_erasure, take_in
from wheelchair.sync.wire import Photo

BATCH = 500

log = logging.getLogger(__name__)


def arrive(data: Path, on_progress: Callable[[], object] = bool) -> list[str]:
    """Returns what the rider is to be told. Nothing that is wrong with another rider's things stops this one."""
    settle(data)
    notices = [notice] if (notice := mend(data)) else []
    try:
        finish_erasing(data)
    except (StorageError, OSError) as error:
        log.warning("A rider is not erased yet: %s", error)
    for folder in sorted(path.parent for path in (data / LOCKERS).glob(f"*/{STORE_FILE}")):
        try:
            _take_from(folder, data, on_progress)
        except StorageError:
            notices.append(Phrase("Another rider's posts could not be read, so some reports may be missing."))
    return notices


def _take_from(folder: Path, data: Path, on_progress: Callable[[], object]) -> None:
    bookmark = f"rider {folder.name}"
    with closing(SharingStore(folder)) as theirs, closing(SharingStore(data)) as ours:
        while (batch := theirs.for_next_rider(ours.bookmark(bookmark), BATCH)).records:
            heed_own_erasure(batch.records, data, ours, rider := living_key(data, ours).name)
            shown = ((each.envelope.id, jpeg) for each in batch.records for jpeg in theirs.photos_of([each]).values())
            photos = [Photo.model_construct(post=post, jpeg=jpeg) for post, jpeg in shown]
            with ours.together():
                states = {digest: state for digest, state in batch.states.items() if not ours.holds(digest)}
                take_in(Checked(batch.records, photos, 0), ours, rider, is_from_hub=False, is_joined=False)
                ours.set_states(states)
                ours.add([], bookmarks={bookmark: batch.seq})
            on_progress()
    if int(folder.name) not in read_roll(data).riders:
        shutil.rmtree(folder)
