"""How alike two people's interests are, from the categories and the words of their posts."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from credibility.evidence import Floats, Ints, sums
from credibility.people.categories import CATEGORIES, categories_of
from credibility.people.words import line_of, terms_of


class Text(NamedTuple):
    line: str
    terms: tuple[int, ...]
    categories: tuple[int, ...]


class Vocabulary:
    """Numbers the terms as it meets them, so that each text is taken apart once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def read(self, text: str, labels: str = "") -> Text:
        """A keyword also matches the `labels`, which are not the author's own words and so show no interest."""
        line, numbers = line_of(text), self._numbers
        terms = tuple(numbers.setdefault(term, len(numbers)) for term in sorted(terms_of(line)))
        return Text(line + line_of(labels) if labels else line, terms, tuple(categories_of(line)))


class Interests:
    def __init__(self, authors: Ints, texts: Sequence[Text], people: int) -> None:
        self._words = _profiles(authors, [text.terms for text in texts], people)
        self._categories = _profiles(authors, [text.categories for text in texts], people)

    def by_words(self, asker: int) -> Floats:
        """For everyone, from 0 to 1."""
        return _cosines(self._words, asker)

    def similarity(self, asker: int, by_words: Floats) -> Floats:
        """The paper's r. For an asker whose posts show no category, the words decide alone."""
        by_categories = _cosines(self._categories, asker)
        return (by_words + by_categories) / 2 if by_categories[asker] else by_words

    def shared_category(self, asker: int, other: int) -> str | None:
        shared = np.prod(self._categories[[asker, other]].toarray(), axis=0)
        return CATEGORIES[shared.argmax()] if shared.any() else None


def _profiles(authors: Ints, terms: Sequence[tuple[int, ...]], people: int) -> Any:
    """A row of length 1 for each person, by TF-IDF: what everyone writes says little about anyone."""
    columns = np.fromiter(chain.from_iterable(terms), np.int64)
    rows = np.repeat(authors, np.fromiter(map(len, terms), np.int64, len(terms)))
    counts = csr_array((np.ones(len(rows)), (rows, columns)), (people, columns.max(initial=0) + 1))
    writers, rows = np.bincount(counts.indices), np.repeat(np.arange(people), np.diff(counts.indptr))
    weights = (1 + np.log(counts.data)) * np.log1p(len(np.unique(authors)) / writers[counts.indices])
    counts.data = weights / np.sqrt(sums(rows, weights**2))[rows]
    return counts


def _cosines(profiles: Any, asker: int) -> Floats:
    found: Floats = np.minimum(profiles @ profiles[[asker]].toarray()[0], 1.0)
    return found
