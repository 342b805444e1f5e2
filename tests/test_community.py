"""A hub and a chair as they are run, and a visitor in a real browser."""

import gzip
import io
import shutil
import time
from contextlib import closing

import httpx
import orjson
import pytest
from PIL import Image
from playwright.sync_api import expect

from firmware_bridge.readings import Fix
from routing.hazards import Place
from routing.plan import Trip
from tests import running
from tests.browsing import screen, set_up
from tests.drawing import MANUAL, moved
from tests.running import Receiver, daemon, eventually, refusal, run
from tests.test_cards import MARKUP, choose_file, only_post
from tests.test_hub import JPEG
from tests.test_photos import photo
from wheelchair.places.personal import Saved
from wheelchair.posts.board import Board
from wheelchair.store.bodies import Details
from wheelchair.store.keys import load_key
from wheelchair.sync.member import Member


@pytest.fixture
def hub_data(data, tmp_path):
    shutil.copytree(data / "maps", tmp_path / "hub-data" / "maps")
    return tmp_path / "hub-data"


def invite(folder):
    return run("hub", "invite", data=folder).stdout.strip()


def test_road_works_posted_on_the_community_page_reroute_a_running_chair(block, data, hub_data, tmp_path):
    with daemon("hub", "serve", "--port", 0, "--data", hub_data) as hub, Receiver(block["A"]).plugged_in() as device:
        address, codes = str(hub.base_url), run("hub", "invite", "--count", 2, data=hub_data).stdout.split()
        Member(data).set(hub=address)
        with daemon("serve", "--port", 0, "--gps", device, "--data", set_up(data)) as chair:

            def status():
                return chair.get("/api/status").json()

            # The rider reads what will be shared and agrees, with no typing.
            with screen(chair.base_url) as rider:
                for label in ("Menu", "Settings", "Sharing"):
                    rider.touch(label)
                rider.says("Never shared: your position")
                rider.touch("Join")
                eventually(lambda: rider.page.get_by_alt_text("QR code").evaluate("each => each.naturalWidth"))

            with screen(f"{address}/#chair={status()['sync']['key']}", webgl=True) as visitor:
                visitor.says(f"Enrol the chair {status()['sync']['name']}")
                visitor.page.get_by_label("Invite").fill(codes[0])
                visitor.touch("Enrol")
                eventually(lambda: status()["sync"]["state"] == "member")
                before = chair.post("/api/ride", json={"to": block["B"]._asdict()}).json()
                assert "w" in block.spell(before["route"])

                visitor.touch("Report")
                visitor.page.get_by_label("Invite").fill(codes[1])
                visitor.touch("Join")
                with visitor.page.expect_download() as download:
                    visitor.touch("Back up key")
                download.value.save_as(tmp_path / "visitor" / "key.pem")
                for label in ("Back", "Report"):
                    visitor.touch(label)
                visitor.touch_map(block["w"])
                for label in ("Road works", "Details"):
                    visitor.touch(label)
                visitor.page.get_by_label("Comment").fill(MARKUP)
                choose_file(visitor, photo((2000, 1000), orientation=6), tmp_path)
                visitor.touch("Save")
                visitor.says("Your own post.")
                expect(visitor.page.locator(".comment")).to_have_text(MARKUP)

            chair.post("/api/sync")
            eventually(lambda: status()["ride"]["reason"] == "report")
            assert "w" not in block.spell(status()["ride"]["route"])
            chair.post("/api/sync")
            (url,) = eventually(lambda: only_post(chair)["photos"])
            image = Image.open(io.BytesIO(eventually(lambda: (got := chair.get(url)).is_success and got.content)))
            assert (image.size, dict(image.getexif())) == ((640, 1280), {})
            assert only_post(chair)["author"]["id"] == load_key(tmp_path / "visitor").name
            chair.post("/api/posts", json={"genre": "kerb", "lat": block["C"].lat, "lon": block["C"].lon})
            eventually(lambda: len(hub.get("/api/posts").json()["features"]) == 2)

            # In another browser, the visitor brings their key back, takes part, and erases it all.
            with screen(address, webgl=True) as visitor:
                visitor.touch("Me")
                with visitor.page.expect_file_chooser() as chooser:
                    visitor.touch("I have a key")
                chooser.value.set_files(tmp_path / "visitor" / "key.pem")
                visitor.says("Your key is only in this browser")
                for label in ("A powered chair", "Back"):
                    visitor.touch(label)
                eventually(lambda: len(visitor.drawn("posts")) == 2)
                visitor.touch_map(block["C"])
                visitor.touch("True")
                visitor.says("1 newcomer agrees")
                for label in (
                    "Flag for the moderators",
                    "It is spam",
                    "Send",
                    f"By {status()['sync']['name']}",
                    "Follow",
                ):
                    visitor.touch(label)
                expect(visitor.page.get_by_role("button", name="Unfollow")).to_be_visible()
                assert "spam (1)" in run("hub", "queue", data=hub_data).stdout
                visitor.page.reload()
                visitor.touch_map(block["Q"])
                visitor.says("Now touch where you start")
                with visitor.page.expect_request("**/api/routes?*") as asked:
                    visitor.touch_map(block["P"])
                visitor.touch("Details")
                visitor.says("Head east")
                assert asked.value.post_data_json["profile"] == "powered"
                for label in ("Back", "Back", "Me", "Erase all", "Erase"):
                    visitor.touch(label)
                visitor.says("All that you wrote is erased")
            chair.post("/api/sync")
            eventually(
                lambda: [each["properties"]["genre"] for each in chair.get("/api/posts").json()["features"]] == ["kerb"]
            )
            assert only_post(hub)["genre"] == "kerb"
    assert not any(b"onerror" in path.read_bytes() for path in hub_data.rglob("*.sqlite"))


