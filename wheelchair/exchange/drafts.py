"""What a layout makes of a row: a post that is not yet in the store."""

import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple

from wheelchair.exchange.entries import Entry, plain
from wheelchair.exchange.hours import osm_hours
from wheelchair.exchange.positions import Point
from wheelchair.store.bodies import E7, LONGEST_COMMENT, LONGEST_LINE, PostBody, Source, shared_time_s

UNNAMED_SOURCE = "Unnamed files"
RIDERS_SOURCE = "Exported posts"  # its ids are those that the posts had on the chair that exported them
SAME_PLACE_E7 = 100  # about a metre, so that a spreadsheet's rounding seldom makes a new post


class Draft(NamedTuple):
    body: PostBody
    has_own_id: bool = False  # else it is derived, and different rows of one file may share it
    has_own_time: bool = False  # else it takes that of the import
    is_guess: bool = False  # its genre gives way to one that an earlier import chose
    is_copy: bool = False  # from an export, which may be older than what the store has

    @property
    def source(self) -> Source:
        assert self.body.source
        return self.body.source

    def with_source(self, **changes: str) -> "Draft":
        return self._replace(body=self.body.model_copy(update={"source": self.source.model_copy(update=changes)}))


class Skipped(NamedTuple):
    """A row that is sound, and of no use to a rider."""

    kind: str


Layout = Callable[[Entry], Draft | Skipped]


def derived_id(point: Point, *words: str) -> str:
    """From what identifies the thing, since row numbers and file names change."""
    place = (str(round(round(degrees * E7) / SAME_PLACE_E7)) for degrees in point[:2])
    return hashlib.sha256("\n".join([*place, *map(plain, words)]).encode()).hexdigest()[:24]


def post_body(point: Point, source: Source, time_s: float | None = None, **said: Any) -> PostBody:
    """Text that is too long is cut, since a toilet with a shortened note is better than none."""
    for name, value in said.items():
        if isinstance(value, str):
            said[name] = cut(value, LONGEST_COMMENT if name == "comment" else LONGEST_LINE)
    place = {"lat_e7": round(point.lat * E7), "lon_e7": round(point.lon * E7), "accuracy_m": point.accuracy_m}
    if len(said.get("opening_hours", "")) == LONGEST_LINE:
        del said["opening_hours"]
    return PostBody.model_validate(place | said | {"time_s": shared_time_s(time_s or 0), "source": source})


def cut(text: str, longest: int = LONGEST_LINE) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def joined(*parts: str, by: str = "; ") -> str:
    return by.join(dict.fromkeys(filter(None, parts)))


def hours_of(words: str, remark: str = "") -> dict[str, str]:
    """A remark may name exceptions, so with one the hours are no longer certain."""
    certain = osm_hours(words or remark)
    if words and remark and certain not in ("off", osm_hours(remark)):
        certain = ""
    return {"hours": joined(words, remark), "opening_hours": certain}
