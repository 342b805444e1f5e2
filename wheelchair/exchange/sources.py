"""Where the imported posts came from, and undoing an import."""

from collections.abc import Iterator
from typing import NamedTuple

from wheelchair.errors import NotFoundError
from wheelchair.exchange.saving import BATCH, revision
from wheelchair.store.bodies import Source
from wheelchair.store.database import Store
from wheelchair.store.records import Author


class Listed(NamedTuple):
    name: str
    posts: int
    credits: list[str]


def list_sources(store: Store) -> list[Listed]:
    return [
        Listed(name, len(numbers), sorted({each.credit for batch in _batches(store, numbers) for each in batch} - {""}))
        for name, numbers in sorted(store.imported_from().items())
    ]


def find_source(store: Store, words: str) -> str:
    """Its exact name, from one in any letter case."""
    names = sorted(store.imported_from())
    matches = [words] if words in names else [name for name in names if name.casefold() == words.casefold()]
    if len(matches) != 1:
        advice = f"Name one of: {', '.join(map(repr, names))}." if names else "No posts have been imported."
        raise NotFoundError(f"{words[:60]!r} is not a source. {advice}")
    return matches[0]


def forget_source(store: Store, importer: Author, name: str) -> int:
    numbers = store.imported_from().get(name, [])
    for batch in _batches(store, numbers):
        store.add([revision(source, None, store, importer) for source in batch])
    return len(numbers)


def _batches(store: Store, numbers: list[int]) -> Iterator[list[Source]]:
    for start in range(0, len(numbers), BATCH):
        yield [body.source for _, _, body in store.post_bodies(numbers[start : start + BATCH]) if body and body.source]
