"""Kills, damage, a full disk, and a clock that boots in the past."""

import logging
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from firmware_bridge.readings import Fix
from routing.hazards import Place
from routing.plan import Trip
from tests.drawing import MANUAL, TOP_LEFT, moved
from tests.running import Receiver, daemon, eventually
from wheelchair.clock import Clock
from wheelchair.http.supervision import PlacelessFormatter
from wheelchair.navigator import Navigator
from wheelchair.store.bodies import Details, shared_time_s
from wheelchair.store.database import Store
from wheelchair.store.spare import mend

WORLD = (-180, -90, 180, 90)
TODAY = datetime(2027, 3, 1, 12, 40, tzinfo=UTC)


def test_after_200_kills_the_store_opens_with_every_acknowledged_write(block, tmp_path):
    words = [sys.executable, "-m", "tests.killing", tmp_path / "data", block.path, "200"]
    done = subprocess.run(
        words, cwd=Path(__file__).parent.parent, capture_output=True, text=True, timeout=400, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    mid_write, *kinds = done.stdout.split()
    assert int(mid_write) >= 3
    assert kinds == ["post", "vote", "photo", "import"]


def comments(data):
    with closing(Navigator(data)) as navigator:
        return {post.body.comment for post in navigator.posts.within(WORLD, 1000)}


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: b"\xff" * 100 + content[100:],
        lambda content: content[:40_000] + b"\x07" * 9000 + content[49_000:],
    ],
    ids=["emptied", "cut short", "header", "pages"],
)
def test_a_damaged_store_falls_back_on_its_backup_and_what_was_erased_stays_so(tmp_path, damage):
    with closing(Navigator(tmp_path)) as navigator:
        posts = [
            navigator.posts.add("toilet", Place(moved(TOP_LEFT, 50 * n)), Details(comment=f"post {n}."))
            for n in range(40)
        ]
        navigator.keep_up()
        navigator.posts.withdraw(posts[0].id)
        navigator.keep_up()
    assert not any(b"post 0." in path.read_bytes() for path in tmp_path.rglob("*.sqlite"))
    assert mend(tmp_path) is None
    for _ in range(2):  # the backup goes on following the store that came from it
        (store := tmp_path / "store.sqlite").write_bytes(damage(store.read_bytes()))
        assert "restored from its backup" in mend(tmp_path)
        assert comments(tmp_path) == {post.body.comment for post in posts[1:]}
        with closing(Navigator(tmp_path)) as navigator:
            posts.append(navigator.posts.add("toilet", Place(TOP_LEFT), Details(comment=f"later {len(posts)}")))
            navigator.keep_up()


def test_the_rider_is_told_of_damage_and_navigates_on(data):
    (data / "store.sqlite").write_bytes(b"not a database" * 100)
    with daemon("serve", "--port", 0, "--data", data) as client:
        assert "was damaged" in client.process.stderr.readline()
        assert "was damaged" in client.get("/api/status").json()["notices"][0]
        client.delete("/api/notices")
        assert client.get("/api/status").json()["notices"] == []
    assert (data / "store.damaged.sqlite").read_bytes() == b"not a database" * 100


def test_a_full_disk_refuses_the_write_and_the_ride_still_goes_round(block, data):
    with (
        Receiver(block["a"]).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", data, may_log=True) as client,
    ):
        eventually(lambda: client.get("/api/status").json()["position"]["state"] == "fix")
        unlimited = resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        assert client.post("/api/ride", json={"to": block["B"]._asdict()}).status_code == 201
        refused = client.post("/api/posts", json={"genre": "works", **block["w"]._asdict()})
        assert (refused.status_code, "free space" in refused.json()["detail"]) == (507, True)
        assert "w" not in block.spell(client.get("/api/status").json()["ride"]["route"])
        resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert client.post("/api/posts", json={"genre": "works", **block["w"]._asdict()}).status_code == 201
        assert client.get("/api/status").json()["posts"]["count"] == 1


class Board:
    """A computer whose clock says what the test tells it to."""

    def __init__(self, system_s):
        self.system_s, self.uptime_s, self.is_online = system_s, 0.0, False
        self.clock = Clock(0.0, lambda: self.system_s + self.uptime_s, lambda: self.uptime_s, lambda: self.is_online)


def fix_at(moment):
    return Fix(*TOP_LEFT[:2], time.monotonic(), moment.time(), moment.date())


@pytest.mark.parametrize("system_s", [0, TODAY.timestamp() - 60 * 86_400], ids=["1970", "when it was switched off"])
@pytest.mark.parametrize("by", ["gps", "network"])
def test_a_clock_that_boots_in_the_past_misdates_no_post(tmp_path, system_s, by):
    with closing(Navigator(tmp_path, clock=Board(system_s).clock)) as navigator:
        earlier = navigator.posts.add("lift-out", Place(moved(TOP_LEFT, 500)))
    board = Board(system_s)
    with closing(Navigator(tmp_path, clock=board.clock)) as navigator:
        before = navigator.posts.add("lift-out", Place(TOP_LEFT))
        navigator.rides.take_reading(fix_at(TODAY.replace(year=2007)))  # a receiver that has mistaken the week
        board.uptime_s = 3 * 3600
        if by == "gps":
            navigator.rides.take_reading(fix_at(TODAY))
        else:
            board.system_s, board.is_online = TODAY.timestamp() - board.uptime_s, True
        after = navigator.posts.add("lift-out", Place(moved(TOP_LEFT, 100)))
        navigator.keep_up()
        found = {post.id: post for post in navigator.posts.within(WORLD, 10)}
    assert found[after.id].body.time_s == shared_time_s(TODAY.timestamp())
    for post in (earlier, before):
        assert found[post.id].body.time_s == pytest.approx(TODAY.timestamp() - 3 * 3600, abs=3600)
    assert all(post.blocks and not post.body.time_is_guess for post in found.values())


