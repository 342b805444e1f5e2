"""Files become posts in a real store, once, and go out and come back unchanged."""

import csv
import gzip
import io
import json
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import given, settings
from hypothesis import strategies as st

from routing.errors import TableError
from tests.running import refusal, run
from wheelchair.errors import RefusalError
from wheelchair.exchange.exported import Exported, as_csv, as_geojson
from wheelchair.exchange.generic import Choices
from wheelchair.exchange.reading import read_posts
from wheelchair.exchange.saving import save_posts
from wheelchair.exchange.sources import find_source, forget_source, list_sources
from wheelchair.exchange.summary import sum_up
from wheelchair.store.bodies import E7, GENRES, PostBody, Source
from wheelchair.store.database import Store
from wheelchair.store.records import Author

NOW_S = 1_800_000_000
DAY_S = 86_400


class Chair:
    def __init__(self, folder):
        self.folder, self.store, self.rider = folder, Store(folder), Author(Ed25519PrivateKey.generate())

    def take(self, content, name="file.csv", now_s=NOW_S, **choices):
        """What the import says. The content is text, bytes or a file."""
        path = content
        if isinstance(content, str | bytes):
            (path := self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        reading = read_posts(path, Choices(**choices))
        return sum_up(reading, save_posts(reading.drafts, self.store, self.rider, now_s))

    def exported(self):
        numbers = self.store.changes_since(0).posts["number"].tolist()
        return [Exported(id_, body, 0.5) for _, id_, body in self.store.post_bodies(numbers) if body]

    @property
    def posts(self):
        return sorted((post.body for post in self.exported()), key=lambda body: (body.lat_e7, body.comment))

    @property
    def records(self):
        return self.store.changes_since(0).seq

    def named(self, name):
        return next(post for post in self.posts if post.name == name)


@pytest.fixture
def chair(tmp_path):
    with closing((made := Chair(tmp_path / "chair")).store):
        yield made


@pytest.fixture
def other(tmp_path):
    with closing((made := Chair(tmp_path / "other")).store):
        yield made


def at(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp()


def post(**said):
    return PostBody(**{"genre": "steps", "lat_e7": -375_000_000, "lon_e7": -1_000_000, "time_s": NOW_S} | said)


def test_project_sidewalk_labels_keep_their_meaning(chair, shared):
    folder = shared / "project-sidewalk-exports"
    said = chair.take(folder / "v2_attributesWithLabels_seattle.geojson")
    assert "9 (Occlusion 7, Crosswalk 1, Other 1)" in said
    genres = Counter(each.genre for each in chair.posts)
    assert genres == {"surface": 22, "kerb": 11, "ramp": 8, "no-sidewalk": 6, "works": 3, "obstacle": 1}
    chair.take(folder / "v3_rawLabels_newberg.csv")
    (ramp,) = (each for each in chair.posts if each.source.id == "8@hXlPoi3-dwfgmXBWL-yJlw")
    assert (ramp.genre, ramp.lat_e7, ramp.lon_e7, ramp.accuracy_m) == ("ramp", 452988625, -1229299469, 4)
    assert (ramp.time_s, ramp.source.dated, ramp.source.agree) == (at(2019, 1, 30, 19), True, 3)
    assert "points into traffic" in ramp.comment


def test_a_label_is_one_post_in_both_versions_and_another_in_another_city(chair):
    chair.take(
        "Attribute ID,Label Type,Label ID,Panorama ID,Attribute Latitude,Attribute Longitude,Label Latitude,"
        "Label Longitude\n5,NoCurbRamp,1,aaa,47.1,-122.1,47.2,-122.2\n"
    )
    assert [(each.genre, each.lat_e7) for each in chair.posts] == [("kerb", 472_000_000)]
    header = "label_id,pano_id,label_type,disagree_count,latitude,longitude\n"
    said = chair.take(header + "1,aaa,NoCurbRamp,2,47.2,-122.2\n1,bbb,Obstacle,0,45.3,-122.9\n")
    assert "1 new, 1 revised" in said
    assert [each.source.disagree for each in chair.posts] == [0, 2]


def test_australian_toilets(chair, shared):
    lines = (shared / "facilities/australia-vic-toiletmap.csv").read_text().splitlines(keepends=True)
    chair.take("".join(lines[:4]))
    toilet = chair.named("Charles Street")
    assert (toilet.genre, toilet.hours, toilet.opening_hours) == ("toilet", "OPEN: 24 hours", "24/7")
    assert toilet.facilities == {"chair_fits": True, "baby_change": False, "adult_change": False, "parking": False}
    full = "FacilityID,Name,FacilityType,Latitude,Longitude,MLAK24,Ambulant,Accessible,ToiletNote\n"
    chair.take(full + "7,Depot,Other,-33.1,151.1,True,False,,Customers only\n")
    assert "1 revised" in chair.take(full + "7,Depot,Other,-33.2,151.1,True,False,,Customers only\n")
    assert (chair.named("Depot").facilities, chair.named("Depot").access) == ({"needs_key": True}, "customers")


def test_viennese_toilets(chair, shared):
    chair.take(shared / "facilities/vienna-wc.geojson")
    assert Counter(each.facilities["chair_fits"] for each in chair.posts) == {True: 103, False: 81}
    assert sum(each.facilities.get("needs_key", False) for each in chair.posts) == 63
    assert not any(each.facilities["chair_fits"] for each in chair.posts if each.comment == "Pissoir")
    assert sum(bool(each.opening_hours) for each in chair.posts) == 183


def test_japanese_toilets(chair, shared):
    municipal = shared / "facilities/shibuya-131130_public_toilet.csv"
    chair.take(municipal)
    assert Counter(each.facilities.get("chair_fits") for each in chair.posts) == {True: 42, None: 40}
    assert "0 new, 0 revised, 82 unchanged" in chair.take(municipal.read_text().encode("cp932"))
    assert "211 new" in chair.take(shared / "facilities/tokyo-barrier-free-toilets-shibuya.csv")
    floors = {(each.floor, each.level) for each in chair.posts}
    assert {("1F", 0), ("7F", 6), ("B1F", -1), ("地下1F", -1), ("LBF", None)} <= floors
    pool = next(each for each in chair.posts if "プールご利用者用" in each.comment)
    assert (pool.access, pool.facilities) == ("customers", {"chair_fits": True})


def test_the_newer_japanese_standard_and_tokyo_as_published(chair):
    chair.take(
        "ID,地方公共団体名,名称,設置位置,緯度,経度,男性トイレ総数,バリアフリートイレ数,車椅子使用者用トイレ有無,"
        "オストメイト設置トイレ有無,利用開始時間,利用終了時間\n"
        "1,架空市,駅前,地下１階,35.1,139.1,2,1,,無,8:30:00,17:00:00\n2,架空市,公園,,35.2,139.1,2,0,,,,\n".encode(
            "cp932"
        )
    )
    station, park = chair.posts
    assert (station.floor, station.level, station.opening_hours) == ("地下１階", -1, "08:30-17:00")
    assert (station.facilities, park.facilities) == ({"chair_fits": True, "ostomate": False}, {"chair_fits": False})
    assert (park.hours, park.level, park.source.credit) == ("", None, "架空市 公衆トイレ一覧")
    days = ",".join(f"{day}曜日" for day in "月火水木金土日")
    chair.take(
        f"施設名,トイレ名,設置フロア,経度,緯度,車椅子が出入りできる（出入口の有効幅員80cm以上）,{days}\n"
        f"会館,東,2F,139.7,35.6,×,{'9:00～17:00,' * 6}9:00～12:00\n"
    )
    hall = chair.named("会館")
    assert (hall.level, hall.facilities) == (1, {"chair_fits": False})
    assert hall.opening_hours.endswith("Sa 09:00-17:00, Su 09:00-12:00")


def test_a_second_import_changes_only_what_changed(chair):
    chair.take("id,name,genre,lat,lon,note\n1,Café,food,51.5,-0.1,\n2,Bridge,stairs,51.6,-0.1,old\n")
    resaved = "Note;Longitude;Latitude;Genre;Name;ID\r\nold;-0,1;51,6;Steps;Bridge;1\r\n;-0,1;51,5;food;Café;2\r\n"
    assert "2 unchanged" in chair.take(gzip.compress(resaved.encode("cp1252")), "other.gz", NOW_S + DAY_S)
    assert chair.records == 2
    assert "0 new, 1 revised, 1 unchanged" in chair.take(resaved.replace("old", "new"), now_s=NOW_S + DAY_S)
    assert [(each.comment, each.time_s) for each in chair.posts] == [("", NOW_S), ("new", NOW_S + DAY_S)]
    assert "1 new" in chair.take("id,name,genre,lat,lon\n1,Unrelated,shop,48.1,16.3\n")


def test_rows_at_one_place_stay_apart_in_any_order(chair):
    assert "repeat another: 1" in chair.take("lat,lon,comment\n1,2,left\n1,2,right\n1,2,left\n")
    assert "0 new, 0 revised, 2 unchanged" in chair.take("lat,lon,comment\n1,2,right\n1,2,left\n")


def test_options_correct_an_earlier_import_and_are_remembered(chair):
    rows = "name,lat,lon\nStation,51.5,-0.1\n"
    assert "taken as other: 1. To choose another, import again with --genre" in chair.take(rows)
    chair.take(rows, genre="lift")
    chair.take(rows, source="Survey", credit="The club")
    assert "1 unchanged. Source: Survey." in chair.take(rows)
    assert [(each.genre, each.source.name, each.source.credit) for each in chair.posts] == [
        ("lift", "Survey", "The club")
    ]


def test_a_plain_toilet_list_needs_no_genre(chair):
    chair.take("name,type,lat,lon,wheelchair\nPark toilets,park,1,2,yes\nQuay WC,car park,2,2,\n")
    assert [(each.genre, each.facilities) for each in chair.posts] == [("toilet", {"chair_fits": True}), ("toilet", {})]


def test_bad_rows_are_named_and_the_rest_imported(chair):
    said = chair.take('lat,lon,comment\n1,2,a\nnorth,2,b\n,,c\n3,2,d,e\n4,2,"open\n5,2,f\n0,0,g\n')
    assert [each.comment for each in chair.posts] == ["a", "f"]
    assert "could not be read: 5." in said
    assert [line.split(":")[0].strip() for line in said.splitlines()[-5:]] == [f"line {n}" for n in (3, 4, 5, 6, 8)]
    assert chair.take("lat,lon\n1,2\n" + "x,2\n" * 30).endswith("and 10 more")


def test_any_geometry_gives_a_place(chair):
    shapes = [
        {"type": "LineString", "coordinates": [[2, 1], [2, 1.0002]]},
        {"type": "Polygon", "coordinates": [[[2, 3], [4, 3], [4, 5], [2, 5], [2, 3]]]},
        {"type": "Point", "coordinates": []},
        None,
    ]
    features = [{"type": "Feature", "geometry": shape, "properties": None} for shape in shapes]
    said = chair.take(json.dumps({"features": [*features, 7]}))
    assert [(each.lat_e7, each.accuracy_m) for each in chair.posts] == [(10_001_000, 11.1), (40_000_000, 100)]
    assert "could not be read: 3." in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("lat,lon\n139.7,35.6\n139.8,35.6\n80,35\n", "swapped"),
        ("BEZIRK,STRASSE,KATEGORIE,OEFFNUNGSZEIT,SHAPE\n1,Ring,Pissoir,,POINT (48.2 16.3)\n", "swapped"),
        ("x,y\n530000,180000\n", "not projected"),
        ("lat,lon\nnorth,west\n", "line 2: lat"),
        ("lat,lon\n", "no rows"),
        ("name,address\na,b\n", "columns named lat and lon"),
        ("from_lat,from_lon,to_lat,to_lon\n1,2,3,4\n", "columns named lat and lon"),
        ('{"features": [{"geometry"', "cut short"),
        (gzip.compress(b"lat,lon\n1,2\n", mtime=0)[:-6], "cut short"),
    ],
)
def test_an_unusable_file_is_refused(chair, content, cause):
    with pytest.raises((RefusalError, TableError), match=cause):
        chair.take(content)
    assert chair.records == 0


