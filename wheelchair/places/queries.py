"""What the rider typed becomes an FTS5 query. Only folded words get into it, each in quotes."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from wheelchair.places.shelf import Shelf
from wheelchair.places.spelling import UNSPACED, pairs

MOST_WORDS, MOST_GUESSES = 8, 12
GUESS_FROM, TWO_MISTAKES_FROM, WITHIN_WORDS_FROM = 4, 9, 5  # letters
LONGEST_GUESS = 16


def phrase(word: str) -> str:
    """It may be the start of a longer one."""
    if not UNSPACED.match(word):
        return f'"{word}"*'
    return f'"{word}"*' if len(word) == 1 else f'"{" ".join(pairs(word)[:-1])}"'


def query_of(choices: list[list[str]]) -> str:
    """Any one spelling of each word."""
    return " AND ".join(f"({' OR '.join(map(phrase, spellings))})" for spellings in choices)


class Speller:
    """Knows one shelf's words."""

    def __init__(self, shelf: Shelf) -> None:
        self._words = shelf.words()
        self._text = "\n".join(["", *self._words, ""])
        self._beginnings: dict[int, list[str]] = {}

    def compounds(self, word: str) -> list[str]:
        """Those that it ends, as bahnhof does hauptbahnhof."""
        found: list[str] = []
        at = 0
        while (
            len(word) >= WITHIN_WORDS_FROM
            and len(found) < MOST_GUESSES
            and (at := self._text.find(f"{word}\n", at + 1)) > 0
        ):
            found.append(self._text[self._text.rfind("\n", 0, at) + 1 : at + len(word)])
        return found

    def guesses(self, word: str) -> list[str]:
        """Beginnings of words that are a typing mistake away."""
        if len(word) < GUESS_FROM:
            return []
        word, found = word[:LONGEST_GUESS], []
        for length in (len(word), len(word) + 1, len(word) - 1):
            if length not in self._beginnings:
                self._beginnings[length] = [*{each[:length]: None for each in self._words if len(each) >= length}]
            most = 1 + (len(word) >= TWO_MISTAKES_FROM)
            found += process.extract(
                word, self._beginnings[length], scorer=OSA.distance, score_cutoff=most, limit=MOST_GUESSES
            )
        fewest = min((mistakes for _, mistakes, _ in found), default=0)
        return [
            guess
            for guess, mistakes, _ in found
            if mistakes == fewest and (len(guess) >= GUESS_FROM or guess in self._words)
        ][:MOST_GUESSES]
