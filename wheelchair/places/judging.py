"""How well a place suits this rider, as seconds of riding that its doubts are worth, with the reasons in words."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from opening_hours import OpeningHours

from routing.geo import Position
from routing.phrases import Phrase, length
from routing.plan import Plan
from wheelchair.places.catalogue import BELIEVED_FROM, Known
from wheelchair.places.kinds import kind_name
from wheelchair.places.personal import Wishes

# What each doubt costs, in seconds.
FIT_UNKNOWN_S, LIMITED_S = 300.0, 240.0
OFF_STREET_S, CUSTOMERS_S, KEY_S = 180.0, 180.0, 300.0
HOURS_UNKNOWN_S, NEED_UNKNOWN_S, NEED_MISSING_S = 30.0, 240.0, 900.0
DISBELIEF_S = 600.0  # times the chance that it is not as posted
MAP_CREDIBILITY = 0.85
NOT_STEP_FREE_S, BATTERY_S, CLOSED_S = 1200.0, 3600.0, 3600.0
# And what a recommendation gains.
INTEREST_S, FOLLOWED_S, LIKED_S = 420.0, 420.0, 240.0
STILL_OPEN_AFTER = timedelta(minutes=5)
OF_A_TOILET = ("ostomate", "adult_change", "baby_change")
WORDS = {"ostomate": "ostomate sink", "adult_change": "adult changing", "baby_change": "baby changing"}
WORDS |= {"toilet": "accessible toilet", "parking": "accessible parking", "lift": "lift"}
FITS = {"toilet": Phrase("a chair fits"), "parking": Phrase("has wide bays")}
MAY_FIT = {"toilet": Phrase("whether a chair fits"), "parking": Phrase("whether it has wide bays")}


class Verdict(NamedTuple):
    seconds: float  # added to the riding time
    reasons: list[str]
    unknown: list[str]
    is_usable: bool


class Way(NamedTuple):
    """The best route to a place."""

    to: Position
    seconds: float  # with the last metres, which no mapped way covers
    plan: Plan


def is_open(hours: OpeningHours | None, arrival: datetime) -> bool | None:
    if not hours:
        return None
    moments = [each.astimezone(ZoneInfo("UTC")) for each in (arrival, arrival + STILL_OPEN_AFTER)]
    return True if all(map(hours.is_open, moments)) else False if any(map(hours.is_closed, moments)) else None


def credibility(known: Known) -> float:
    """The map's word is one more, and a post that is not believed takes it down."""
    best = known.posts[0][1] if known.posts else None
    if best is None:
        return MAP_CREDIBILITY
    return (
        1 - (1 - best) * (1 - MAP_CREDIBILITY) * 3
        if known.is_mapped and best >= 2 / 3
        else max(best, MAP_CREDIBILITY * known.is_mapped)
    )


class _Tally:
    def __init__(self) -> None:
        self.seconds, self.is_usable = 0.0, True
        self.reasons: list[str] = []
        self.unknown: list[str] = []

    def say(self, reason: Phrase, seconds: float = 0.0, *, rules_out: bool = False) -> None:
        self.reasons.append(reason)
        self.seconds, self.is_usable = self.seconds + seconds, self.is_usable and not rules_out

    def doubt(self, what: Phrase, seconds: float = 0.0) -> None:
        self.unknown.append(what)
        self.seconds += seconds

    def verdict(self) -> Verdict:
        return Verdict(self.seconds, self.reasons, self.unknown, self.is_usable)


