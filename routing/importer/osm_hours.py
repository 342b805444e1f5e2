"""When a way, a gate or a lift is open, as one `opening_hours` expression."""

import re

from routing.importer import osm_tables as table
from routing.importer.osm_tags import Tags

_CONDITION = re.compile(r"(\w+) ?@ ?(?:\(([^)]*)\)|([^;]*))")
_A_TIME = re.compile(
    r"\d:\d\d|sun(rise|set)|dawn|dusk|\b(Mo|Tu|We|Th|Fr|Sa|Su|PH|Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\b"
)


def _conditions(tags: Tags) -> tuple[list[str], list[str]]:
    """The times at which people on foot are let in, and those at which they are kept out."""
    access = tags.get("access", "")
    # Some mappers write the key into the value: access="conditional=yes @ (...)".
    general = tags.get("access:conditional") or (access if "@" in access else "")
    text = tags.get("foot:conditional") or (general if tags.get("foot") not in table.OPEN_TO_ALL else "")
    rules = [(word, (bracketed or bare).strip()) for word, bracketed, bare in _CONDITION.findall(text[:500])]
    timed = [(word, times) for word, times in rules if _A_TIME.search(times)]  # the rest are about weight or weather
    return (
        [times for word, times in timed if word in table.OPEN_TO_ALL],
        [times for word, times in timed if word in table.CLOSED_TO_ALL or word == "private"],
    )


def opening_hours(tags: Tags, *, on_road: bool = False) -> str:
    """Empty for what is always open."""
    if on_road and "foot:conditional" not in tags:
        return ""  # a street's hours are those of its motor traffic
    let_in, kept_out = _conditions(tags)
    is_closed_otherwise = tags.get("foot", tags.get("access", "yes")) not in table.OPEN_TO_ALL
    open_at = "; ".join(let_in * is_closed_otherwise) or tags.get("opening_hours", "").strip() or "24/7"
    hours = "; ".join([open_at, *(f"{part.strip()} off" for times in kept_out for part in times.split(";"))])
    return "" if hours == "24/7" else hours


def without_conditions(tags: Tags) -> Tags:
    """The tags as they stand while the way is open."""
    if not any("@" in value for value in tags.values()) or not _conditions(tags)[0]:
        return tags
    return {**tags, "foot": "yes"}
