"""The genre that a word in someone else's file means."""

import re

from wheelchair.exchange.entries import plain
from wheelchair.exchange.sidewalk import LABELS
from wheelchair.store.bodies import GENRES

TOILET_WORDS = re.compile(r"toilet|restroom|washroom|lavator|(?<![a-z])wc(?![a-z])|トイレ|便所", re.IGNORECASE)
_SYNONYMS = {
    "steps": "step stairs staircase 階段",
    "kerb": "curb 段差",
    "slope": "steep incline 坂",
    "works": "construction roadworks 工事",
    "lift-out": "brokenlift brokenelevator elevatorout",
    "toilet": "toilets wc restroom restrooms washroom publictoilet accessibletoilet トイレ 公衆トイレ 多目的トイレ",
    "lift": "elevator エレベーター エレベータ",
    "ramp": "kerbramp droppedkerb curbcut スロープ",
    "entrance": "入口",
    "parking": "parkingspace carpark 駐車場",
    "charging": "chargingstation charger",
    "food": "restaurant cafe café fastfood 飲食店",
    "shop": "store supermarket",
    "sight": "attraction museum viewpoint",
}
_GENRE_OF = (
    {word: genre for genre, words in _SYNONYMS.items() for word in words.split()}
    | {label: genre for label, (genre, _) in LABELS.items()}
    | {plain(genre): genre for genre in GENRES}
)


def genre_of(word: str) -> str | None:
    return _GENRE_OF.get(plain(word))
