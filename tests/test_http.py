"""The real daemon, over a real socket."""

import json

import pytest

from routing.importer.sources import Sources
from tests.drawing import MANUAL, Drawing
from tests.running import Receiver, daemon, eventually, refusal, run
from wheelchair.maps.importing import import_map


def point(position):
    return {"lat": position.lat, "lon": position.lon}


@pytest.fixture(scope="module")
def loop(tmp_path_factory):
    picture = """
        A----w----B
        |         |
        C---------D
    """
    return Drawing(tmp_path_factory.mktemp("loop"), picture, {"AwB": "", "ACDB": ""}, metres=30)


@pytest.fixture(scope="module")
def client(loop):
    import_map(Sources([loop.path]), loop.path.parent / "data", MANUAL)
    with daemon("serve", "--port", 0, "--data", loop.path.parent / "data") as opened:
        yield opened


@pytest.fixture
def trip(loop):
    return {"from": point(loop["A"]), "to": point(loop["B"])}


def test_http_and_the_command_give_one_answer(client, loop, trip):
    answer = client.post("/api/routes", json=trip | {"profile": "powered", "count": 2}).json()
    ends = ["{lat},{lon}".format(**trip[end]) for end in ("from", "to")]
    printed = run(
        "route",
        "--from",
        ends[0],
        "--to",
        ends[1],
        "--profile",
        "powered",
        "--count",
        2,
        "--json",
        data=loop.path.parent / "data",
    )
    assert json.loads(printed.stdout) == answer
    assert answer["type"] == "FeatureCollection"
    assert {"distance_m", "duration_s", "steps", "warnings"} <= set(answer["features"][0]["properties"])


def test_a_post_is_listed_changes_the_route_takes_a_vote_and_can_be_withdrawn(client, loop, trip):
    def best():
        return loop.spell(client.post("/api/routes", json=trip).json()["features"][0])

    made = client.post("/api/posts", json={"genre": "works", **point(loop["w"]), "comment": "<b>工事中</b>"})
    assert (made.status_code, best()) == (201, "ACDB")
    (feature,) = client.get("/api/posts?bbox=10,47,12,49").json()["features"]
    assert feature["geometry"]["coordinates"] == [loop["w"].lon, loop["w"].lat]
    listed = feature["properties"]
    assert (listed["id"], listed["comment"]) == (made.json()["id"], "<b>工事中</b>")
    assert listed["credibility"] == pytest.approx(0.73, abs=0.01)
    assert client.get("/api/posts?bbox=0,0,1,1").json()["features"] == []

    voted = client.post(f"/api/posts/{made.json()['id']}/votes", json={"value": "yes"})
    assert (voted.status_code, voted.json()["credibility"]) == (201, listed["credibility"])  # it is their own
    assert client.delete(f"/api/posts/{made.json()['id']}").status_code == 204
    assert best() == "AwB"


@pytest.mark.parametrize(
    ("path", "change", "status", "cause"),
    [
        ("/api/routes", {"profile": "rocket"}, 422, "manual"),
        ("/api/routes", {"profil": "manual"}, 422, "Did you mean profile?"),
        ("/api/routes", {"limits": {"max_uphil_pct": 3}}, 422, "Did you mean max_uphill_pct?"),
        ("/api/routes", {"limits": {"min_width_m": -1}}, 422, "min_width_m"),
        ("/api/routes", {"count": 0}, 422, "count"),
        ("/api/routes", {"to": {"lat": 50, "lon": 11}}, 422, "off the map"),
        ("/api/routes", {"to": {"lat": 11.002, "lon": 47.9995}}, 422, "swapped"),
        ("/api/routes", {"to": {"lat": 139.7, "lon": 35.6}}, 422, "swapped"),
        ("/api/routes", {"to": {"lat": float("nan"), "lon": 0}}, 422, "to.lat"),
        ("/api/routes", {"from": None}, 409, "no GPS fix"),
        ("/api/ride", {"choice": 7}, 409, "no longer on offer"),
        ("/api/posts", {"genre": "dragon"}, 422, "genre"),
        ("/api/posts", {"lat": 11.002, "lon": 47.9995}, 422, "swapped"),
        ("/api/posts", {"lon": None}, 422, "both lat and lon"),
        ("/api/posts", {"comment": "x" * 3000}, 422, "comment"),
        ("/api/posts", {"comment": "\ud800"}, 422, "comment"),
        ("/api/posts", {"comment": "x" * 100_000}, 413, "Too Large"),
        ("/api/posts/nobody/votes", {}, 404, "no such post"),
        ("/api/posts/nobody/votes", {"value": "maybe"}, 422, "so-so"),
    ],
)
def test_a_bad_request_gets_one_line_and_changes_nothing(client, loop, trip, path, change, status, cause):
    good = {"/api/posts": {"genre": "works", **point(loop["w"])}, "/api/posts/nobody/votes": {"value": "no"}}.get(
        path, trip
    )
    answer = client.post(path, content=json.dumps(good | change), headers={"Content-Type": "application/json"})
    assert answer.status_code == status
    assert cause in answer.text
    assert "\\n" not in answer.text
    assert client.get("/api/status").json()["posts"]["count"] == 0


