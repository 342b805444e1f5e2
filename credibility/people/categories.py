"""Categories of interest, and some words that show each. The paper names no list, so this one is our own."""

import re

from credibility.people.words import needles_of

_WORDS = {
    "access": "wheelchair accessible barrier ramp kerb curb lift elevator 車いす 車椅子 バリアフリー 段差 エレベーター",
    "toilets": "toilet restroom ostomate トイレ オストメイト お手洗い",
    "transport": "train station bus subway metro taxi parking 電車 鉄道 駅 地下鉄 タクシー 駐車場",
    "travel": "travel trip hotel holiday vacation flight sight 旅行 観光 ホテル 温泉",
    "food": "food restaurant cafe coffee lunch dinner recipe ramen 料理 カフェ ランチ ラーメン レストラン グルメ",
    "shopping": "shop shopping fashion sale clothes 買い物 ファッション セール",
    "sport": "sport football soccer baseball basketball tennis rugby olympic スポーツ 野球 サッカー テニス 試合",
    "music": "music song album concert band guitar piano jazz 音楽 ライブ コンサート ギター ピアノ",
    "film and television": "film movie cinema tv drama anime 映画 テレビ ドラマ アニメ",
    "games": "game gaming playstation xbox nintendo ゲーム",
    "books and art": "book novel manga art museum photography 読書 小説 漫画 美術 写真",
    "technology": "software programming computer robot app tech プログラミング パソコン ロボット アプリ",
    "health": "health hospital doctor rehab therapy 健康 病院 介護 リハビリ",
    "society": "politics election government news economy 政治 選挙 ニュース 経済",
    "nature": "nature garden flower dog cat bird 自然 公園 桜 犬 猫",
}
CATEGORIES = tuple(_WORDS)
_NUMBERS = {needle: number for number, words in enumerate(_WORDS.values()) for needle in needles_of(words)}
_SPACED = {needle.strip(): number for needle, number in _NUMBERS.items() if needle.isascii()}
_UNSPACED = re.compile("|".join(needle for needle in _NUMBERS if not needle.isascii()))


def categories_of(line: str) -> set[int]:
    found = {_SPACED[word] for word in line.split() if word in _SPACED}
    return found if line.isascii() else found | {_NUMBERS[word] for word in _UNSPACED.findall(line)}
