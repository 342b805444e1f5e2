"""CSV files as people and spreadsheets save them: any encoding, separator or letter case, and a title on top."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import chain, islice, repeat
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from routing.errors import TableError

LARGEST_BYTES = 512 << 20
HEADER_WITHIN_ROWS = 30
SEPARATORS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "cp1252"]


class Row(NamedTuple):
    path: Path
    where: str  # such as "line 3"
    cells: dict[str, str]  # by the column's name, as `column_name` spells it

    def number(self, column: str) -> float:
        text = unicodedata.normalize("NFKC", self.cells.get(column, ""))
        try:
            value = float(text.lstrip("'").replace(",", ".").replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.error(f"{column} is {text[:40]!r}, which is not a number. Correct it or remove the row.")
        return value

    def error(self, problem: str) -> TableError:
        return TableError(f"{self.path}, {self.where}: {problem}")


def read_text(path: Path) -> str:
    if path.stat().st_size > LARGEST_BYTES:
        raise TableError(f"{path} is larger than {LARGEST_BYTES >> 20} MB. Split it.")
    readings = charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=1)
    # Accented names in UTF-8 are valid Shift_JIS too, and the library may rank that higher.
    text = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if text is None:
        raise TableError(f"{path} is not a text file. Save it as CSV in UTF-8.")
    return str(text).lstrip("\ufeff")


def column_name(cell: str) -> str:
    """`From Lat`, `fromLat` and `FROM-LAT` are all `from_lat`."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", unicodedata.normalize("NFKC", cell))
    return re.sub(r"[\W_]+", "_", parted).strip("_").casefold()


def read_rows(path: Path, *layouts: Collection[str]) -> Iterator[Row]:
    """The rows under the first header that has all the columns of one layout. Empty rows are passed over."""
    text = read_text(path)
    try:
        for separator in SEPARATORS:
            reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
            for cells in islice(reader, HEADER_WITHIN_ROWS):
                header = [column_name(cell) for cell in cells]
                for required in (layout for layout in layouts if set(layout) <= set(header)):
                    if twice := [name for name in required if header.count(name) > 1]:
                        raise TableError(f"{path} has two columns named {twice[0]}. Remove one.")
                    yield from _rows(path, header, ((reader.line_num, cells) for cells in reader))
                    return
    except csv.Error as error:
        raise TableError(f"{path} cannot be read as CSV ({error}). Look for a quote that is not closed.") from error
    wanted = " or ".join(",".join(layout) for layout in layouts)
    raise TableError(f"{path} has no header with the columns {wanted}. Add one as its first line.")


def _rows(path: Path, header: list[str], lines: Iterator[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, cells in lines:
        row = Row(
            path,
            f"line {line}",
            {name: cell.strip() for name, cell in zip(header, chain(cells, repeat("")), strict=False)},
        )
        if any(cell.strip() for cell in cells[len(header) :]):
            raise row.error("there are more cells than columns. Put quotes round values that hold the separator.")
        if any(row.cells.values()):
            yield row
