"""Whole posts, in a real browser: writing, photos, votes and reasons."""

from playwright.sync_api import expect

from routing.geo import Position, apart_m
from tests.browsing import screen, set_up
from tests.drawing import moved
from tests.running import Receiver, daemon, eventually
from tests.test_photos import photo

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def has_a_fix(rider):
    eventually(lambda: rider.state("state.position?.here"))


def choose_file(rider, content, folder):
    (path := folder / f"{len(content)}.jpg").write_bytes(content)
    with rider.page.expect_file_chooser() as chooser:
        rider.touch("File")
    chooser.value.set_files(path)


def only_post(client):
    (feature,) = client.get("/api/posts").json()["features"]
    return feature["properties"]


def test_one_rider_posts_with_photos_and_another_votes_and_reads_why(block, data, tmp_path):
    # A second chair with its own key, which sees the same records.
    (other := tmp_path / "other").mkdir()
    for name in ("store.sqlite", "maps"):
        (other / name).symlink_to(data / name)

    with (
        Receiver(block["w"]).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", set_up(data)) as first,
    ):
        with screen(first.base_url) as author:
            has_a_fix(author)
            author.touch("Report", "Add a place", "Food", "Lift", "Lift", "Accessible toilet")
            author.page.get_by_label("Name").fill(MARKUP)
            author.page.get_by_label("Comment").fill(MARKUP)
            choose_file(author, photo((2000, 1000), orientation=6), data)
            author.touch("Camera")
            eventually(lambda: author.page.evaluate("document.querySelector('video')?.videoWidth"))
            author.state("update({})")  # as each fix does; it must not restart the picture
            author.touch("Take photo")
            expect(author.page.get_by_text("Remove photo")).to_have_count(2)
            author.touch("Save")
            author.says("Nobody else has checked it; seen just now.")
        post = only_post(first)
        assert (post["facilities"], len(post["photos"])) == ({"lift": False, "toilet": True}, 2)

    with (
        Receiver(block["a"]).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", set_up(other)) as second,
        screen(second.base_url) as voter,
    ):
        has_a_fix(voter)
        voter.touch("Menu", "Posts nearby", MARKUP)
        for place in ("h1 span", ".comment"):
            expect(voter.page.locator(place)).to_have_text(MARKUP)
        for text in ("Likely: 73%", "No lift", "Accessible toilet"):
            voter.says(text)
        picture = voter.page.get_by_alt_text("Photo: Food").first
        eventually(lambda: picture.evaluate("each => [each.naturalWidth, each.naturalHeight]") == [640, 1280])

        voter.touch("Not true")
        voter.says("1 newcomer disagrees; seen just now.")
        voter.touch("True")
        voter.says("1 newcomer agrees; seen just now.")
        expect(voter.page.get_by_role("button", name="True", exact=True)).to_have_attribute("aria-pressed", "true")
        assert only_post(second)["credibility"] > post["credibility"]


def test_a_report_is_corrected_moved_kept_private_and_removed_and_a_bad_photo_loses_no_text(block, data):
    with (
        Receiver(block["w"]).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", set_up(data)) as client,
        screen(client.base_url, webgl=True) as rider,
    ):
        has_a_fix(rider)
        rider.touch("Report", "High kerb", "Details", "Greater", "Greater", "Only for me", "Move")
        eventually(lambda: rider.on_map("map.getZoom() > 18 && !map.isMoving()"))
        rider.touch_map(there := moved(block["w"], 15))
        rider.page.get_by_label("Comment").fill("No dropped kerb")
        choose_file(rider, bytes(31 << 20), data)
        rider.says("The photo is larger than 30 MB")
        choose_file(rider, photo()[:300], data)
        rider.touch("Save")
        for text in ("Your text is saved. The photo is damaged", "No dropped kerb", "Height 9 cm", "only for you"):
            rider.says(text)
        post = only_post(client)
        assert (post["photos"], post["private"]) == ([], True)
        assert apart_m(Position(post["lat"], post["lon"]), there) < 1

        # A second report of the same thing adds no icon.
        twin = client.post("/api/posts", json={"genre": "kerb", **moved(there, 4)._asdict()})
        rider.says("Also reported here")
        rider.touch("Back")
        eventually(lambda: [each["count"] for each in rider.drawn("posts")] == [1])
        client.delete(f"/api/posts/{twin.json()['id']}")
        eventually(lambda: [each["id"] for each in rider.drawn("posts")] == [post["id"]])
        rider.touch_map(there)
        rider.touch("Remove")
        rider.says("Remove this post?")
        rider.touch("Remove")
        eventually(lambda: not rider.drawn("posts"))
