"""Whom the rider does not want to hear from. It is a file and no record, so no sync can carry it off the chair."""

import re
from pathlib import Path

import numpy as np

from credibility.scoring import rescore
from wheelchair.errors import StorageError
from wheelchair.posts.ageing import ageing_at
from wheelchair.posts.hazards import is_barrier, is_sure
from wheelchair.posts.ledger import Ledger
from wheelchair.settings.files import write_whole
from wheelchair.store.bodies import HEX_32

MUTES_FILE = "mutes.txt"


def read_mutes(data: Path) -> frozenset[str]:
    path = data / MUTES_FILE
    return frozenset(re.findall(HEX_32, path.read_text(errors="replace")) if path.exists() else ())


def write_mutes(data: Path, keys: frozenset[str]) -> None:
    try:
        write_whole(data / MUTES_FILE, "".join(f"{key}\n" for key in sorted(keys)).encode())
    except OSError as error:
        raise StorageError(
            f"{data / MUTES_FILE} cannot be written ({error.strerror}). Check the disk's free space and permissions."
        ) from error


def without(everyone: Ledger, muted: set[int], rider: int | None, hour_s: float) -> Ledger:
    """The ledger as if these people had said nothing, except of barriers that block: a mute opens no way.

    Reputations stay the community's, or muting one of a small circle would undo the standing of the rest.
    """
    if not muted:
        return everyone
    posts, votes, scores = everyone.posts, everyone.votes, everyone.scored.scores
    blocks = everyone.in_force & is_barrier(posts) & is_sure(scores)
    stays = np.isin(scores["thing"], scores["thing"][blocks])
    is_unheard = np.isin(votes["voter"], list(muted)) & ~stays[votes["post"]]
    seen = votes["post"][(votes["voter"] == rider) & (votes["value"] > 0)]
    stays[seen] |= is_barrier(posts[seen])
    hidden = np.flatnonzero(np.isin(posts["author"], list(muted)) & ~stays)

    heard = everyone.leaving_out(hidden, np.flatnonzero(is_unheard))
    changed = np.union1d(hidden, votes["post"][is_unheard])
    scored = rescore(heard.posts, heard.votes_in_force(), everyone.scored, changed, ageing_at(hour_s))
    for name in ("probability", "confirmed"):  # a neighbour that is hidden can regroup the reports of a thing
        scored.scores[name][blocks] = scores[name][blocks]
    return heard._replace(scored=scored)
