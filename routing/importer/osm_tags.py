"""OpenStreetMap tags become facts."""

import math
from math import nan

from routing.facts import Barrier, Facts, Flag, Kind, Sidewalk
from routing.importer import osm_ground as ground
from routing.importer import osm_tables as table
from routing.importer import values
from routing.importer.osm_ground import Tags, word

WAY_KEYS = ("highway", "railway", "public_transport")
POINT_KEYS = (
    *("barrier", "kerb", "kerb:height", "curb", "sloped_curb", "highway", "railway", "wheelchair:step_height"),
    *("crossing", "wheelchair", "entrance", "door", "ford"),
)
_KERB_KEYS = ("kerb", "curb", "kerb:height", "sloped_curb", "wheelchair:step_height")


def way_facts(tags: Tags) -> Facts | None:
    """The facts of a way, or None if nobody travels it on foot."""
    kind = _kind(tags)
    if kind is None:
        return None
    sidewalk = ground.sidewalk_of(tags) if kind >= Kind.SERVICE_ROAD else Sidewalk.UNKNOWN
    tags = ground.as_ridden(tags, sidewalk)
    on_carriageway = kind >= Kind.SERVICE_ROAD and not Sidewalk.LEFT <= sidewalk <= Sidewalk.BOTH
    kerb_cm = nan if on_carriageway else ground.kerb_cm(tags)  # a road's own kerb runs along it, not across
    width_m = ground.width_m(tags)
    climb_pct, descent_pct, sloped = ground.slope(tags.get("incline"))
    if kind in (Kind.STEPS, Kind.LIFT):  # their incline is the stairs' or the shaft's, which nobody rolls on
        climb_pct, descent_pct, sloped = nan, nan, kind == Kind.STEPS
    lowest_level, highest_level = values.level_range(tags.get("level", ""))
    return Facts(
        kind,
        _barrier(tags, _way_barrier(tags, kind)),
        ground.surface(tags),
        sidewalk,
        _flags(tags, width_m) | _way_flags(tags) | Flag.SLOPED * sloped,
        _step_count(tags),
        width_m=width_m,
        climb_pct=climb_pct,
        descent_pct=descent_pct,
        mean_pct=climb_pct - descent_pct,
        cross_slope_pct=max(map(abs, values.grades_pct(tags.get("incline:across", ""))), default=nan),
        kerb_up_cm=kerb_cm,
        kerb_down_cm=kerb_cm,
        lowest_level=lowest_level,
        highest_level=highest_level,
    )


def point_facts(tags: Tags) -> Facts | None:
    """The facts of a node, or None if it does not bear on passing."""
    highway = word(tags, "highway")
    named = values.words(tags.get("barrier", "no"))
    barrier = max(table.BARRIERS.get(each, Barrier.UNKNOWN) for each in named)
    is_entrance = "entrance" in tags or "door" in tags or word(tags, "railway") == "subway_entrance"
    # A shop or a bus stop drawn on the way has its own access, steps and width, which say nothing of the way.
    in_the_way = is_entrance or "barrier" in tags or highway in ("elevator", "steps", "ladder") or _is_bare(tags)
    if not in_the_way:
        tags = {key: value for key, value in tags.items() if "step_" not in key}
    if highway in ("steps", "ladder") or _step_count(tags):
        barrier = Barrier.RAMP_BESIDE_STEPS if word(tags, "ramp:wheelchair") == "yes" else Barrier.STEPS
    elif word(tags, "door") == "revolving":
        barrier = Barrier.TURNSTILE
    kerb_cm = ground.kerb_cm(tags)
    has_kerb = "kerb" in named or any(key in tags for key in _KERB_KEYS)
    is_crossing = highway == "crossing" or "crossing" in tags
    if "public_transport" in tags or highway == "bus_stop":  # a raised kerb here is for boarding
        kerb_cm, has_kerb = nan, False
    width_m = ground.width_m(tags, "maxwidth") if in_the_way else nan
    flags = _flags(tags, width_m) if in_the_way else Flag.SIGNALS * _has_signals(tags)
    flags |= Flag.KERB_UNKNOWN * (has_kerb and math.isnan(kerb_cm))
    flags |= _rail_flags(tags)
    flags |= Flag.CROSSING_POINT * is_crossing | Flag.ENTRANCE * is_entrance
    if in_the_way or "ford" in tags:
        barrier = _barrier(tags, barrier)
    elif is_crossing and word(tags, "wheelchair") == "no":
        barrier = Barrier.NO_WHEELCHAIRS
    if is_crossing and word(tags, "wheelchair") in table.WHEELCHAIRS_WELCOME:
        flags |= Flag.VOUCHED_FOR
    kind = Kind.LIFT if highway == "elevator" else Kind.PATH
    if not (barrier or flags or has_kerb or kind or width_m > 0 or "barrier" in tags):
        return None
    return Facts(kind, barrier, flags=flags, width_m=width_m, kerb_up_cm=kerb_cm, kerb_down_cm=kerb_cm)


def _says_yes(tags: Tags, key: str) -> bool:
    return word(tags, key) not in ("", "no")


def _step_count(tags: Tags) -> int:
    count = word(tags, "step_count") or word(tags, "wheelchair:step_count")
    return int(count) if count.isdecimal() and len(count) < 5 else 0


