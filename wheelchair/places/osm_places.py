"""What OpenStreetMap's tags say of a place."""

import math
from collections.abc import Iterator

from routing.importer.osm_ground import Tags
from routing.importer.values import level_range, width_m, words
from wheelchair.places.destination import Destination
from wheelchair.places.kinds import genre_of, is_listed
from wheelchair.places.spelling import UNSPACED

KIND_KEYS = ("amenity", "shop", "tourism", "leisure", "healthcare", "historic", "office", "craft")
KEYS = (*KIND_KEYS, "addr:housenumber", "railway", "place")
_NAME_KEYS = ("alt_name", "short_name", "official_name", "loc_name", "brand")
_LANGUAGES = ("en", "ja", "ja-Hira", "ja_kana", "ja-Latn", "ja_rm")
_ADDRESS = ("street", "place", "quarter", "neighbourhood", "block_number", "housenumber")
_YES, _NO = {"yes", "designated", "only"}, {"no"}
_ACCESS = {"customers": "customers", "permit": "customers", "private": "private", "no": "private"}
_ACCESS |= dict.fromkeys(("yes", "public", "permissive"), "public")
_FACILITIES = {
    "toilet": ("toilets:wheelchair",),
    "ostomate": ("ostomy", "toilets:ostomy"),
    "baby_change": ("changing_table",),
    "adult_change": ("changing_table:adult",),
    "lift": ("elevator",),
}
_DISTRICTS = {"suburb", "quarter", "neighbourhood", "square", "village", "town"}


def yes_or_no(tags: Tags, *keys: str) -> bool | None:
    said = {word for key in keys for word in words(tags.get(key, ""))}
    return False if said & _NO else True if said & _YES else None


def places_in(id_: str, tags: Tags, lat: float, lon: float) -> Iterator[Destination]:
    """The place itself, and its toilet if it has one that a chair fits."""
    if not (kind := kind_of(tags)):
        return
    name = tags.get("name", "")
    if kind == "station" and UNSPACED.match(name[-1:]) and not name.endswith("駅"):
        name += "駅"  # the map leaves out what everyone says
    is_a_place = kind not in ("address", "district")
    genre = genre_of(kind) or ("shop" if "shop" in tags else "sight" if "historic" in tags else "other" * is_a_place)
    others = [tags[key] for key in (*_NAME_KEYS, *(f"name:{each}" for each in _LANGUAGES)) if key in tags]
    found = Destination(id_, kind, genre, round(lat, 7), round(lon, 7), name, others)
    found.address = " ".join(tags[f"addr:{part}"] for part in _ADDRESS if f"addr:{part}" in tags) or tags.get(
        "addr:full", ""
    )
    found.facilities, found.is_limited = _facilities(tags, kind), tags.get("wheelchair") == "limited"
    found.hours = found.opening_hours = tags.get("opening_hours", "")
    found.access = _ACCESS.get(tags.get("access", ""))
    lowest, highest = level_range(tags.get("level", ""))
    found.level = None if math.isnan(lowest) else min(max(lowest, 0.0), highest)  # the one nearest to the street
    if kind in ("lift", "station-entrance") and not math.isnan(door_m := width_m(tags.get("door:width", ""))):
        found.width_m = door_m
    yield found
    if kind != "toilet" and found.facilities.get("toilet"):
        access = _ACCESS.get(tags.get("toilets:access", ""), found.access if found.access == "private" else "customers")
        fits = {"chair_fits": found.facilities.get("chair_fits", True)}
        where = {"level": found.level, "hours": found.hours, "opening_hours": found.opening_hours, "access": access}
        title = f"Toilet at {name}" * bool(name)
        yield Destination(f"{id_}-wc", "toilet", "toilet", found.lat, found.lon, title, facilities=fits, **where)  # type: ignore[arg-type]


def kind_of(tags: Tags) -> str | None:
    amenity, railway = tags.get("amenity"), tags.get("railway")
    if amenity == "toilets":
        return "toilet"
    if tags.get("highway") == "elevator":
        return "lift"
    if railway in ("subway_entrance", "train_station_entrance"):
        return "station-entrance"
    if amenity in ("parking", "parking_space"):  # a car park is listed for its name, or for its wide bays
        return "parking" if _has_bays(tags) or (amenity == "parking" and "name" in tags) else None
    if amenity == "device_charging_station" or (amenity == "charging_station" and _charges_chairs(tags)):
        return "charging"
    kind = next(
        (tags[key].partition(";")[0].strip() for key in KIND_KEYS if tags.get(key, "no") not in ("no", "vacant")), ""
    )
    if "name" not in tags:
        is_worth_listing = is_listed(kind) and kind not in ("garden", "park", "charging", "parking")
        return kind if is_worth_listing else "address" if "addr:housenumber" in tags else None
    if railway in ("station", "halt"):
        return "station"
    if tags.get("highway") == "bus_stop" or railway == "tram_stop":
        return "bus_stop"
    if kind or "building" in tags or "addr:housenumber" in tags:
        return {"": "building", "yes": "other"}.get(kind, kind)
    return "district" if tags.get("place") in _DISTRICTS else None


def _has_bays(tags: Tags) -> bool | None:
    count = tags.get("capacity:disabled", "")
    is_a_bay = tags.get("parking_space") == "disabled" or yes_or_no(tags, "disabled", "access:disabled")
    return is_a_bay or (count not in ("0", "no") if count else yes_or_no(tags, "wheelchair"))


def _charges_chairs(tags: Tags) -> bool:
    """A charger for cars is of no use, unless it has a household socket."""
    household = ("socket:schuko", "socket:typee", "socket:bs1363", "socket:nema_5_15", "socket:as3112")
    return tags.get("wheelchair") == "designated" or any(tags.get(key, "no") not in ("no", "0") for key in household)


def _facilities(tags: Tags, kind: str) -> dict[str, bool]:
    said = {name: yes_or_no(tags, *keys) for name, keys in _FACILITIES.items()}
    said["chair_fits"] = _has_bays(tags) if kind == "parking" else yes_or_no(tags, "wheelchair")
    if kind == "toilet":
        said["chair_fits"] = (
            False if tags.get("toilets:position") == "urinal" else yes_or_no(tags, "wheelchair", "toilets:wheelchair")
        )
        said["needs_key"], said["toilet"] = tags["centralkey"] != "no" if "centralkey" in tags else None, None
    return {name: has for name, has in said.items() if has is not None}