def test_an_ambiguous_date_is_not_guessed(chair, other):
    assert "line 2: the date '01/02/2024' is ambiguous" in chair.take("lat,lon,date\n1,2,01/02/2024\n")
    assert [(each.time_s, each.source.dated) for each in chair.posts] == [(NOW_S, False)]
    other.take("lat,lon,date\n1,2,01/02/2024\n2,2,25/02/2024\n")
    assert [each.time_s for each in other.posts] == [at(2024, 2, 1), at(2024, 2, 25)]


def test_forgetting_undoes_an_import_until_it_is_repeated(chair):
    chair.take("lat,lon\n1,2\n", source="Survey", credit="The club")
    chair.take("lat,lon\n3,4\n")
    assert list_sources(chair.store) == [("Survey", 1, ["The club"]), ("Unnamed files", 1, [])]
    assert forget_source(chair.store, chair.rider, find_source(chair.store, "survey")) == 1
    assert [each.lat_e7 for each in chair.posts] == [3 * E7]
    with pytest.raises(RefusalError, match="Name one of: 'Unnamed files'"):
        find_source(chair.store, "Survey")
    assert "1 new" in chair.take("lat,lon\n1,2\n", source="Survey")


@pytest.mark.parametrize("comment", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "'=1", "＝1"])
def test_a_formula_stays_text(chair, comment):
    text = as_csv([Exported("a" * 64, post(comment=comment, level=-1), 0.5)])
    (row,) = csv.DictReader(io.StringIO(text, newline=""))
    assert (row["comment"], row["lat"], row["level"]) == ("'" + comment, "-37.5", "-1.0")
    chair.take(text)
    assert chair.posts[0].comment == comment


