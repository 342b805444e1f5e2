"""Values as mappers really write them."""

import json
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.real_maps import SHARED
from routing.facts import Barrier, Flag, Sidewalk, Surface
from routing.importer import values
from routing.importer.osm_hours import opening_hours
from routing.importer.osm_tags import point_facts, way_facts

UNKNOWN = math.nan


def same(found, expected):
    return found == pytest.approx(expected, abs=0.006, nan_ok=True)


@pytest.mark.parametrize(
    ("text", "metres"),
    {
        "1.5": 1.5,
        "1,5": 1.5,
        "5 m": 5,
        "1.2m": 1.2,
        "1.80 mt": 1.8,
        "90 cm": 0.9,
        "ca. 2": 2,
        "4.6+": 4.6,
        "2 - 2.5 m": 2,
        "0.8;1.5": 0.8,
        "3'6\"": 1.067,
        "4 ft": 1.219,
        ".9": 0.9,
        "2 M": 2,
        **dict.fromkeys(["narrow", "", "0", "-1", "2 furlongs", "nan", "inf"], UNKNOWN),
    }.items(),
)
def test_width(text, metres):
    assert same(values.width_m(text), metres)


@pytest.mark.parametrize(
    ("text", "climb", "descent"),
    [
        *[("10%", 10, 0), ("+4%", 4, 0), ("-15%", 0, 15), ("14", 14, 0), ("-7", 0, 7), ("7,5 %", 7.5, 0), ("0", 0, 0)],
        *[("3°", 5.24, 0), ("-10°", 0, 17.63), ("5-10%", 10, 0), ("4%;-9%", 4, 9), ("1:12", 8.33, 0), ("no", 0, 0)],
        *[("steep", 15, 15), ("up", UNKNOWN, UNKNOWN), ("yes", UNKNOWN, UNKNOWN), ("uo", UNKNOWN, UNKNOWN)],
    ],
)
def test_incline(text, climb, descent):
    facts = way_facts({"highway": "footway", "incline": text})
    assert same((facts.climb_pct, facts.descent_pct), (climb, descent))
    assert bool(facts.flags & Flag.SLOPED) == math.isnan(climb)


@pytest.mark.parametrize(
    ("key", "text", "centimetres"),
    [
        *[("kerb", "flush", 0), ("kerb", "no", 0), ("kerb", "lowered;no", 3), ("kerb", "sloped", 3)],
        *[("kerb", "raised;lowered", 12), ("kerb", "yes", UNKNOWN), ("kerb", "lowered;yes", UNKNOWN)],
        *[("kerb:height", "3 cm", 3), ("kerb:height", "3cm", 3), ("kerb:height", "0.06", 6), ("kerb:height", "12", 12)],
        *[("kerb:height", "0,15", 15), ("kerb:height", "0.02-0.05", 5), ("kerb:height", "high", UNKNOWN)],
        *[("sloped_curb", "both", 3), ("sloped_curb", "yes", 3), ("sloped_curb", "no", 12), ("sloped_curb", "one", 12)],
    ],
)
def test_kerb(key, text, centimetres):
    facts = point_facts({key: text})
    assert same(facts.kerb_up_cm, centimetres)
    assert bool(facts.flags & Flag.KERB_UNKNOWN) == math.isnan(centimetres)


@pytest.mark.parametrize(
    ("text", "surface"),
    {
        **dict.fromkeys(["Cement", "concrete;wood", "concrete:plates", "tarmac"], Surface.SMOOTH),
        **dict.fromkeys(["cobblestone:flattened:large_stone", "cobblestone:flatten;asphalt"], Surface.UNEVEN),
        "paved;cobblestone": Surface.ROUGH,
        "ground;gravel": Surface.LOOSE,
        "dirt/sand": Surface.IMPASSABLE,
        **dict.fromkeys(["AS", "c", "parking", "asphalt;ps"], Surface.UNKNOWN),
    }.items(),
)
def test_surface(text, surface):
    assert way_facts({"highway": "footway", "surface": text}).surface == surface


@pytest.mark.parametrize(
    ("tags", "sidewalk"),
    [
        ({"sidewalk": "none; right"}, Sidewalk.NONE),
        ({"sidewalk": "this"}, Sidewalk.UNKNOWN),
        ({"sidewalk:both": "no"}, Sidewalk.NONE),
        ({"sidewalk:left": "yes", "sidewalk:right": "no"}, Sidewalk.LEFT),
        ({"sidewalk:left": "separate", "sidewalk:right": "no"}, Sidewalk.SEPARATE),
    ],
)
def test_sidewalk(tags, sidewalk):
    assert way_facts({"highway": "residential", **tags}).sidewalk == sidewalk


def test_the_kerb_at_the_end_of_a_tagged_sidewalk():
    tags = {
        "highway": "residential",
        "sidewalk:left:sloped_curb:start": "0.02",
        "sidewalk:left:sloped_curb:end": "0.09",
    }
    assert way_facts(tags | {"sidewalk": "left"}).kerb_up_cm == 9
    assert math.isnan(way_facts(tags | {"sidewalk": "both"}).kerb_up_cm)


def test_unreadable_is_unknown_and_never_a_pass():
    assert point_facts({"barrier": "unkown"}).barrier == Barrier.UNKNOWN
    assert point_facts({"barrier": "gate;bollard"}).barrier == Barrier.GATE
    assert way_facts({"highway": "footway", "width": "narrow"}).flags & Flag.WIDTH_UNKNOWN
    assert way_facts({"highway": "footway", "access": "costumers"}).flags & Flag.PRIVATE
    assert way_facts({"highway": "footway", "access": "no;agricultural"}).barrier == Barrier.NO_ENTRY
    assert (
        way_facts({"highway": "steps", "step_count": "four", "wheelchair": "unknown"})[:2]
        == way_facts({"highway": "steps"})[:2]
    )


@pytest.mark.usefixtures("shared")
def test_every_real_measure_with_a_number_in_it_is_read():
    readers = dict.fromkeys(["width", "est_width", "maxwidth", "sidewalk:left:width"], values.width_m)
    readers |= {"kerb:height": values.kerb_height_cm, "incline": lambda text: abs(values.grades_pct(text)[0])}
    read = 0
    for section in (SHARED / "notes/tag-values.txt").read_text().split("\n== ")[1:]:
        key = section.split()[0]
        for text in map(json.loads, re.findall(r'^ +\d+ (".*")$', section, re.MULTILINE)):
            assert way_facts({"highway": "residential", key: text})
            if key in readers and re.search(r"\d", text):
                assert readers[key](text) >= 0, (key, text)
                read += 1
    assert read > 150


KEYS = [
    "incline",
    "incline:across",
    "width",
    "kerb",
    "kerb:height",
    "level",
    "surface",
    "step_count",
    "access",
    "access:conditional",
]


@given(st.dictionaries(st.sampled_from(KEYS), st.text("0123456789.,;-+%° :/'\"@()mcftupno²", max_size=12)))
def test_no_value_breaks_the_reader(tags):
    facts = way_facts({"highway": "footway", **tags})
    assert not any(math.isinf(value) for value in facts)
    point_facts(tags)
    assert isinstance(opening_hours(tags), str)
