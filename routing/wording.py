"""The words of an answer. Each comes with the fields that it was made from, so a client can word it otherwise."""

from functools import lru_cache

from routing.facts import Kind, Side
from routing.kernels.narration import NOTHING, Turn
from routing.kernels.prices import Note
from routing.phrases import PHRASES_KEPT, Phrase, height, length, width

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
TURNS = {
    Turn.STRAIGHT: "continue",
    Turn.SLIGHT_RIGHT: "bear right",
    Turn.RIGHT: "turn right",
    Turn.SHARP_RIGHT: "turn sharp right",
    Turn.BACK: "turn back",
    Turn.SHARP_LEFT: "turn sharp left",
    Turn.LEFT: "turn left",
    Turn.SLIGHT_LEFT: "bear left",
}
UNNAMED = {
    Kind.PATH: "the path",
    Kind.SIDEWALK: "the sidewalk",
    Kind.PEDESTRIAN_STREET: "the pedestrian street",
    Kind.SQUARE: "the square",
    Kind.CORRIDOR: "the corridor",
    Kind.PLATFORM: "the platform",
    Kind.CYCLEWAY: "the cycle path",
    Kind.TRAIL: "the path",
    Kind.SERVICE_ROAD: "the lane",
    Kind.STREET: "the street",
}
SIDEWALKS = {
    Side.NONE: "the sidewalk of {street}",
    Side.LEFT: "the left sidewalk of {street}",
    Side.RIGHT: "the right sidewalk of {street}",
}