@pytest.mark.parametrize("write", [as_csv, as_geojson])
def test_an_export_doubles_and_revives_nothing(chair, other, write):
    assert "0 new" in chair.take(write([]))
    kept, withdrawn = chair.rider.post(post(private=True)), chair.rider.post(post(comment="gone"))
    chair.store.add([kept, withdrawn])
    chair.take("lat,lon,note\n1,2,old\n")
    export = write(chair.exported())
    chair.store.add([chair.rider.withdrawal(withdrawn.envelope.nonce)])
    chair.take("lat,lon,note\n1,2,new\n", now_s=NOW_S + DAY_S)
    records = chair.records
    assert "3 new" in other.take(export)
    assert [(each.source.name, each.private) for each in other.posts] == [
        ("Exported posts", True),
        ("Exported posts", False),
        ("Unnamed files", False),
    ]
    chair.take(export)
    chair.take(write(other.exported()))
    assert chair.records == records


TEXT = st.text(st.sampled_from("=+-@' \t\r\n\",;|a\\é駅") | st.characters(codec="utf-8"), max_size=12)
NAME = st.text("abc =駅", min_size=1, max_size=6)
LAT, LON = st.integers(1, 90 * E7), st.integers(-180 * E7, 180 * E7)
VOTES = st.integers(0, 1000)
BODIES = st.builds(
    PostBody,
    time_s=st.integers(0, 600_000).map(lambda hour: hour * 3600),
    genre=st.sampled_from(GENRES),
    lat_e7=LAT | LAT.map(lambda each: -each),
    lon_e7=LON,
    **dict.fromkeys(("comment", "name", "floor", "hours", "opening_hours"), TEXT),
    **dict.fromkeys(("measure", "heading_deg"), st.none() | st.floats(0, 100)),
    level=st.none() | st.floats(-20, 200),
    accuracy_m=st.floats(0, 100),
    facilities=st.dictionaries(st.sampled_from(["chair_fits", "toilet", "needs_key", "lift"]), st.booleans()),
    access=st.sampled_from([None, "public", "customers", "private"]),
    private=st.booleans(),
    stretch_e7=st.lists(st.tuples(LON, LAT), max_size=3).map(tuple),
    source=st.builds(Source, name=NAME, id=NAME, credit=TEXT, dated=st.booleans(), agree=VOTES, disagree=VOTES),
)


