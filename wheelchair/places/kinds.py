"""Kinds of places: their genres from config/places.toml, and their names from config/languages/."""

from functools import cache
from typing import Literal, get_args

from routing.phrases import Phrase
from wheelchair.places.spelling import folded, reading_of
from wheelchair.settings.files import STOCK_CONFIG, read_toml
from wheelchair.settings.languages import ENGLISH, catalogue, languages

Need = Literal["toilet", "station-entrance", "lift", "parking", "charging"]  # the rider asks for the nearest of these
NEEDS: tuple[Need, ...] = get_args(Need)


@cache
def _genres() -> dict[str, str]:
    return {kind: genre for genre, kinds in read_toml(STOCK_CONFIG / "places.toml").items() for kind in kinds}


def is_listed(kind: str) -> bool:
    return kind in catalogue(ENGLISH)["places"]


def kind_name(kind: str, genre: str = "") -> Phrase:
    """A kind that is not listed goes by its tag's value, which is English. Another language may give its genre."""
    if is_listed(kind):
        return Phrase(words_for(kind)[0])
    return Phrase("{unlisted}", unlisted=words_for(kind)[0].replace("-", " "), genre=kind_name(genre or "other"))


def genre_of(kind: str) -> str | None:
    return _genres().get(kind)


@cache
def words_for(kind: str) -> tuple[str, ...]:
    """English first."""
    said = (catalogue(code)["places"].get(kind) for code in languages())
    return tuple(word for words in said if words for word in words.split(", ")) or (kind.replace("_", " "),)


@cache
def _needs_by_word() -> dict[str, Need]:
    return {
        folded(text): need for need in NEEDS for word in words_for(need) for text in (word, reading_of(word)) if text
    }


def need_named(words: str) -> Need | None:
    return _needs_by_word().get(folded(words))
