"""CSV files as people and spreadsheets save them: any encoding, separator or letter case, and a title on top."""

import csv
import gzip
import io
import math
import re
import unicodedata
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from routing.errors import TableError

LARGEST_BYTES = 512 << 20
GZIP_MAGIC = b"\x1f\x8b"
HEADER_WITHIN_ROWS = 30
SEPARATORS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "cp1252"]
LONGEST_CELL = 1 << 22  # an outline in WKT can be far longer than Python's own limit
_PLAIN_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")

Lines = Iterator[tuple[int, list[str] | TableError]]  # each one's number, and its cells
Needed = Callable[[set[str]], Collection[str] | None]  # of a line's names, those that make it the header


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


class _Table(NamedTuple):
    header: list[str]
    records: Lines  # under it
    separator: str
    header_line: int
    rest: list[str]  # the lines under it


def _up_to_the_limit(file: io.BufferedIOBase) -> bytes:
    """And a little more, if there is more."""
    content = io.BytesIO()
    while content.tell() <= LARGEST_BYTES and content.write(file.read(1 << 20)):
        pass
    return content.getvalue()


def _read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:  # a pipe's size is known only by reading it
        content = b"" if (is_large := path.stat().st_size > LARGEST_BYTES) else _up_to_the_limit(file)
    if content.startswith(GZIP_MAGIC):
        try:
            with gzip.open(io.BytesIO(content)) as unpacked:
                content = _up_to_the_limit(unpacked)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise TableError(f"{path} is cut short or damaged ({error}). Fetch it again.") from error
    if is_large or len(content) > LARGEST_BYTES:
        raise TableError(f"{path} is larger than {LARGEST_BYTES >> 20} MB. Split it.")
    return content


def read_text(path: Path) -> str:
    """Unpacked, if it is gzipped."""
    content = _read_bytes(path)
    # What is valid UTF-8 is UTF-8, though the library may rank Shift_JIS higher. A zero byte betrays UTF-16.
    if 0 not in content[:2]:
        with suppress(UnicodeDecodeError):
            return content.decode().lstrip("\ufeff")
    text = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if text is None:
        raise TableError(f"{path} is not a text file. Save it as CSV in UTF-8.")
    return str(text).lstrip("\ufeff")


def column_name(cell: str) -> str:
    """`From Lat`, `fromLat` and `FROM-LAT` are all `from_lat`."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", unicodedata.normalize("NFKC", cell))
    return re.sub(r"[\W_]+", "_", parted).strip("_").casefold()


def read_rows(path: Path, *layouts: Collection[str]) -> Iterator[Row]:
    """The rows under the first header that has all the columns of one layout. Empty rows are passed over."""
    for row in _rows(path, _table_with(path, layouts)):
        if isinstance(row, TableError):
            raise row
        yield row


class Columns:
    """The same as `read_rows` gives, by column: several times faster for a long table."""

    def __init__(self, path: Path, *layouts: Collection[str]) -> None:
        self.path, table = path, _table_with(path, layouts)
        self._lines, flat = _split_at_once(table) or _split_by_row(path, table)
        width = len(table.header)
        self.texts = {name: [*map(str.strip, flat[place::width])] for place, name in enumerate(table.header)}

    def __len__(self) -> int:
        return len(self._lines)

    def row(self, index: int) -> Row:
        return Row(self.path, f"line {self._lines[index]}", {name: cells[index] for name, cells in self.texts.items()})

    def numbers(self, column: str, read: Callable[[Row, str], float] = Row.number) -> list[float]:
        """NaN for a blank, and where there is no such column. `read` takes each cell that is not a plain number."""
        cells = self.texts.get(column) or [""] * len(self)
        with suppress(ValueError):
            if math.isfinite(sum(plain := [*map(float, cells)])):
                return plain
        known = {"": math.nan}
        for index, cell in enumerate(cells):
            if cell not in known:
                known[cell] = float(cell) if _PLAIN_NUMBER.fullmatch(cell) else read(self.row(index), column)
        return [known[cell] for cell in cells]


def find_table(path: Path, text: str, needed: Needed) -> Iterator[Row | TableError] | None:
    """The rows under the first line in which `needed` finds its columns, with an error in place of each bad one."""
    table = _find_header(path, text, needed)
    return table and _rows(path, table)


def _table_with(path: Path, layouts: Collection[Collection[str]]) -> _Table:
    def needed(names: set[str]) -> Collection[str] | None:
        return next((layout for layout in layouts if {*layout} <= names), None)

    table = _find_header(path, read_text(path), needed)
    if table is None:
        wanted = " or ".join(",".join(layout) for layout in layouts)
        raise TableError(f"{path} has no header with the columns {wanted}. Add one as its first line.")
    return table


def _find_header(path: Path, text: str, needed: Needed) -> _Table | None:
    lines = io.StringIO(text, newline="").readlines()
    for separator in SEPARATORS:
        records = _records(path, lines, separator)
        for line, cells in islice(records, HEADER_WITHIN_ROWS):
            header = [] if isinstance(cells, TableError) else [column_name(cell) for cell in cells]
            if (required := needed(set(header))) is not None:
                if twice := [name for name in required if header.count(name) > 1]:
                    raise TableError(f"{path} has two columns named {twice[0]}. Remove one.")
                return _Table(header, records, separator, line, lines[line:])
    return None


def _records(path: Path, lines: list[str], separator: str) -> Lines:
    """A quote that is left open costs its own line, and does not swallow those after it."""
    start = 0
    csv.field_size_limit(LONGEST_CELL)
    while start < len(lines):
        first, rest = start, (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
        try:
            for cells in reader:
                end = first + reader.line_num
                if end > start + 1:
                    unpadded = (re.sub(f'" +(?=[{separator}\\r\\n]|$)', '"', line) for line in lines[start:end])
                    list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
                yield start + 1, cells
                start = end
        except csv.Error as error:
            start += 1
            row = Row(path, f"line {start}", {})
            yield start, row.error(f"it cannot be read as CSV ({error}). Look for a quote that is not closed.")


def _rows(path: Path, table: _Table) -> Iterator[Row | TableError]:
    header = table.header
    for line, cells in table.records:
        if isinstance(cells, TableError):
            yield cells
            continue
        row = Row(path, f"line {line}", dict(zip(header, chain(map(str.strip, cells), repeat("")), strict=False)))
        if any(cell.strip() for cell in cells[len(header) :]):
            yield row.error("there are more cells than columns. Put quotes round values that hold the separator.")
        elif any(cell.strip("`") for cell in row.cells.values()):  # a copy from a chat ends with a fence
            yield row


def _split_at_once(table: _Table) -> tuple[Sequence[int], list[str]] | None:
    """The rows' line numbers and all their cells, if no cell is quoted, missing or first in an empty row."""
    lines, separator, width = table.rest, table.separator, len(table.header)
    text = separator.join(lines)
    if '"' in text or {*map(str.count, lines, repeat(separator))} != {width - 1}:
        return None
    flat, first = text.split(separator), table.header_line + 1
    return (range(first, first + len(lines)), flat) if all(map(str.strip, flat[::width])) else None


def _split_by_row(path: Path, table: _Table) -> tuple[Sequence[int], list[str]]:
    lines, flat = [], []
    for row in _rows(path, table):
        if isinstance(row, TableError):
            raise row
        lines.append(int(row.where.split()[-1]))
        flat += [row.cells[name] for name in table.header]
    return lines, flat
