"""Finding places and people, in a real browser."""

from playwright.sync_api import expect

from routing.geo import Position
from routing.hazards import Place
from tests.browsing import screen, set_up
from tests.running import Receiver, daemon, eventually, run
from tests.test_posts import ANN
from wheelchair.posts.writing import post_body
from wheelchair.store.bodies import Details


def test_from_the_first_screen_to_a_toilet_in_two_touches_and_on_by_a_stop(shared, shibuya):
    assert (
        run("posts", "import", shared / "facilities" / "shibuya-131130_public_toilet.csv", data=shibuya).returncode == 0
    )
    receiver = Receiver(Position(35.65995, 139.70305))
    with (
        receiver.plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", set_up(shibuya)) as client,
        screen(client.base_url) as rider,
    ):

        def status():
            return client.get("/api/status").json()

        def choose(words, name):
            rider.page.get_by_role("searchbox").fill(words)
            expect(rider.page.locator(".row").first).to_contain_text(name)
            rider.page.locator(".row").first.tap()

        eventually(lambda: rider.state("state.position?.here"))
        first, second = client.get("/api/places/nearest?limit=2").json()["places"]
        rider.touch("Toilet")
        rider.says("A chair fits")
        rider.touch("Go")
        rider.is_on("Guidance")
        assert status()["ride"]["to"] == {"lat": first["lat"], "lon": first["lon"]}
        assert first["kind"] == "toilet"

        for label in ("Stop", "Toilet", "Another"):
            rider.touch(label)
        expect(rider.page.locator(".card.about")).to_contain_text(second["name"])

        for label in ("Back", "Where to"):
            rider.touch(label)
        expect(rider.page.locator(".row").first).to_contain_text(first["name"])  # a recent place
        choose("しぶやえき", "渋谷駅")
        rider.says("The route ends at an accessible entrance")
        rider.touch("Home")
        home = eventually(lambda: status()["mine"]["home"])
        rider.touch("Go via")
        choose("はちこうぞう", "忠犬ハチ公像")
        rider.touch("Go here")
        rider.says("With a stop on the way")
        rider.touch("Go")
        eventually(lambda: (status()["guidance"] or {}).get("later_stops") == 1)
        assert status()["ride"]["to"] == {"lat": home["lat"], "lon": home["lon"]}
        assert client.post("/api/ride/next").json()["to"] != status()["mine"]["home"]
        assert (status()["guidance"]["later_stops"], client.post("/api/ride/next").status_code) == (0, 409)


def test_the_rider_asks_who_knows_follows_and_mutes(navigator, block, data):
    body = post_body("lift", Place(block["b"]), navigator.world.clock.now_s(), Details(comment="Roomy <b>lift</b>"))
    navigator.world.board.store.add([ANN.post(body)])
    with daemon("serve", "--port", 0, "--data", set_up(data)) as client, screen(client.base_url) as rider:
        for label in ("Menu", "People", "Lift"):
            rider.touch(label)
        rider.page.locator(".row").first.tap()
        rider.says("Following is public")
        rider.says("Roomy <b>lift</b>")
        rider.touch("Follow")
        rider.touch("Unfollow")
        rider.touch("Follow")
        rider.says("Unfollow")
        rider.touch("Mute them")
        rider.says("Unmute")
        assert client.get("/api/posts").json()["features"] == []
        rider.touch("Unmute")
        eventually(lambda: client.get("/api/posts").json()["features"])
        assert [each["followed"] for each in client.get("/api/people").json()["people"]] == [True]
