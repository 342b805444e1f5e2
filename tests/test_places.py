"""Search, the nearest toilet, recommendations, entrances and stops."""

import json
import shutil
from contextlib import closing
from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.real_maps import map_file, referee
from routing.geo import Position, apart_m
from routing.hazards import Place
from routing.importer.sources import Sources
from routing.plan import Trip
from routing.planner import Planner, save_network
from tests.drawing import MANUAL, PROFILES, Drawing, moved
from tests.running import refusal, run
from tests.test_posts import ANN, BOB
from wheelchair.clock import Clock
from wheelchair.errors import RefusalError
from wheelchair.maps.importing import import_map
from wheelchair.maps.shelf import current_map, new_map
from wheelchair.maps.tiles import TILES_FILE
from wheelchair.navigator import Navigator, finding
from wheelchair.places.catalogue import Entry
from wheelchair.places.gathering import gather
from wheelchair.places.personal import Saved
from wheelchair.places.shelf import PLACES_FILE, write_places
from wheelchair.posts.writing import post_body
from wheelchair.store.bodies import Details

PICTURE = """
    A---------b----c---------d---------B
    |  1      2    3         4     5   |
    s     6                            |
    |  7                 K---L         |
    C                    | 8 e---------E
                         M-f-N
"""
WAYS = {"AbcdBE": "name=Münsterstraße", "As": "", "sC": "highway=steps", "Ee": "", "KLeNfMK": "highway= building=yes"}
NODES = {
    "1": "amenity=toilets wheelchair=no",
    "2": "amenity=toilets wheelchair=yes opening_hours=09:00-17:00",
    "3": "amenity=cafe name=Café_Liège addr:street=Münsterstraße addr:housenumber=7 wheelchair=no",
    "4": "amenity=toilets wheelchair=yes centralkey=eurokey changing_table=yes",
    "5": "railway=station name=渋谷 name:en=Shibuya",
    "6": "amenity=restaurant name=ラーメン横丁",
    "8": "tourism=museum name=Hauptmuseum wheelchair=yes",
    "e": "entrance=yes wheelchair=yes",
    "f": "entrance=main wheelchair=no",
    "C": "amenity=toilets wheelchair=yes",
}
NOON = datetime(2027, 3, 1, 11, tzinfo=UTC)


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    drawing = Drawing(folder := tmp_path_factory.mktemp("town"), PICTURE, WAYS, NODES)
    import_map(Sources([drawing.path]), folder / "data", MANUAL)
    drawing.data = folder / "data"
    return drawing


def opened(town, folder, when=NOON):
    (folder / "maps").symlink_to(town.data / "maps")
    return closing(Navigator(folder, clock=Clock(system=when.timestamp)))


@pytest.fixture
def chair(town, tmp_path):
    with opened(town, tmp_path) as navigator:
        navigator.find = lambda words, at="A", limits=MANUAL: navigator.places.look_for(
            words, town[at], limits, 8, routed=True
        )
        navigator.spell = lambda places: "".join(
            min(town.places, key=lambda name: apart_m(town[name], at(each))) for each in places
        )
        yield navigator


def at(place):
    return Position(place["lat"], place["lon"])


def posted(chair, author, genre, position, **details):
    record = author.post(post_body(genre, Place(position), NOON.timestamp(), Details(**details)))
    chair.world.board.store.add([record])
    chair.keep_up()
    return record.envelope.id


@pytest.mark.parametrize(
    ("words", "name"),
    [
        *(
            (words, "Café Liège")
            for words in ("cafe liege", "LIÈ", "ｌｉｅｇｅ", "leige", "coffee", "munsterstrasse 7", "7 Münsterstr")
        ),
        *(
            (words, "渋谷駅")
            for words in ("しぶやえき", "シブヤ", "ｼﾌﾞﾔｴｷ", "渋谷", "駅", "しふや", "しぶらえき", "shibuya station")
        ),
        *((words, "ラーメン横丁") for words in ("らーめん", "横丁", "よこちょう", "れすとらん")),
        *((words, "Hauptmuseum") for words in ("museum", "hauptmusuem", "haupt")),
        ("Münsterstraße", "Münsterstraße"),
    ],
)
def test_search_copes_with_how_people_type(chair, words, name):
    assert chair.find(words)[0]["name"] == name


@pytest.mark.parametrize("words", ['"cafe', "cafe*", "(cafe) -", "^cafe'", "cafe\x00", '{cafe}+"'])
def test_quotes_and_operators_are_just_text(chair, words):
    assert [each["name"] for each in chair.find(words)] == ["Café Liège"]