@settings(max_examples=120)
@given(bodies=st.lists(BODIES, min_size=1, max_size=3, unique_by=lambda body: (body.source.name, body.source.id)))
def test_every_field_comes_back_from_an_export(tmp_path, bodies):
    posts = [Exported(f"{number:064}", body, 0.5) for number, body in enumerate(bodies)]
    for content in (as_csv(posts).encode(), as_geojson(posts)):
        (tmp_path / "export").write_bytes(content)
        assert [draft.body for draft in read_posts(tmp_path / "export", Choices()).drafts] == bodies


def test_the_commands(chair, tmp_path):
    chair.store.add([chair.rider.post(post(private=True))])
    (tmp_path / "in.csv").write_text("lat,lon,comment\n51.5,-0.1,=1\n")
    assert "not a genre" in refusal("posts", "import", tmp_path / "in.csv", "--genre", "dragon", data=chair.folder)
    imported = run("posts", "import", tmp_path / "in.csv", "--genre", "kerb", "--source", "Club", data=chair.folder)
    assert "1 new" in imported.stderr
    exported = run("posts", "export", data=chair.folder)
    (feature,) = json.loads(exported.stdout)["features"]
    assert (feature["geometry"]["coordinates"], feature["properties"]["source"]) == ([-0.1, 51.5], "Club")
    assert 0 < feature["properties"]["credibility"] < 1
    assert "left out: 1." in exported.stderr
    run("posts", "export", "--private", "--output", tmp_path / "out.csv", data=chair.folder)
    assert chair.rider.name not in (tmp_path / "out.csv").read_text()
    assert "2 unchanged" in chair.take(tmp_path / "out.csv")
    assert run("posts", "sources", data=chair.folder).stdout == "1\tClub\t\n"
    assert "forgotten: 1." in run("posts", "forget", "club", data=chair.folder).stderr


@pytest.mark.parametrize(
    "content",
    [
        '{"type": "Point", "coordinates": [13.4, 52.5]}',
        '{"type": "LineString", "coordinates": [[13.39, 52.5], [13.41, 52.5]]}',
        'wkt,comment\n"LINESTRING ('
        + ", ".join(f"{13.39 + step / 1e6:.6f} 52.5" for step in range(20_001))
        + ')",long',
    ],
    ids=["point", "line", "long cell"],
)
def test_a_bare_geometry_and_a_very_long_one_are_read_longitude_first(chair, content):
    chair.take(content, genre="toilet")
    assert [(post.lat_e7, post.lon_e7) for post in chair.posts] == [(525_000_000, 134_000_000)]
