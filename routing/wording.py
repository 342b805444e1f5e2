"""The words of an answer. Each comes with the fields that it was made from, so a client can word it otherwise."""

from routing.costs import Note
from routing.facts import Kind, Side, Surface
from routing.kernels.narration import NOTHING, Turn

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
    Note.RAIL_CROSSING: ("Crosses rails", "Crosses rails {n} times"),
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
OBSTACLES = {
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


def surface_word(code: float) -> str:
    return Surface(int(code)).name.lower()


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
