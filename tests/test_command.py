import json

import pytest

from routing.errors import TableError
from routing.tables import read_rows
from tests.running import refusal, run
from wheelchair.errors import RefusalError
from wheelchair.settings.options import load_settings
from wheelchair.settings.profiles import Profiles


def text(position):
    return f"{position.lat},{position.lon}"


def test_a_route_in_words(block, data):
    result = run("--data", data, "route", "--from", text(block["a"]), "--to", text(block["x"]), "--count", 1)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("Route 1 via High Street: 3 min, 168 m\n")
    assert "Turn left and cross High Street" in result.stdout


def test_trips_get_a_line_each_even_when_one_is_off_the_map(block, data, tmp_path):
    rows = [f"{text(block[start])},{text(block[end])}" for start, end in ("AB", "CD")]
    (tmp_path / "trips.csv").write_text(f"from_lat,from_lon,to_lat,to_lon\n{rows[0]}\n1,1,2,2\n{rows[1]}\n")
    result = run("route", "--trips", tmp_path / "trips.csv", "--count", 1, "--json", data=data)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [[block.spell(route) for route in answer["features"]] for answer in answers] == [["AawbB"], [], ["CxD"]]
    assert result.returncode == 1
    assert "trip 2" in result.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--from", "48,11"], "both --from and --to"),
        (["--from", "48;;11", "--to", "48,11"], "not a point"),
        (["--from", "11.001,47.9995", "--to", "47.9995,11.001"], "swapped"),
        (["--from", "47.9995,11.001", "--to", "-33.9,151.2"], "off the map"),
        (["--from", "48,11", "--to", "48,11", "--profile", "rocket"], "no profile 'rocket'"),
        (["--from", "48,11", "--to", "48,11", "--count", "many"], "--count"),
        (["--trips", "missing.csv"], "missing.csv"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(data, words, cause):
    before = set(data.rglob("*"))
    assert cause in refusal("route", *words, data=data)
    assert set(data.rglob("*")) == before


def test_routing_with_no_map_says_how_to_get_one(tmp_path):
    assert "wheelchair map import" in refusal("route", "--from", "48,11", "--to", "48,11", data=tmp_path / "data")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    "content",
    [
        b"lat,lon\n35.5,-0.25\n",
        "\ufeffLat;LON\r\n35,5;-0,25\r\n;\r\n".encode(),
        "Trips to the café\n\nlat\tlon\tnote\n\n35.5\t\N{MINUS SIGN}0.25\tété\n".encode("utf-16"),
        '名前, "lat", "lon"\r渋谷駅のトイレ,"35.5", -0.25\r'.encode("cp932"),
        b"sep=;\nlon;lat;\n-0.25;35.5;\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "table.csv").write_bytes(content)
    assert [(row.number("lat"), row.number("lon")) for row in read_rows(tmp_path / "table.csv", ["lat", "lon"])] == [
        (35.5, -0.25)
    ]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Rue Noël-Bâlî-Façütö", "utf-8"), ("甲州街道", "cp932"), ("甲州街道", "utf-8")]
)
def test_names_keep_their_letters(tmp_path, name, encoding):
    (tmp_path / "table.csv").write_text("id,name\n" + f"00001B000000000309CD4CA65E8B7FC1,{name}\n" * 40, encoding)
    assert {row.cells["name"] for row in read_rows(tmp_path / "table.csv", ["name"])} == {name}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,y\n1,2\n", "no header"),
        ("lat,lon\n1,north\n", "line 2: lon"),
        ("lat,lon\n35,5,139,7\n", "line 2: there are more cells"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(tmp_path, content, cause):
    (tmp_path / "table.csv").write_text(content)
    with pytest.raises(TableError, match=cause):
        [row.number("lon") for row in read_rows(tmp_path / "table.csv", ["lat", "lon"])]


def test_settings_come_from_the_defaults_the_file_and_the_environment(tmp_path, monkeypatch):
    (tmp_path / "settings.toml").write_text('port = 1\nprofile = "powered"\n', "utf-8-sig")
    monkeypatch.setenv("WHEELCHAIR_PORT", "2")
    settings = load_settings(tmp_path)
    assert (settings.gps_baud, settings.profile, settings.port) == (9600, "powered", 2)


@pytest.mark.parametrize(
    ("line", "cause"), [("prot = 1", "Did you mean port"), ("port = -1", "port"), ("port ==", "not TOML")]
)
def test_a_wrong_setting_is_refused(tmp_path, line, cause):
    (tmp_path / "settings.toml").write_text(line)
    with pytest.raises(RefusalError, match=cause):
        load_settings(tmp_path)


def test_a_rider_changes_a_stock_profile_or_bases_a_new_one_on_it(tmp_path):
    (tmp_path / "profiles").mkdir()
    (tmp_path / "profiles/powered.toml").write_text("min_width_m = 0.9")
    (tmp_path / "profiles/Tired.toml").write_text('based_on = "manual"\nmax_uphill_pct = 4')
    powered, tired = (Profiles(tmp_path).limits(name) for name in ("powered", "tired"))
    assert (powered.min_width_m, powered.speed_kmh, tired.max_uphill_pct, tired.speed_kmh) == (0.9, 5.5, 4, 3.6)
