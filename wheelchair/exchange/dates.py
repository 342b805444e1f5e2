"""When a row was reported. A time with no zone is taken as UTC."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from wheelchair.exchange.entries import Entry
from wheelchair.exchange.values import folded

_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_CLOCK = re.compile(r"[ t,]*(?:(\d\d?):(\d\d(?::\d\d)?)(?:[.,]\d+)? ?([ap]m)? ?(?:z|utc|gmt)?([-+]\d\d(?::?\d\d)?)?)?")
_MONTH_NAMED = re.compile(r"(?:[a-z]+, )?(?:(\d\d?)[- ]([a-z]{3})[a-z]*|([a-z]{3})[a-z]* (\d\d?)),?[- ](\d{4})")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Dates:
    """The dates of one file. Whether 01/02/2024 has its day first is known only if another of them shows it."""

    def __init__(self, entries: Iterable[Entry], *columns: str) -> None:
        self._columns = columns
        matches = [match for entry in entries if (match := _YEAR_LAST.match(entry.text(*columns)))]
        self._day_first, self._month_first = (any(int(match[part]) > 12 for match in matches) for part in (1, 3))

    def time_s(self, entry: Entry) -> float | None:
        if not (text := entry.text(*self._columns)):
            return None
        try:
            moment = self._moment(folded(text).lstrip("'"))
            if (time_s := moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()) >= 0:
                return time_s
        except (ValueError, OverflowError):
            pass
        entry.doubt(f"the date {text[:40]!r} is ambiguous or is no date, so it is unknown. Write it as YYYY-MM-DD.")
        return None

    def _moment(self, text: str) -> datetime:
        if re.fullmatch(r"\d{5}([.,]\d+)?", text):
            return _SPREADSHEET_EPOCH + timedelta(days=float(text.replace(",", ".")))
        if match := re.fullmatch(r"(\d{9,10})(\d{3})?([.,]\d+)?", text):  # Unix seconds or milliseconds
            return datetime.fromtimestamp(int(match[1]), UTC)
        if match := _YEAR_FIRST.match(text):
            year, month, day = map(int, match.groups())
        elif match := _YEAR_LAST.match(text):
            day, month, year = self._day_month_year(match)
        elif match := _MONTH_NAMED.match(text):
            day, month, year = int(match[1] or match[4]), _MONTHS.index(match[2] or match[3]) + 1, int(match[5])
        else:
            return datetime.fromisoformat(text.upper())
        if not (clock := _CLOCK.fullmatch(text, match.end())):
            raise ValueError(text)
        hour = int(clock[1] or 0) % 12 + 12 * (clock[3] == "pm") if clock[3] else int(clock[1] or 0)
        return datetime.fromisoformat(f"{year:04}-{month:02}-{day:02}T{hour:02}:{clock[2] or '00'}{clock[4] or ''}")

    def _day_month_year(self, match: re.Match[str]) -> tuple[int, int, int]:
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if year < 100:
            if match[2] != "/":  # 24-03-05 may begin with its year
                raise ValueError(match[0])
            year += 2000
        if first > 12 or first == second or (second <= 12 and (match[2] == "." or self._day_first > self._month_first)):
            return first, second, year
        if second > 12 or self._month_first > self._day_first:
            return second, first, year
        raise ValueError(match[0])
