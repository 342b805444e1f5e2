"""Hours in English, German or Japanese words become OpenStreetMap's syntax, but only if every word is understood."""

import re
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from wheelchair.exchange.values import folded

_DAYS = {
    "Mo": "mo|mon|monday|montag|月|月曜日?",
    "Tu": "tu|tues?|tuesday|di|dienstag|火|火曜日?",
    "We": "we|wed|wednesday|mi|mittwoch|水|水曜日?",
    "Th": "th|thu|thurs?|thursday|do|donnerstag|木|木曜日?",
    "Fr": "fr|fri|friday|freitag|金|金曜日?",
    "Sa": "sa|sat|saturday|samstag|土|土曜日?",
    "Su": "su|sun|sunday|so|sonntag|日|日曜日?",
}
_MONTHS = {
    "Jan": "jan|january|januar|jänner",
    "Feb": "feb|february|februar",
    "Mar": "mar|march|mär|märz",
    "Apr": "apr|april",
    "May": "may|mai",
    "Jun": "jun|june|juni",
    "Jul": "jul|july|juli",
    "Aug": "aug|august",
    "Sep": "sept?|september",
    "Oct": "oct|october|okt|oktober",
    "Nov": "nov|november",
    "Dec": "dec|december|dez|dezember",
}
_WHOLE_PHRASES = {
    "24/7": r"24 ?(hours|hrs|h|stunden)|24/7|always|(24時間|終日|常時)(利用可能?|使用可能?|開放)?",
    "sunrise-sunset": r"daylight( hours)?|sunrise-sunset",
    "off": r"(currently |temporarily |permanently )?closed|geschlossen|閉鎖中?|休止中",
}
_FILLERS = re.compile(r"^open\b:?|(?<![a-z])uhr\b|\b(daily|täglich)\b:?|毎日")
_DASHES = re.compile(r" *(?:[-~〜\u2010-\u2015\u2212ー]|\bto\b|\bbis\b|から) *")
_CLOCK = r"(\d\d?)(?:[:.時](\d\d)(?:分|:00)?|時)? ?([ap]m)?"
_SPAN = re.compile(f"{_CLOCK}-{_CLOCK}")


def _ranges_of(names: dict[str, str]) -> str:
    name = rf"(?:{'|'.join(names.values())})(?![a-zä曜])\.?"
    return rf"{name}(?:-{name})?(?: ?[,+&・] ?{name}(?:-{name})?)*"


_RULE = re.compile(
    rf"(?:(?P<months>{_ranges_of(_MONTHS)})(?P<heading>:| *\n)?\s*)?(?:(?P<days>{_ranges_of(_DAYS)}):?\s*)?"
    rf"(?P<spans>{_SPAN.pattern}(?: *[,&、] *{_SPAN.pattern})*)[\s,;+、]*"
)


class _Rule(NamedTuple):
    months: str
    days: str
    spans: str


@lru_cache(maxsize=4096)
def osm_hours(words: str) -> str:
    """Empty unless certain."""
    text = _DASHES.sub("-", _FILLERS.sub("", folded(words[:500]))).strip()
    for meaning, phrase in _WHOLE_PHRASES.items():
        if re.fullmatch(phrase, text):
            return meaning
    try:
        rules = _rules(text)
    except ValueError:
        return ""
    if any(_conflict(*pair) for pair in combinations(rules, 2)):
        return ""
    # After a comma a rule adds to those before it, so one that runs past midnight is not cut short by the next.
    hours = ", ".join(" ".join(filter(None, rule)) for rule in rules)
    return "24/7" if hours in ("00:00-24:00", "Mo-Su 00:00-24:00") else hours


def _rules(text: str) -> list[_Rule]:
    rules: list[_Rule] = []
    offset, months, is_heading = 0, "", False
    while offset < len(text):
        if not (match := _RULE.match(text, offset)):
            raise ValueError(text)
        if match["months"]:
            months, is_heading = _translated(match["months"], _MONTHS), bool(match["heading"])
        elif months and not is_heading:  # the months before it may be meant for this rule too, or may not
            raise ValueError(text)
        spans = ",".join(map(_span, _SPAN.finditer(match["spans"])))
        rules.append(_Rule(months, _translated(match["days"] or "", _DAYS), spans))
        offset = match.end()
    return rules


def _translated(ranges: str, names: dict[str, str]) -> str:
    def name_of(word: re.Match[str]) -> str:
        return next(name for name, spellings in names.items() if re.fullmatch(spellings, word[0]))

    return re.sub(r"\w+", name_of, re.sub(" ?[,+&・] ?", ",", ranges.replace(".", "")))


def _span(match: re.Match[str]) -> str:
    start, end = _minutes(*match.group(1, 2, 3)), _minutes(*match.group(4, 5, 6))
    end = 24 * 60 if end in (0, 24 * 60 - 1) else end
    # 9-5 may end in the afternoon or at dawn, and 9-11pm may start in the morning or at night.
    is_doubtful = bool(match[3]) != bool(match[6]) or (not match[3] and end < start < 13 * 60)
    if is_doubtful or start == end or start >= 24 * 60 or end > 30 * 60:
        raise ValueError(match[0])
    return f"{start // 60:02}:{start % 60:02}-{end // 60:02}:{end % 60:02}"


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    if int(minute or 0) > 59 or (half and int(hour) > 12):
        raise ValueError(hour)
    return (int(hour) % 12 + 12 * (half == "pm") if half else int(hour)) * 60 + int(minute or 0)


def _conflict(one: _Rule, other: _Rule) -> bool:
    """With `Mon-Fri 9am-5pm, Wed 9am-1pm`, the second may add to the first or replace it."""
    shared_months = _covered(one.months, _MONTHS) & _covered(other.months, _MONTHS)
    return one[:2] != other[:2] and bool(shared_months and _covered(one.days, _DAYS) & _covered(other.days, _DAYS))


def _covered(ranges: str, names: dict[str, str]) -> set[int]:
    order, covered = list(names), set[int]()
    for each in filter(None, ranges.split(",")):
        first, last = order.index(each.partition("-")[0]), order.index(each.rpartition("-")[2])
        covered |= {(first + step) % len(order) for step in range((last - first) % len(order) + 1)}
    return covered or set(range(len(order)))