def test_a_receiver_that_is_years_ahead_does_not_move_a_plausible_clock():
    clock = Board(TODAY.timestamp()).clock
    clock.take(fix_at(TODAY.replace(year=2034)))
    assert (clock.today(), clock.correction_s()) == (TODAY, None)


def test_a_ride_resumes_on_the_route_that_was_chosen_and_is_forgotten_on_arrival(block, data):
    def be_at(navigator, where):
        navigator.rides.take_reading(Fix(*block[where][:2], time.monotonic(), accuracy_m=5))

    with closing(Navigator(data)) as navigator:
        chosen = block.spell(navigator.rides.start(Trip(block["A"], block["B"], MANUAL), 1)["route"])
    assert str(block["A"].lon) + "," not in (data / "ride.json").read_text()
    with closing(Navigator(data)) as navigator:
        assert navigator.snapshot()["position"]["resuming"]
        be_at(navigator, "A")
        assert block.spell(navigator.snapshot()["ride"]["route"]) == chosen == "APQB"
        line = navigator.world.ride.line
        for along_m in range(0, round(line.length_m) + 10, 10):
            be_at(navigator, line.at(along_m))
        assert navigator.snapshot()["guidance"]["state"] == "arrived"
    assert not (data / "ride.json").exists()


def test_a_track_is_written_only_between_the_riders_start_and_stop(navigator, block, data):
    for where, is_on in (("A", False), ("a", True), ("w", True), ("b", False), ("B", False)):
        navigator.rides.record(is_on)
        navigator.rides.take_reading(Fix(*block[where][:2], time.monotonic()))
    (track,) = (data / "tracks").iterdir()
    assert [float(row.split(",")[2]) for row in track.read_text().splitlines()[1:]] == [block["a"].lon, block["w"].lon]


def test_the_log_holds_no_position():
    try:
        raise ValueError("The start 35.659,-139.70061 is off the map")
    except ValueError:
        record = logging.LogRecord("", logging.ERROR, "", 0, "At %s", (TOP_LEFT.lat + 0.12345,), sys.exc_info())
    text = PlacelessFormatter().format(record)
    assert "is off the map" in text
    assert not any(digits in text for digits in ("659", "70061", "12345"))


def test_a_sector_that_goes_blank_inside_a_record_is_noticed(tmp_path):
    with closing(Navigator(tmp_path)) as navigator:
        post = navigator.posts.add("steps", Place(TOP_LEFT), Details(comment="x" * 1500))
        navigator.keep_up()
    path = tmp_path / "store.sqlite"
    path.write_bytes(path.read_bytes().replace(b"x" * 512, bytes(512), 1))
    assert "restored from its backup" in mend(tmp_path)
    with closing(Navigator(tmp_path)) as navigator:
        assert navigator.posts.with_alike(post.id)[0].body == post.body


def test_a_receivers_wrong_date_gives_way_to_its_next():
    clock = Board(TODAY.timestamp()).clock
    for moment in (TODAY.replace(month=9), TODAY):
        clock.take(fix_at(moment))
    assert clock.today() == TODAY


def test_a_ride_of_days_ago_ends_once_the_date_is_known(block, data):
    with closing(Navigator(data, clock=Board(TODAY.timestamp()).clock)) as navigator:
        navigator.rides.start(Trip(block["A"], block["B"], MANUAL), 0)
    with closing(Navigator(data, clock=Board(TODAY.timestamp()).clock)) as navigator:
        navigator.rides.take_reading(Fix(*block["A"][:2], time.monotonic()))
        navigator.rides.take_reading(fix_at(TODAY.replace(day=4)))
        assert (navigator.snapshot()["ride"], navigator.snapshot()["position"]["resuming"]) == (None, False)


def test_a_stop_is_not_announced_as_the_end(navigator, block):
    navigator.rides.start(Trip(block["A"], block["B"], MANUAL), 0, [block["a"]])
    for metres in range(0, 52, 4):
        navigator.rides.take_reading(Fix(*moved(block["A"], metres)[:2], time.monotonic(), accuracy_m=3))
    navigator.rides.repeat()
    assert "reached your stop" in navigator.snapshot()["speech"]["said"]["text"]


def test_two_programs_may_make_the_store_at_once(tmp_path):
    with ThreadPoolExecutor(4) as threads:
        for folder in (tmp_path / str(number) for number in range(5)):
            for store in threads.map(Store, [folder] * 4):
                assert store.last_seq() == 0
                store.close()
