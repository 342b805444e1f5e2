"""English text that remembers how it was put together, so that the edge can say it in another language or unit."""

from functools import lru_cache
from typing import Any, Self

METRES_PER_FOOT, FEET_PER_MILE, CM_PER_INCH = 0.3048, 5280, 2.54
MILES_FROM_FEET = 1000
PHRASES_KEPT = 1 << 12  # of each kind, since making one takes ten times as long as finding it


class Phrase(str):
    """`wording` is its key in the catalogues. A value that is no phrase, such as a street's name, is left as it is."""

    __slots__ = ("is_capitalised", "values", "wording")
    wording: str
    values: dict[str, Any]
    is_capitalised: bool

    def __new__(cls, wording: str, /, **values: Any) -> Self:
        phrase = str.__new__(cls, wording.format_map(values) if values else wording)
        phrase.wording, phrase.values, phrase.is_capitalised = wording, values, False
        return phrase

    def capitalised(self) -> Self:
        phrase = str.__new__(type(self), capitalised(self))
        phrase.wording, phrase.values, phrase.is_capitalised = self.wording, self.values, True
        return phrase


recalled = lru_cache(PHRASES_KEPT)(Phrase)  # for values that are whole numbers or fixed phrases


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def length(metres: float) -> Phrase:
    return recalled("{metres} m", metres=round(metres))


def width(width_m: float) -> Phrase:
    return Phrase("{width_m:g} m", width_m=width_m)


def height(height_cm: float) -> Phrase:
    return Phrase("{height_cm:g} cm", height_cm=height_cm)


def in_us_units(phrase: Phrase) -> Phrase:
    match phrase.values:
        case {"metres": metres}:
            if (feet := metres / METRES_PER_FOOT) >= MILES_FROM_FEET:
                return Phrase("{miles:.1f} mi", miles=feet / FEET_PER_MILE)
            return Phrase("{feet} ft", feet=round(feet) if feet < 50 else round(feet / 10) * 10)
        case {"width_m": width_m}:
            return Phrase("{inches:g} in", inches=round(100 * width_m / CM_PER_INCH, 1))
        case {"height_cm": height_cm}:
            return Phrase("{inches:g} in", inches=round(height_cm / CM_PER_INCH, 1))
    return phrase
