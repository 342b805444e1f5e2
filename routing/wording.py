"""The words of an answer. Each comes with the fields that it was made from, so a client can word it otherwise."""

from collections.abc import Mapping, Sequence

from routing.facts import Kind, Side
from routing.kernels.narration import NOTHING, Turn
from routing.kernels.prices import Note

CROSSING = Kind.CROSSING.value
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
TURNS = {
    Turn.STRAIGHT: "Continue",
    Turn.SLIGHT_RIGHT: "Bear right",
    Turn.RIGHT: "Turn right",
    Turn.SHARP_RIGHT: "Turn sharp right",
    Turn.BACK: "Turn back",
    Turn.SHARP_LEFT: "Turn sharp left",
    Turn.LEFT: "Turn left",
    Turn.SLIGHT_LEFT: "Bear left",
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

# One of a thing, and several.
WARNINGS = {
    Note.MAIN_ROAD_CROSSING: ("Crosses a main road with no signal", "Crosses {n} main roads with no signal"),
    Note.RAIL_CROSSING: ("Crosses a railway", "Crosses a railway {n} times"),
    Note.TRAM_CROSSING: ("Crosses tram rails", "Crosses tram rails {n} times"),
    Note.MAYBE_TOO_STEEP: ("{m} m of hill that may be beyond your limit",) * 2,
    Note.HOURS: ("A way that is open only at certain times", "{n} ways that are open only at certain times"),
    Note.UNKNOWN_HILLS: ("Hills are not known for {m} m",) * 2,
    Note.CARRIAGEWAY: ("{m} m on the road, beside its sidewalk",) * 2,
    Note.NO_SIDEWALK: ("{m} m on a road with no sidewalk",) * 2,
    Note.LEVEL_JUMP: ("Changes floor where no lift or ramp is mapped", "Changes floor {n} times with no lift mapped"),
    Note.PRIVATE: ("Uses a private way or gate", "Uses {n} private ways or gates"),
    Note.STEEP: ("{m} m of steep slope",) * 2,
    Note.KERB: ("A kerb over 3 cm", "{n} kerbs over 3 cm"),
    Note.RAMP_BESIDE_STEPS: ("A ramp beside steps", "{n} ramps beside steps"),
    Note.ROUGH_SURFACE: ("{m} m of rough ground",) * 2,
    Note.NARROW: ("A narrow place", "{n} narrow places"),
    Note.LIMITED: ("A place mapped as hard for wheelchairs", "{n} places mapped as hard for wheelchairs"),
    Note.UNKNOWN_BARRIER: ("A barrier of unknown kind", "{n} barriers of unknown kind"),
    Note.GATE: ("A gate", "{n} gates"),
    Note.LIFT: ("Uses a lift", "Uses {n} lifts"),
    Note.UNKNOWN_SLOPE: ("A slope of unknown steepness", "{n} slopes of unknown steepness"),
    Note.UNKNOWN_KERB: ("Kerb height unknown at 1 place", "Kerb height unknown at {n} places"),
    Note.UNKNOWN_SIDEWALK: ("{m} m of busy road where no sidewalk is mapped",) * 2,
    Note.UNKNOWN_SURFACE: ("{m} m of path with an unknown surface",) * 2,
}
NO_ELEVATION = "Hills are not known: this map has no elevation"
ESSENTIAL_LIFT = "Depends on a lift: there is no way round if it is broken"
# The troubles that are worth a detour, and so worth naming as the reason for one.
TROUBLES = {
    note.value: text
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
    "kerb": "a kerb of about {:g} cm",
    "uphill": "a climb of {:g}%",
    "downhill": "a descent of {:g}%",
    "cross_slope": "a sideways slope of {:g}%",
    "narrow": "a gap of {:g} m",
    "surface": "{} ground",
    "no_sidewalk": "a road with no sidewalk",
    "lift": "a lift",
    "rail_crossing": "a rail crossing",
    "not_joined": "a gap in the map: no way joins the two points",
}
HAZARDS = {
    "steps": "steps",
    "kerb": "high kerb",
    "slope": "steep slope",
    "narrow": "narrow place",
    "surface": "bad surface",
    "no-sidewalk": "missing sidewalk",
    "works": "road works",
    "lift-out": "broken lift",
}


def step_words(turn: int, kind: int, street: str, side: int, crossed: str | None, level: int) -> dict[str, object]:
    """The instruction for a step, and its parts."""
    if turn == Turn.ARRIVE:
        return {"instruction": "Arrive at your destination", "turn": "arrive"}
    departs = turn >= Turn.DEPART
    move = f"Head {COMPASS[turn - Turn.DEPART]}" if departs else TURNS[Turn(turn)]
    first = "" if turn == Turn.STRAIGHT else f"{move} and "
    if kind == Kind.CROSSING:
        text, crossed = f"{first}cross {street or 'the street'}", street
    elif kind == Kind.LIFT:
        text = "take the lift" + ("" if level == NOTHING else f" to level {level}")
    elif kind == Kind.STEPS:
        text = f"{first}take the ramp beside the steps"
    else:
        way = street or UNNAMED[Kind(kind)]
        if kind == Kind.SIDEWALK and street:
            way = f"the {Side(side).name.lower()} sidewalk of {street}" if side else f"the sidewalk of {street}"
        text = f"{move} {'on' if departs or turn == Turn.STRAIGHT else 'onto'} {way}"
        if crossed is not None:
            text = f"cross {crossed or 'the street'} and {text[0].lower()}{text[1:]}"
    words: dict[str, object] = {
        "instruction": capitalised(text),
        "turn": "depart" if departs else Turn(turn).name.lower().replace("_", "-"),
        "way": Kind(kind).name.lower().replace("_", "-"),
    }
    if street and kind != Kind.CROSSING:
        words["street"] = street
    if side:
        words["side"] = Side(side).name.lower()
    if crossed is not None:
        words["crosses"] = crossed
    return words


def turning_back(instruction: str) -> dict[str, object]:
    return {"turn": "back", "instruction": f"Turn back and {instruction[0].lower()}{instruction[1:]}"}


def warning_text(note: int, count: int, metres: int) -> str:
    return WARNINGS[Note(note)][count > 1].format(n=count, m=max(metres, 1))


def obstacle_text(kind: str, measure: float | str | None, step_count: int) -> str:
    if kind == "steps" and step_count:
        return "a step" if step_count == 1 else f"{step_count} steps"
    return OBSTACLES[kind].format(measure)


def hazard_text(kind: str) -> str:
    return f"reported {HAZARDS.get(kind, 'obstacle')}"


def slope_text(grade_pct: float) -> str:
    return f"A {'climb' if grade_pct > 0 else 'descent'} of {round(abs(grade_pct), 1):g}%"


def spot_text(note: int) -> str:
    """One place of a kind."""
    one = "Unknown hills" if note == Note.UNKNOWN_HILLS else WARNINGS[Note(note)][0]
    return capitalised(TROUBLES.get(note, one))


def avoided_text(kind: str, count: int, step_count: int) -> str:
    if kind in AVOIDED and not (kind == "steps" and step_count):
        return AVOIDED[kind][count > 1].format(n=count)
    return obstacle_text(kind, None, step_count)


def avoids_text(extra_m: int, things: Sequence[Mapping[str, str]]) -> str:
    named = list(dict.fromkeys(thing["text"] for thing in things))
    listed = " and ".join(named) if len(named) < 3 else f"{named[0]}, {named[1]} and more"
    return f"{round(extra_m, -1)} m longer, to avoid {listed}" if extra_m else f"Avoids {listed}"


def battery_text(needed_wh: float, left_wh: float, *, gets_there: bool) -> str:
    outcome = "get you back" if gets_there else "get you there"
    return f"The battery may not {outcome}: there and back takes {needed_wh:.0f} Wh, and {left_wh:.0f} Wh can be used"


def gap_text(which: str, metres: float, kind: str | None, obstacle: str | None) -> str:
    stretch = f"The {which} {max(1, round(metres))} m are"
    if kind is None:
        return f"{stretch} on no mapped way"
    is_a_step = kind in ("steps", "kerb", "escalator", "stile")
    return f"{stretch} {'not step-free' if is_a_step else 'beyond your limits'}: {obstacle}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
