"""Yes and no, floors and counts, as lists write them. What is not certain is None."""

import re
import unicodedata

from routing.errors import TableError
from wheelchair.exchange.entries import Entry
from wheelchair.store.bodies import Facility

_YES = {
    "yes",
    "y",
    "true",
    "t",
    "designated",
    "ja",
    "wahr",
    "oui",
    "vrai",
    "有",
    "有り",
    "あり",
    "可",
    "○",
    "◯",
    "\u3007",
    "●",
}
_NO = {"no", "n", "false", "f", "nein", "falsch", "non", "faux", "無", "無し", "なし", "不可", "\u00d7", "✕"}
_HIGHEST_FLOOR, _DEEPEST_FLOOR = 200, 20


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def yes_or_no(text: str) -> bool | None:
    """A count says yes unless it is zero. A remark in brackets is passed over."""
    word = folded(text).partition("(")[0].strip()
    if re.fullmatch(r"\d+([.,]0+)?", word):
        return float(word.replace(",", ".")) > 0
    return True if word in _YES else False if word in _NO else None


def any_yes(entry: Entry, *columns: str) -> bool | None:
    """No only if one says so, and none says yes."""
    answers = [yes_or_no(text) for column in columns if (text := entry.text(column))]
    return True if True in answers else False if False in answers else None


def known(answers: dict[Facility, bool | None]) -> dict[Facility, bool]:
    return {facility: answer for facility, answer in answers.items() if answer is not None}


def number(entry: Entry, column: str, least: float, most: float) -> float | None:
    if not (text := entry.text(column)):
        return None
    try:
        if least <= (value := entry.row.number(column)) <= most:
            return value
    except TableError:
        pass
    entry.doubt(
        f"{column} is {text[:40]!r}, which is not a number from {least} to {most}, so it is unknown. Correct it."
    )
    return None


def level_of(floor: str, *, in_japan: bool = False) -> float | None:
    """OpenStreetMap's number, in which the ground is 0. A bare 1 is the ground in some countries only."""
    words = folded(floor).replace(" ", "")
    if words in ("g", "gf", "ground", "groundfloor", "eg", "erdgeschoss"):
        return 0
    if (below := re.fullmatch(r"(?:b|地下)(\d\d?)[f階]?", words)) and 0 < int(below[1]) <= _DEEPEST_FLOOR:
        return -int(below[1])
    above = re.fullmatch(r"(?:地上)?(\d{1,3})([f階]?)", words)
    if above and (above[2] or in_japan) and 0 < int(above[1]) <= _HIGHEST_FLOOR:
        return int(above[1]) - 1
    return None
