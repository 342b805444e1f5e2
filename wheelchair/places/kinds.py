"""The kinds of config/places.toml."""

from functools import cache
from typing import Literal, get_args

from wheelchair.places.spelling import folded, reading_of
from wheelchair.settings.files import STOCK_CONFIG, read_toml

Need = Literal["toilet", "station-entrance", "lift", "parking", "charging"]  # the rider asks for the nearest of these
NEEDS: tuple[Need, ...] = get_args(Need)


@cache
def _kinds() -> dict[str, dict[str, str]]:
    return read_toml(STOCK_CONFIG / "places.toml")


def is_listed(kind: str) -> bool:
    return kind in _kinds()


def label(kind: str) -> str:
    return _kinds().get(kind, {}).get("en", kind.replace("_", " ").replace("-", " ")).partition(",")[0].capitalize()


def genre_of(kind: str) -> str | None:
    return _kinds().get(kind, {}).get("genre")


@cache
def words_for(kind: str) -> tuple[str, ...]:
    said = _kinds().get(kind, {"en": kind.replace("_", " ")})
    return tuple(word for language, words in said.items() if language != "genre" for word in words.split(", "))


@cache
def _needs_by_word() -> dict[str, Need]:
    return {
        folded(text): need for need in NEEDS for word in words_for(need) for text in (word, reading_of(word)) if text
    }


def need_named(words: str) -> Need | None:
    return _needs_by_word().get(folded(words))
