"""Japanese and English text, in one spelling. Japanese has no spaces, so it is matched and compared by characters."""

import re
import unicodedata
from functools import lru_cache

_UNSPACED = "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff"  # kana and kanji
_HIRAGANA = "\u3041-\u3096"
_RUNS = re.compile(f"[{_UNSPACED}]+|[^\\W{_UNSPACED}]+")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_NOISE = re.compile("https?://[!-~]+|(?<=[a-z])['\u2019]s\\b|[\u0300-\u036f]")  # links, possessives and accents
_PARTICLE = re.compile(f"(?<=[^{_HIRAGANA}])(?:[のでにはがをとやへ]|での|への)(?=[^{_HIRAGANA}])")
_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_COMMON = "a about an and are at be by for from i in is it my near of on or so that the this to was we with you"
_STOP_WORDS = frozenset(_COMMON.split())


def line_of(text: str) -> str:
    """The text's words, each between spaces, whatever their width, case, accents, plural or kind of kana."""
    return f" {' '.join(map(_stem, _RUNS.findall(_plain(text).translate(_AS_HIRAGANA))))} "


def needles_of(keyword: str) -> list[str]:
    """What a line must all hold to match. Quotes and operators mean nothing, and no needle means no match."""
    words = line_of(_PARTICLE.sub(" ", _plain(keyword))).split()
    telling = [word for word in words if word not in _STOP_WORDS] or words
    return list(dict.fromkeys(map(_needle, telling)))


def terms_of(line: str) -> set[str]:
    """Words, and each pair of neighbouring Japanese characters."""
    terms: set[str] = set()
    for word in line.split():
        if _IS_UNSPACED(word):
            terms.update(word[start : start + 2] for start in range(max(1, len(word) - 1)))
        elif word not in _STOP_WORDS:
            terms.add(word)
    return terms


def _needle(word: str) -> str:
    if not _IS_UNSPACED(word):
        return f" {word} "
    return word.removesuffix("ー") if len(word) > 3 else word  # a long word is written with or without it


def _plain(text: str) -> str:
    if text.isascii():
        return _NOISE.sub("", text.lower())
    return unicodedata.normalize("NFC", _NOISE.sub("", unicodedata.normalize("NFKD", text).casefold()))


@lru_cache(1 << 16)
def _stem(word: str) -> str:
    """English plurals only: more would join words that differ."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")) or word == "news":
        return word
    if word.endswith(("sses", "ches", "shes", "xes")) or word == "buses":
        return word[:-2]
    return word[:-3] + "y" if word.endswith("ies") and len(word) > 6 else word[:-1]
