"""What to say, and when. Nothing waits in a queue: each moment chooses afresh, so nothing stale is said."""

from typing import NamedTuple

from routing.guidance.course import Course, Cue

EARLY_S, LATE_S = 20.0, 5.0  # ahead, at the rider's speed; with the time that the words take on top
WORDS_S = 2.0
NEAREST_M = 3.0  # past a cue, it is too late
THEN_WITHIN_S = 10.0  # a second move is told with the first
PHRASE_S = 4.0
NEWS_KEEPS_S = 15.0

Tellings = frozenset[tuple[tuple[float, str], bool]]  # the names of cues, and whether that was the late telling


class Say(NamedTuple):
    topic: str  # "turn", "hazard", or a piece of news such as "start" or "lost"
    cue: Cue | None = None
    in_m: float | None = None  # None for now
    then: Cue | None = None
    interrupts: bool = False


class Voice(NamedTuple):
    told: Tellings = frozenset()
    news: tuple[tuple[Say, float], ...] = ()  # and when each arose
    busy_until_s: float = 0.0
    is_busy_with_turn: bool = False
    last_told: Tellings = frozenset()  # what an interruption would cut short

    def with_news(self, topic: str, now_s: float, cue: Cue | None = None) -> "Voice":
        return self._replace(news=(*self.news, (Say(topic, cue), now_s)))


def speak(
    course: Course, voice: Voice, along_m: float | None, speed_mps: float, now_s: float
) -> tuple[Voice, Say | None]:
    """`along_m` is None while the chair's place on the route is not known."""
    is_free = now_s >= voice.busy_until_s
    news = tuple(each for each in voice.news if now_s - each[1] <= NEWS_KEEPS_S)
    if news and (is_free or voice.is_busy_with_turn or news[0][0].topic == "blocked"):
        long_s = PHRASE_S * (3 if news[0][0].topic == "start" else 1.5)
        told = voice.told if is_free else voice.told - voice.last_told
        return Voice(told, news[1:], now_s + long_s), news[0][0]._replace(interrupts=not is_free)
    voice = voice._replace(news=news)
    if along_m is None:
        return voice, None

    pace_mps = max(speed_mps, course.pace_mps / 2)
    ahead = [
        (cue.name, cue, (cue.at_m - along_m) / pace_mps - WORDS_S)
        for cue in course.cues
        if -NEAREST_M < cue.at_m - along_m <= (EARLY_S + WORDS_S + THEN_WITHIN_S) * pace_mps
    ]
    for name, cue, in_s in ahead:
        may_speak = (
            is_free
            or voice.is_busy_with_turn
            or (speed_mps > 0 and voice.busy_until_s - now_s > max(in_s, 1.5 * PHRASE_S))
        )
        if cue.is_hazard and in_s <= EARLY_S and (name, False) not in voice.told and may_speak:
            told = voice.told - voice.last_told if voice.is_busy_with_turn and not is_free else voice.told
            now = frozenset({(name, False)})
            say = Say("hazard", cue, cue.at_m - along_m if in_s > 0 else None, interrupts=not is_free)
            return Voice(told | now, news, now_s + PHRASE_S, False, now), say

    turns = [each for each in ahead if not each[1].is_hazard and (each[0], True) not in voice.told]
    if not turns:
        return voice, None
    (name, cue, in_s), *later = turns
    # News can be long. A rider who sets off during it must not pass a turn before it ends.
    is_due = speed_mps > 0 and NEAREST_M < along_m <= cue.at_m and in_s <= WORDS_S < voice.busy_until_s - now_s - in_s
    if not is_free and (voice.last_told or not is_due):
        return voice, None
    is_late = in_s <= LATE_S
    is_too_soon = in_s > EARLY_S or (not is_late and in_s < LATE_S + 1.5 * PHRASE_S)  # the late telling would cut in
    if is_too_soon or (name, is_late) in voice.told or (is_late and cue.about["turn"] == "arrive"):
        return voice, None
    then = later[0] if later and is_late and later[0][2] - in_s <= THEN_WITHIN_S else None
    now = frozenset({(name, is_late)} | ({(then[0], False)} if then else set()))
    say = Say("turn", cue, None if is_late else cue.at_m - along_m, then and then[1], interrupts=not is_free)
    return Voice(voice.told | now, news, now_s + PHRASE_S * (1.5 if then else 1), True, now), say
