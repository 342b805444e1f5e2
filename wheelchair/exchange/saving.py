"""Drafts go into the store: a new one is added, a changed one revised, and the rest leave no record."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from wheelchair.exchange.drafts import RIDERS_SOURCE, UNNAMED_SOURCE, Draft
from wheelchair.store.bodies import PostBody, Source, shared_time_s
from wheelchair.store.database import Store
from wheelchair.store.records import Author, Record, import_id

# A running daemon waits for one batch at most, and gets its turn while the next is signed.
# An import that is cut short is finished by running it again.
BATCH = 500


@dataclass
class Saved:
    new: int = 0
    revised: int = 0
    unchanged: int = 0
    sources: set[str] = field(default_factory=set)
    guessed: Counter[str] = field(default_factory=Counter)  # by genre


def save_posts(
    drafts: Sequence[Draft],
    store: Store,
    importer: Author,
    now_s: float,
    report: Callable[[str, float], None] = lambda _doing, _done: None,
) -> Saved:
    saved, names = Saved(), sorted(store.imported_from().keys() - {UNNAMED_SOURCE})
    for start in range(0, len(drafts), BATCH):
        report("Importing", start / len(drafts))
        batch = [_named_as_before(draft, names, store) for draft in drafts[start : start + BATCH]]
        store.add([record for draft in batch for record in _records(draft, store, importer, now_s, saved)])
    return saved


def revision(source: Source, body: PostBody | None, store: Store, importer: Author) -> Record:
    latest = store.latest(import_id(source))
    return importer.imported(source, body, latest.counter + 1 if latest else 1)


def _named_as_before(draft: Draft, names: list[str], store: Store) -> Draft:
    """A file that was given a name once keeps it."""
    for name in names if draft.source.name == UNNAMED_SOURCE else ():
        if store.post_number(import_id(Source(name=name, id=draft.source.id))) is not None:
            return draft.with_source(name=name)
    return draft


def _records(draft: Draft, store: Store, importer: Author, now_s: float, saved: Saved) -> list[Record]:
    source = draft.source
    saved.sources.add(source.name)
    # The post itself is here, or was until its author withdrew it.
    if source.name == RIDERS_SOURCE and store.latest(source.id):
        saved.unchanged += 1
        return []
    records = []
    earlier = store.post_body(import_id(source))
    if earlier is None and source.name != UNNAMED_SOURCE:
        # The same file may have been imported before it was given a name.
        unnamed = Source(name=UNNAMED_SOURCE, id=source.id)
        if earlier := store.post_body(import_id(unnamed)):
            records.append(revision(unnamed, None, store, importer))
    body = _keeping(draft, earlier) if earlier else draft.body
    if draft.is_guess and body.genre == draft.body.genre:
        saved.guessed[body.genre] += 1
    if body == earlier:
        saved.unchanged += 1
        return []
    if not draft.has_own_time:
        body = body.model_copy(update={"time_s": shared_time_s(now_s)})
    saved.revised += earlier is not None
    saved.new += earlier is None
    return [*records, revision(source, body, store, importer)]


def _keeping(draft: Draft, earlier: PostBody) -> PostBody:
    """The draft, with what an earlier import knew better."""
    if draft.is_copy and draft.has_own_time and draft.body.time_s < earlier.time_s:
        return earlier
    kept: dict[str, object] = {"private": draft.body.private or earlier.private}
    if not draft.has_own_time:
        kept["time_s"] = earlier.time_s
    if draft.is_guess and earlier.genre != "other":
        kept["genre"] = earlier.genre
    if earlier.source and not draft.source.credit:
        kept["source"] = draft.source.model_copy(update={"credit": earlier.source.credit})
    return draft.body.model_copy(update=kept)