def _is_bare(tags: Tags) -> bool:
    """A node that is nothing but a statement about wheelchairs."""
    return all(key.startswith(("wheelchair", "note", "source", "level", "check_date", "kerb")) for key in tags)


def _kind(tags: Tags) -> Kind | None:
    kind = table.HIGHWAYS.get(word(tags, "highway"))
    if kind is None:
        return Kind.PLATFORM if "platform" in (tags.get("railway"), tags.get("public_transport")) else None
    if kind < Kind.STEPS and _step_count(tags):
        return Kind.STEPS
    if kind in (Kind.PATH, Kind.TRAIL, Kind.CYCLEWAY):
        for key in ("footway", "path", "cycleway"):
            if use := table.FOOTWAYS.get(word(tags, key)):
                return use
        if word(tags, "foot") in ("designated", "official") or (kind == Kind.CYCLEWAY and tags.get("foot") == "yes"):
            return Kind.PATH
    if kind in (Kind.PATH, Kind.PEDESTRIAN_STREET) and word(tags, "area") == "yes":
        return Kind.SQUARE
    return kind


def _way_barrier(tags: Tags, kind: Kind) -> Barrier:
    if word(tags, "motorroad") == "yes" and word(tags, "foot") not in table.OPEN_TO_ALL:
        return Barrier.NO_ENTRY
    if kind != Kind.STEPS:
        return Barrier.NONE
    if _says_yes(tags, "conveying"):
        return Barrier.ESCALATOR
    has_ramp = word(tags, "ramp:wheelchair") == "yes" or word(tags, "wheelchair") in table.WHEELCHAIRS_WELCOME
    return Barrier.RAMP_BESIDE_STEPS if has_ramp else Barrier.STEPS


def _barrier(tags: Tags, physical: Barrier) -> Barrier:
    """What stands in the way, once the tags on access and wheelchairs have had their say."""
    wheelchair = values.words(tags.get("wheelchair", ""))
    if _says_yes(tags, "ford"):
        physical = max(physical, Barrier.FORD)
    vouched_for = table.WHEELCHAIRS_WELCOME.issuperset(wheelchair)
    if vouched_for and physical >= Barrier.CHICANE and physical not in _NEVER_VOUCHED_AWAY:
        physical = Barrier.GATE if physical in (Barrier.TURNSTILE, Barrier.KISSING_GATE) else Barrier.NONE
    if physical >= Barrier.STEPS:
        return physical
    if _access(tags) & table.CLOSED_TO_ALL or word(tags, "locked") == "yes":
        return Barrier.NO_ENTRY
    return Barrier.NO_WHEELCHAIRS if "no" in wheelchair else physical


_NEVER_VOUCHED_AWAY = (Barrier.RAMP_BESIDE_STEPS, Barrier.ESCALATOR, Barrier.NO_ENTRY)


def _access(tags: Tags) -> set[str]:
    """The rules for people on foot. `foot` is the more specific, so it wins."""
    return set(values.words(tags.get("foot") or tags.get("access") or "yes")) - {"unknown"}


def _rail_flags(tags: Tags) -> int:
    railway = word(tags, "railway")
    return Flag.RAIL_CROSSING | Flag.TRAM * railway.startswith("tram_") if railway in table.RAIL_CROSSINGS else 0


def _has_signals(tags: Tags) -> bool:
    said = {word(tags, key) for key in ("highway", "crossing", "crossing_ref")}
    return bool(said & table.SIGNALS) or word(tags, "crossing:signals") == "yes"


def _flags(tags: Tags, width_m: float) -> int:
    wheelchair = word(tags, "wheelchair")
    is_private = _access(tags) - table.OPEN_TO_ALL - table.VEHICLE_RULES or word(tags, "entrance") == "emergency"
    return (
        Flag.PRIVATE * bool(is_private)
        | Flag.VOUCHED_FOR * (wheelchair in table.WHEELCHAIRS_WELCOME)
        | Flag.LIMITED * (wheelchair in ("limited", "bad"))
        | Flag.SIGNALS * _has_signals(tags)
        | Flag.WIDTH_UNKNOWN * ((math.isnan(width_m) and "width" in tags) or _says_yes(tags, "narrow"))
    )


def _is_inside(tags: Tags) -> bool:
    is_indoors = _says_yes(tags, "indoor") or tags.get("highway") == "corridor"
    return is_indoors or tags.get("location") == "underground" or _says_yes(tags, "tunnel")


def is_off_ground(tags: Tags) -> bool:
    lowest, highest = values.level_range(tags.get("level", ""))
    is_inside = _is_inside(tags) and tags.get("tunnel") != "building_passage"
    return is_inside or _says_yes(tags, "bridge") or lowest > 0 or highest < 0


def _way_flags(tags: Tags) -> int:
    # One-way streets bind vehicles only.
    direction = word(tags, "oneway:foot") or word(tags, "conveying")
    return (
        Flag.COVERED * (_is_inside(tags) or _says_yes(tags, "covered"))
        | Flag.OFF_GROUND * is_off_ground(tags)
        | _rail_flags(tags)
        | Flag.FORWARD_ONLY * (direction == "forward" or word(tags, "oneway:foot") == "yes")
        | Flag.BACKWARD_ONLY * (direction in ("backward", "-1"))
    )
