"""Japan's toilet lists: the municipalities' standard 公衆トイレ一覧, and Tokyo's list of barrier-free toilets."""

import re

from wheelchair.exchange.drafts import Draft, Layout, cut, derived_id, hours_of, joined, post_body
from wheelchair.exchange.entries import Entry
from wheelchair.exchange.values import any_yes, folded, known, level_of, yes_or_no
from wheelchair.store.bodies import Access, Facility, Source

JAPAN = (122.0, 20.0, 155.0, 46.0)
_CUBICLE_COLUMNS = (
    "車椅子使用者用トイレ有無",
    "多機能トイレ",
    "多機能トイレ数",
    "バリアフリートイレ数",
    "バリアフリートイレ",
)
_EQUIPMENT: dict[Facility, tuple[str, tuple[str, ...]]] = {  # a word in the note, and columns
    "chair_fits": ("車椅子対応", ("車椅子が出入りできる",)),
    "ostomate": ("オストメイト対応", ("オストメイト用設備がある",)),
    "adult_change": ("大型ベッド", ("大型ベッドを備えている", "介助用ベッドを備えている")),
    "baby_change": ("おむつ交換台", ("乳幼児用おむつ交換台",)),
}
_DAY_COLUMNS = tuple(f"{day}曜日" for day in "月火水木金土日")
_FLOOR = re.compile(r"(?<![a-z\d])(?:b|地下)?\d+[f階](?![a-z建])")
_FOR_VISITORS = re.compile(r"(?<!車椅子)(?<!車いす)(?<!車イス)(利用者|来館者|入館者|入園者)(用|のみ|専用|に限)")


def recognise(columns: set[str]) -> Layout | None:
    if {"name", "floor", "toiletname", "color"} <= columns or {"トイレ名", "設置フロア"} <= columns:
        return _barrier_free
    # Lists of other facilities may also say whether each has a toilet for wheelchairs, but do not count its toilets.
    is_counted = any(column.startswith(("男性トイレ", "女性トイレ", "男女共用トイレ")) for column in columns)
    return _municipal if is_counted or {"車椅子使用者用トイレ有無", "オストメイト設置トイレ有無"} <= columns else None


def _municipal(entry: Entry) -> Draft:
    point = entry.point_in(JAPAN, "Japan")
    name, spot, remark = entry.text("名称", "施設名", "施設名称"), entry.text("設置位置"), entry.text("備考")
    publisher = entry.text("地方公共団体名") or entry.text("都道府県名") + entry.text("市区町村名")
    # NO is often the row's number, and starts again in each of a municipality's lists.
    source = Source(
        name="Japanese municipal toilet lists",
        id=derived_id(point, name, spot),
        credit=cut(joined(publisher, "公衆トイレ一覧", by=" ")),
    )
    fits = yes_or_no(entry.text_under("車椅子使用者"))
    facilities = known(
        {
            "chair_fits": any_yes(entry, *_CUBICLE_COLUMNS) if fits is None else fits,
            "ostomate": yes_or_no(entry.text_under("オストメイト")),
            "baby_change": yes_or_no(entry.text_under("乳幼児用設備", "ベビーベッド")),
        }
    )
    building = entry.text("方書", "建物名等方書")
    floors = _FLOOR.findall(folded(spot)) or _FLOOR.findall(folded(building))
    start, end = entry.text("利用開始時間"), entry.text("利用終了時間")
    hours = hours_of(f"{start}-{end}" if (start or end) else "", entry.text("利用可能時間特記事項"))
    said = {
        "name": name,
        "comment": joined(entry.text("住所", "所在地連結表記", "所在地"), building, spot, remark),
        "facilities": facilities,
        "floor": (spot if _FLOOR.search(folded(spot)) else building) if floors else "",
        "level": level_of(floors[0]) if len(floors) == 1 else None,
        "access": _access(remark + hours["hours"]) or "public",
    }
    return Draft(post_body(point, source, None, genre="toilet", **said | hours))


def _barrier_free(entry: Entry) -> Draft:
    """As published, or reshaped so that one note holds the equipment."""
    point = entry.point_in(JAPAN, "Japan")
    name, toilet = entry.text("name", "施設名", "鉄道駅名"), entry.text("toiletname", "トイレ名")
    floor, note = entry.text("floor", "設置フロア"), entry.text("note", "備考")
    source = Source(
        name="Tokyo barrier-free toilets",
        id=derived_id(point, name, toilet, floor),
        credit="東京都 (Tokyo Metropolitan Government)",
    )
    remark, equipment = re.split("設備[:\uff1a]", f"{note}設備:")[:2]
    facilities = known(
        {
            facility: word in equipment or yes_or_no(entry.text_under(*columns))
            for facility, (word, columns) in _EQUIPMENT.items()
        }
    )
    said = {
        "name": name or toilet,
        "comment": joined(toilet, entry.text("address", "市区町村番地"), note),
        "facilities": facilities,
        "floor": floor,
        "level": level_of(floor, in_japan=True),
        "access": _access(note),
    }
    closures = remark.strip("| \u3000") if re.search("休|時間", remark) else ""
    return Draft(post_body(point, source, None, genre="toilet", **said | _weekly_hours(entry, closures)))


def _weekly_hours(entry: Entry, closures: str) -> dict[str, str]:
    days = {column: text for column in _DAY_COLUMNS if (text := entry.text(column))}
    holidays, remark = entry.text("祝日"), joined(entry.text("その他"), closures)
    if len(days) == len(_DAY_COLUMNS) and len({*days.values()} | {holidays} - {""}) == 1:
        return hours_of(days[_DAY_COLUMNS[0]], remark)
    words = ", ".join(f"{day} {text}" for day, text in days.items())
    hours = hours_of(words, joined(holidays and f"祝日 {holidays}", remark))
    return hours if len(days) == len(_DAY_COLUMNS) else hours | {"opening_hours": ""}  # a blank day is not a closed one


def _access(note: str) -> Access | None:
    return "customers" if _FOR_VISITORS.search(note) else None
