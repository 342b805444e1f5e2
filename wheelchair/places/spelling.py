"""One spelling for the many ways to type a word, and the terms that the index holds for it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from threading import Lock
from typing import Any

_KANJI = "\u3005\u3400-\u9fff\uf900-\ufaff"
UNSPACED = re.compile(f"[\u3041-\u3096{_KANJI}]+")
_HAS_KANJI = re.compile(f"[{_KANJI}]")
_WORD = re.compile(f"{UNSPACED.pattern}|(?:(?!{UNSPACED.pattern})[^\\W_])+")
_MARKS = re.compile("[\u0300-\u036f\u3099\u309a\u30fc'\u2019]")  # accents, voicing, the long vowel, apostrophes
# Katakana becomes hiragana, and small kana large: on a kana keyboard each of these costs a touch.
_PLAIN = str.maketrans("ぁぃぅぇぉっゃゅょゎゕゖøłđıæœ", "あいうえおつやゆよわかけoldiao")
_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_ONE_AT_A_TIME = Lock()
LONGEST_READ = 4000  # characters; the reader refuses 48 kB, and normalising can make one character eighteen


def folded(text: str) -> str:
    """Words, parted by single spaces. Nothing else is left, so nothing in it means anything to the index."""
    text = _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(_WORD.findall(text.translate(_HIRAGANA).translate(_PLAIN)))


@cache
def _reader() -> Any:
    from sudachipy import Dictionary  # only a map or a post with kanji needs it

    return Dictionary(dict="core").tokenizer()


@lru_cache(4096)
def reading_of(text: str) -> str:
    """In kana. Empty for a text with no kanji."""
    if not _HAS_KANJI.search(text):
        return ""
    with _ONE_AT_A_TIME:
        words = _reader().tokenize(unicodedata.normalize("NFKC", text)[:LONGEST_READ])
        return "".join(word.reading_form() if _HAS_KANJI.search(word.surface()) else word.surface() for word in words)


def spellings(texts: Iterable[str]) -> list[str]:
    return [*dict.fromkeys(each for text in texts for each in (folded(text), folded(reading_of(text))) if each)]


def pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run))]


def terms(spelt: Iterable[str]) -> str:
    """Japanese has no spaces, so each of its letters is a term together with the next."""
    return UNSPACED.sub(lambda run: " ".join(pairs(run[0])), " ".join(spelt))


def as_one_term(name: str) -> str:
    """For finding a whole name. No typed word starts with this mark, since folding drops it."""
    return "§" + name.replace(" ", "")