# One of a thing, and several.
WARNINGS = {
    Note.MAIN_ROAD_CROSSING: ("Crosses a main road with no signal", "Crosses {n} main roads with no signal"),
    Note.RAIL_CROSSING: ("Crosses a railway", "Crosses a railway {n} times"),
    Note.TRAM_CROSSING: ("Crosses tram rails", "Crosses tram rails {n} times"),
    Note.MAYBE_TOO_STEEP: ("{length} of hill that may be beyond your limit",) * 2,
    Note.HOURS: ("A way that is open only at certain times", "{n} ways that are open only at certain times"),
    Note.UNKNOWN_HILLS: ("Hills are not known for {length}",) * 2,
    Note.CARRIAGEWAY: ("{length} on the road, beside its sidewalk",) * 2,
    Note.NO_SIDEWALK: ("{length} on a road with no sidewalk",) * 2,
    Note.LEVEL_JUMP: ("Changes floor where no lift or ramp is mapped", "Changes floor {n} times with no lift mapped"),
    Note.PRIVATE: ("Uses a private way or gate", "Uses {n} private ways or gates"),
    Note.STEEP: ("{length} of steep slope",) * 2,
    Note.KERB: ("A kerb over {low_kerb}", "{n} kerbs over {low_kerb}"),
    Note.RAMP_BESIDE_STEPS: ("A ramp beside steps", "{n} ramps beside steps"),
    Note.ROUGH_SURFACE: ("{length} of rough ground",) * 2,
    Note.NARROW: ("A narrow place", "{n} narrow places"),
    Note.LIMITED: ("A place mapped as hard for wheelchairs", "{n} places mapped as hard for wheelchairs"),
    Note.UNKNOWN_BARRIER: ("A barrier of unknown kind", "{n} barriers of unknown kind"),
    Note.GATE: ("A gate", "{n} gates"),
    Note.LIFT: ("Uses a lift", "Uses {n} lifts"),
    Note.UNKNOWN_SLOPE: ("A slope of unknown steepness", "{n} slopes of unknown steepness"),
    Note.UNKNOWN_KERB: ("Kerb height unknown at 1 place", "Kerb height unknown at {n} places"),
    Note.UNKNOWN_SIDEWALK: ("{length} of busy road where no sidewalk is mapped",) * 2,
    Note.UNKNOWN_SURFACE: ("{length} of path with an unknown surface",) * 2,
}
BY_LENGTH = {note.value for note, texts in WARNINGS.items() if "{length}" in texts[0]}
NO_ELEVATION = Phrase("Hills are not known: this map has no elevation")
ESSENTIAL_LIFT = Phrase("Depends on a lift: there is no way round if it is broken")
# The troubles that are worth a detour, and so worth naming as the reason for one.
TROUBLES = {
    note.value: Phrase(text)
    for note, text in {
        Note.RAIL_CROSSING: "a railway crossing",
        Note.MAYBE_TOO_STEEP: "a hill that may be too steep",
        Note.LEVEL_JUMP: "a change of floor with no lift",
        Note.TRAM_CROSSING: "tram rails",
        Note.MAIN_ROAD_CROSSING: "a main road crossing with no signal",
        Note.CARRIAGEWAY: "a stretch on the road",
        Note.NO_SIDEWALK: "a road with no sidewalk",
        Note.STEEP: "a steep slope",
        Note.KERB: "a kerb",
        Note.ROUGH_SURFACE: "rough ground",
        Note.NARROW: "a narrow place",
        Note.GATE: "a gate",
        Note.LIFT: "a lift",
        Note.PRIVATE: "a private way",
        Note.LIMITED: "a place mapped as hard for wheelchairs",
        Note.UNKNOWN_BARRIER: "a barrier of unknown kind",
        Note.UNKNOWN_SLOPE: "a slope of unknown steepness",
        Note.UNKNOWN_KERB: "a kerb of unknown height",
        Note.UNKNOWN_SIDEWALK: "a busy road with no mapped sidewalk",
        Note.UNKNOWN_SURFACE: "a path with an unknown surface",
    }.items()
}
# Obstacles that are passed by, so their measures do not matter: one, and several.
AVOIDED = {
    "steps": ("steps", "{n} flights of steps"),
    "kerb": ("a high kerb", "{n} high kerbs"),
    "uphill": ("a steep climb", "{n} steep climbs"),
    "downhill": ("a steep descent", "{n} steep descents"),
    "cross_slope": ("a sideways slope",) * 2,
    "narrow": ("a narrow gap", "{n} narrow gaps"),
    "surface": ("bad ground",) * 2,
}
OBSTACLES = {
    "closed": "a way that is shut at this time",
    "steps": "steps",
    "escalator": "an escalator",
    "stile": "a stile",
    "turnstile": "a turnstile",
    "kissing_gate": "a kissing gate",
    "obstruction": "a barrier across the way",
    "ford": "a ford",
    "no_wheelchairs": "a way mapped as not for wheelchairs",
    "no_entry": "a way closed to the public",
    "one_way": "a one-way passage",
    "impassable_surface": "ground too soft or broken to roll on",
    "kerb": "a kerb of about {kerb}",
    "uphill": "a climb of {grade:g}%",
    "downhill": "a descent of {grade:g}%",
    "cross_slope": "a sideways slope of {grade:g}%",
    "narrow": "a gap of {gap}",
    "surface": "{surface} ground",
    "no_sidewalk": "a road with no sidewalk",
    "lift": "a lift",
    "rail_crossing": "a rail crossing",
    "not_joined": "a gap in the map: no way joins the two points",
}
HAZARDS = {
    "steps": "reported steps",
    "kerb": "reported high kerb",
    "slope": "reported steep slope",
    "narrow": "reported narrow place",
    "surface": "reported bad surface",
    "no-sidewalk": "reported missing sidewalk",
    "works": "reported road works",
    "lift-out": "reported broken lift",
    "obstacle": "reported obstacle",
}
_LOW_KERB = height(3)


def step_words(turn: int, kind: int, street: str, side: int, crossed: str | None, level: int) -> dict[str, object]:
    """The instruction for a step, and its parts."""
    if turn == Turn.ARRIVE:
        return {"instruction": Phrase("Arrive at your destination"), "turn": "arrive"}
    words: dict[str, object] = {
        "instruction": _instruction(turn, kind, street, side, crossed, level).capitalised(),
        "turn": "depart" if turn >= Turn.DEPART else Turn(turn).name.lower().replace("_", "-"),
        "way": Kind(kind).name.lower().replace("_", "-"),
    }
    if street and kind != Kind.CROSSING:
        words["street"] = street
    if side:
        words["side"] = Side(side).name.lower()
    if kind == Kind.CROSSING or crossed is not None:
        words["crosses"] = street if kind == Kind.CROSSING else crossed
    return words


