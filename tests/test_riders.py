"""A shared chair: each rider's own limits, places and key, the PIN, being pushed, and erasing a rider."""

from contextlib import closing, suppress
from pathlib import Path

import pytest

from routing.hazards import Place
from routing.importer.sources import Sources
from routing.plan import Trip
from tests.browsing import screen, set_up
from tests.drawing import MANUAL
from tests.running import Receiver, daemon, eventually, open_files
from tests.test_posts import ANN as HUB
from wheelchair.clock import Clock
from wheelchair.errors import ForbiddenError, RefusalError
from wheelchair.maps.importing import import_map
from wheelchair.navigator import Navigator
from wheelchair.places.personal import Saved
from wheelchair.riders import lockers
from wheelchair.riders.arriving import arrive
from wheelchair.settings.files import data_folder
from wheelchair.settings.options import change_settings, load_settings
from wheelchair.store.bodies import Details
from wheelchair.store.sharing import SharingStore

WORLD = (-180, -90, 180, 90)


def opened(data):
    arrive(data)
    (navigator := Navigator(data)).keep_up()
    return closing(navigator)


def comments(navigator):
    return {post.body.comment: post.is_own for post in navigator.posts.within(WORLD, 100)}


def all_that_is_theirs(navigator):
    snapshot = navigator.snapshot()
    rider = {name: value for name, value in snapshot["rider"].items() if name != "others"}
    return (
        rider,
        snapshot["mine"],
        navigator.world.board.pen.rider.name,
        load_settings(navigator.data),
        comments(navigator),
    )


def move_in(navigator, place):
    navigator.tailoring.prefer({"name": "First", "contact_phone": "555"}, "ja")
    navigator.tailoring.set_limits("powered", {"max_kerb_up_cm": 1}, None, "")
    navigator.places.change_personal({"home": Saved(lat=1, lon=2, name="SECRET home")})
    navigator.posts.add("toilet", Place(place), Details(comment="SECRET post", private=True))
    navigator.posts.add("works", Place(place), Details(comment="for all"))
    change_settings(navigator.data, hub="https://hub.example.org", joined="https://hub.example.org")


def test_each_rider_has_their_own_things_and_shares_only_what_is_public(data, block):
    with opened(data) as first:
        move_in(first, block["w"])
        before = all_that_is_theirs(first)
        first.turns.hand_over(None, "")
    with opened(data) as second:
        assert comments(second) == {"for all": False}
        assert (second.limits(), second.places.personal.home) == (MANUAL, None)
        assert second.world.board.pen.rider.name != before[2]
        assert (load_settings(data).hub, load_settings(data).joined) == ("https://hub.example.org", "")
        assert second.snapshot()["rider"]["others"] == [{"id": 1, "name": "First", "has_pin": False}]
        outside = (path for path in data.rglob("*") if path.is_file() and "riders" not in path.relative_to(data).parts)
        assert not any(b"SECRET" in path.read_bytes() for path in outside)
        second.turns.hand_over(1, "")
    with opened(data) as first:
        assert all_that_is_theirs(first) == before


def test_a_power_cut_at_any_move_mixes_and_loses_nothing(data, block, monkeypatch):
    with opened(data) as first:
        move_in(first, block["w"])
        first.turns.hand_over(None, "")
    with opened(data) as second:
        second.posts.add("lift", Place(block["a"]), Details(comment="second's", private=True))
        expected = {2: all_that_is_theirs(second)}
        second.turns.hand_over(1, "")
    with opened(data) as first:
        expected[1] = all_that_is_theirs(first)
    replace, cuts = Path.replace, 0
    for moves in range(100):
        left = list(range(moves))
        lockers.call(data, coming := 2 - moves % 2)
        with monkeypatch.context() as patch, suppress(IndexError):
            patch.setattr(Path, "replace", lambda *paths, left=left: (left.pop(), replace(*paths))[1])
            lockers.settle(data)
            break
        cuts += 1
        if moves:
            with pytest.raises(RefusalError, match="changing rider"):
                data_folder(data)
        with opened(data) as navigator:
            assert all_that_is_theirs(navigator) == expected[coming]
    assert cuts > 10


@pytest.mark.parametrize("is_present", [True, False])
def test_erasing_a_rider_leaves_nothing_of_theirs_and_the_hub_is_to_hear_of_it(data, block, is_present):
    with opened(data) as first:
        move_in(first, block["w"])
        first.tailoring.set_pin("1234", "")
        first.world.board.store.add([HUB.decree("enrolment", first.world.board.pen.rider.name)] * is_present)
        first.turns.hand_over(None, "1234")
    with opened(data) as navigator:
        navigator.posts.add("steps", Place(block["a"]), Details(comment="stays"))
        navigator.turns.hand_over(1 if is_present else 2, "1234")
    with opened(data) as navigator:
        with pytest.raises(ForbiddenError):
            navigator.turns.erase(1, "")
        navigator.turns.erase(1, "1234")
    with opened(data) as navigator, closing(SharingStore(data)) as store:
        assert comments(navigator) == {"stays": not is_present}
        assert navigator.snapshot()["rider"]["id"] == (3 if is_present else 2)
        offered = store.outbox(navigator.world.board.pen.rider.name, "", False, "waiting", 0, 10)
        assert [each.envelope.kind for each in offered] == ["erasure"] * is_present  # only of one who had joined
    assert not lockers.locker(data, 1).exists()
    files = [path.read_bytes() for path in data.rglob("*") if path.is_file()]
    assert not any(word in content for content in files for word in (b"SECRET", b"for all", b"First"))


