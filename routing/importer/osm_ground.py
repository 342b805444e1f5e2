"""What OpenStreetMap's tags say of the ground under the wheels: its surface, width, slope and kerbs."""

import re
from collections.abc import Mapping
from math import nan

from routing.facts import Sidewalk, Surface
from routing.importer import osm_tables as table
from routing.importer import values

Tags = Mapping[str, str]

_WIDTH_KEYS = ("width", "maxwidth:physical", "door:width", "opening", "wheelchair:entrance_width")
_GROUND_KEYS = ("surface", "smoothness", "width", "est_width")
_WORSE_COUNTS = ("incline", "incline:across", "wheelchair")  # of the road's and its sidewalk's
_TIGHT_SIDE_M, _STEEP_SIDE_PCT = 0.9, 8.0
_SURFACE_KEYS = {
    "surface": table.SURFACES,
    "smoothness": table.SMOOTHNESS,
    "tracktype": table.TRACK_TYPES,
    "sac_scale": table.HIKING_GRADES,
}


def word(tags: Tags, key: str) -> str:
    return tags[key].strip().lower() if key in tags else ""


def sidewalk_of(tags: Tags) -> Sidewalk:
    if word(tags, "foot") == "use_sidepath":
        return Sidewalk.SEPARATE
    left, right = (word(tags, f"sidewalk:{side}") or word(tags, "sidewalk:both") for side in ("left", "right"))
    if "yes" in (left, right):
        return Sidewalk(Sidewalk.LEFT * (left == "yes") | Sidewalk.RIGHT * (right == "yes"))
    if "separate" in (left, right):
        return Sidewalk.SEPARATE
    if left == right == "no":
        return Sidewalk.NONE
    return max(table.SIDEWALKS.get(each, Sidewalk.UNKNOWN) for each in values.words(tags.get("sidewalk", "")))


def as_ridden(tags: Tags, sidewalk: Sidewalk) -> Tags:
    """A way's tags as they hold for the part that a chair uses: its footway, or a road's better sidewalk."""
    if sidewalk not in (Sidewalk.LEFT, Sidewalk.RIGHT, Sidewalk.BOTH):
        own = _prefixed(tags, ["footway:"])
        return {**tags, **own} if own and surface(tags) != Surface.IMPASSABLE else tags
    sides = [_side_tags(tags, side) for side in (Sidewalk.LEFT, Sidewalk.RIGHT) if sidewalk & side]
    better = min(sides, key=lambda side: (_is_troublesome(side), surface(side)))
    # Sooner or later a sidewalk has to be left for the road, so the worst of roads still counts.
    of_road = surface(tags)
    like_the_road = of_road == Surface.IMPASSABLE or (
        not surface(better) and of_road in (Surface.SMOOTH, Surface.LOOSE)
    )
    ridden = {
        key: value for key, value in tags.items() if key not in (*_GROUND_KEYS, *_WIDTH_KEYS) and "kerb" not in key
    }
    ridden |= better | {key: tags[key] for key in _SURFACE_KEYS if like_the_road and key in tags}
    return ridden | {key: f"{tags[key]};{better[key]}" for key in _WORSE_COUNTS if key in tags and key in better}


def _prefixed(tags: Tags, prefixes: list[str], keys: tuple[str, ...] = _GROUND_KEYS) -> dict[str, str]:
    return {key: tags[prefix + key] for prefix in prefixes for key in keys if prefix + key in tags}


def _side_tags(tags: Tags, side: Sidewalk) -> dict[str, str]:
    prefixes = ["sidewalk:", "sidewalk:both:", f"sidewalk:{side.name.lower()}:"]
    found, ends = (
        _prefixed(tags, prefixes, _GROUND_KEYS + _WORSE_COUNTS),
        _prefixed(tags, prefixes, table.SIDEWALK_END_KERBS),
    )
    return found | {"kerb": ";".join(ends.values())} if ends else found


def _is_troublesome(side: Tags) -> bool:
    is_steep = max(slope(side.get("incline"))[:2]) > _STEEP_SIDE_PCT
    is_bad = surface(side) >= Surface.LOOSE or width_m(side) < _TIGHT_SIDE_M or word(side, "wheelchair") == "no"
    return is_steep or is_bad or kerb_cm(side) >= table.LOWEST_RAISED_KERB_CM


def surface(tags: Tags) -> Surface:
    grades = [
        meanings.get(each) or meanings.get(each.rpartition(":")[0], Surface.UNKNOWN)
        for key, meanings in _SURFACE_KEYS.items()
        if key in tags
        for each in re.split(r" ?[;/,] ?", word(tags, key))
    ]
    worst = max(grades, default=Surface.UNKNOWN)
    if worst == Surface.SMOOTH and Surface.UNKNOWN in grades:
        return Surface.UNKNOWN
    if Surface.UNEVEN < worst < Surface.IMPASSABLE and word(tags, "wheelchair") in table.WHEELCHAIRS_WELCOME:
        return Surface.UNEVEN
    return worst


def width_m(tags: Tags, *more_keys: str) -> float:
    measured = [width for key in (*_WIDTH_KEYS, *more_keys) if key in tags and (width := values.width_m(tags[key])) > 0]
    return min(measured) if measured else values.width_m(tags["est_width"]) if "est_width" in tags else nan


def slope(incline: str | None) -> tuple[float, float, bool]:
    """The steepest climb and descent, and whether the way slopes by an unknown amount."""
    if incline is None:
        return nan, nan, False
    said = values.words(incline)
    if any("steep" in each for each in said):
        return table.STEEP_PCT, table.STEEP_PCT, False
    if grades := [0.0] if table.FLAT.issuperset(said) else values.grades_pct(incline):
        return max(0.0, *grades), max(0.0, -min(grades)), False
    return nan, nan, True


def kerb_cm(tags: Tags) -> float:
    """The kerb's height. A measure beats a word."""
    if "wheelchair:step_height" in tags:
        return values.kerb_height_cm(tags["wheelchair:step_height"])
    if not any("kerb" in key or "curb" in key for key in tags) and tags.get("barrier") != "kerb":
        return nan
    keys = ("kerb", "curb", "kerb:left", "kerb:right", "kerb:both")
    said = [each for key in keys if key in tags for each in values.words(tags[key])]
    measure = tags.get("kerb:height") or (tags.get("height", "") if tags.get("barrier") == "kerb" else "")
    if (measured_cm := values.kerb_height_cm(measure)) >= 0:
        return max(measured_cm, table.LOWEST_RAISED_KERB_CM * ("raised" in said))
    meanings = table.KERB_HEIGHTS_CM
    if not said and "sloped_curb" in tags:
        said, meanings = values.words(tags["sloped_curb"]), table.SLOPED_CURB_HEIGHTS_CM
    heights = [meanings.get(each, values.kerb_height_cm(each)) for each in said]
    known = [height for height in heights if height >= 0]
    worst = max(known, default=nan)
    return worst if len(known) == len(heights) or worst >= table.LOWEST_RAISED_KERB_CM else nan
