"""`map download` and `map update`, against local stand-ins for Nominatim, Overpass and Terrain Tiles."""

import re

import pytest

from routing.network import Network
from tests.running import refusal, run
from wheelchair.maps.shelf import current_map

BOX = "11.0005,47.998,11.005,47.9999"
TIMED_OUT = '<remark> runtime error: Query timed out in "recurse" at line 1 after 301 seconds. </remark>\n</osm>'


def test_a_place_comes_with_its_elevation_and_an_update_repeats_it(services, tmp_path):
    result = run("map", "download", "High", "Street", data=tmp_path)
    assert result.stderr.startswith("High Street, Germany: ")
    network = Network.load(first := current_map(tmp_path))
    assert network.has_elevation
    assert len(network.credits) == 2
    south, west, north, east = map(
        float, re.search(r"\(([\d.]+),([\d.]+),([\d.]+),([\d.]+)\)", services.queries[0][1]).groups()
    )
    assert (north - south, (west + east) / 2) == pytest.approx((4000 / 111_195, 11.502), abs=1e-4)

    services.map = services.map.replace("High Street", "New Street")
    assert run("map", "update", data=tmp_path).returncode == 0
    assert current_map(tmp_path) != first
    assert "New Street" in Network.load(current_map(tmp_path)).texts
    assert services.queries[0][1] == services.queries[1][1]
    assert services.paths.count("/search") == 1


def test_a_busy_server_is_given_its_pause(services, tmp_path):
    services.statuses = [429, 504]
    assert run("map", "download", "--bbox", BOX, "--no-elevation", data=tmp_path).returncode == 0
    assert services.paths == ["/api/interpreter"] * 3
    assert services.queries[2][0] - services.queries[0][0] >= 2
    assert not Network.load(current_map(tmp_path)).has_elevation


@pytest.mark.parametrize(
    ("words", "statuses", "ending", "cause"),
    [
        (["download", "Atlantis"], [], "</osm>", "No place is called"),
        (["download", "Bavaria"], [], "</osm>", "at most 400"),
        (["download", "--bbox", "47.9,111,48,111.1"], [], "</osm>", "not a box"),
        (["download", "--bbox", "1,1,1.01,1.01"], [], "</osm>", "404"),
        (["download", "--bbox", BOX], [429] * 3, "</osm>", "429 Too Many Requests"),
        (["download", "--bbox", BOX], [], TIMED_OUT, "only part of the map"),
        (["download", "--bbox", BOX], [], "<way id=", "cut short"),
        (["update"], [], "</osm>", "was not downloaded"),
    ],
)
def test_a_failure_is_one_line_and_leaves_the_old_map(services, data, words, statuses, ending, cause):
    before = current_map(data)
    services.statuses, services.map = statuses, services.map.replace("</osm>", ending)
    assert cause in refusal("map", *words, data=data)
    assert current_map(data) == before
