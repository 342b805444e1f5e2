"""Text that stays text in a spreadsheet."""

import re

# A spreadsheet runs a cell that starts like a formula, and readers trim spaces. An apostrophe outside guards both.
# Text that already looks guarded gets one more, so that taking one off always restores it.
_RISKY_START = r"'*[-=+@\s\uff0d\uff1d\uff0b\uff20]"
_RISKY_END = r"\s'*"


def csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str):
        return value
    return "'" * bool(re.match(_RISKY_START, value)) + value + "'" * bool(re.search(rf"{_RISKY_END}\Z", value))


def from_csv_cell(text: str) -> str:
    text = text[:-1] if re.search(rf"{_RISKY_END}'\Z", text) else text
    return text[1:] if re.match(f"'{_RISKY_START}", text) else text