def test_operator_words_are_just_words(chair):
    assert chair.find("cafe OR museum") == chair.find("cafe NOT museum") == chair.find("name:cafe") == []


@settings(max_examples=150)
@given(st.text() | st.text('"*^:(){}+-§ NEARORD駅しa1ー゛'))
def test_no_text_breaks_a_search(town, words):
    with closing(Navigator(town.data, create=False)) as navigator:
        assert len(navigator.places.look_for(words, town["A"], MANUAL, 8)) <= 8


def test_posts_are_found_until_they_are_withdrawn(chair, town):
    post = chair.posts.add("food", Place(town["b"]), Details(name="代々木食堂", comment="Low tables"))
    assert chair.find("よよぎ")[0]["posts"] == chair.find("low tabel")[0]["posts"] == [post.id]
    chair.posts.withdraw(post.id)
    assert chair.find("よよぎ") == []


def test_the_nearest_toilet_is_one_that_fits_can_be_reached_and_is_open(chair, town, tmp_path_factory):
    first, second = chair.find("toilet")[:2]
    assert chair.spell([first, second]) == "24"
    assert "open on arrival" in first["reasons"]
    assert ({"needs a key", "has baby changing"} <= {*second["reasons"]}, second["unknown"]) == (
        True,
        ["whether it is open"],
    )
    # It is open now, and will be shut by the time that the rider has got there and used it.
    named = chair.places.named("toilet", town["A"], MANUAL, NOON.replace(hour=15, minute=54))
    assert chair.spell([named]) == "4"
    with opened(town, tmp_path_factory.mktemp("late"), NOON.replace(hour=15, minute=54)) as late:
        assert chair.spell(late.places.nearest("toilet", town["A"], MANUAL, 1)) == "4"


def test_a_street_level_public_toilet_is_preferred_to_a_nearer_doubtful_one(chair, town):
    fits = {"facilities": {"chair_fits": True}}
    posted(chair, ANN, "toilet", moved(town["A"], 10), floor="5F", **fits)
    posted(chair, ANN, "toilet", moved(town["A"], 30), access="customers", **fits)
    posted(chair, ANN, "toilet", moved(town["A"], 50))
    posted(chair, ANN, "toilet", moved(town["A"], 70), access="private", **fits)
    first, *rest = chair.find("トイレ")
    assert chair.spell([first]) == "2"
    assert [each["straight_m"] for each in rest[:3]] == [10, 30, 50]
    assert "whether a chair fits" in rest[2]["unknown"]
    assert 70 not in [each["straight_m"] for each in rest]


def test_a_post_adds_to_the_maps_toilet_and_can_rule_it_out(chair, town):
    posted(chair, ANN, "toilet", moved(town["4"], 5), facilities={"ostomate": True})
    assert chair.spell(chair.find("toilet")).count("4") == 1
    chair.places.change_personal({"needs": ["ostomate"], "has_key": True})
    assert "has ostomate sink, which you need" in chair.find("toilet")[0]["reasons"]
    posted(chair, BOB, "toilet", town["4"], facilities={"chair_fits": False})
    assert "4" not in chair.spell(chair.find("toilet"))


def test_recommendations_follow_access_interests_posts_follows_and_the_battery(chair, town):
    assert [each["name"] for each in chair.find("")] == ["ラーメン横丁", "Hauptmuseum"]
    assert "whether a chair can get in" in chair.find("")[0]["unknown"]
    chair.places.change_personal({"interests": ["museum"]})
    assert "you like: museum" in chair.find("")[0]["reasons"]

    for author, name, place in ((ANN, "Near", "b"), (BOB, "Far", "d")):
        posted(chair, author, "shop", town[place], name=name, facilities={"chair_fits": True})

    def shops():
        return [each for each in chair.find("") if each["kind"] == "shop"]

    assert [each["name"] for each in shops()] == ["Near", "Far"]
    chair.people.follow(BOB.name, True)
    assert (shops()[0]["name"], shops()[0]["reasons"][0]) == ("Far", "posted by someone you follow")

    *_, last = chair.find("", limits=PROFILES.limits("powered", {"battery_wh": 12}))
    assert (last["name"], last["reasons"][-1]) == ("Hauptmuseum", "the battery may not get you back")