def test_being_pushed_and_new_limits_change_the_ride_and_being_pushed_ends_by_itself(short_cut, tmp_path):
    drawing, now_s = short_cut("incline=9.5%", way_round=False), [2e9]
    import_map(Sources([drawing.path]), tmp_path, MANUAL)
    with closing(Navigator(tmp_path, clock=Clock(system=lambda: now_s[0]))) as navigator:
        navigator.tailoring.set_limits(None, {"max_kerb_up_cm": 1, "max_downhill_pct": 5}, True, "")
        limits = navigator.limits()
        assert (limits.max_uphill_pct, limits.max_kerb_up_cm, limits.max_downhill_pct) == (10, 1, 5)
        navigator.rides.start(Trip(drawing["A"], drawing["B"], limits), 0)
        assert navigator.world.ride.guidance()["state"] == "on-route"
        navigator.tailoring.set_limits(None, {}, False, "")
        assert navigator.world.ride.guidance()["state"] == "blocked"
        navigator.tailoring.set_limits(None, {}, True, "")
        assert navigator.world.ride.guidance()["state"] == "on-route"
        now_s[0] += 12 * 3600 + 1
        navigator.keep_up()
        assert navigator.world.ride.guidance()["state"] == "blocked"
        assert navigator.limits().max_uphill_pct == MANUAL.max_uphill_pct


def test_after_five_wrong_pins_even_the_right_one_waits(navigator):
    navigator.tailoring.set_pin("1234", "")
    for pin, refusal in [("0000", "not the PIN")] * 5 + [("1234", "in a minute")]:
        with pytest.raises(ForbiddenError, match=refusal):
            navigator.tailoring.check(pin)


def test_a_hub_cannot_erase_a_riders_own_posts_through_another_rider_nor_damage_stop_the_next(data, block):
    with opened(data) as first:
        move_in(first, block["w"])
        before = all_that_is_theirs(first)
        first.turns.hand_over(None, "")
    with opened(data) as second, closing(SharingStore(data)) as store:
        with store.together():
            store.take([HUB.decree("removal", before[2])], is_from_hub=True)
        second.turns.hand_over(1, "")
    with opened(data) as first:
        assert all_that_is_theirs(first) == before
    for name in ("store.sqlite", "rider.json"):
        (lockers.locker(data, 2) / name).write_bytes(b"damaged" * 1000)
    assert "could not be read" in arrive(data)[0]
    with opened(data) as first:
        first.turns.erase(2, "")
        assert all_that_is_theirs(first) == before
    assert arrive(data) == []


def test_on_the_screen_a_pin_guards_the_limits_and_the_chair_is_handed_over(data, block):
    with (
        Receiver(block["w"]).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", set_up(data, contact_phone="0123")) as client,
        screen(client.base_url) as rider,
    ):
        eventually(lambda: rider.state("state.position?.here"))
        rider.touch("Menu", "Help")
        for text in ("On High Street", f"{block['w'].lat:.5f}, {block['w'].lon:.5f}", "0123"):
            rider.says(text)
        eventually(lambda: rider.page.get_by_alt_text("QR code").evaluate("each => each.naturalWidth"))

        rider.touch("Back", "Settings", "My limits", "Lock with a PIN", *"2468", "OK")
        rider.is_on("Give the PIN again")
        rider.touch(*"2468", "OK")
        rider.says("Your limits now need the PIN")
        rider.touch("Kerbs", "A small step")
        rider.says("A small step · 5 cm")
        rider.touch("Back", "My limits")
        rider.is_on("Give the PIN")
        to = {"to": block["B"]._asdict()}
        assert client.post("/api/ride", json=to | {"profile": "assisted"}).status_code == 403
        assert client.post("/api/ride", json=to).status_code == 201
        tries = [client.patch("/api/rider/limits", json={"pushed": True, "pin": pin}) for pin in ("", "0000")]
        assert {each.status_code for each in tries} == {403}

        assert client.put("/api/riders/present", json={"id": None}).status_code == 403
        rider.touch("Back", "Back", "Riders", "A new rider", "Hand over", *"2468", "OK")
        rider.is_on("Welcome. Which language?")
        assert rider.state("[state.ride, state.rider.contact_phone, state.rider.limits.max_kerb_up_cm]") == [
            None,
            "",
            3,
        ]
        rider.touch("日本語")
        rider.is_on("画面をどう操作しますか？")
        rider.touch("戻る", "利用者", "利用者1", "この人が乗る", "交代", *"2468", "決定")
        rider.is_on("Map")
        eventually(lambda: client.get("/api/status").json()["position"]["state"] == "fix")
        assert client.get("/api/status").json()["rider"]["limits"]["max_kerb_up_cm"] == 5


def test_the_daemon_lets_go_of_the_last_map_and_of_the_last_rider(block, data):
    def maps_held():
        return [each for each in open_files(client.process.pid) if "/edges.npy" in each]

    with daemon("serve", "--port", 0, "--data", set_up(data)) as client:
        (first,) = maps_held()
        client.put("/api/riders/present", json={"id": None}).raise_for_status()
        eventually(lambda: not client.get("/api/status").json()["rider"]["is_set_up"])
        assert maps_held() == [first]
        import_map(Sources([block.path]), data, MANUAL)
        eventually(lambda: len(held := maps_held()) == 1 and not held[0].startswith(first))
