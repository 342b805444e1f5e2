"""When a way, a gate or a lift is open, as one `opening_hours` expression."""

import re

from routing.importer import osm_tables as table
from routing.importer.osm_ground import Tags

_CONDITION = re.compile(r"(\w+) ?@ ?(?:\(([^)]*)\)|([^;]*))")
_A_TIME = re.compile(
    r"\d:\d\d|sun(rise|set)|dawn|dusk|\b(Mo|Tu|We|Th|Fr|Sa|Su|PH|Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\b"
)


def _times(text: str, words: set[str]) -> list[str]:
    """The times of the rules that give one of these words. Other conditions are about weight or weather."""
    rules = ((word, (bracketed or bare).strip()) for word, bracketed, bare in _CONDITION.findall(text[:500]))
    return [times for word, times in rules if word in words and _A_TIME.search(times)]


def _for_everyone(tags: Tags) -> str:
    """The general conditions, which a rule for people on foot overrides."""
    access = tags.get("access", "")
    # Some mappers write the key into the value: access="conditional=yes @ (...)".
    return "" if "foot" in tags else tags.get("access:conditional") or (access if "@" in access else "")


def _let_in(tags: Tags) -> list[str]:
    """The times at which a way that is otherwise closed is open."""
    if tags.get("foot", tags.get("access", "yes")) in table.OPEN_TO_ALL | table.VEHICLE_RULES:
        return []
    return _times(tags.get("foot:conditional") or _for_everyone(tags), table.OPEN_TO_ALL)


def opening_hours(tags: Tags, *, on_road: bool = False) -> str:
    """Empty for what is always open. A street's own hours and closures are those of its motor traffic."""
    own_hours, general = ("", "") if on_road else (tags.get("opening_hours", "").strip(), _for_everyone(tags))
    rules = f"{tags.get('foot:conditional') or general}; {tags.get('wheelchair:conditional', '')}"
    shut = [
        f"{part.strip()} off" for times in _times(rules, table.CLOSED_TO_ALL | {"private"}) for part in times.split(";")
    ]
    # After a comma a rule adds to those before it; after a semicolon it replaces them.
    hours = "; ".join([", ".join(_let_in(tags)) or own_hours or "24/7", *shut])
    return "" if hours == "24/7" else hours


def without_conditions(tags: Tags) -> Tags:
    """The tags as they stand while the way is open."""
    return {**tags, "foot": "yes"} if _let_in(tags) else tags
