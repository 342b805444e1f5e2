"""Posts and follows from CSV files."""

import unicodedata
from pathlib import Path

from routing.tables import Columns
from wheelchair.exchange.cells import from_csv_cell
from wheelchair.exchange.columns import as_typed, times_s
from wheelchair.people.named import NamedCrowd

POST_LAYOUTS = (("author", "text"), ("user", "text"), ("user", "keyword"))


def read_crowd(posts_file: Path, follows_file: Path | None) -> NamedCrowd:
    posts = Columns(posts_file, *POST_LAYOUTS)
    author, text = next(layout for layout in POST_LAYOUTS if {*layout} <= posts.texts.keys())
    follows = follows_file and Columns(follows_file, ("follower", "followee"))
    followers, followees = (names_in(follows, column) if follows else [] for column in ("follower", "followee"))
    return NamedCrowd(names_in(posts, author), posts.texts[text], times_s(posts), followers, followees)


def user_name(cell: str) -> str:
    """One spelling for each: spreadsheets write 12 as 12.0, keyboards in full width, and people with an @."""
    return as_typed(unicodedata.normalize("NFKC", from_csv_cell(cell)).strip().lstrip("'@"))


def names_in(table: Columns, column: str) -> list[str]:
    cells = table.texts[column]
    names = {cell: user_name(cell) for cell in {*cells}}
    if blanks := [cells.index(cell) for cell, name in names.items() if not name]:
        raise table.row(min(blanks)).error(f"the {column} is blank. Name them, or remove the row.")
    return cells if all(cell == name for cell, name in names.items()) else [names[cell] for cell in cells]