@pytest.mark.parametrize("bbox", ["1,2,3", "a,b,c,d", "nan,0,1,1", "0,5,1,4", "35.6,139.6,35.7,139.8"])
def test_a_bad_box_is_refused(client, bbox):
    assert client.get("/api/posts", params={"bbox": bbox}).status_code == 422


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_gets_nothing(client, loop, headers):
    assert client.get("/api/status", headers=headers).status_code == 403
    assert client.get("/api/events", headers=headers).status_code == 403
    assert client.post("/api/posts", json={"genre": "works", **point(loop["w"])}, headers=headers).status_code == 403


def test_the_page_itself_is_served_under_a_strict_policy(client):
    answer = client.get("/", headers={"Origin": str(client.base_url).rstrip("/"), "Sec-Fetch-Site": "same-origin"})
    assert answer.status_code == 200
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]
    assert client.get("/tiles/15/0/0").status_code == 204


def test_a_busy_port_or_a_missing_device_is_one_line(client, tmp_path):
    assert "already in use" in refusal("serve", "--port", client.base_url.port, data=tmp_path / "data")
    assert "/dev/ttyUSB99" in refusal("serve", "--port", 0, "--gps", "/dev/ttyUSB99", data=tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_daemon_with_no_map_says_so_and_takes_one_up_when_it_comes(loop, trip, tmp_path):
    with daemon("serve", "--port", 0, "--data", tmp_path) as client:
        answer = client.post("/api/routes", json=trip)
        assert (answer.status_code, "map import" in answer.text) == (409, True)
        import_map(Sources([loop.path]), tmp_path, MANUAL)
        eventually(lambda: client.post("/api/routes", json=trip).status_code == 200)


def test_events_follow_the_receiver_and_the_daemon_stops_while_they_are_open(block, data):
    receiver = Receiver(block["a"])
    with receiver.plugged_in() as device, daemon("serve", "--port", 0, "--gps", device, "--data", data) as client:
        eventually(lambda: client.get("/api/status").json()["position"]["state"] == "fix")
        assert client.post("/api/ride", json={"to": point(block["w"])}).status_code == 201
        receiver.position, topics = block["w"], set()
        with client.stream("GET", "/api/events") as events:
            for line in events.iter_lines():
                topics |= {line[7:]} if line.startswith("event: ") else set()
                if '"state":"arrived"' in line:
                    client.process.terminate()
        assert client.process.wait(20) == 0
    assert topics == {
        *["setup", "rider", "download", "posts", "mine", "sync", "position", "chair", "ride", "guidance", "speech"]
    }


def test_the_demo_is_labelled_and_keeps_out_of_the_riders_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WHEELCHAIR_DATA", str(tmp_path))
    with daemon("demo", "--no-browser", "--port", 0) as client:
        status = client.get("/api/status").json()
        with client.stream("GET", "/api/events") as events:
            guidance = (json.loads(line[5:]) for line in events.iter_lines() if '"along_m"' in line)
            assert any(each["along_m"] > 3 for each in guidance)
    assert "made-up" in status["demo"]
    assert status["posts"]["count"] > 5
    assert not list(tmp_path.iterdir())


def test_the_demo_rides_a_real_map(shared):
    with daemon("demo", "--no-browser", "--port", 0, "--map", shared / "maps/shibuya.osm.pbf") as client:
        status = client.get("/api/status").json()
    assert status["ride"]["route"]["properties"]["distance_m"] > 300
    assert status["map"]["credits"] == ["© OpenStreetMap contributors"]
