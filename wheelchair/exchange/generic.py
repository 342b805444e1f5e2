"""Any other file with positions. Its columns are known by their usual names."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from opening_hours import validate

from wheelchair.errors import RefusalError
from wheelchair.exchange.dates import Dates
from wheelchair.exchange.drafts import UNNAMED_SOURCE, Draft, cut, derived_id, hours_of, joined, post_body
from wheelchair.exchange.entries import Entry, plain
from wheelchair.exchange.genres import TOILET_WORDS, genre_of
from wheelchair.exchange.positions import WORST_ACCURACY_M
from wheelchair.exchange.values import any_yes, known, level_of, number
from wheelchair.store.bodies import GENRES, LONGEST_LINE, Access, Facility, Source

_KIND = ("genre", "labeltype", "amenity", "category", "kind", "type", "ジャンル", "種別", "分類", "kategorie")
_NAME = ("name", "title", "facilityname", "toiletname", "名称", "施設名", "名前", "bezeichnung", "nom", "nombre")
_COMMENT = ("comment", "comments", "description", "note", "notes", "text", "remarks", "備考", "コメント", "説明")
_TIME = ("time", "date", "timestamp", "datetime", "createdat", "created", "timecreated", "reported", "日時", "日付")
_HOURS = ("hours", "openinghours", "openingtimes", "openhours", "利用可能時間", "営業時間", "öffnungszeiten")
_TOILET_COLUMNS = {"toiletname", "toiletid", "toilettype", "restroomtype", "トイレ名"}
_CHAIR = ("wheelchair", "wheelchairaccessible", "wheelchairaccess", "accessible", "disabled", "車椅子", "車いす")
_FACILITIES: dict[Facility, tuple[str, ...]] = {
    "chair_fits": ("chairfits",),
    "toilet": ("toiletswheelchair", "accessibletoilet", "wheelchairtoilet", "toilet"),
    "lift": ("lift", "elevator"),
    "parking": ("parking", "accessibleparking"),
    "needs_key": ("needskey", "keyrequired", "radarkey", "eurokey"),
    "ostomate": ("ostomate", "オストメイト"),
    "baby_change": ("babychange", "babychanging", "changingtable"),
    "adult_change": ("adultchange", "changingplaces"),
}
_ACCESS: dict[str, Access] = {
    **dict.fromkeys(("public", "yes", "permissive"), "public"),
    **dict.fromkeys(("customers", "customer", "customersonly"), "customers"),
    **dict.fromkeys(("private", "no"), "private"),
}


class Choices(NamedTuple):
    """What the rider says of a file."""

    genre: str | None = None
    source: str = ""
    credit: str = ""

    @classmethod
    def checked(cls, genre: str | None, source: str, credit: str) -> Self:
        if genre is not None and not genre_of(genre):
            raise RefusalError(f"{genre[:40]!r} is not a genre. Choose one of: {', '.join(GENRES)}.")
        source, credit = " ".join(source.split()), " ".join(credit.split())
        if max(len(source), len(credit)) > LONGEST_LINE or not (source + credit).isprintable():
            raise RefusalError(f"--source and --credit take up to {LONGEST_LINE} printable characters. Shorten them.")
        return cls(genre and genre_of(genre), source, credit)


class Generic:
    def __init__(self, columns: set[str], entries: Sequence[Entry], file_name: str, choices: Choices) -> None:
        self._choices, self._dates = choices, Dates(entries, *_TIME)
        about_toilets = sum(
            bool(TOILET_WORDS.search(joined(entry.text(*_NAME), entry.text(*_KIND)))) for entry in entries
        )
        with_genre = sum(bool(_genre_in(entry)) for entry in entries)
        # In a toilet list, a `type` of "car park" says where the toilet is.
        self._is_toilet_list = with_genre * 2 <= len(entries) and bool(
            about_toilets * 2 > len(entries) or columns & _TOILET_COLUMNS or TOILET_WORDS.search(file_name)
        )

    def __call__(self, entry: Entry) -> Draft:
        point, time_s = entry.point(), self._dates.time_s(entry)
        name, floor, kind, own_genre = (
            entry.text(*_NAME),
            entry.text("floor", "階"),
            entry.text(*_KIND),
            _genre_in(entry),
        )
        stated = genre_of(entry.text("genre")) or self._choices.genre or (None if self._is_toilet_list else own_genre)
        genre = stated or ("toilet" if self._is_toilet_list else "other")
        # What the rider chooses is no part of the id, so that choosing again corrects the post.
        source = Source(
            name=self._choices.source or UNNAMED_SOURCE,
            id=derived_id(point, own_genre or "", name, floor or entry.text("level")),
            credit=cut(self._choices.credit or entry.text("credit", "attribution", "source")),
            dated=time_s is not None,
        )
        facilities = {facility: any_yes(entry, *columns) for facility, columns in _FACILITIES.items()}
        if facilities["chair_fits"] is None:
            facilities["chair_fits"] = any_yes(entry, *_CHAIR)
        level = number(entry, "level", -20, 200)
        said = {
            "genre": genre,
            "name": name,
            "comment": joined(*map(entry.text, _COMMENT)) or ("" if own_genre else kind),
            "measure": number(entry, "measure", 0, 100),
            "facilities": known(facilities),
            "floor": floor,
            "level": level_of(floor) if level is None else level,
            "access": _ACCESS.get(plain(entry.text("access"))),
            "private": bool(any_yes(entry, "private")),
            "accuracy_m": min(WORST_ACCURACY_M, number(entry, "accuracym", 0, 10_000) or point.accuracy_m),
        }
        body = post_body(point, source, time_s, **said | _hours(entry))
        return Draft(body, has_own_time=source.dated, is_guess=not stated)


def _genre_in(entry: Entry) -> str | None:
    return next(filter(None, (genre_of(text) for column in _KIND if (text := entry.text(column)))), None)


def _hours(entry: Entry) -> dict[str, str]:
    start, end = entry.text("opens", "openingtime", "利用開始時間"), entry.text("closes", "closingtime", "利用終了時間")
    hours = hours_of(entry.text(*_HOURS) or (f"{start}-{end}" if start and end else ""))
    tagged = entry.text("openinghours")
    return hours | {"opening_hours": tagged} if 0 < len(tagged) < LONGEST_LINE and validate(tagged) else hours