def _instruction(turn: int, kind: int, street: str, side: int, crossed: str | None, level: int) -> Phrase:
    if kind == Kind.LIFT:
        return Phrase("take the lift" if level == NOTHING else "take the lift to level {level}", level=level)
    departs = turn >= Turn.DEPART
    move = (
        Phrase("head {compass}", compass=Phrase(COMPASS[turn - Turn.DEPART])) if departs else Phrase(TURNS[Turn(turn)])
    )
    if kind in (Kind.CROSSING, Kind.STEPS):
        act = _crossing(street) if kind == Kind.CROSSING else Phrase("take the ramp beside the steps")
        return act if turn == Turn.STRAIGHT else _one_then_other(move, act)
    way = street or Phrase(UNNAMED[Kind(kind)])
    if kind == Kind.SIDEWALK and street:
        way = Phrase(SIDEWALKS[Side(side)], street=street)
    act = Phrase("{move} on {way}" if departs or turn == Turn.STRAIGHT else "{move} onto {way}", move=move, way=way)
    return act if crossed is None else _one_then_other(_crossing(crossed), act)


def _crossing(street: str) -> Phrase:
    return Phrase("cross {street}", street=street or Phrase("the street"))


def _one_then_other(first: Phrase, then: Phrase) -> Phrase:
    return Phrase("{first} and {then}", first=first, then=then)


def turning_back(instruction: Phrase) -> dict[str, object]:
    then = Phrase(instruction.wording, **instruction.values)
    return {"turn": "back", "instruction": _one_then_other(Phrase("turn back"), then).capitalised()}


@lru_cache(PHRASES_KEPT)
def warning_text(note: int, count: int, metres: int) -> Phrase:
    """`metres` matter only to a note that is told by its length."""
    return Phrase(WARNINGS[Note(note)][count > 1], n=count, length=length(max(metres, 1)), low_kerb=_LOW_KERB)


def obstacle_text(kind: str, measure: float | str | None, step_count: int) -> Phrase:
    if kind == "steps" and step_count:
        return Phrase("a step" if step_count == 1 else "{n} steps", n=step_count)
    if isinstance(measure, float):
        return Phrase(OBSTACLES[kind], grade=measure, kerb=height(measure), gap=width(measure))
    return Phrase(OBSTACLES[kind], surface=Phrase(measure or ""))


@lru_cache(PHRASES_KEPT)
def hazard_text(kind: str) -> Phrase:
    return Phrase(HAZARDS.get(kind, HAZARDS["obstacle"]))


def slope_text(grade_pct: float) -> Phrase:
    return Phrase(OBSTACLES["uphill" if grade_pct > 0 else "downhill"], grade=round(abs(grade_pct), 1)).capitalised()


@lru_cache(PHRASES_KEPT)
def spot_text(note: int) -> Phrase:
    """One place of a kind."""
    if note in TROUBLES:
        return TROUBLES[note].capitalised()
    return Phrase("Unknown hills") if note == Note.UNKNOWN_HILLS else warning_text(note, 1, 0)


@lru_cache(PHRASES_KEPT)
def avoided_text(kind: str, count: int, step_count: int) -> Phrase:
    if kind in AVOIDED and not (kind == "steps" and step_count):
        return Phrase(AVOIDED[kind][count > 1], n=count)
    return obstacle_text(kind, None, step_count)


@lru_cache(PHRASES_KEPT)
def avoids_text(extra_m: int, listed: Phrase, *others: Phrase) -> Phrase:
    if others:
        listed = Phrase(
            "{one} and {other}" if len(others) == 1 else "{one}, {other} and more", one=listed, other=others[0]
        )
    if not extra_m:
        return Phrase("Avoids {things}", things=listed)
    return Phrase("{length} longer, to avoid {things}", length=length(extra_m), things=listed)


def battery_text(needed_wh: float, left_wh: float, *, gets_there: bool) -> Phrase:
    return Phrase(
        "The battery may not get you back: there and back takes {needed} Wh, and {left} Wh can be used"
        if gets_there
        else "The battery may not get you there: there and back takes {needed} Wh, and {left} Wh can be used",
        needed=round(needed_wh),
        left=round(left_wh),
    )


def gap_text(which: str, metres: float, kind: str | None, obstacle: Phrase | None) -> Phrase:
    stretch = Phrase("The first {length}" if which == "first" else "The last {length}", length=length(max(1, metres)))
    if kind is None:
        return Phrase("{stretch} are on no mapped way", stretch=stretch)
    if kind in ("steps", "kerb", "escalator", "stile"):
        return Phrase("{stretch} are not step-free: {obstacle}", stretch=stretch, obstacle=obstacle)
    return Phrase("{stretch} are beyond your limits: {obstacle}", stretch=stretch, obstacle=obstacle)
