"""Project Sidewalk's labels and clusters of labels, from versions 2 and 3 of its API."""

import re
from collections.abc import Sequence

from wheelchair.exchange.dates import Dates
from wheelchair.exchange.drafts import Draft, Layout, Skipped, cut, derived_id, joined, post_body
from wheelchair.exchange.entries import Entry, plain
from wheelchair.exchange.positions import Point
from wheelchair.exchange.values import number, yes_or_no
from wheelchair.store.bodies import Genre, Source

SOURCE = "Project Sidewalk"
CREDIT = "Project Sidewalk (projectsidewalk.org) and its volunteers"
ACCURACY_M = 4.0  # a label's position is estimated from where it lies in a panorama
LABELS: dict[str, tuple[Genre, str]] = {
    "curbramp": ("ramp", "Kerb ramp"),
    "nocurbramp": ("kerb", "No kerb ramp"),
    "obstacle": ("obstacle", "Obstacle"),
    "surfaceproblem": ("surface", "Surface problem"),
    "nosidewalk": ("no-sidewalk", "No sidewalk"),
}
_OWN_COLUMNS = {"panoid", "gsvpanoramaid", "panoramaid", "attributeid", "labelclusterid", "streetedgeid"}
_MOST_VOTES = 1_000_000


def recognise(columns: set[str], entries: Sequence[Entry]) -> Layout | None:
    if "labeltype" not in columns or not columns & _OWN_COLUMNS:
        return None
    dates = Dates(entries, "timecreated", "labeldate", "avglabeldate")
    return lambda entry: _label(entry, dates)


def _label(entry: Entry, dates: Dates) -> Draft | Skipped:
    if not (label_type := entry.text("labeltype")):
        raise entry.row.error("it has no label type. Give one, or remove it.")
    description = entry.text("description", "labeldescription")
    genre, title = LABELS.get(plain(label_type), ("other", ""))
    if not title and not (plain(label_type) == "other" and description):
        return Skipped(label_type[:40])
    tags = [tag for each in entry.text("tags", "labeltags").split(",") if (tag := each.strip("[]\"' "))]
    is_temporary = yes_or_no(_own(entry, "labelistemporary", "labeltemporary", "istemporary", "temporary"))
    if genre in ("obstacle", "surface") and (is_temporary or "construction" in map(plain, tags)):
        genre = "works"
    severity = _own(entry, "labelseverity", "severity", "medianseverity").removesuffix(".0")
    seen = entry.text("imagecapturedate", "imagedate", "avgimagecapturedate")[:7]
    comment = joined(
        description,
        joined(title, ", ".join(tags), by=": "),
        severity and f"severity {severity}",
        seen and f"in street imagery of {seen}",
    )
    point, time_s = entry.point()._replace(accuracy_m=ACCURACY_M), dates.time_s(entry)
    agree, disagree = (int(number(entry, column, 0, _MOST_VOTES) or 0) for column in ("agreecount", "disagreecount"))
    id_, is_dated = _id(entry, point), time_s is not None
    source = Source(name=SOURCE, id=id_, credit=CREDIT, dated=is_dated, agree=agree, disagree=disagree)
    return Draft(post_body(point, source, time_s, genre=genre, comment=comment), has_own_id=True, has_own_time=is_dated)


def _own(entry: Entry, *columns: str) -> str:
    """The label's own value, even if it is blank, rather than its cluster's."""
    return next((entry.text(column) for column in columns if column in entry.row.cells), "")


def _id(entry: Entry, point: Point) -> str:
    """Label ids start again in each city, and cluster ids at each clustering."""
    label = entry.text("labelid").removesuffix(".0")
    # A spreadsheet spoils a panorama's id that is all digits or starts with a minus, but not the link to it.
    link = re.search(r"[?&](?:pano|pKey)=([\w-]+)", entry.text("panourl", "gsvurl"))
    panorama = link[1] if link else entry.text("panoid", "gsvpanoramaid", "panoramaid")
    return cut(f"{label}@{panorama}") if label and panorama else derived_id(point, entry.text("labeltype"), label)
