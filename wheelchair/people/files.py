"""Posts and follows from CSV files."""

import math
import re
import unicodedata
from decimal import Decimal
from pathlib import Path

import numpy as np

from credibility.evidence import Floats
from routing.tables import Columns, Row
from wheelchair.exchange.cells import from_csv_cell
from wheelchair.exchange.dates import Dates
from wheelchair.exchange.entries import Entry
from wheelchair.people.named import NamedCrowd

POST_LAYOUTS = (("author", "text"), ("user", "text"), ("user", "keyword"))
_WHOLE = re.compile(r"\d{1,15}\.0+|\d(\.\d{1,15})?[eE]\+[01]?\d")
_BLANKS = {"na", "n/a", "nan", "null", "none", "#n/a"}


def read_crowd(posts_file: Path, follows_file: Path | None) -> NamedCrowd:
    posts = Columns(posts_file, *POST_LAYOUTS)
    author, text = next(layout for layout in POST_LAYOUTS if {*layout} <= posts.texts.keys())
    follows = follows_file and Columns(follows_file, ("follower", "followee"))
    followers, followees = (names_in(follows, column) if follows else [] for column in ("follower", "followee"))
    return NamedCrowd(names_in(posts, author), posts.texts[text], _times_s(posts), followers, followees)


def user_name(cell: str) -> str:
    """One spelling for each: spreadsheets write 12 as 12.0, keyboards in full width, and people with an @."""
    name = unicodedata.normalize("NFKC", from_csv_cell(cell)).strip().lstrip("'@")
    return f"{Decimal(name):f}".partition(".")[0] if _WHOLE.fullmatch(name) and not Decimal(name) % 1 else name


def names_in(table: Columns, column: str) -> list[str]:
    cells = table.texts[column]
    names = {cell: user_name(cell) for cell in {*cells}}
    if blanks := [cells.index(cell) for cell, name in names.items() if not name]:
        raise table.row(min(blanks)).error(f"the {column} is blank. Name them, or remove the row.")
    return cells if all(cell == name for cell, name in names.items()) else [names[cell] for cell in cells]


def _times_s(table: Columns) -> Floats:
    """Unix seconds, or dates. A blank is the beginning of time."""
    dates: list[Dates] = []  # only for a file that has some

    def read(row: Row, column: str) -> float:
        if row.cells[column].casefold() in _BLANKS:
            return math.nan
        if not dates:
            dates.append(Dates((Entry(table.row(index)) for index in range(len(table))), column))
        if (time_s := dates[0].time_s(Entry(row))) is None:
            raise row.error(
                f"the time {row.cells[column][:40]!r} is ambiguous or no time. Give Unix seconds, or YYYY-MM-DD."
            )
        return time_s

    found: Floats = np.nan_to_num(table.numbers("time", read))
    return found
