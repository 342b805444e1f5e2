"""A file becomes drafts of posts, and an account of the rows that did not."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from routing.errors import TableError
from routing.tables import read_text
from wheelchair.errors import RefusalError, first_problem
from wheelchair.exchange import exported, japan, sidewalk, toilets
from wheelchair.exchange.drafts import Draft, Layout, Skipped
from wheelchair.exchange.entries import Entry, read_entries
from wheelchair.exchange.generic import Choices, Generic
from wheelchair.exchange.positions import MisplacedError


@dataclass
class Reading:
    path: Path
    drafts: list[Draft] = field(default_factory=list)
    repeats: int = 0  # rows that are the same post as another
    skipped: Counter[str] = field(default_factory=Counter)
    unread: list[TableError] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    ignored_choices: bool = False


def read_posts(path: Path, choices: Choices) -> Reading:
    found = read_entries(path, text := read_text(path))
    if not found and not exported.is_empty_export(text):
        raise RefusalError(f"{path} has no rows. Check that it was saved or fetched whole.")
    entries = [entry for entry in found if isinstance(entry, Entry)]
    columns = {column for entry in entries for column in entry.row.cells}
    recognised = (
        exported.recognise(columns, entries)
        or sidewalk.recognise(columns, entries)
        or toilets.recognise(columns)
        or japan.recognise(columns)
    )
    layout = recognised or Generic(columns, entries, path.name, choices)
    reading = Reading(path, ignored_choices=bool(recognised and any(choices)))
    for entry in found:
        if isinstance(entry, Entry):
            _read(entry, layout, reading)
        else:
            reading.unread.append(entry)
    _refuse_if_unsound(reading)
    distinct = _distinct(reading.drafts)
    reading.drafts, reading.repeats = distinct, len(reading.drafts) - len(distinct)
    return reading


def _read(entry: Entry, layout: Layout, reading: Reading) -> None:
    try:
        made = layout(entry)
    except TableError as error:
        reading.unread.append(error.with_traceback(None))
    except ValidationError as error:
        reading.unread.append(entry.row.error(f"{first_problem(error.errors())} Correct it or remove the row."))
    except UnicodeError:
        reading.unread.append(entry.row.error("its text has half of a character. Correct it or remove the row."))
    else:
        if isinstance(made, Skipped):
            reading.skipped[made.kind] += 1
        else:
            reading.drafts.append(made)
            reading.doubts += entry.doubts


def _refuse_if_unsound(reading: Reading) -> None:
    # Where most rows are swapped or projected, the rest are so too, and only happen to be on the globe.
    misplaced = [error for error in reading.unread if isinstance(error, MisplacedError)]
    if len(misplaced) > len(reading.drafts):
        raise RefusalError(f"Nothing was imported. {misplaced[0]}")
    if reading.unread and not reading.drafts and not reading.skipped:
        raise RefusalError(f"No row can be read, of {len(reading.unread):,}. {reading.unread[0]}")


def _distinct(drafts: Sequence[Draft]) -> list[Draft]:
    """Rows that differ, at one place and under one name, are numbered in an order that is not the file's."""
    groups: defaultdict[tuple[str, str], list[Draft]] = defaultdict(list)
    for draft in drafts:
        groups[draft.source.name, draft.source.id].append(draft)
    distinct = []
    for group in groups.values():
        if len(group) == 1 or group[0].has_own_id:
            distinct.append(group[-1])
            continue
        twins = {draft.body.model_dump_json(): draft for draft in group}
        for number, (_, draft) in enumerate(sorted(twins.items()), 1):
            distinct.append(draft.with_source(id=f"{draft.source.id}-{number}") if number > 1 else draft)
    return distinct
