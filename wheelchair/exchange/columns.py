"""Names and times in a large table, as spreadsheets write them."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache

import numpy as np

from credibility.evidence import Floats
from routing.tables import Columns, Row

BLANKS = {"na", "n/a", "nan", "null", "none", "#n/a"}
_WHOLE = re.compile(r"\d{1,15}\.0+|\d(\.\d{1,15})?[eE]\+[01]?\d")


def as_typed(name: str) -> str:
    """A spreadsheet writes 12 as 12.0 or 1.2E+01."""
    return f"{Decimal(name):f}".partition(".")[0] if _WHOLE.fullmatch(name) and not Decimal(name) % 1 else name


def times_s(table: Columns) -> Floats:
    """Unix seconds, or dates. A blank is the beginning of time."""

    @cache
    def dates() -> Callable[[Row], float | None]:
        from wheelchair.exchange.dates import Dates  # only for a file that has some
        from wheelchair.exchange.entries import Entry

        known = Dates((Entry(table.row(index)) for index in range(len(table))), "time")
        return lambda row: known.time_s(Entry(row))

    def read(row: Row, column: str) -> float:
        if row.cells[column].casefold() in BLANKS:
            return math.nan
        if (time_s := dates()(row)) is None:
            raise row.error(
                f"the time {row.cells[column][:40]!r} is ambiguous or no time. Give Unix seconds, or YYYY-MM-DD."
            )
        return time_s

    found: Floats = np.nan_to_num(table.numbers("time", read))
    return found
