"""The public toilet lists of Australia and Vienna."""

import re

from wheelchair.exchange.drafts import Draft, Layout, cut, derived_id, hours_of, joined, post_body
from wheelchair.exchange.entries import Entry, plain
from wheelchair.exchange.values import any_yes, known
from wheelchair.store.bodies import Access, Source

AUSTRALIA = (70.0, -56.0, 170.0, -8.0)  # with its islands
VIENNA = (16.0, 48.0, 16.8, 48.5)
_AUSTRALIAN_COLUMNS = {"facilityid", "ambulant", "toiletnote", "addressnote", "openinghoursnote", "dumppoint", "mlak24"}
_OPEN_GROUND = {"parkorreserve", "beach", "restarea", "carpark", "jetty"}
_FOR_CUSTOMERS = re.compile(r"\b(customers?|patrons?|guests?)('? use)? only|only for (customers|patrons|guests)", re.I)


def recognise(columns: set[str]) -> Layout | None:
    if {"name", "accessible"} <= columns and len(columns & _AUSTRALIAN_COLUMNS) >= 3:
        return _australian
    if {"bezirk", "strasse", "kategorie", "oeffnungszeit"} <= columns:
        return _viennese
    return None


def _australian(entry: Entry) -> Draft:
    point = entry.point_in(AUSTRALIA, "Australia")
    name, own_id = entry.text("name"), cut(entry.text("facilityid").removesuffix(".0"))
    source = Source(
        name="National Public Toilet Map",
        id=own_id or derived_id(point, name),
        credit="National Public Toilet Map, Australian Government",
    )
    comment = joined(
        joined(entry.text("address", "address1"), entry.text("town"), by=", "),
        *map(entry.text, ("addressnote", "toiletnote", "accessnote", "adultchangenote", "parkingnote")),
        _one_sex_only(entry),
        "A key is needed after hours" if any_yes(entry, "mlakafterhours") else "",
        "There is a charge" if any_yes(entry, "paymentrequired") else "",
    )
    facilities = known(
        {
            "chair_fits": any_yes(entry, "accessible", "changingplaces"),
            "needs_key": any_yes(entry, "keyrequired", "mlak24"),
            "baby_change": any_yes(entry, "babychange", "babycareroom"),
            "adult_change": any_yes(entry, "adultchange", "changingplaces"),
            "parking": any_yes(entry, "parkingaccessible"),
        }
    )
    hours = hours_of(entry.text("openinghours"), entry.text("openinghoursnote"))
    said = {"name": name, "comment": comment, "facilities": facilities, "access": _access(entry, comment)} | hours
    return Draft(post_body(point, source, None, genre="toilet", **said), has_own_id=bool(own_id))


def _one_sex_only(entry: Entry) -> str:
    has_male, has_female = any_yes(entry, "male"), any_yes(entry, "female")
    if any_yes(entry, "unisex", "allgender") is not False or {has_male, has_female} != {True, False}:
        return ""
    return "Men only" if has_male else "Women only"


def _access(entry: Entry, notes: str) -> Access | None:
    """The map also lists toilets in shops and service stations, and does not say who may use those."""
    if _FOR_CUSTOMERS.search(notes):
        return "customers"
    return "public" if plain(entry.text("facilitytype", "type")) in _OPEN_GROUND else None


def _viennese(entry: Entry) -> Draft:
    point = entry.point_in(VIENNA, "Vienna")
    name, category = joined(entry.text("strasse"), entry.text("onr"), by=" "), entry.text("kategorie")
    # Its OBJECTID is a database's row number.
    source = Source(name="Vienna public toilets", id=derived_id(point, name), credit="Stadt Wien, data.wien.gv.at")
    # The category names a cubicle for wheelchairs wherever there is one.
    words = plain(category)
    has_cubicle = bool(re.search(r"(?<!ohne)(?<!nicht)(behinderten|barrierefrei|rollstuhl)", words))
    facilities = known(
        {
            "chair_fits": has_cubicle if has_cubicle or words.startswith(("wc", "pissoir")) else None,
            "needs_key": "eurokey" in words if has_cubicle else None,
        }
    )
    said = {"name": name, "comment": category, "facilities": facilities} | hours_of(entry.text("oeffnungszeit"))
    return Draft(post_body(point, source, None, genre="toilet", access="public", **said))
