"""Measures as mappers write them. Whatever cannot be read is NaN, and of several values the worst counts."""

import math
import re
from math import nan

_NUMBER = r"\d{1,6}(?:[.,]\d{1,9})?|[.,]\d{1,9}"
_METRES_IN = {
    **dict.fromkeys(("m", "mt", "meter", "meters", "metre", "metres"), 1.0),
    **dict.fromkeys(("ft", "feet", "foot", "'"), 0.3048),
    **dict.fromkeys(("in", "inch", "inches", '"'), 0.0254),
    "cm": 0.01,
    "mm": 0.001,
}
_ROUGHLY = r"(?:ca\.?|approx\.?|about|~|[<>]=?)? ?"
_LENGTH = re.compile(rf"{_ROUGHLY}({_NUMBER})(?: ?(?:-|\.\.|to) ?({_NUMBER}))? ?([a-z'\"]*)\+?")
_FEET_AND_INCHES = re.compile(rf"({_NUMBER}) ?(?:'|ft) ?({_NUMBER}) ?(?:\"|in)?")
_SLOPE = re.compile(rf"{_ROUGHLY}([+-]?)({_NUMBER}) ?[%°]?(?: ?(?:-|\.\.|to) ?([+-]?)({_NUMBER}))? ?(%|°|deg|)")
_RATIO = re.compile(rf"([+-]?)1 ?[:/] ?({_NUMBER})")
_LEVEL = re.compile(r"(?<![\d.])-?\d{1,3}(?:\.\d+)?")
_TALLEST_KERB_M = 0.5


def words(value: str) -> list[str]:
    """The items of a list such as `Asphalt; sett`."""
    return [" ".join(item.split()) for item in value.lower().replace("\N{MINUS SIGN}", "-").split(";")]


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _lengths(value: str) -> list[tuple[float, float | None]]:
    """Each number with its unit in metres, if it has one. Empty unless all of the value can be read."""
    found: list[tuple[float, float | None]] = []
    for item in words(value):
        if match := _FEET_AND_INCHES.fullmatch(item):
            found.append((12 * _number(match[1]) + _number(match[2]), _METRES_IN["in"]))
        elif (match := _LENGTH.fullmatch(item)) and (not match[3] or match[3] in _METRES_IN):
            found += [(_number(text), _METRES_IN.get(match[3])) for text in match.group(1, 2) if text]
        else:
            return []
    return found


def width_m(value: str) -> float:
    """The narrowest width. Nothing is 0 m wide: that is how some editors write "not known"."""
    return min((number * (unit or 1.0) for number, unit in _lengths(value)), default=nan) or nan


def kerb_height_cm(value: str) -> float:
    """The greatest height. A bare number is metres, unless no kerb is that tall."""
    heights_m = (number * (unit or (1.0 if number <= _TALLEST_KERB_M else 0.01)) for number, unit in _lengths(value))
    return round(100 * max(heights_m, default=nan), 2)


def grades_pct(value: str) -> list[float]:
    """Every grade in an `incline`, uphill positive. Empty if none can be read."""
    found: list[float] = []
    for item in words(value):
        if (match := _RATIO.fullmatch(item)) and _number(match[2]):
            found.append(float(f"{match[1]}100") / _number(match[2]))
        elif match := _SLOPE.fullmatch(item):
            ends = [(match[1], match[2]), (match[3] or match[1], match[4])]
            numbers = [_number(sign + text) for sign, text in ends if text]
            in_degrees = "°" in item or match[5] == "deg"
            found += [100 * math.tan(math.radians(max(-89, min(89, n)))) if in_degrees else n for n in numbers]
    return found


def level_range(value: str) -> tuple[float, float]:
    """The lowest and highest floor in `-1`, `0;1` or `-2-3`."""
    levels = [float(text) for text in _LEVEL.findall(value)]
    return min(levels, default=nan), max(levels, default=nan)