def test_a_route_to_a_place_ends_at_its_accessible_entrance_mapped_or_posted(chair, town):
    (museum,) = chair.find("museum")
    assert (at(museum), museum["at_entrance"]) == (town["e"], True)
    posted(chair, ANN, "entrance", door := moved(town["6"], 0, 15))
    posted(chair, BOB, "entrance", moved(town["6"], -12, 12), measure=0.6)
    assert at(chair.find("らーめん")[0]) == door


def test_the_commands_take_names_and_stops(town, tmp_path):
    with opened(town, tmp_path) as navigator:
        with pytest.raises(RefusalError, match="No Home is set"):
            navigator.places.named("Home", None, MANUAL)
        navigator.places.change_personal({"home": Saved(lat=town["A"].lat, lon=town["A"].lon)})
    done = run("route", "--from", "home", "--via", "しぶやえき", "--to", "hauptmusuem", "--json", data=tmp_path)
    assert "To 'Hauptmuseum'" in done.stderr
    (route,) = json.loads(done.stdout)["features"]
    assert town.spell(route) == "AbcdBEe"
    steps = route["properties"]["steps"]
    assert [(each["at_m"], each.get("stop")) for each in steps if each["turn"] == "arrive"] == [(310, 1), (490, None)]
    assert "No place is called" in refusal("route", "--from", "home", "--to", "xyzzy", data=tmp_path)
    near = "{},{}".format(*town["B"])
    assert json.loads(run("places", "cafe", "--near", near, "--json", data=tmp_path).stdout)[0]["usable"] is False


def test_a_post_near_home_is_private_unless_the_rider_says_otherwise(chair, town):
    chair.places.change_personal({"home": Saved(lat=town["A"].lat, lon=town["A"].lon)})
    posts = [
        chair.posts.add("kerb", Place(town[name]), details)
        for name, details in (("b", None), ("b", Details(private=False)), ("B", None))
    ]
    assert [post.body.private for post in posts] == [True, False, False]


def test_on_aachen_the_nearest_toilet_agrees_with_routing_to_every_one(shared, town, tmp_path):
    sources = Sources([map_file("aachen")])
    draft = sources.read()
    with new_map(tmp_path) as folder:  # with another map's tiles, to be quick
        write_places(folder / PLACES_FILE, gather(sources.osm, draft))
        save_network(sources.build(draft), folder)
        shutil.copy(current_map(town.data) / TILES_FILE, folder)
    Planner(folder).prepare(MANUAL)
    with closing(Navigator(tmp_path, clock=Clock(system=NOON.timestamp))) as navigator:
        agreed = 0
        for (lon, lat), _ in referee(map_file("aachen")).trips(100, seed=4):
            ranker = navigator.places.ranker(start := Position(lat, lon), MANUAL)
            toilets = [
                ranker.catalogue.known(Entry(False, number))
                for number in ranker.catalogue.of_kind("toilet")[0].numbers.tolist()
            ]
            usable = [each for known in toilets if (each := ranker.judged(known, must_be_open=True)).verdict.is_usable]
            assert len(toilets) > 100
            found = navigator.places.nearest("toilet", start, MANUAL, 1)
            assert [each["id"] for each in found] == [
                each.known.place.id for each in sorted(usable, key=lambda each: each.seconds)[:1]
            ]
            for each in found:
                (route,) = navigator.routes(Trip(start, at(each), MANUAL, 1))["features"]
                agreed += np.isclose(route["properties"]["duration_s"], each["duration_s"])
        assert agreed >= 98


def test_a_comment_that_grows_when_normalised_stops_no_search(navigator, block):
    navigator.posts.add("toilet", Place(block["w"]), Details(comment="駅" + "\ufdfa" * 1999))
    assert len(navigator.places.nearest("toilet", block["A"], MANUAL, 3)) == 1


def test_the_nearest_toilet_waits_only_for_the_posts_that_bear_on_it(block, navigator, monkeypatch):
    monkeypatch.setattr(finding, "POSTS_AT_A_TIME", 1)
    posts = [navigator.posts.add(genre, Place(block["w"])) for genre in ("shop", "toilet", "food", "toilet")]
    navigator.posts.correct(posts[3].id, {}, Place(block["P"]))
    found = navigator.places.nearest("toilet", block["A"], MANUAL, 5)
    assert {each["id"] for each in found} == {posts[1].id, posts[3].id}
    assert [each["id"] for each in navigator.places.look_for("shop", block["A"], MANUAL, 5)] == [posts[0].id]