def test_nothing_that_a_chair_sends_gives_away_the_ride(navigator, block, hub_data, tmp_path, monkeypatch):
    with daemon("hub", "serve", "--port", 0, "--data", hub_data) as hub:
        with closing((neighbour := Board(tmp_path / "neighbour")).store):
            passed, liked = (
                neighbour.pen.post(genre, Place(block[at]), None, neighbour.clock() - 60 * 86_400)
                for genre, at in (("obstacle", "a"), ("food", "Q"))
            )
            neighbour.pen.add_photo(passed, JPEG)
        assert (
            run("sync", "--hub", hub.base_url, "--invite", invite(hub_data), data=tmp_path / "neighbour").returncode
            == 0
        )
        Member(navigator.data).join(str(hub.base_url), invite(hub_data))
        sent, build = [], httpx.Client.build_request
        monkeypatch.setattr(httpx.Client, "build_request", lambda *a, **k: sent.append(build(*a, **k)) or sent[-1])

        navigator.sharing.sync()
        navigator.places.change_personal({"home": Saved(lat=block["A"].lat, lon=block["A"].lon)})
        navigator.rides.start(Trip(moved(block["A"], 20), moved(block["A"], 100), MANUAL), 0)
        at_home = navigator.posts.add("kerb", Place(block["C"]))
        navigator.posts.vote(at_home.id, "yes")
        navigator.posts.withdraw(navigator.posts.add("steps", Place(block["D"]), Details(private=True)).id)
        clock, skipped = time.monotonic, [0.0]
        monkeypatch.setattr(time, "monotonic", lambda: clock() + skipped[0])
        for second, metres in enumerate([*range(20, 80), *[80] * 20]):
            skipped[0] += 1
            navigator.rides.take_reading(
                Fix(*moved(block["A"], metres)[:2], time.monotonic(), speed_mps=float(metres < 80))
            )
            if second % 20 == 0:
                navigator.sharing.sync()
        navigator.posts.answer("yes")
        assert navigator.posts.photo(passed, *navigator.posts.with_alike(passed)[0].body.photos)
        chosen = navigator.posts.add("toilet", Place(block["Q"]), Details(private=False))
        navigator.posts.vote(liked, "yes")
        for _ in range(2):
            navigator.sharing.sync()
        assert navigator.snapshot()["sync"]["waiting"] == 0
        assert len(hub.send(sent[-1]).content) + len(sent[-1].content) < 500

    asks = [orjson.loads(request.content) for request in sent]
    assert {(request.method, request.url.raw_path) for request in sent} == {("POST", b"/sync")}
    assert (
        len({str(sorted(each for each in request.headers.items() if "length" not in each[0])) for request in sent}) == 1
    )
    assert {name for ask in asks for name in ask} == {"areas", "cursor", "member", "most", "records"}
    assert len({str(ask["areas"]) for ask in asks}) == 1
    assert {name for ask in asks for name in ask.get("cursor", {})} == {"records", "photos", "mark"}
    records = [(orjson.loads(each[0]), orjson.loads(each[2])) for ask in asks for each in ask.get("records", [])]
    assert [envelope["target"] or envelope["id"] for envelope, _ in records] == [chosen.id, liked]
    assert all(body["time_s"] % 3600 == 0 for _, body in records)


def test_several_workers_on_postgresql_show_nothing_of_a_rider_who_shares_the_folder(
    new_postgres, navigator, block, tmp_path, monkeypatch
):
    monkeypatch.setattr(running, "start", running.start_afresh)  # a forked command cannot start workers
    navigator.posts.add("toilet", Place(block["w"]), Details(private=True))
    with daemon("hub", "serve", "--port", 0, "--database", new_postgres(), "--data", navigator.data) as hub:
        assert hub.get("/health").json() == {"status": "ok"}
        with closing((author := Board(tmp_path / "author")).store):
            author.pen.post("works", Place(block["w"]), None, author.clock())
        assert "mistyped" in refusal("sync", "--hub", hub.base_url, "--invite", "WRONG", data=tmp_path / "author")
        result = run("sync", "--hub", hub.base_url, "--invite", invite(navigator.data), data=tmp_path / "author")
        assert "Sent 1 records" in result.stderr
        for _ in range(6):  # each connection may find another worker
            with httpx.Client(base_url=hub.base_url, trust_env=False, timeout=60) as visitor:
                assert only_post(visitor)["genre"] == "works"
        assert hub.post("/api/posts", json={"genre": "works"}).status_code == 405
        assert hub.get("/api/places/mine").status_code == 404
        json = {"Content-Type": "application/json"}
        bomb = gzip.compress(bytes(1 << 26))
        assert hub.post("/sync", content=bomb, headers=json | {"Content-Encoding": "gzip"}).status_code == 403
        assert hub.post("/sync", json={"records": [0] * 201}).status_code == 422
        assert hub.post("/sync", content=b"[" * 100_000, headers=json).status_code in (400, 422)
        assert hub.post("/sync", content=bytes(10 << 20), headers=json).status_code == 413
        assert hub.get("/health").status_code == 200


def test_a_wrong_folder_is_not_backed_up_as_an_empty_hub(tmp_path):
    assert "no hub here" in refusal("hub", "backup", tmp_path / "backup", data=tmp_path)
    assert "Is a directory" in refusal("hub", "restore", tmp_path, data=tmp_path)