def of_the_place(known: Known, wishes: Wishes, least_width_m: float) -> Verdict:
    """All that does not depend on the way there."""
    place, tally = known.place, _Tally()
    if not place.genre:
        return tally.verdict()
    fits, is_toilet = place.facilities.get("chair_fits"), place.genre == "toilet"
    if fits is False or (place.width_m or least_width_m) < least_width_m:
        tally.say(Phrase("a chair does not fit" if is_toilet else "not accessible for your chair"), rules_out=True)
    elif place.is_limited and fits is None:
        tally.say(Phrase("only partly accessible"), LIMITED_S)
    elif fits or place.entrances:
        tally.say(FITS.get(place.genre, Phrase("a chair can get in")))
    elif place.kind == "station-entrance":  # most have only steps
        tally.doubt(Phrase("whether it is step-free"), NOT_STEP_FREE_S)
    elif place.kind not in ("lift", "charging") and not (place.genre == "parking" and known.posts):
        tally.doubt(MAY_FIT.get(place.genre, Phrase("whether a chair can get in")), FIT_UNKNOWN_S)

    if place.access in ("private", "customers"):
        is_private = place.access == "private"
        tally.say(
            Phrase("not open to the public" if is_private else "for customers or visitors"),
            CUSTOMERS_S,
            rules_out=is_private,
        )
    if place.kind != "lift" and (place.level or (place.level is None and place.floor)):
        tally.say(
            Phrase("on floor {floor}" if place.floor else "on level {level:g}", floor=place.floor, level=place.level),
            OFF_STREET_S,
        )
    elif is_toilet and place.level == 0:
        tally.say(Phrase("at street level"))
    if place.facilities.get("needs_key"):
        tally.say(Phrase("needs a key"), 0.0 if wishes.has_key else KEY_S)
    _facilities(known, wishes, tally)

    tally.seconds += DISBELIEF_S * (1 - credibility(known))
    if known.posts:
        chance = known.posts[0][1]
        tally.say(Phrase("also posted, {p:.0%} credible" if known.is_mapped else "posted, {p:.0%} credible", p=chance))
    else:
        tally.say(Phrase("from the map; no rider has confirmed it"))
    return tally.verdict()


def _facilities(known: Known, wishes: Wishes, tally: _Tally) -> None:
    place, is_toilet = known.place, known.place.genre == "toilet"
    for facility, words in WORDS.items():
        has, is_needed = (
            place.facilities.get(facility),
            facility in wishes.needs and (facility in OF_A_TOILET) == is_toilet,
        )
        if has:
            tally.say(Phrase("has {it}, which you need" if is_needed else "has {it}", it=Phrase(words)))
        elif is_needed and has is None:
            tally.doubt(Phrase("whether it has {it}", it=Phrase(words)), NEED_UNKNOWN_S)
        elif is_needed:
            tally.say(Phrase("has no {it}", it=Phrase(words)), NEED_MISSING_S, rules_out=is_toilet)


def of_the_visit(known: Known, way: Way, hours: OpeningHours | None, now: datetime, *, must_be_open: bool) -> Verdict:
    tally, route, trip = _Tally(), way.plan.routes[0], way.plan.trip
    if (opens := is_open(hours, now + timedelta(seconds=way.seconds))) is not None:
        tally.say(
            Phrase("open on arrival" if opens else "closed on arrival"),
            CLOSED_S * (not opens),
            rules_out=must_be_open and not opens,
        )
    elif known.place.genre and known.place.kind not in ("lift", "bus_stop"):
        said = known.place.hours
        tally.doubt(
            Phrase("whether it is open ({hours})" if said else "whether it is open", hours=said), HOURS_UNKNOWN_S
        )
    if way.plan.end_gap.blockers:
        gap = length(way.plan.end_gap.metres)
        tally.say(Phrase("the last {length} are beyond your limits", length=gap), NOT_STEP_FREE_S)
    usable_wh = trip.limits.usable_wh(100 if trip.battery_pct is None else trip.battery_pct)
    if trip.limits.battery_wh and route.energy_wh + route.return_energy_wh * (not must_be_open) > usable_wh:
        gets_there = route.energy_wh <= usable_wh
        tally.say(
            Phrase("the battery may not get you back" if gets_there else "the battery may not get you there"), BATTERY_S
        )
    if route.hazards:
        tally.say(Phrase("a barrier is reported on the way"), route.delay_s)
    return tally.verdict()


def of_the_rider(known: Known, wishes: Wishes, followed: Collection[int]) -> Verdict:
    """What draws this rider to it."""
    tally, place = _Tally(), known.place
    if interest := next((each for each in (place.kind, place.genre) if each in wishes.interests), None):
        tally.say(Phrase("you like: {kind}", kind=kind_name(interest)), -INTEREST_S)
    believed = [(chance, author) for _, chance, author in known.posts if chance >= BELIEVED_FROM]
    if any(author in followed for _, author in believed):
        tally.say(Phrase("posted by someone you follow"), -FOLLOWED_S)
    tally.seconds -= LIKED_S * believed[0][0] if believed else 0.0
    return tally.verdict()


def together(*verdicts: Verdict) -> Verdict:
    reasons, unknown = ([text for each in verdicts for text in getattr(each, part)] for part in ("reasons", "unknown"))
    return Verdict(sum(each.seconds for each in verdicts), reasons, unknown, all(each.is_usable for each in verdicts))
