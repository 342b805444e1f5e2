"""Our own export, both ways. Every field comes back as it left, but for photos."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, get_args

import orjson

from wheelchair.exchange.cells import csv_cell, from_csv_cell
from wheelchair.exchange.dates import Dates
from wheelchair.exchange.drafts import RIDERS_SOURCE, Draft, Layout, derived_id, post_body
from wheelchair.exchange.entries import Entry, key_of
from wheelchair.exchange.genres import genre_of
from wheelchair.exchange.values import any_yes, known, yes_or_no
from wheelchair.store.bodies import E7, Facility, PostBody, Source

RIDERS_CREDIT = "Riders, from another chair's export"
LAST_DATE_S = 253_402_297_200  # the last hour of the year 9999
_FACILITIES: tuple[Facility, ...] = get_args(Facility)
_TEXTS = ("name", "comment", "floor", "hours", "opening_hours")
_NUMBERS = ("measure", "level", "accuracy_m", "heading_deg")
COLUMNS = (
    *("id", "genre", "lat", "lon", "time", "credibility", *_TEXTS, "access", *_FACILITIES, *_NUMBERS, "stretch"),
    *("private", "source", "source_id", "credit", "dated", "agree", "disagree"),
)


class Exported(NamedTuple):
    id: str
    body: PostBody
    credibility: float


def as_geojson(posts: Iterable[Exported]) -> bytes:
    features = []
    for fields in map(_fields, sorted(posts, key=lambda post: post.id)):
        geometry = {"type": "Point", "coordinates": [fields.pop("lon"), fields.pop("lat")]}
        features.append(orjson.dumps({"type": "Feature", "geometry": geometry, "properties": fields}))
    return b'{"type":"FeatureCollection","features":[\n' + b",\n".join(features) + b"\n]}\n"


def as_csv(posts: Iterable[Exported]) -> str:
    writer = csv.DictWriter(text := io.StringIO(), COLUMNS)
    writer.writeheader()
    for fields in map(_fields, sorted(posts, key=lambda post: post.id)):
        writer.writerow({column: csv_cell(value) for column, value in fields.items()})
    return text.getvalue()


def _fields(post: Exported) -> dict[str, Any]:
    body, source = post.body, post.body.source
    points = ", ".join(f"{lon / E7:.7f} {lat / E7:.7f}" for lon, lat in body.stretch_e7)
    return {
        "id": post.id,
        "genre": body.genre,
        "lat": body.lat_e7 / E7,
        "lon": body.lon_e7 / E7,
        "time": f"{datetime.fromtimestamp(min(body.time_s, LAST_DATE_S), UTC):%Y-%m-%dT%H:%M:%SZ}",
        "credibility": round(float(post.credibility), 4),
        **{name: getattr(body, name) for name in (*_TEXTS, "access", *_NUMBERS, "private")},
        **{facility: body.facilities.get(facility) for facility in _FACILITIES},
        "stretch": points and f"LINESTRING ({points})",
        "source": source and source.name,
        "source_id": source and source.id,
        **{name: source and getattr(source, name) for name in ("credit", "dated", "agree", "disagree")},
    }


def is_empty_export(text: str) -> bool:
    return text.split() in (as_csv([]).split(), as_geojson([]).decode().split())


def recognise(columns: set[str], entries: Sequence[Entry]) -> Layout | None:
    if not {"id", "genre", "source", "sourceid", "dated"} <= columns:
        return None
    dates = Dates(entries, "time")
    return lambda entry: _post(entry, dates)


def _post(entry: Entry, dates: Dates) -> Draft:
    point, time_s = entry.point(), dates.time_s(entry)
    said: dict[str, Any] = {name: _exact_text(entry, name) for name in _TEXTS}
    said |= {name: entry.row.number(key_of(name)) for name in _NUMBERS if entry.text(key_of(name))}
    stretch = [round(float(each) * E7) for each in re.findall(r"-?\d{1,3}\.\d+", entry.text("stretch"))]
    said |= {
        "genre": genre_of(entry.text("genre")) or entry.text("genre"),
        "access": entry.text("access").lower() or None,
        "facilities": known({facility: any_yes(entry, key_of(facility)) for facility in _FACILITIES}),
        # A word that is not understood does not make a post public.
        "private": bool(entry.text("private")) and yes_or_no(entry.text("private")) is not False,
        "stretch_e7": tuple(zip(stretch[::2], stretch[1::2], strict=False)),
    }
    if _exact_text(entry, "source"):
        origin: dict[str, Any] = {
            "name": _exact_text(entry, "source"),
            "id": _exact_text(entry, "source_id"),
            "credit": _exact_text(entry, "credit"),
            "dated": bool(any_yes(entry, "dated")),
        }
        origin |= {name: entry.row.number(name) for name in ("agree", "disagree") if entry.text(name)}
    else:
        origin = {"name": RIDERS_SOURCE, "id": entry.text("id").lower(), "credit": RIDERS_CREDIT, "dated": True}
    has_own_id = bool(origin["id"])  # a row that someone has added has none
    origin["id"] = origin["id"] or derived_id(point, said["genre"], said["name"], said["floor"])
    origin["dated"] &= time_s is not None
    body = post_body(point, Source(**origin), time_s, **said)
    return Draft(body, has_own_id=has_own_id, has_own_time=time_s is not None, is_copy=True)


def _exact_text(entry: Entry, column: str) -> str:
    text = entry.row.cells.get(key_of(column), "")
    if entry.properties is not None:
        return value if isinstance(value := entry.properties.get(key_of(column)), str) else text
    return from_csv_cell(text)
