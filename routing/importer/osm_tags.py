"""OpenStreetMap tags become facts."""

import math
import re
from collections.abc import Mapping
from math import nan
from typing import NamedTuple

from routing.facts import Barrier, Facts, Flag, Kind, Sidewalk, Surface
from routing.importer import osm_tables as table
from routing.importer import values

Tags = Mapping[str, str]

WAY_KEYS = ("highway", "railway", "public_transport")
POINT_KEYS = (
    *("barrier", "kerb", "kerb:height", "curb", "sloped_curb", "highway", "railway"),
    *("crossing", "wheelchair", "entrance", "door", "ford"),
)
_WIDTH_KEYS = ("width", "maxwidth:physical", "door:width", "opening", "wheelchair:entrance_width")
_SURFACE_KEYS = {
    "surface": table.SURFACES,
    "smoothness": table.SMOOTHNESS,
    "tracktype": table.TRACK_TYPES,
    "sac_scale": table.HIKING_GRADES,
}


def way_facts(tags: Tags) -> Facts | None:
    """The facts of a way, or None if nobody travels it on foot."""
    kind = _kind(tags)
    if kind is None:
        return None
    sidewalk = _sidewalk(tags) if kind >= Kind.SERVICE_ROAD else Sidewalk.UNKNOWN
    surface, width_m, kerb_cm = _ground_on_road(tags, sidewalk) if kind >= Kind.SERVICE_ROAD else _ground(tags)
    climb_pct, descent_pct, sloped = _slope(tags.get("incline"))
    if kind in (Kind.STEPS, Kind.LIFT):  # their incline is the stairs' or the shaft's, which nobody rolls on
        climb_pct, descent_pct, sloped = nan, nan, kind == Kind.STEPS
    step_count = tags.get("step_count", "")
    lowest_level, highest_level = values.level_range(tags.get("level", ""))
    return Facts(
        kind,
        _barrier(tags, _way_barrier(tags, kind)),
        surface,
        sidewalk,
        _flags(tags, width_m) | _way_flags(tags) | Flag.SLOPED * sloped,
        int(step_count) if step_count.isdecimal() and len(step_count) < 5 else 0,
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
    highway = _word(tags, "highway")
    named = values.words(tags.get("barrier", "no"))
    barrier = max(table.BARRIERS.get(word, Barrier.UNKNOWN) for word in named)
    if highway == "steps":
        barrier = Barrier.STEPS
    elif _word(tags, "door") == "revolving":
        barrier = Barrier.TURNSTILE
    is_entrance = "entrance" in tags or "door" in tags or _word(tags, "railway") == "subway_entrance"
    # A shop or a bus stop drawn on the way has its own access and width, which say nothing of the way.
    in_the_way = is_entrance or "barrier" in tags or highway in ("elevator", "steps") or _is_bare(tags)
    kerb_cm = _kerb_cm(tags)
    has_kerb = "kerb" in named or any(key in tags for key in ("kerb", "curb", "kerb:height", "sloped_curb"))
    is_crossing = highway == "crossing" or "crossing" in tags
    if "public_transport" in tags or highway == "bus_stop":  # a raised kerb here is for boarding
        kerb_cm, has_kerb = nan, False
    width_m = _width_m(tags, (*_WIDTH_KEYS, "maxwidth")) if in_the_way else nan
    flags = _flags(tags, width_m) if in_the_way else Flag.SIGNALS * _has_signals(tags)
    flags |= Flag.KERB_UNKNOWN * (has_kerb and math.isnan(kerb_cm))
    flags |= Flag.TRAM * _word(tags, "railway").startswith("tram_") * (_word(tags, "railway") in table.RAIL_CROSSINGS)
    flags |= Flag.RAIL_CROSSING * (_word(tags, "railway") in table.RAIL_CROSSINGS)
    flags |= Flag.CROSSING_POINT * is_crossing | Flag.ENTRANCE * is_entrance
    if in_the_way or "ford" in tags:
        barrier = _barrier(tags, barrier)
    elif is_crossing and _word(tags, "wheelchair") == "no":
        barrier = Barrier.NO_WHEELCHAIRS
    if is_crossing and _word(tags, "wheelchair") in table.WHEELCHAIRS_WELCOME:
        flags |= Flag.VOUCHED_FOR
    kind = Kind.LIFT if highway == "elevator" else Kind.PATH
    if not (barrier or flags or has_kerb or kind or width_m > 0 or "barrier" in tags):
        return None
    return Facts(kind, barrier, flags=flags, width_m=width_m, kerb_up_cm=kerb_cm, kerb_down_cm=kerb_cm)


def _word(tags: Tags, key: str) -> str:
    return tags[key].strip().lower() if key in tags else ""


def _says_yes(tags: Tags, key: str) -> bool:
    return _word(tags, key) not in ("", "no")


def _is_bare(tags: Tags) -> bool:
    """A node that is nothing but a statement about wheelchairs."""
    return all(key.startswith(("wheelchair", "note", "source", "level", "check_date", "kerb")) for key in tags)


def _kind(tags: Tags) -> Kind | None:
    kind = table.HIGHWAYS.get(_word(tags, "highway"))
    if kind is None:
        return Kind.PLATFORM if "platform" in (tags.get("railway"), tags.get("public_transport")) else None
    if kind in (Kind.PATH, Kind.TRAIL, Kind.CYCLEWAY):
        for key in ("footway", "path", "cycleway"):
            if use := table.FOOTWAYS.get(_word(tags, key)):
                return use
        if _word(tags, "foot") in ("designated", "official") or (kind == Kind.CYCLEWAY and tags.get("foot") == "yes"):
            return Kind.PATH
    if kind in (Kind.PATH, Kind.PEDESTRIAN_STREET) and _word(tags, "area") == "yes":
        return Kind.SQUARE
    return kind


def _way_barrier(tags: Tags, kind: Kind) -> Barrier:
    if _word(tags, "motorroad") == "yes" and _word(tags, "foot") not in table.OPEN_TO_ALL:
        return Barrier.NO_ENTRY
    if kind != Kind.STEPS:
        return Barrier.NONE
    if _says_yes(tags, "conveying"):
        return Barrier.ESCALATOR
    has_ramp = _word(tags, "ramp:wheelchair") == "yes" or _word(tags, "wheelchair") in table.WHEELCHAIRS_WELCOME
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
    if _access(tags) & table.CLOSED_TO_ALL or _word(tags, "locked") == "yes":
        return Barrier.NO_ENTRY
    return Barrier.NO_WHEELCHAIRS if "no" in wheelchair else physical


_NEVER_VOUCHED_AWAY = (Barrier.RAMP_BESIDE_STEPS, Barrier.ESCALATOR, Barrier.NO_ENTRY)


def _access(tags: Tags) -> set[str]:
    """The rules for people on foot. `foot` is the more specific, so it wins."""
    return set(values.words(tags.get("foot") or tags.get("access") or "yes")) - {"unknown"}


def _has_signals(tags: Tags) -> bool:
    said = {_word(tags, key) for key in ("highway", "crossing", "crossing_ref")}
    return bool(said & table.SIGNALS) or _word(tags, "crossing:signals") == "yes"


def _flags(tags: Tags, width_m: float) -> int:
    wheelchair = _word(tags, "wheelchair")
    is_private = _access(tags) - table.OPEN_TO_ALL - table.VEHICLE_RULES or _word(tags, "entrance") == "emergency"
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
    direction = _word(tags, "oneway:foot") or _word(tags, "conveying")
    return (
        Flag.COVERED * (_is_inside(tags) or _says_yes(tags, "covered"))
        | Flag.OFF_GROUND * is_off_ground(tags)
        | Flag.FORWARD_ONLY * (direction == "forward" or _word(tags, "oneway:foot") == "yes")
        | Flag.BACKWARD_ONLY * (direction in ("backward", "-1"))
    )


def _sidewalk(tags: Tags) -> Sidewalk:
    if _word(tags, "foot") == "use_sidepath":
        return Sidewalk.SEPARATE
    left, right = (_word(tags, f"sidewalk:{side}") or _word(tags, "sidewalk:both") for side in ("left", "right"))
    if "yes" in (left, right):
        return Sidewalk(Sidewalk.LEFT * (left == "yes") | Sidewalk.RIGHT * (right == "yes"))
    if "separate" in (left, right):
        return Sidewalk.SEPARATE
    if left == right == "no":
        return Sidewalk.NONE
    return max(table.SIDEWALKS.get(word, Sidewalk.UNKNOWN) for word in values.words(tags.get("sidewalk", "")))


class _Ground(NamedTuple):
    surface: Surface
    width_m: float
    kerb_cm: float


def _ground(tags: Tags) -> _Ground:
    return _Ground(_surface(tags), _width_m(tags, _WIDTH_KEYS), _kerb_cm(tags))


def _ground_on_road(tags: Tags, sidewalk: Sidewalk) -> _Ground:
    """That of the road's better sidewalk, or of the road where it has none."""
    of_road = _ground(tags)._replace(kerb_cm=nan)  # a road's kerb runs along it, not across
    if sidewalk not in (Sidewalk.LEFT, Sidewalk.RIGHT, Sidewalk.BOTH):
        return of_road
    sides = [_ground(_side_tags(tags, side)) for side in (Sidewalk.LEFT, Sidewalk.RIGHT) if sidewalk & side]
    better = min(sides, key=lambda side: (_is_troublesome(side), side.surface, -side.width_m))
    # Sooner or later a sidewalk has to be left for the road, so the worst of roads still counts.
    like_the_road = not better.surface and of_road.surface in (Surface.SMOOTH, Surface.LOOSE)
    return (
        better._replace(surface=of_road.surface) if like_the_road or of_road.surface == Surface.IMPASSABLE else better
    )


def _is_troublesome(ground: _Ground) -> bool:
    return ground.surface >= Surface.LOOSE or ground.width_m < 0.9 or ground.kerb_cm >= table.LOWEST_RAISED_KERB_CM


def _side_tags(tags: Tags, side: Sidewalk) -> Tags:
    prefixes = ("sidewalk:", "sidewalk:both:", f"sidewalk:{side.name.lower()}:")
    keys = ("surface", "smoothness", "width", "est_width")
    found = {key: tags[prefix + key] for prefix in prefixes for key in keys if prefix + key in tags}
    ends = [tags[prefix + key] for prefix in prefixes for key in table.SIDEWALK_END_KERBS if prefix + key in tags]
    return found | {"kerb": ";".join(ends)} if ends else found


def _surface(tags: Tags) -> Surface:
    grades = [
        meanings.get(word) or meanings.get(word.rpartition(":")[0], Surface.UNKNOWN)
        for key, meanings in _SURFACE_KEYS.items()
        if key in tags
        for word in re.split(r" ?[;/,] ?", _word(tags, key))
    ]
    worst = max(grades, default=Surface.UNKNOWN)
    if worst == Surface.SMOOTH and Surface.UNKNOWN in grades:
        return Surface.UNKNOWN
    if Surface.UNEVEN < worst < Surface.IMPASSABLE and _word(tags, "wheelchair") in table.WHEELCHAIRS_WELCOME:
        return Surface.UNEVEN
    return worst


def _width_m(tags: Tags, keys: tuple[str, ...]) -> float:
    measured = [width for key in keys if key in tags and (width := values.width_m(tags[key])) > 0]
    return min(measured) if measured else values.width_m(tags["est_width"]) if "est_width" in tags else nan


def _slope(incline: str | None) -> tuple[float, float, bool]:
    """The steepest climb and descent, and whether the way slopes by an unknown amount."""
    if incline is None:
        return nan, nan, False
    said = values.words(incline)
    if any("steep" in word for word in said):
        return table.STEEP_PCT, table.STEEP_PCT, False
    if grades := [0.0] if table.FLAT.issuperset(said) else values.grades_pct(incline):
        return max(0.0, *grades), max(0.0, -min(grades)), False
    return nan, nan, True


def _kerb_cm(tags: Tags) -> float:
    """The kerb's height. A measure beats a word."""
    if not any("kerb" in key or "curb" in key for key in tags):
        return nan
    keys = ("kerb", "curb", "kerb:left", "kerb:right", "kerb:both")
    said = [word for key in keys if key in tags for word in values.words(tags[key])]
    measure = tags.get("kerb:height") or (tags.get("height", "") if tags.get("barrier") == "kerb" else "")
    if (measured_cm := values.kerb_height_cm(measure)) >= 0:
        return max(measured_cm, table.LOWEST_RAISED_KERB_CM * ("raised" in said))
    meanings = table.KERB_HEIGHTS_CM
    if not said and "sloped_curb" in tags:
        said, meanings = values.words(tags["sloped_curb"]), table.SLOPED_CURB_HEIGHTS_CM
    heights = [meanings.get(word, values.kerb_height_cm(word)) for word in said]
    known = [height for height in heights if height >= 0]
    worst = max(known, default=nan)
    return worst if len(known) == len(heights) or worst >= table.LOWEST_RAISED_KERB_CM else nan
